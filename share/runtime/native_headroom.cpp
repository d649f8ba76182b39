#include "share/runtime/native_headroom.hpp"

#include <cstdint>
#include <cstdlib>

#include "share/port/atomic_access.hpp"
#include "share/port/os_memory.hpp"
#include "share/utilities/sizes.hpp"

namespace landfall {
namespace {

constexpr size_t kHeadroom = 16 * kMegabyte;
constexpr size_t kBytesBetweenProbes = 4 * kMegabyte;
/// The address space that glibc's malloc may take at a thread's first allocation.
constexpr size_t kThreadHeap = sizeof(void*) == 8 ? 64 * kMegabyte : kMegabyte;
/// About what malloc adds to each block.
constexpr size_t kBlockOverhead = 32;

/// Granted since the last probe that succeeded. Racing threads may lose an update, which only delays a probe.
size_t unprobed_bytes = 0;

bool can_map(size_t bytes) {
  void* const range = os::reserve_memory(bytes, 0);
  if (range == nullptr) {
    return false;
  }
  const bool is_committed = os::commit_memory(range, bytes);
  os::release_memory(range, bytes);
  return is_committed;
}

bool can_obtain(size_t bytes) {
  if (can_map(bytes)) {
    return true;
  }
  // What has been freed need not have gone back to the system. The compiler must not drop the pair of calls.
  void* volatile const block = std::malloc(bytes);
  const bool is_obtained = block != nullptr;
  std::free(block);
  return is_obtained;
}

}  // namespace

bool leaves_native_headroom(size_t bytes) {
  if (bytes > SIZE_MAX - 2 * kHeadroom) {
    return false;
  }
  const size_t unprobed = AtomicAccess::load(&unprobed_bytes) + bytes + kBlockOverhead;
  if (unprobed < kBytesBetweenProbes) {
    AtomicAccess::store(&unprobed_bytes, unprobed);
    return true;
  }
  const bool has_room = can_obtain(bytes + kHeadroom);
  AtomicAccess::store(&unprobed_bytes, has_room ? size_t{0} : kBytesBetweenProbes);
  return has_room;
}

bool leaves_headroom_for_thread(size_t stack_bytes, size_t starting_threads) {
  const uint64_t bytes = uint64_t{stack_bytes} + kHeadroom + (uint64_t{starting_threads} + 1) * kThreadHeap;
  return bytes <= SIZE_MAX / 2 && can_map(static_cast<size_t>(bytes));
}

}  // namespace landfall
