#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "share/port/atomic_access.hpp"
#include "share/port/order_access.hpp"

namespace landfall {

/// A bounded work-stealing deque, after Chase and Lev. Its owner pushes and pops at the bottom; any thread steals at
/// the top. Whatever the owner wrote before it pushed an item is visible to the thread that gets the item.
template <typename T, uint32_t kCapacity>
class StealQueue {
  static_assert(std::has_single_bit(kCapacity), "indexes wrap around");

 public:
  /// For the owner. False if the queue is full.
  bool push(T item) {
    const uint32_t bottom = AtomicAccess::load(&bottom_);
    const uint32_t top = AtomicAccess::load(&top_);
    if (bottom - top == kCapacity) {
      return false;
    }
    // The thief that advanced the top has read the cell that is about to be reused.
    OrderAccess::acquire();
    AtomicAccess::store(cell(bottom), item);
    publish_bottom(bottom + 1);
    return true;
  }

  /// For the owner. The newest item.
  std::optional<T> pop() {
    const uint32_t last = AtomicAccess::load(&bottom_) - 1;
    publish_bottom(last);
    // Either a thief sees the lowered bottom, or the owner sees the thief's top.
    OrderAccess::fence();
    const uint32_t top = AtomicAccess::load(&top_);
    if (distance(top, last) > 0) {
      return AtomicAccess::load(cell(last));
    }
    const bool has_won = top == last && AtomicAccess::cmpxchg(&top_, top, top + 1) == top;
    publish_bottom(last + 1);
    return has_won ? std::optional<T>(AtomicAccess::load(cell(last))) : std::nullopt;
  }

  /// The oldest item. Fails if there is none, or if another thread takes it first.
  std::optional<T> steal() {
    const uint32_t top = AtomicAccess::load(&top_);
    // A new top with an old bottom would take an item that the owner has popped. Ordering the two loads is not enough
    // where stores reach CPUs at different times, as on POWER and ARMv7.
    OrderAccess::fence();
    const uint32_t bottom = AtomicAccess::load(&bottom_);
    if (distance(top, bottom) <= 0) {
      return std::nullopt;
    }
    OrderAccess::acquire();
    const T item = AtomicAccess::load(cell(top));
    return AtomicAccess::cmpxchg(&top_, top, top + 1) == top ? std::optional<T>(item) : std::nullopt;
  }

  /// For the owner, true is certain. For others it is a hint.
  bool is_empty() const { return distance(AtomicAccess::load(&top_), AtomicAccess::load(&bottom_)) <= 0; }

 private:
  /// Keeps the two ends in different cache lines.
  static constexpr size_t kSeparation = 128;

  static int32_t distance(uint32_t from, uint32_t to) { return static_cast<int32_t>(to - from); }

  T* cell(uint32_t index) { return &cells_[index % kCapacity]; }

  void publish_bottom(uint32_t bottom) {
    OrderAccess::release();
    AtomicAccess::store(&bottom_, bottom);
  }

  alignas(kSeparation) uint32_t top_ = 0;
  alignas(kSeparation) uint32_t bottom_ = 0;
  T cells_[kCapacity]{};
};

}  // namespace landfall
