#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>

namespace landfall {

struct Object;

/// A monitor entry that a frame has made, or is blocked in making, and has not yet undone.
struct HeldLock {
  Object* object;
  /// JavaStack::offset_of() the frame.
  uint32_t frame_offset;
};

/// Oldest first. It keeps locked objects alive, lets engines enforce structured locking, and feeds thread dumps.
/// Monitors entered through JNI are not in it.
///
/// Native code pushes and pops too. Below the oldest lock lies one that belongs to no frame, so the newest can be
/// looked at without a test for an empty stack.
class LockStack {
 public:
  /// Throws std::bad_alloc, as all that makes room does.
  LockStack();
  LockStack(const LockStack&) = delete;
  LockStack& operator=(const LockStack&) = delete;
  ~LockStack();

  HeldLock* begin() const { return begin_; }
  HeldLock* end() const { return top_; }
  size_t size() const { return static_cast<size_t>(top_ - begin_); }
  bool is_full() const { return top_ == limit_; }

  HeldLock& newest() const { return top_[-1]; }

  void reserve(size_t capacity);

  void push(HeldLock lock) {
    if (is_full()) [[unlikely]] {
      reserve(2 * size());
    }
    *top_++ = lock;
  }

  void pop() {
    assert(top_ != begin_);
    --top_;
  }

  void erase(HeldLock* lock);
  void truncate(size_t size) { top_ = begin_ + size; }

 private:
  friend struct ThreadLayout;

  HeldLock* begin_ = nullptr;
  HeldLock* top_ = nullptr;
  HeldLock* limit_ = nullptr;
};

}  // namespace landfall
