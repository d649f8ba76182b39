#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "share/classfile/verifier/code_map.hpp"
#include "share/classfile/verifier/refusal.hpp"
#include "share/classfile/verifier/stack_map_table.hpp"
#include "share/classfile/verifier/type_context.hpp"
#include "share/classfile/verifier/type_frame.hpp"

namespace landfall {

/// Type-checks the methods of one class, each in a single pass against its stack maps (JVMS 4.10.1). This part follows
/// the control flow; `instruction_rules.hpp` has what each instruction does to a frame.
class MethodVerifier {
 public:
  explicit MethodVerifier(TypeContext& types) : types_(types), frame_(types), stack_maps_(types, code_) {}

  /// Throws Refusal.
  void verify(const Method& method);

 private:
  struct Handler {
    ExceptionRange range;
    VerificationType caught;
    const StackMapFrame* frame;
  };

  /// What keeps the current frame from flowing into a stack map frame.
  using Mismatch = std::optional<std::string>;

  void check_structure();
  void read_handlers();
  void check_variable_ranges() const;
  void check_instructions();
  void enter_stack_map_frame(const StackMapFrame& target, bool is_reachable);
  /// Returns whether control can go on to the next instruction.
  bool check_instruction();
  void check_switch();
  void check_branch(int32_t offset);
  void check_handlers(bool is_this_uninitialized);

  Mismatch find_mismatch(const StackMapFrame& target, std::span<const VerificationType> stack,
                         bool is_this_uninitialized);
  [[noreturn]] void refuse_mismatch(std::string message, std::string reason, const StackMapFrame& target);
  [[noreturn]] static void refuse_missing_frame(int64_t target);

  TypeContext& types_;
  const Method* method_ = nullptr;
  uint32_t bci_ = 0;
  CodeMap code_;
  TypeFrame frame_;
  StackMapTable stack_maps_;
  std::vector<Handler> handlers_;
  /// The `start_bci` and index of each handler not yet reached, the nearest last.
  std::vector<std::pair<uint16_t, uint16_t>> coming_handlers_;
  /// The indexes of those that have been, ascending. Some may have ended.
  std::vector<uint16_t> open_handlers_;
};

}  // namespace landfall
