#pragma once

#include <cstddef>
#include <cstdint>

#include "share/gc/heap_limits.hpp"
#include "share/gc/young_collection.hpp"

namespace landfall {

/// Decides how large the generations are, and so when to collect. Memory is spent only where measurements show that
/// collection takes too much of the time.
class Sizing {
 public:
  /// When a collection ran, in nanoseconds since the heap was made.
  struct Pause {
    int64_t start;
    int64_t end;
    /// The collecting thread's processor time, which a busy machine does not inflate.
    int64_t cost;
  };

  explicit Sizing(HeapLimits limits);

  /// Leaves room for the survivors, unless the heap is so full that only full collections are left.
  size_t eden_capacity(size_t free_bytes) const;
  size_t survivor_capacity() const;
  uint8_t tenuring_age() const { return tenuring_age_; }

  /// Whether the next collection should be a full one.
  bool needs_full_collection(size_t old_bytes, size_t movable_young_bytes, size_t free_bytes) const;

  /// How much memory is worth keeping committed after a full collection.
  size_t bytes_to_keep() const;

  void record_young(Pause pause, const YoungOutcome& outcome, size_t old_bytes);
  void record_full(Pause pause, size_t old_bytes_before, size_t live_bytes);

  /// After System.gc(): forgets the load that has made eden grow.
  void relax();

 private:
  size_t smallest_eden() const;
  size_t largest_eden(size_t allowance, size_t old_bytes) const;
  size_t severe_allowance() const;
  bool is_overdue(size_t old_bytes) const;
  void resize_eden(double overhead, size_t survivor_bytes, size_t old_bytes);
  size_t limit_old(size_t live_bytes, size_t growth) const;

  HeapLimits limits_;
  size_t eden_bytes_;
  /// The size of the old generation at which it is collected.
  size_t old_limit_;
  /// It is also collected after this many times the cost of its last collection.
  double patience_;
  double last_full_nanos_;
  uint8_t tenuring_age_ = kMaxAge;
  /// Whether the last full collection found hardly any garbage in the old generation.
  bool is_live_data_growing_ = true;

  /// Recent time in young collections, and between collections. Older periods count for less.
  double young_nanos_ = 0;
  double mutator_nanos_ = 0;
  double total_young_nanos_ = 0;
  int64_t last_pause_end_ = 0;
  int64_t last_full_end_ = 0;
  size_t last_copied_bytes_ = 0;
  size_t last_copied_from_eden_ = 0;
};

}  // namespace landfall
