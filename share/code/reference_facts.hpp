#pragma once

#include <cstddef>
#include <vector>

#include "share/code/value.hpp"
#include "share/objects/class.hpp"

namespace landfall {

/// What is known of a reference.
struct ReferenceFact {
  bool is_non_null = false;
  /// `type` is its very class.
  bool is_exact = false;
  /// It is null or an instance of this.
  Class* type = nullptr;
  /// Of a call site's target: what it is at present.
  const RootCell* expected = nullptr;

  static ReferenceFact exactly(Class* klass) { return {.is_non_null = true, .is_exact = true, .type = klass}; }
};

/// What the translator has learnt about the references in registers on the way to the present instruction.
///
/// Facts are not merged where paths meet. They form a stack instead: each block starts again from the facts that held
/// when its method was entered, none of whose registers that method can write.
class ReferenceFacts {
 public:
  ReferenceFact about(const Value& value) const {
    if (value.place == Value::Place::Root) {
      const Object* const object = value.known_object();
      return object != nullptr ? ReferenceFact::exactly(object->klass()) : ReferenceFact{.is_non_null = true};
    }
    ReferenceFact sum;
    for (const Entry& entry : entries_) {
      if (entry.holds && value.is_in(entry.reg)) {
        sum.is_non_null = sum.is_non_null || entry.fact.is_non_null;
        sum.expected = sum.expected != nullptr ? sum.expected : entry.fact.expected;
        if (!sum.is_exact && entry.fact.type != nullptr) {
          sum.type = entry.fact.type;
          sum.is_exact = entry.fact.is_exact;
        }
      }
    }
    return sum;
  }

  void learn(Register reg, ReferenceFact fact) {
    const bool names_object = fact.expected != nullptr;
    if (is_enabled_ && (names_object || (entries_.size() < kCapacity && (fact.is_non_null || fact.type != nullptr)))) {
      entries_.push_back({reg, true, fact});
    }
  }

  void forget(Register overwritten) {
    for (Entry& entry : entries_) {
      entry.holds = entry.holds && entry.reg != overwritten;
    }
  }

  size_t mark() const { return entries_.size(); }
  void return_to(size_t mark) { entries_.resize(mark); }
  void enable() { is_enabled_ = true; }

 private:
  /// Keeps the scans short. The few facts that lead to a method handle are worth more, and always get in.
  static constexpr size_t kCapacity = 64;

  struct Entry {
    Register reg;
    bool holds;
    ReferenceFact fact;
  };

  std::vector<Entry> entries_;
  bool is_enabled_ = false;
};

}  // namespace landfall
