#include "share/gc/sizing.hpp"

#include <algorithm>
#include <numeric>

namespace landfall {
namespace {

constexpr size_t kSmallestEden = 2 * kMegabyte;
/// Eden may grow to these whatever the size of the old generation: at a high overhead, and at a severe one.
constexpr size_t kModestEden = 4 * kMegabyte;
constexpr size_t kGenerousEden = 64 * kMegabyte;
constexpr size_t kSmallestOldGrowth = 16 * kMegabyte;

/// A short run cannot repay a large eden. Beyond the generous size, a program earns it by the time that it has lost to
/// young collections, up to a part of the heap.
constexpr double kEdenBytesForEachNano = 0.25;
constexpr size_t kEarnedEdenDivisor = 8;

/// A program that has stopped promoting objects would keep a dead old generation for ever. So one of at least this
/// size is collected after many times the cost of its last collection, and ever more rarely while that frees little.
constexpr size_t kSmallestReviewedOld = 64 * kMegabyte;
constexpr double kLeastFullNanos = 25e6;
constexpr double kFirstPatience = 200;
constexpr double kPatienceGrowth = 4;

/// Shares of the time that collections take.
constexpr double kLowOverhead = 0.005;
constexpr double kHighOverhead = 0.03;
constexpr double kSevereOverhead = 0.15;

/// What remains of the weight of past periods at each young collection.
constexpr double kDecay = 0.75;

/// Young collections need this much room for their partly filled regions.
constexpr size_t kCopyingSlack = 2 * kRegionBytes;

}  // namespace

Sizing::Sizing(HeapLimits limits)
    : limits_(limits),
      eden_bytes_(smallest_eden()),
      old_limit_(limit_old(0, kSmallestOldGrowth)),
      patience_(kFirstPatience),
      last_full_nanos_(kLeastFullNanos) {}

size_t Sizing::smallest_eden() const {
  return limits_.young_bytes != 0 ? limits_.young_bytes / 5 * 4 : std::max(kSmallestEden, limits_.initial_bytes / 4);
}

size_t Sizing::largest_eden(size_t allowance, size_t old_bytes) const {
  return limits_.young_bytes != 0 ? smallest_eden() : std::max({smallest_eden(), allowance, old_bytes / 2});
}

size_t Sizing::severe_allowance() const {
  const size_t most = limits_.max_bytes / kEarnedEdenDivisor;
  const double earned = std::min(total_young_nanos_ * kEdenBytesForEachNano, static_cast<double>(most));
  return std::max(kGenerousEden, static_cast<size_t>(earned));
}

/// The last part of the heap is left for the young generation until the live data needs it.
size_t Sizing::limit_old(size_t live_bytes, size_t growth) const {
  const size_t room = limits_.max_bytes - live_bytes;
  return std::max(live_bytes + std::min(growth, room - (room / 8)), limits_.initial_bytes / 3 * 2);
}

size_t Sizing::eden_capacity(size_t free_bytes) const {
  if (free_bytes <= 2 * kCopyingSlack) {
    return free_bytes;
  }
  return std::max(std::min(eden_bytes_, free_bytes / 5 * 2), kRegionBytes);
}

size_t Sizing::survivor_capacity() const {
  return std::max(eden_bytes_ / 4, kMaxAge * kRegionBytes);
}

bool Sizing::is_overdue(size_t old_bytes) const {
  return old_bytes > std::max(kSmallestReviewedOld, limits_.initial_bytes) &&
         static_cast<double>(last_pause_end_ - last_full_end_) > patience_ * last_full_nanos_;
}

bool Sizing::needs_full_collection(size_t old_bytes, size_t movable_young_bytes, size_t free_bytes) const {
  const size_t expected_survivors = std::min(movable_young_bytes, last_copied_bytes_ + (last_copied_bytes_ / 4));
  return old_bytes > old_limit_ || is_overdue(old_bytes) || free_bytes < expected_survivors + kCopyingSlack;
}

size_t Sizing::bytes_to_keep() const {
  const uint64_t wanted = uint64_t{old_limit_} + eden_bytes_ + survivor_capacity();
  return static_cast<size_t>(std::clamp<uint64_t>(wanted, limits_.initial_bytes, limits_.max_bytes));
}

void Sizing::resize_eden(double overhead, size_t survivor_bytes, size_t old_bytes) {
  const size_t modest = largest_eden(kModestEden, old_bytes);
  size_t ceiling = overhead > kSevereOverhead ? largest_eden(severe_allowance(), old_bytes) : modest;
  if (is_live_data_growing_ && survivor_bytes > eden_bytes_ / 8 * 7) {
    // While a program builds up data that stays, a larger eden saves no copying, and only keeps more workers busy.
    ceiling = std::min(ceiling, old_bytes / 16);
  }
  if (overhead > kHighOverhead && eden_bytes_ < ceiling) {
    eden_bytes_ = std::min(eden_bytes_ + (eden_bytes_ / 2), ceiling);
  } else if (overhead < (eden_bytes_ > modest ? kHighOverhead : kLowOverhead)) {
    eden_bytes_ = std::max(eden_bytes_ - (eden_bytes_ / 8), smallest_eden());
  }
}

void Sizing::record_young(Pause pause, const YoungOutcome& outcome, size_t old_bytes) {
  young_nanos_ = (young_nanos_ * kDecay) + static_cast<double>(pause.cost);
  total_young_nanos_ += static_cast<double>(pause.cost);
  mutator_nanos_ = (mutator_nanos_ * kDecay) + static_cast<double>(pause.start - last_pause_end_);
  last_pause_end_ = pause.end;
  resize_eden(young_nanos_ / (young_nanos_ + mutator_nanos_ + 1), outcome.copied_bytes[0], old_bytes);

  // When survivors mostly survive again, copying them back and forth gains nothing.
  const size_t could_survive_again = std::min(last_copied_from_eden_, survivor_capacity());
  tenuring_age_ = outcome.copied_bytes[1] > could_survive_again / 4 * 3 ? 1 : kMaxAge;
  last_copied_from_eden_ = outcome.copied_bytes[0];
  last_copied_bytes_ = std::accumulate(outcome.copied_bytes.begin(), outcome.copied_bytes.end(), size_t{0});
}

void Sizing::record_full(Pause pause, size_t old_bytes_before, size_t live_bytes) {
  const bool was_costly =
      static_cast<double>(pause.cost) > kHighOverhead * static_cast<double>(pause.end - last_full_end_);
  is_live_data_growing_ = live_bytes > old_bytes_before / 8 * 7;
  if (!is_live_data_growing_) {
    patience_ = kFirstPatience;
  } else if (is_overdue(old_bytes_before)) {
    patience_ *= kPatienceGrowth;
  }
  last_full_nanos_ = std::max(static_cast<double>(pause.cost), kLeastFullNanos);
  const size_t growth = was_costly || is_live_data_growing_ ? live_bytes : live_bytes / 2;
  old_limit_ = limit_old(live_bytes, std::max(growth, kSmallestOldGrowth));
  eden_bytes_ = std::min(eden_bytes_, largest_eden(severe_allowance(), live_bytes));
  last_pause_end_ = pause.end;
  last_full_end_ = pause.end;
}

void Sizing::relax() {
  eden_bytes_ = std::max(eden_bytes_ / 2, smallest_eden());
}

}  // namespace landfall
