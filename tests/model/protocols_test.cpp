#include <gtest/gtest.h>

#include <cstdlib>
#include <iostream>
#include <string>

#include "tests/model/models/models.hpp"

namespace landfall::model {
namespace {

using enum Operation;

/// A model, and the depth to which it can be searched in a moment.
struct Protocol {
  const char* name;
  Model model;
  uint32_t depth;
};

constexpr Protocol kStoreBuffering{"store_buffering", store_buffering, 4};
constexpr Protocol kMessagePassing{"message_passing", message_passing, 4};
constexpr Protocol kIndependentReads{"independent_reads", independent_reads, 4};
constexpr Protocol kTwoLoads{"two_loads_of_one_place", two_loads_of_one_place, 4};
constexpr Protocol kPointerPassing{"pointer_passing", pointer_passing, 4};
constexpr Protocol kOneThief{"queue_with_one_thief", queue_with_one_thief, 4};
constexpr Protocol kTwoThieves{"queue_with_two_thieves", queue_with_two_thieves, 3};
constexpr Protocol kWrapping{"queue_that_wraps_around", queue_that_wraps_around, 3};
constexpr Protocol kForwarding{"forwarding", forwarding, 3};
constexpr Protocol kContended{"contended_lock", contended_lock, 3};
constexpr Protocol kThreeContenders{"three_contenders", three_contenders, 2};
constexpr Protocol kHash{"hash_of_locked_object", hash_of_locked_object, 3};
constexpr Protocol kWait{"wait_and_notify", wait_and_notify, 3};
constexpr Protocol kTimedWait{"notify_against_timeout", notify_against_timeout, 2};
constexpr Protocol kNative{"return_from_native", return_from_native, 3};
constexpr Protocol kPolling{"polling_thread", polling_thread, 2};
constexpr Protocol kTwoStoppers{"two_stoppers", two_stoppers, 3};
constexpr Protocol kInitialization{"class_initialization", class_initialization, 2};
constexpr Protocol kNoInitializer{"class_without_initializer", class_without_initializer, 3};
constexpr Protocol kPoolEntry{"constant_pool_entry", constant_pool_entry, 4};
constexpr Protocol kStaticField{"quickened_static_field", quickened_static_field, 2};
constexpr Protocol kStaticCall{"quickened_static_call", quickened_static_call, 2};
constexpr Protocol kElsewhere{"initializer_that_writes_elsewhere", initializer_that_writes_elsewhere, 2};
constexpr Protocol kInterfaceCall{"quickened_interface_call", quickened_interface_call, 2};

void PrintTo(const Protocol& protocol, std::ostream* out) {
  *out << protocol.name;
}

class AsWritten : public testing::TestWithParam<Protocol> {};

TEST_P(AsWritten, IsRight) {
  const char* const extra_depth = std::getenv("LANDFALL_MODEL_EXTRA_DEPTH");
  const auto depth = static_cast<uint32_t>(GetParam().depth + (extra_depth != nullptr ? std::stoul(extra_depth) : 0));
  const Outcome outcome = check(GetParam().model, {.depth = depth});
  EXPECT_TRUE(outcome.failure.empty()) << outcome.failure;
  std::cout << outcome.executions << " executions to depth " << depth << '\n';
}

INSTANTIATE_TEST_SUITE_P(, AsWritten,
                         testing::Values(kStoreBuffering, kMessagePassing, kIndependentReads, kTwoLoads,
                                         kPointerPassing, kOneThief, kTwoThieves, kWrapping, kForwarding, kContended,
                                         kThreeContenders, kHash, kWait, kTimedWait, kNative, kPolling, kTwoStoppers,
                                         kInitialization, kNoInitializer, kPoolEntry, kStaticField, kStaticCall,
                                         kElsewhere, kInterfaceCall));

struct Fault {
  const char* name;
  Protocol protocol;
  Weakening weakening;
  /// How the report starts.
  const char* symptom;
};

void PrintTo(const Fault& fault, std::ostream* out) {
  *out << fault.name;
}

constexpr const char* kRace = "data race";
constexpr const char* kWrongResult = "wrong result";

constexpr Fault kFaults[] = {
    {"store_buffering_with_release", kStoreBuffering, {"store_then_load", Fence, Release}, kWrongResult},
    {"message_without_storestore", kMessagePassing, {"send", StoreStore}, kWrongResult},
    {"message_with_loadstore_for_storestore", kMessagePassing, {"send", StoreStore, LoadStore}, kWrongResult},
    {"message_without_loadload", kMessagePassing, {"sees_only_first", LoadLoad}, kWrongResult},
    {"message_with_release_for_loadload", kMessagePassing, {"sees_only_first", LoadLoad, Release}, kWrongResult},
    {"independent_reads_with_acquire", kIndependentReads, {"sees_only_first_fenced", Fence, Acquire}, kWrongResult},
    {"two_loads_without_loadload", kTwoLoads, {"sees_only_first", LoadLoad}, kWrongResult},

    {"steal_without_the_barrier_between_its_loads", kTwoThieves, {"steal", Fence}, kRace},
    {"steal_with_only_loadload_between_its_loads", kTwoThieves, {"steal", Fence, LoadLoad}, kRace},
    {"steal_without_acquire", kOneThief, {"steal", Acquire}, kWrongResult},
    {"pop_without_fence", kOneThief, {"pop", Fence}, kRace},
    {"push_without_release", kOneThief, {"publish_bottom", Release}, kRace},
    {"forwarding_without_release", kForwarding, {"publish_copy", ReleaseStore}, kRace},
    {"forwarding_without_acquire", kForwarding, {"load", LoadAcquire}, kRace},

    {"thin_enter_without_acquire", kContended, {"try_enter_thin", Cmpxchg}, kRace},
    {"thin_exit_without_release", kContended, {"try_exit_thin", Cmpxchg}, kRace},
    {"inflation_without_release", kHash, {"replace_word", Cmpxchg}, kRace},
    {"lock_word_without_acquire", kHash, {"word_of", LoadAcquire}, kRace},
    {"inflated_enter_without_acquire", kHash, {"try_enter", Cmpxchg}, kRace},
    {"inflated_exit_without_release", kHash, {"exit", Cmpxchg}, kRace},
    {"wake_up_without_release", kThreeContenders, {"release_and_wake", ReleaseStore}, kRace},

    {"becoming_running_without_fence", kNative, {"become_running", Update}, kRace},
    {"becoming_safe_without_release", kNative, {"become_safe", ReleaseStore}, kRace},
    {"seeing_safe_without_acquire", kNative, {"is_safe", LoadAcquire}, kRace},
    {"stopping_without_fence", kNative, {"stop_others", Fence, Release}, kRace},
    {"restart_without_release", kNative, {"restart_others", ReleaseStore}, kRace},
    {"disarming_without_fence", kPolling, {"disarm_poll", Fence}, "livelock"},

    {"initialization_without_release", kNoInitializer, {"finish", ReleaseStore}, kRace},
    {"initialization_without_acquire", kNoInitializer, {"is_initialized", LoadAcquire}, kRace},
    {"pool_entry_without_release", kPoolEntry, {"publish", Cmpxchg}, kRace},
    {"quickened_pointer_without_release", kStaticField, {"publish_pointer", ReleaseStore}, kRace},
    {"quickened_call_without_release", kStaticCall, {"publish_pointer", ReleaseStore}, kRace},
    {"quickened_opcode_without_release", kInterfaceCall, {"publish_head", ReleaseStore}, "crash"},
    {"detour_without_loadload", kInterfaceCall, {"complete_call", LoadLoad}, "crash"},
    {"dispatch_record_without_release", kInterfaceCall, {"try_push", Cmpxchg}, kRace},
};

class Weakened : public testing::TestWithParam<Fault> {};

TEST_P(Weakened, IsCaught) {
  const Fault& fault = GetParam();
  const Outcome outcome = check(fault.protocol.model, {.depth = fault.protocol.depth, .weakening = fault.weakening});
  EXPECT_TRUE(outcome.failure.starts_with(fault.symptom)) << outcome.failure;
  std::cout << outcome.failure;
}

INSTANTIATE_TEST_SUITE_P(, Weakened, testing::ValuesIn(kFaults));

TEST(Checker, FindsADeadlock) {
  EXPECT_TRUE(check(locks_in_opposite_orders, {}).failure.starts_with("deadlock"));
}

TEST(Checker, ShowsThatQuickeningNeedsAddressDependencies) {
  for (const Model model : {pointer_passing, quickened_static_field}) {
    EXPECT_TRUE(check(model, {.orders_dependent_accesses = false}).failure.starts_with(kRace));
  }
}

TEST(Checker, RefusesAWeakeningThatMatchesNothing) {
  EXPECT_THROW(check(message_passing, {.weakening = Weakening{"send", Fence}}), std::logic_error);
}

}  // namespace
}  // namespace landfall::model
