#include "tests/model/checker/sandbox.hpp"

#include <algorithm>
#include <cstring>
#include <new>

#include "share/utilities/sizes.hpp"

namespace landfall::model {
namespace {

alignas(4096) uint8_t heap[8 * kMegabyte];

uintptr_t offset_in_heap(uintptr_t address) {
  return address - reinterpret_cast<uintptr_t>(heap);
}

}  // namespace

void* Sandbox::allocate(size_t bytes, size_t alignment) {
  const size_t start = align_up(used(), alignment);
  if (bytes >= sizeof(heap) - start) {
    throw std::bad_alloc();
  }
  // One more, so that a pointer to the end still belongs to the block.
  block_ends_.push_back(start + bytes + 1);
  return heap + start;
}

bool Sandbox::contains(const void* address) {
  return offset_in_heap(reinterpret_cast<uintptr_t>(address)) < sizeof(heap);
}

std::optional<size_t> Sandbox::block_at(uintptr_t address) const {
  if (offset_in_heap(address) >= used()) {
    return std::nullopt;
  }
  return std::ranges::upper_bound(block_ends_, offset_in_heap(address)) - block_ends_.begin();
}

void Sandbox::record_store(void* address, size_t bytes) {
  for (size_t done = 0; done < bytes; done += sizeof(uint64_t)) {
    OldBytes old{static_cast<uint8_t*>(address) + done, std::min(bytes - done, sizeof(uint64_t)), 0};
    std::memcpy(&old.contents, old.address, old.count);
    journal_.push_back(old);
  }
}

void Sandbox::roll_back(Mark mark) {
  for (; journal_.size() > mark.stores; journal_.pop_back()) {
    std::memcpy(journal_.back().address, &journal_.back().contents, journal_.back().count);
  }
  const size_t end = used();
  block_ends_.resize(mark.blocks);
  std::fill(heap + used(), heap + end, 0);
}

}  // namespace landfall::model
