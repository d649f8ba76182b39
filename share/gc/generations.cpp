#include "share/gc/generations.hpp"

#include <algorithm>

namespace landfall {
namespace {

Block regions_of(uint8_t* young_start) {
  const size_t count = std::max<size_t>(Regions::at(young_start).large_regions, 1);
  return {young_start, young_start + (count * kRegionBytes)};
}

uint8_t* round_up(uint8_t* address, size_t alignment) {
  return reinterpret_cast<uint8_t*>(align_up(reinterpret_cast<uintptr_t>(address), alignment));
}

uint8_t* region_start(const uint8_t* address) {
  return Regions::start_of(Regions::index_of(address));
}

/// An open block never reaches back into the previous region.
bool try_give_back(Block unused, Block& open) {
  if (unused.end != open.begin || Regions::index_of(unused.begin) != Regions::index_of(open.end - 1)) {
    return false;
  }
  open.begin = unused.begin;
  return true;
}

}  // namespace

Generations::Generations(Block reservation, bool avoids_reuse)
    : space_(reservation, avoids_reuse), remembered_(reservation), starts_(reservation) {}

HeapUsage Generations::usage() {
  const std::lock_guard lock(mutex_);
  HeapUsage usage{.eden = eden_bytes_ - open_young_[0].size(),
                  .survivors = survivor_bytes_,
                  .old = space_.taken_bytes() - eden_bytes_ - survivor_bytes_ - open_old_.size(),
                  .committed = space_.committed_bytes()};
  for (uint8_t age = 1; age <= kMaxAge; age++) {
    usage.survivors -= open_young_[age].size();
  }
  return usage;
}

bool Generations::eden_admits(size_t bytes) const {
  return (eden_bytes_ == 0 || eden_bytes_ + bytes <= eden_capacity_) && bytes + reserve_ <= space_.free_bytes();
}

Block Generations::take_young_regions(size_t count, uint8_t age) {
  const Block run = space_.take(count, RegionKind::Young);
  if (!run.is_empty()) {
    Regions::at(run.begin).age = age;
    remembered_.make_young(run);
    young_.push_back(run.begin);
    (age == 0 ? eden_bytes_ : survivor_bytes_) += run.size();
  }
  return run;
}

Block Generations::allocate_in_eden(size_t least, size_t most) {
  const std::lock_guard lock(mutex_);
  Block& open = open_young_[0];
  if (open.size() < least) {
    const Block region = eden_admits(kRegionBytes) ? take_young_regions(1, 0) : Block{};
    if (region.is_empty()) {
      return {};
    }
    open = region;
  }
  return open.take(most);
}

void Generations::give_back_to_eden(Block unused) {
  const std::lock_guard lock(mutex_);
  if (!unused.is_empty()) {
    try_give_back(unused, open_young_[0]);
  }
}

Generations::LargeBlock Generations::allocate_large(size_t bytes) {
  const std::lock_guard lock(mutex_);
  const size_t count = Regions::count_for(bytes);
  uint8_t* const untouched = space_.untouched();
  Block run = eden_admits(count * kRegionBytes) ? take_young_regions(count, 0) : Block{};
  if (run.is_empty()) {
    return {};
  }
  Regions::at(run.begin).large_regions = static_cast<uint32_t>(count);
  large_objects_++;
  const Block memory = run.take(bytes);
  return {memory, static_cast<size_t>(std::clamp(untouched, memory.begin, memory.end) - memory.begin)};
}

void Generations::forget_young_regions() {
  young_.clear();
  large_objects_ = 0;
  eden_bytes_ = 0;
  survivor_bytes_ = 0;
  open_young_ = {};
}

void Generations::begin_young_collection(size_t survivor_capacity) {
  const std::lock_guard lock(mutex_);
  condemned_.swap(young_);
  forget_young_regions();
  survivor_capacity_ = survivor_capacity;
  open_old_at_start_ = open_old_;
  for (uint8_t* const start : condemned_) {
    const Region& region = Regions::at(start);
    const bool stays = region.pins != 0 || region.large_regions != 0;
    Regions::set_kind(start, 1, stays ? RegionKind::Staying : RegionKind::Evacuating);
  }
}

Block Generations::allocate_survivors(uint8_t age, size_t least, size_t most) {
  const std::lock_guard lock(mutex_);
  Block& open = open_young_[age];
  if (open.size() < least) {
    const Block region = survivor_bytes_ < survivor_capacity_ ? take_young_regions(1, age) : Block{};
    if (region.is_empty()) {
      return {};
    }
    open = region;
  }
  return open.take(most);
}

Block Generations::allocate_in_old(size_t least, size_t most) {
  const std::lock_guard lock(mutex_);
  if (open_old_.size() < least) {
    const Block region = space_.take(1, RegionKind::Old);
    if (region.is_empty()) {
      return {};
    }
    remembered_.make_clean(region);
    starts_.fill(open_old_);
    open_old_ = region;
  }
  return open_old_.take(most);
}

void Generations::give_back_to_old(Block unused) {
  const std::lock_guard lock(mutex_);
  if (!unused.is_empty() && !try_give_back(unused, open_old_)) {
    starts_.fill(unused);
  }
}

void Generations::promote_large(Block object, const Class* klass) {
  const Block run = regions_of(object.begin);
  remembered_.make_clean(run);
  starts_.record(object, klass);
  starts_.fill({object.end, run.end});
  Regions::set_kind(run.begin, run.size() / kRegionBytes, RegionKind::Old);
}

Block Generations::scannable_part(uint8_t* old_region) const {
  uint8_t* const end = old_region + kRegionBytes;
  return {old_region, open_old_at_start_.end == end ? open_old_at_start_.begin : end};
}

void Generations::end_young_collection() {
  const std::lock_guard lock(mutex_);
  for (uint8_t* const start : condemned_) {
    Region& region = Regions::at(start);
    if (Regions::kind_at(start) == RegionKind::Old) {
      space_.reassign(start, true);
    } else if (region.is_retained || region.pins != 0) {
      region.is_retained = false;
      if (region.age < (region.large_regions != 0 ? UINT8_MAX : kMaxAge)) {
        region.age++;
      }
      Regions::set_kind(start, 1, RegionKind::Young);
      young_.push_back(start);
      survivor_bytes_ += regions_of(start).size();
      large_objects_ += region.large_regions != 0 ? 1 : 0;
    } else {
      space_.release(regions_of(start));
    }
  }
  align_old_to_card();
}

void Generations::align_old_to_card() {
  const Block padding{open_old_.begin, round_up(open_old_.begin, CardTable::kCardBytes)};
  starts_.fill(open_old_.take(padding.size()));
}

void Generations::rebuild(std::span<const Block> occupied) {
  const std::lock_guard lock(mutex_);
  forget_young_regions();
  const Block used = space_.used_range();
  remembered_.take_dirty_regions(used);  // Nothing is young now.
  uint8_t* next_region = used.begin;
  const auto assign_up_to = [&](const uint8_t* end, bool is_old) {
    for (; next_region < end; next_region += kRegionBytes) {
      space_.reassign(next_region, is_old);
    }
  };

  // What is left of the last region that an occupied block has reached.
  Block rest{used.begin, used.begin};
  for (const Block block : occupied) {
    if (block.begin >= rest.end) {
      starts_.fill(rest);
      assign_up_to(region_start(block.begin), false);
      rest.begin = next_region;
    }
    starts_.fill({rest.begin, block.begin});
    rest = {block.end, round_up(block.end, kRegionBytes)};
    remembered_.make_clean({next_region, rest.end});
    assign_up_to(rest.end, true);
  }
  assign_up_to(used.end, false);
  open_old_ = rest;
  align_old_to_card();
}

}  // namespace landfall
