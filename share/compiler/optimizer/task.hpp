#pragma once

#include <deque>
#include <unordered_map>
#include <vector>

#include "share/code/code.hpp"
#include "share/compiler/optimizer/graph/node.hpp"

namespace landfall::optimizer {

/// One compilation. A running Java thread makes it, and finds out all that has to be read from the heap. The method's
/// class is not unloaded while it exists.
class Task {
 public:
  /// `entrance` is a Skip of `source`, which is of Tier::Fallback: that of its entry, or of a loop.
  Task(Code& source, const Instruction* entrance, bool speculates);
  Task(const Task&) = delete;
  Task& operator=(const Task&) = delete;
  ~Task();

  Code& source() const { return source_; }
  const Instruction* entrance() const { return entrance_; }
  bool enters_loop() const { return entrance_ != source_.uncounted_entry(); }

  /// Whether what has never run may be left out.
  bool speculates() const { return speculates_; }

  /// Null if the cell holds null, or its instruction was unresolved.
  const KnownObject* object_in(const RootCell* cell) const;

  uint32_t string_value_offset() const { return string_value_offset_; }
  uint32_t string_coder_offset() const { return string_coder_offset_; }

  Narrow<const Class> boolean_array_class() const { return boolean_array_class_; }

  /// The methods that the code takes for never overridden.
  std::vector<const Method*>& assumptions() { return assumptions_; }

 private:
  Code& source_;
  const Instruction* const entrance_;
  const bool speculates_;
  const uint32_t string_value_offset_;
  const uint32_t string_coder_offset_;
  const Narrow<const Class> boolean_array_class_;
  std::deque<KnownObject> objects_;
  std::unordered_map<const RootCell*, const KnownObject*> cells_;
  std::vector<const Method*> assumptions_;
};

}  // namespace landfall::optimizer
