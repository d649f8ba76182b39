#include "share/compiler/optimizer/backend/frame_slots.hpp"

#include <numeric>
#include <utility>

namespace landfall::optimizer {
namespace {

using Interval = LiveRanges::Interval;

bool overlap(std::span<const Interval> few, std::span<const Interval> many) {
  return std::ranges::any_of(few, [&](Interval one) {
    const auto other = std::ranges::partition_point(many, [&](Interval each) { return each.start >= one.end; });
    return other != many.end() && other->end > one.start;
  });
}

void merge_into(std::vector<Interval>& intervals, std::span<const Interval> more) {
  std::vector<Interval> merged(intervals.size() + more.size());
  std::ranges::merge(intervals, more, merged.begin(), std::ranges::greater(), &Interval::start, &Interval::start);
  intervals = std::move(merged);
}

}  // namespace

FrameSlots::FrameSlots(const Graph& graph, const LiveRanges& ranges)
    : ranges_(ranges),
      parents_(ranges.value_count()),
      slots_(ranges.value_count(), kNoSlot),
      intervals_(ranges.value_count()) {
  std::iota(parents_.begin(), parents_.end(), 0);
  // Inner loops first.
  std::vector<const Block*> merges;
  std::ranges::copy_if(graph.blocks(), std::back_inserter(merges),
                       [](const Block* block) { return !block->phis.empty(); });
  std::ranges::sort(merges, {}, [](const Block* block) { return std::pair(-block->frequency, block->order); });
  for (const Block* const block : merges) {
    for (const Node* const phi : block->phis) {
      for (const Node* const input : phi->inputs) {
        if (!input->is_leaf()) {
          join(web_of(ranges.number_of(phi)), web_of(ranges.number_of(input)));
        }
      }
    }
  }
  for (const Node* const node : graph.blocks().front()->nodes) {
    if (node->kind == Kind::Parameter) {
      occupy(web_of(ranges.number_of(node)), static_cast<uint32_t>(node->value));
    }
  }
}

uint32_t FrameSlots::web_of(uint32_t value) const {
  while (parents_[value] != value) {
    value = parents_[value];
  }
  return value;
}

FrameSlots::Intervals& FrameSlots::intervals_of(uint32_t web) {
  if (intervals_[web].empty()) {
    intervals_[web].assign(ranges_.intervals_of(web).begin(), ranges_.intervals_of(web).end());
  }
  return intervals_[web];
}

void FrameSlots::join(uint32_t one, uint32_t other) {
  if (intervals_of(one).size() < intervals_of(other).size()) {
    std::swap(one, other);
  }
  if (one != other && !overlap(intervals_[other], intervals_[one])) {
    merge_into(intervals_[one], intervals_[other]);
    parents_[other] = one;
  }
}

void FrameSlots::occupy(uint32_t web, uint32_t slot) {
  occupied_.resize(std::max<size_t>(occupied_.size(), slot + 1));
  merge_into(occupied_[slot], intervals_of(web));
  slots_[web] = slot;
}

uint32_t FrameSlots::slot_of(uint32_t value) {
  const uint32_t web = web_of(value);
  if (slots_[web] == kNoSlot) {
    const auto is_free = [&](const Intervals& taken) { return !overlap(intervals_of(web), taken); };
    occupy(web, static_cast<uint32_t>(std::ranges::find_if(occupied_, is_free) - occupied_.begin()));
  }
  return slots_[web];
}

}  // namespace landfall::optimizer
