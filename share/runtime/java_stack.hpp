#pragma once

#include <cstddef>
#include <cstdint>

#include "share/port/atomic_access.hpp"
#include "share/runtime/frame.hpp"

namespace landfall {

/// The stack of a thread's Java frames, apart from its C stack.
class JavaStack {
 public:
  /// Slots beyond the limit. A call checks only where the new frame starts; a frame that is too large for this
  /// margin checks its own size.
  static constexpr uint32_t kMarginSlots = 1024;
  /// The largest frame that leaves room in the margin for a header and 255 arguments, with some to spare.
  static constexpr uint32_t kUncheckedFrameSlots = 512;

  /// Slots between the limit and the margin, for the library's critical sections; see `exceeds_stack()`.
  static constexpr uint32_t kReservedSlots = 2048;

  /// Throws std::bad_alloc.
  explicit JavaStack(size_t bytes);
  JavaStack(const JavaStack&) = delete;
  JavaStack& operator=(const JavaStack&) = delete;
  ~JavaStack();

  /// One comparison, at each call and taken branch, finds both an overflow and an armed poll.
  bool needs_attention(const Slot* frame) const {
    return reinterpret_cast<uintptr_t>(frame) >= AtomicAccess::load(&poll_limit_);
  }

  bool overflows(const Slot* frame) const { return frame >= limit_; }
  /// Negative below the limit.
  ptrdiff_t slots_past_limit(const Slot* frame) const { return frame - limit_; }

  /// Any thread may arm the poll, which sends the owner to Safepoint::process(). Both are followed by a full fence.
  void arm_poll() { AtomicAccess::release_store_fence(&poll_limit_, 0); }
  void disarm_poll() { AtomicAccess::release_store_fence(&poll_limit_, reinterpret_cast<uintptr_t>(limit_)); }
  bool is_poll_armed() const { return AtomicAccess::load_acquire(&poll_limit_) == 0; }

  /// The newest frame. Engines store it before they run anything that can reach a safepoint.
  FramePosition& top() { return top_; }

  uint32_t offset_of(const Slot* frame) const { return static_cast<uint32_t>(frame - base_); }

 private:
  friend struct ThreadLayout;

  uintptr_t poll_limit_;
  FramePosition top_;
  Slot* base_;
  Slot* limit_;
  size_t reserved_bytes_;
};

}  // namespace landfall
