#include "share/runtime/java_stack.hpp"

#include <new>

#include "share/port/os_memory.hpp"
#include "share/utilities/sizes.hpp"

namespace landfall {
namespace {

constexpr size_t kSlotsPastLimit = JavaStack::kReservedSlots + JavaStack::kMarginSlots;

}  // namespace

// The pages are touched only as the stack grows into them. They start as zeros, which is an entry frame with no caller.
JavaStack::JavaStack(size_t bytes)
    : reserved_bytes_(align_up(bytes + kSlotsPastLimit * sizeof(Slot), os::page_size())) {
  void* const memory = reserved_bytes_ > bytes ? os::reserve_memory(reserved_bytes_, os::page_size()) : nullptr;
  if (memory == nullptr) {
    throw std::bad_alloc();
  }
  if (!os::commit_memory(memory, reserved_bytes_)) {
    os::release_memory(memory, reserved_bytes_);
    throw std::bad_alloc();
  }
  base_ = static_cast<Slot*>(memory);
  limit_ = base_ + (reserved_bytes_ / sizeof(Slot) - kSlotsPastLimit);
  poll_limit_ = reinterpret_cast<uintptr_t>(limit_);
  top_ = {base_ + FrameHeader::kSlots, nullptr};
}

JavaStack::~JavaStack() {
  os::release_memory(base_, reserved_bytes_);
}

}  // namespace landfall
