#include <gtest/gtest.h>

#include <array>

#include "share/port/atomic_access.hpp"
#include "share/port/os_process.hpp"
#include "share/port/os_threads.hpp"
#include "tests/port/racing.hpp"

namespace landfall::os {
namespace {

constexpr int64_t kMilli = 1'000'000;

bool holds_current_frame(StackBounds bounds) {
  const auto frame = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  return bounds.low < frame && frame < bounds.high;
}

/// Some C libraries take it from every thread's stack.
thread_local std::array<volatile char, 65536> large_thread_local;

TEST(ThreadTest, GetsTheStackThatItAskedFor) {
  for (const size_t size : {size_t{1}, size_t{300'001}, size_t{16} << 20}) {
    struct Result {
      Semaphore done;
      size_t room = 0;
      bool inside = false;
      int64_t id = 0;
    } result;
    const auto run = [](void* argument) {
      Result& result = *static_cast<Result*>(argument);
      set_current_thread_name("a name longer than any system keeps");
      large_thread_local.back() = 1;
      const StackBounds bounds = current_stack_bounds();
      result.inside = holds_current_frame(bounds);
      result.room = reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) - bounds.low;
      result.id = current_thread_id();
      result.done.signal();
    };
    ASSERT_TRUE(start_thread(run, &result, size));
    result.done.wait();
    EXPECT_TRUE(result.inside);
    EXPECT_GE(result.room, size);
    EXPECT_NE(result.id, current_thread_id());
  }
}

TEST(ThreadTest, FirstThreadKnowsItsStack) {
  EXPECT_TRUE(holds_current_frame(current_stack_bounds()));
}

TEST(ThreadTest, ImpossibleStackIsRefused) {
  EXPECT_FALSE(start_thread([](void*) {}, nullptr, SIZE_MAX - 1));
}

TEST(ThreadTest, CpuTimeCanBeReadFromAnotherThread) {
  while (current_thread_cpu_nanos() < 20 * kMilli) {
    yield();
  }
  const ThreadCpuClock clock = current_thread_cpu_clock();
  int64_t seen = 0;
  run_together(1, [&](int /*index*/) { seen = thread_cpu_nanos(clock); });
  EXPECT_GE(seen, 20 * kMilli);
  EXPECT_LE(seen, current_thread_cpu_nanos());
  EXPECT_LE(seen, process_cpu_nanos());
}

TEST(SemaphoreTest, Counts) {
  Semaphore semaphore;
  EXPECT_FALSE(semaphore.try_wait());
  semaphore.signal();
  semaphore.signal();
  EXPECT_TRUE(semaphore.try_wait());
  EXPECT_TRUE(semaphore.wait_for(0));
  EXPECT_FALSE(semaphore.try_wait());
}

TEST(ParkerTest, PermitsDoNotAddUp) {
  Parker parker;
  parker.unpark();
  parker.unpark();
  parker.park();
  EXPECT_FALSE(parker.park_for(0));
  EXPECT_FALSE(parker.park_for(INT64_MIN));
  EXPECT_FALSE(parker.park_until(INT64_MIN));
}

TEST(ParkerTest, NeverTimesOutEarly) {
  Parker parker;
  const int64_t start = monotonic_nanos();
  EXPECT_FALSE(parker.park_for(15 * kMilli));
  EXPECT_GE(monotonic_nanos() - start, 15 * kMilli);
  const int64_t deadline = (wall_clock_nanos() / kMilli) + 15;
  EXPECT_FALSE(parker.park_until(deadline));
  EXPECT_GE(wall_clock_nanos() / kMilli, deadline);
}

TEST(ParkerTest, LongestTimeoutsWaitForThePermit) {
  std::array<Parker, 2> parkers;
  run_together(3, [&](int index) {
    if (index == 0) {
      EXPECT_TRUE(parkers[0].park_for(INT64_MAX));
    } else if (index == 1) {
      EXPECT_TRUE(parkers[1].park_until(INT64_MAX));
    } else {
      Parker().park_for(20 * kMilli);
      parkers[0].unpark();
      parkers[1].unpark();
    }
  });
}

TEST(ParkerTest, TimeoutsThatRaceWithUnparkNeitherLoseNorInventPermits) {
  constexpr int kRounds = 500;
  std::array<Parker, 2> parkers;
  int turn = 0;
  run_together(2, [&](int index) {
    for (int round = 0; round < kRounds; round++) {
      if (index == 0) {
        turn++;
        parkers[1].unpark();
        parkers[0].park();
        EXPECT_EQ(turn, 2 * (round + 1));
      } else {
        while (!parkers[1].park_for(int64_t{round % 50} * 100)) {
        }
        turn++;
        parkers[0].unpark();
      }
    }
  });
  EXPECT_FALSE(parkers[1].park_for(kMilli));
}

}  // namespace
}  // namespace landfall::os
