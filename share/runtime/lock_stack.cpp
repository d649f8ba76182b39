#include "share/runtime/lock_stack.hpp"

#include <algorithm>

namespace landfall {
namespace {

constexpr size_t kFirstCapacity = 4;
constexpr HeldLock kOfNoFrame{nullptr, UINT32_MAX};

void free_locks(const HeldLock* begin) {
  if (begin != nullptr) {
    delete[] (begin - 1);
  }
}

}  // namespace

LockStack::LockStack() {
  reserve(kFirstCapacity);
}

LockStack::~LockStack() {
  free_locks(begin_);
}

void LockStack::reserve(size_t capacity) {
  if (capacity <= static_cast<size_t>(limit_ - begin_)) {
    return;
  }
  auto* const storage = new HeldLock[1 + capacity]{kOfNoFrame};
  top_ = std::copy(begin_, top_, storage + 1);
  free_locks(begin_);
  begin_ = storage + 1;
  limit_ = begin_ + capacity;
}

void LockStack::erase(HeldLock* lock) {
  top_ = std::copy(lock + 1, top_, lock);
}

}  // namespace landfall
