#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

#include "share/gc/heap_statistics.hpp"
#include "share/gc/object_starts.hpp"
#include "share/gc/region_space.hpp"
#include "share/gc/remembered_set.hpp"

namespace landfall {

/// The greatest age of a region of survivors. Eden has age zero.
inline constexpr uint8_t kMaxAge = 3;

/// Which regions belong to which generation, and allocation in each.
///
/// Every `allocate_` function is thread-safe, gives between `least` and `most` bytes, and returns an empty block if it
/// has no room. Functions that begin or end a collection need the world stopped.
class Generations {
 public:
  Generations(Block reservation, bool avoids_reuse);

  RegionSpace& space() { return space_; }
  RememberedSet& remembered() { return remembered_; }
  ObjectStarts& starts() { return starts_; }

  HeapUsage usage();
  /// The young bytes that a collection might have to copy.
  size_t movable_young_bytes() const { return (young_.size() - large_objects_) * kRegionBytes; }

  /// An empty eden admits one allocation of any size.
  void set_eden_capacity(size_t bytes) { eden_capacity_ = bytes; }
  /// Eden and large objects leave this much of the heap free. Collections may use it.
  void set_reserve(size_t bytes) { reserve_ = bytes; }
  size_t reserve() const { return reserve_; }
  Block allocate_in_eden(size_t least, size_t most);
  /// Returns the unused end of a block from eden, if nothing has been allocated since.
  void give_back_to_eden(Block unused);

  struct LargeBlock {
    Block memory;
    /// The rest of the memory is known to be zero.
    size_t dirty_bytes = 0;
  };
  LargeBlock allocate_large(size_t bytes);

  /// Condemns all young regions. Survivors beyond `survivor_capacity` will be refused.
  void begin_young_collection(size_t survivor_capacity);
  Block allocate_survivors(uint8_t age, size_t least, size_t most);
  Block allocate_in_old(size_t least, size_t most);
  void give_back_to_old(Block unused);
  /// Makes a large object old where it lies, with clean cards.
  void promote_large(Block object, const Class* klass);
  /// The part of an old region that holds the objects from before this collection.
  Block scannable_part(uint8_t* old_region) const;
  /// Frees the condemned regions, except those that have been retained or promoted.
  void end_young_collection();

  /// After a compaction, makes the regions that overlap the sorted `occupied` blocks old, and all others free.
  void rebuild(std::span<const Block> occupied);

 private:
  Block take_young_regions(size_t count, uint8_t age);
  bool eden_admits(size_t bytes) const;
  void forget_young_regions();
  void align_old_to_card();

  std::mutex mutex_;
  RegionSpace space_;
  RememberedSet remembered_;
  ObjectStarts starts_;

  /// The starts of the young regions; for a large object, of its first.
  std::vector<uint8_t*> young_;
  std::vector<uint8_t*> condemned_;
  size_t large_objects_ = 0;
  size_t eden_bytes_ = 0;
  size_t eden_capacity_ = 0;
  size_t reserve_ = 0;
  size_t survivor_bytes_ = 0;
  size_t survivor_capacity_ = 0;

  /// The unused ends of the regions that are being filled.
  std::array<Block, kMaxAge + 1> open_young_{};
  /// Starts at a card boundary between collections, so no card is scanned while objects are promoted into it.
  Block open_old_;
  Block open_old_at_start_;
};

}  // namespace landfall
