#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "share/code/value.hpp"

namespace landfall {

/// The locals that hold a constant at some point of a method. Their registers hold it too.
class ConstantLocals {
 public:
  /// Null if it is not known to hold one.
  const Value* find(uint16_t local) const {
    const auto found = std::ranges::find(entries_, local, &Entry::local);
    return found != entries_.end() ? &found->value : nullptr;
  }

  void forget(uint16_t local) {
    std::erase_if(entries_, [local](const Entry& entry) { return entry.local == local; });
  }

  void store(uint16_t local, const Value& value) {
    forget(local);
    if (!value.is_register()) {
      entries_.push_back({local, value});
    }
  }

  /// Keeps what also holds on another path to the same point.
  void meet(const ConstantLocals& other) {
    std::erase_if(entries_, [&](const Entry& entry) {
      const Value* const there = other.find(entry.local);
      return there == nullptr || *there != entry.value;
    });
  }

 private:
  struct Entry {
    uint16_t local;
    Value value;
  };

  std::vector<Entry> entries_;
};

}  // namespace landfall
