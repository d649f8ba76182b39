// Litmus tests on the machine at hand. They can show only the reorderings that it makes: an emulator on x86 shows store
// buffering and nothing else.

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <thread>
#include <vector>

#include "tests/port/implementations.hpp"
#include "tests/port/racing.hpp"

namespace landfall {
namespace {

/// One trial's variables, on separate cache lines, and the values that its threads read.
struct Trial {
  alignas(64) int32_t x = 0;
  alignas(64) int32_t y = 0;
  alignas(64) std::array<int32_t, 4> seen{};
};

using Role = void (*)(Trial&);

/// Keeps the threads within a few nanoseconds of each other while they all have processors.
void meet(std::atomic<size_t>& arrivals, size_t goal) {
  arrivals++;
  for (int spins = 0; arrivals < goal; spins++) {
    if (spins > 2000) {
      std::this_thread::yield();
    }
  }
}

/// Runs each role on its own thread over many fresh trials, and counts those that end in the outcome.
int count_outcomes(const std::vector<Role>& roles, bool (*outcome)(const Trial&)) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(100);
  std::array<Trial, 64> trials;
  std::atomic<size_t> arrivals = 0;
  bool finished = false;
  int count = 0;
  run_together(static_cast<int>(roles.size()), [&](int index) {
    size_t goal = 0;
    while (true) {
      meet(arrivals, goal += roles.size());
      if (finished) {
        return;
      }
      std::ranges::for_each(trials, roles[index]);
      meet(arrivals, goal += roles.size());
      if (index == 0) {
        count += static_cast<int>(std::ranges::count_if(trials, outcome));
        trials.fill({});
        finished = std::chrono::steady_clock::now() > deadline;
      }
    }
  });
  return count;
}

/// `step(first, second)` stores 1 to the first and then loads the second. Both threads must not read 0.
template <auto kStep>
int store_buffering() {
  return count_outcomes({[](Trial& trial) { trial.seen[0] = kStep(&trial.x, &trial.y); },
                         [](Trial& trial) { trial.seen[1] = kStep(&trial.y, &trial.x); }},
                        [](const Trial& trial) { return trial.seen[0] == 0 && trial.seen[1] == 0; });
}

/// `send(data, flag)` stores 1 to each in turn. `receive(data, flag)` returns whether it saw the flag but not the data.
template <auto kSend, auto kReceive>
int message_passing() {
  return count_outcomes({[](Trial& trial) { kSend(&trial.x, &trial.y); },
                         [](Trial& trial) { trial.seen[0] = kReceive(&trial.x, &trial.y); }},
                        [](const Trial& trial) { return trial.seen[0] != 0; });
}

template <typename Implementation>
struct Steps {
  using Atomic = typename Implementation::Atomic;
  using Order = typename Implementation::Order;

  template <void (*kBarrier)()>
  static int32_t store_barrier_load(int32_t* first, int32_t* second) {
    Atomic::store(first, 1);
    kBarrier();
    return Atomic::load(second);
  }

  static int32_t seq_cst_store_load(int32_t* first, int32_t* second) {
    Atomic::store_seq_cst(first, 1);
    return Atomic::load_seq_cst(second);
  }

  static int32_t fenced_store_load(int32_t* first, int32_t* second) {
    Atomic::release_store_fence(first, 1);
    return Atomic::load(second);
  }

  static void storeload() { Order::storeload(); }
  static void fence() { Order::fence(); }

  static void unrelated_update() {
    int32_t unrelated = 0;
    Atomic::fetch_then_or(&unrelated, 0);
  }

  static void unrelated_failing_cmpxchg() {
    int32_t unrelated = 0;
    Atomic::cmpxchg(&unrelated, 1, 2);
  }

  static void send_with_barrier(int32_t* data, int32_t* flag) {
    Atomic::store(data, 1);
    Order::storestore();
    Atomic::store(flag, 1);
  }

  static bool receive_with_barrier(int32_t* data, int32_t* flag) {
    const int32_t raised = Atomic::load(flag);
    Order::loadload();
    return raised > Atomic::load(data);
  }

  static void send_with_release(int32_t* data, int32_t* flag) {
    Atomic::store(data, 1);
    Atomic::release_store(flag, 1);
  }

  static bool receive_with_acquire(int32_t* data, int32_t* flag) {
    const int32_t raised = Atomic::load_acquire(flag);
    return raised > Atomic::load(data);
  }

  static void send_with_update(int32_t* data, int32_t* flag) {
    Atomic::store(data, 1);
    Atomic::xchg(flag, 1, MemoryOrder::Release);
  }

  static bool receive_with_update(int32_t* data, int32_t* flag) {
    const int32_t raised = Atomic::cmpxchg(flag, 1, 2, MemoryOrder::Acquire);
    return raised > Atomic::load(data);
  }

  static bool sees_only_first(int32_t* first, int32_t* second) {
    const int32_t earlier = Atomic::load_seq_cst(first);
    return earlier > Atomic::load_seq_cst(second);
  }
};

template <typename Implementation>
class BarrierLitmusTest : public testing::Test {};

TYPED_TEST_SUITE(BarrierLitmusTest, Implementations, ImplementationName);

TYPED_TEST(BarrierLitmusTest, StoreBufferingIsForbidden) {
  using S = Steps<TypeParam>;
  EXPECT_EQ(store_buffering<&S::template store_barrier_load<S::storeload>>(), 0) << "a load passed storeload";
  EXPECT_EQ(store_buffering<&S::template store_barrier_load<S::fence>>(), 0) << "a load passed fence";
}

TYPED_TEST(BarrierLitmusTest, MessagePassingDeliversTheData) {
  using S = Steps<TypeParam>;
  EXPECT_EQ((message_passing<&S::send_with_barrier, &S::receive_with_barrier>()), 0);
}

template <typename Implementation>
class AtomicLitmusTest : public testing::Test {};

TYPED_TEST_SUITE(AtomicLitmusTest, Implementations, ImplementationName);

TYPED_TEST(AtomicLitmusTest, StoreBufferingIsForbidden) {
  using S = Steps<TypeParam>;
  EXPECT_EQ(store_buffering<&S::seq_cst_store_load>(), 0) << "load_seq_cst passed store_seq_cst";
  EXPECT_EQ(store_buffering<&S::fenced_store_load>(), 0) << "a load passed release_store_fence";
}

TYPED_TEST(AtomicLitmusTest, ConservativeUpdatesAreFullFences) {
  using S = Steps<TypeParam>;
  EXPECT_EQ(store_buffering<&S::template store_barrier_load<S::unrelated_update>>(), 0);
  EXPECT_EQ(store_buffering<&S::template store_barrier_load<S::unrelated_failing_cmpxchg>>(), 0);
}

TYPED_TEST(AtomicLitmusTest, MessagePassingDeliversTheData) {
  using S = Steps<TypeParam>;
  EXPECT_EQ((message_passing<&S::send_with_release, &S::receive_with_acquire>()), 0);
  EXPECT_EQ((message_passing<&S::send_with_update, &S::receive_with_update>()), 0);
}

TYPED_TEST(AtomicLitmusTest, ReadersAgreeOnIndependentWrites) {
  using S = Steps<TypeParam>;
  const std::vector<Role> roles = {
      [](Trial& trial) { S::Atomic::store_seq_cst(&trial.x, 1); },
      [](Trial& trial) { S::Atomic::xchg(&trial.y, 1); },
      [](Trial& trial) { trial.seen[0] = S::sees_only_first(&trial.x, &trial.y); },
      [](Trial& trial) { trial.seen[1] = S::sees_only_first(&trial.y, &trial.x); },
  };
  EXPECT_EQ(count_outcomes(roles, [](const Trial& trial) { return trial.seen[0] != 0 && trial.seen[1] != 0; }), 0);
}

/// Shows whether the tests above mean anything here.
TEST(LitmusHarness, SeesStoreBufferingWithoutAFence) {
  if (store_buffering<&Steps<PortImplementation>::store_barrier_load<OrderAccess::compiler_barrier>>() == 0) {
    GTEST_SKIP() << "no reordering seen: the machine makes none, or has no two idle processors";
  }
}

}  // namespace
}  // namespace landfall
