#include "share/gc/sizing.hpp"

#include <gtest/gtest.h>

namespace landfall {
namespace {

constexpr size_t kPlenty = 512 * kMegabyte;

class SizingTest : public testing::Test {
 protected:
  /// Young collections that take `pause` of every period.
  void collect_young(int times, int64_t pause, size_t old_bytes = 0, const YoungOutcome& outcome = {}) {
    for (int i = 0; i < times; i++) {
      now_ += period_;
      sizing_.record_young({now_ - pause, now_, pause}, outcome, old_bytes);
    }
  }

  void collect_fully(size_t old_bytes_before, size_t live_bytes) {
    now_ += period_;
    sizing_.record_full({now_ - 1, now_, 1}, old_bytes_before, live_bytes);
  }

  size_t eden() const { return sizing_.eden_capacity(kPlenty); }
  bool needs_full_at(size_t old_bytes) const { return sizing_.needs_full_collection(old_bytes, 0, kPlenty); }

  Sizing sizing_{{.max_bytes = kGigabyte}};
  int64_t now_ = 0;
  int64_t period_ = 10'000;
};

TEST_F(SizingTest, EdenFollowsTheOverheadOfCollection) {
  const size_t first = eden();
  EXPECT_LE(first, 4 * kMegabyte);
  collect_young(20, 100);
  EXPECT_EQ(eden(), first);
  collect_young(20, 3000);
  EXPECT_GE(eden(), 4 * first);
  collect_young(80, 1);
  EXPECT_EQ(eden(), first);
}

TEST_F(SizingTest, EdenStaysInProportionToTheLiveData) {
  collect_young(50, 800);
  EXPECT_EQ(eden(), 4 * kMegabyte);
  collect_young(50, 9000);
  EXPECT_EQ(eden(), 64 * kMegabyte);
  collect_young(50, 800, 200 * kMegabyte);
  EXPECT_GT(eden(), 64 * kMegabyte);
  EXPECT_LE(eden(), 200 * kMegabyte);
}

TEST_F(SizingTest, EdenGrowsForSurvivorsOnlyIfTheyDieLater) {
  const size_t first = eden();
  collect_young(5, 9000, 0, {.copied_bytes = {first}});
  EXPECT_EQ(eden(), first);
  collect_fully(20 * kMegabyte, 5 * kMegabyte);
  collect_young(1, 9000, 0, {.copied_bytes = {first}});
  EXPECT_GT(eden(), first);
}

TEST_F(SizingTest, EdenLeavesRoomForSurvivorsUntilTheHeapIsAllButFull) {
  EXPECT_LT(sizing_.eden_capacity(3 * kMegabyte), 3 * kMegabyte / 2);
  EXPECT_EQ(sizing_.eden_capacity(2 * kRegionBytes), 2 * kRegionBytes);
  EXPECT_TRUE(sizing_.needs_full_collection(0, 2 * kRegionBytes, 0));
}

TEST_F(SizingTest, AYoungCollectionThatWouldRunOutOfRoomIsNotTried) {
  collect_young(1, 100, 0, {.copied_bytes = {8 * kMegabyte}});
  EXPECT_TRUE(sizing_.needs_full_collection(0, 8 * kMegabyte, 6 * kMegabyte));
  EXPECT_FALSE(sizing_.needs_full_collection(0, 4 * kMegabyte, 6 * kMegabyte));
}

TEST_F(SizingTest, TheOldLimitFollowsTheLiveData) {
  collect_fully(100 * kMegabyte, 100 * kMegabyte);
  EXPECT_FALSE(needs_full_at(190 * kMegabyte));
  EXPECT_TRUE(needs_full_at(300 * kMegabyte));
  collect_fully(200 * kMegabyte, kMegabyte);
  EXPECT_TRUE(needs_full_at(50 * kMegabyte));
  EXPECT_LT(sizing_.bytes_to_keep(), 50 * kMegabyte);
}

TEST_F(SizingTest, ALongCostlyRunEarnsALargerEden) {
  period_ = 10'000'000;
  collect_young(20, period_ / 2);
  EXPECT_EQ(eden(), 64 * kMegabyte);
  collect_young(200, period_ / 2);
  EXPECT_EQ(eden(), kGigabyte / 8);
}

TEST_F(SizingTest, AnIdleOldGenerationIsCollectedEverMoreRarely) {
  constexpr size_t kOld = 200 * kMegabyte;
  const auto seconds_until_due = [&] {
    int seconds = 0;
    for (; seconds < 1000 && !needs_full_at(kOld); seconds++) {
      collect_young(1, 1, kOld);
    }
    return seconds;
  };
  period_ = 1'000'000'000;
  collect_fully(kOld, kOld);
  const int first = seconds_until_due();
  EXPECT_GT(first, 2);
  EXPECT_FALSE(needs_full_at(20 * kMegabyte));
  collect_fully(kOld, kOld);
  EXPECT_GT(seconds_until_due(), 3 * first);
  collect_fully(2 * kOld, kOld);
  EXPECT_EQ(seconds_until_due(), first);
}

TEST_F(SizingTest, LongLivedSurvivorsArePromotedSooner) {
  collect_young(3, 100, 0, {.copied_bytes = {400 * kKilobyte, 10 * kKilobyte}});
  EXPECT_EQ(sizing_.tenuring_age(), kMaxAge);
  collect_young(3, 100, 0, {.copied_bytes = {400 * kKilobyte, 400 * kKilobyte}});
  EXPECT_EQ(sizing_.tenuring_age(), 1);
}

TEST_F(SizingTest, SizesFromTheCommandLineHold) {
  sizing_ = Sizing({.max_bytes = kGigabyte, .initial_bytes = 300 * kMegabyte, .young_bytes = 10 * kMegabyte});
  collect_young(20, 5000, 200 * kMegabyte);
  EXPECT_EQ(eden(), 8 * kMegabyte);
  collect_fully(200 * kMegabyte, kMegabyte);
  EXPECT_GE(sizing_.bytes_to_keep(), 300 * kMegabyte);
  EXPECT_FALSE(needs_full_at(150 * kMegabyte));
}

}  // namespace
}  // namespace landfall
