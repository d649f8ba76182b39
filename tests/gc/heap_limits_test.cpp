#include "share/gc/heap_limits.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <stdexcept>

#include "share/gc/region.hpp"
#include "share/port/os_memory.hpp"
#include "share/port/os_process.hpp"
#include "share/utilities/flags.hpp"

namespace landfall {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

HeapLimits limits_for(uint64_t max_bytes, uint64_t initial_bytes = 0) {
  Flags flags;
  flags.max_heap_size = max_bytes;
  flags.initial_heap_size = initial_bytes;
  const ReservedHeap heap = reserve_heap(flags);
  EXPECT_LE(reinterpret_cast<uintptr_t>(heap.addresses.end), kNarrowLimit);
  os::release_memory(heap.addresses.begin, heap.addresses.size());
  return heap.limits;
}

TEST(HeapLimits, SizesAreRoundedUpToRegions) {
  const HeapLimits limits = limits_for((16 * kMegabyte) + 1, 1);
  EXPECT_EQ(limits.max_bytes, (16 * kMegabyte) + kRegionBytes);
  EXPECT_EQ(limits.initial_bytes, kRegionBytes);
}

TEST(HeapLimits, TheDefaultIsAtMostAQuarterOfMemory) {
  EXPECT_LE(limits_for(0).max_bytes, (os::physical_memory() / 4) + kRegionBytes);
}

TEST(HeapLimits, ContradictorySizesAreRefused) {
  EXPECT_THAT([] { limits_for(kKilobyte); }, ThrowsMessage<std::runtime_error>(HasSubstr("Too small maximum heap")));
  EXPECT_THAT([] { limits_for(8 * kMegabyte, 9 * kMegabyte); },
              ThrowsMessage<std::runtime_error>(HasSubstr("Initial heap size")));
}

TEST(HeapLimits, AMaximumBeyondTheReachOfReferences) {
#ifdef LANDFALL_ADDRESS_SANITIZER
  GTEST_SKIP() << "the sanitizer's shadow memory lies where such a heap would";
#endif
  constexpr uint64_t kHuge = uint64_t{100} * kGigabyte;
  if (sizeof(void*) == 8) {
    EXPECT_GT(limits_for(kHuge).max_bytes, kNarrowLimit / 2);
  } else {
    EXPECT_THAT([] { limits_for(kHuge); }, ThrowsMessage<std::runtime_error>(HasSubstr("Could not reserve")));
  }
}

}  // namespace
}  // namespace landfall
