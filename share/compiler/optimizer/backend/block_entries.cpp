// Where values are at the start of a block, and the copies on the edges that lead there.

#include <bit>
#include <utility>

#include "share/compiler/optimizer/backend/register_allocator.hpp"

namespace landfall::optimizer {
namespace {

/// Registers of each class that a loop's header leaves free for what lives within an iteration.
constexpr size_t kWorkingRegisters = 2;
/// A call that is made in fewer of the iterations than this does not keep values out of registers.
constexpr float kBusyCallShare = 0.3F;

}  // namespace

void RegisterAllocator::enter(const Block* block) {
  if (block->predecessors.size() == 1) {
    state_ = exits_[block->predecessors[0]->order];
    state_.in_slot.keep_only(ranges_.live_in(block));
    return release_dead(position_);
  }
  state_ = {std::vector<const Node*>(allocation_.register_count), BitSet(ranges_.value_count())};
  if (block->is_loop_header()) {
    enter_loop(block);
  } else if (!block->predecessors.empty()) {
    enter_merge(block);
  }
  // All else is in memory.
  const auto settle = [this](uint32_t value) {
    if (const Node* const node = ranges_.node_of(value); !node->is_leaf() && register_in(state_, node) == kNoRegister) {
      state_.in_slot.add(value);
    }
  };
  ranges_.live_in(block).for_each(settle);
  for (const Node* const phi : block->phis) {
    settle(ranges_.number_of(phi));
  }
  for (const Block* const predecessor : block->predecessors) {
    if (predecessor->order < block->order) {
      resolve_edge(predecessor, block, state_);
    }
  }
  if (block->is_loop_header()) {
    loop_entries_[block->order] = state_;
  }
}

/// Gives `value` a register if one is free, and best the one in which `incoming` arrives.
void RegisterAllocator::place_in_entry(const Node* value, const Node* incoming, const State& before) {
  const auto is_free = [&](uint32_t reg) {
    return reg != kNoRegister && state_.holders[reg] == nullptr && (class_of(value->type) >> reg & 1) != 0;
  };
  uint32_t chosen = register_in(before, incoming);
  chosen = is_free(chosen) ? chosen : preferred_[slots_.web_of(ranges_.number_of(value))];
  for (uint32_t reg = 0; !is_free(chosen) && reg < allocation_.register_count; ++reg) {
    chosen = reg;
  }
  if (is_free(chosen)) {
    assign(chosen, value);
  }
}

void RegisterAllocator::enter_merge(const Block* block) {
  const Block* const busiest = *std::ranges::max_element(block->predecessors, {}, &Block::frequency);
  const State& before = exits_[busiest->order];
  const size_t edge = block->index_of(busiest);
  state_ = before;
  state_.in_slot.keep_only(ranges_.live_in(block));
  release_dead(position_);
  for (const bool is_first_round : {true, false}) {
    for (const Node* const phi : block->phis) {
      const Node* const input = phi->input(edge);
      const uint32_t reg = register_in(before, input);
      // One that comes in its slot stays there.
      const bool is_wanted = is_first_round
                                 ? reg != kNoRegister && state_.holders[reg] == nullptr
                                 : register_in(state_, phi) == kNoRegister &&
                                       (reg != kNoRegister || input->is_leaf() || home_of(input) != home_of(phi));
      if (is_wanted) {
        place_in_entry(phi, input, before);
      }
    }
  }
}

/// Those of one class of registers that the loop uses before `first_call`, the busiest first.
std::vector<const Node*> RegisterAllocator::choose_for_loop(const Block* header, RegisterMask registers,
                                                            uint32_t first_call) const {
  std::vector<std::pair<float, const Node*>> candidates;
  const auto consider = [&](const Node* node, float weight) {
    const std::span<const LiveRanges::Use> uses = ranges_.uses_between(ranges_.number_of(node), position_, first_call);
    for (const LiveRanges::Use use : uses) {
      weight += use.frequency;
    }
    if (!uses.empty() && class_of(node->type) == registers) {
      candidates.emplace_back(weight, node);
    }
  };
  // A phi in memory is also stored.
  for (const Node* const phi : header->phis) {
    consider(phi, header->frequency);
  }
  ranges_.live_in(header).for_each([&](uint32_t value) { consider(ranges_.node_of(value), 0); });
  std::ranges::sort(candidates, {}, [](const auto& each) { return std::pair(-each.first, each.second->id); });
  std::vector<const Node*> chosen(candidates.size());
  std::ranges::transform(candidates, chosen.begin(), &std::pair<float, const Node*>::second);
  return chosen;
}

void RegisterAllocator::enter_loop(const Block* header) {
  const State& before = exits_[header->predecessors[0]->order];
  uint32_t first_call = ranges_.end_of(*header->loop);
  float calls = 0;
  for (const Block* const block : graph_.blocks_of(*header->loop)) {
    const auto call = std::ranges::find_if(block->nodes, [](const Node* node) { return node->is_call(); });
    calls += call != block->nodes.end() ? block->frequency : 0;
    if (call != block->nodes.end() && calls >= kBusyCallShare * header->frequency) {
      first_call = ranges_.start_of(block) + LiveRanges::kStep * static_cast<uint32_t>(call - block->nodes.begin() + 1);
      break;
    }
  }
  state_.in_slot = before.in_slot;
  state_.in_slot.keep_only(ranges_.live_in(header));
  for (const RegisterMask registers : {class_of(Type::Int), class_of(Type::Double)}) {
    const auto room = static_cast<size_t>(std::max<int>(std::popcount(registers) - kWorkingRegisters, 0));
    std::vector<const Node*> chosen = choose_for_loop(header, registers, first_call);
    const bool may_evict = calls > 0 || chosen.size() + kWorkingRegisters > room;
    chosen.resize(std::min(chosen.size(), room));
    const auto incoming = [&](const Node* value) {
      return value->block == header && value->kind == Kind::Phi ? value->input(0) : value;
    };
    // Those that come in a register choose first, and keep it.
    std::ranges::sort(chosen, {},
                      [&](const Node* value) { return std::pair(register_in(before, incoming(value)), value->id); });
    for (const Node* const value : chosen) {
      place_in_entry(value, incoming(value), before);
      // Storing it once here is cheaper than in each iteration that needs its register.
      if (may_evict && incoming(value) == value && !value->is_leaf()) {
        state_.in_slot.add(ranges_.number_of(value));
      }
    }
  }
}

void RegisterAllocator::resolve_edge(const Block* from, const Block* to, const State& entry) {
  const State& exit = exits_[from->order];
  const size_t edge = to->index_of(from);
  const auto incoming = [&](const Node* value) {
    return value->block == to && value->kind == Kind::Phi ? value->input(edge) : value;
  };
  std::vector<Copy> copies;
  entry.in_slot.for_each([&](uint32_t number) {
    const Node* const value = ranges_.node_of(number);
    const Node* const source = incoming(value);
    const bool is_there =
        !source->is_leaf() && exit.in_slot.contains(ranges_.number_of(source)) && home_of(source) == home_of(value);
    if (!is_there) {
      copies.push_back({home_of(value), location_in(exit, source), value->type});
    }
  });
  for (uint32_t reg = 0; reg < allocation_.register_count; ++reg) {
    if (const Node* const value = entry.holders[reg]; value != nullptr && exit.holders[reg] != incoming(value)) {
      copies.push_back({Location::in_register(reg), location_in(exit, incoming(value)), value->type});
    }
  }
  std::vector<Item>& items = allocation_.blocks[from->order];
  const Item end = items.back();
  items.pop_back();
  order_copies(copies, items);
  items.push_back(end);
}

/// The copies are to be made as if all at once.
void RegisterAllocator::order_copies(std::vector<Copy>& copies, std::vector<Item>& items) {
  while (!copies.empty()) {
    const auto ready = std::ranges::find_if(copies, [&](const Copy& copy) {
      return std::ranges::find(copies, copy.target, &Copy::source) == copies.end();
    });
    if (ready != copies.end()) {
      items.push_back({.type = ready->type, .result = ready->target, .source = ready->source});
      copies.erase(ready);
      continue;
    }
    // Only cycles are left, and one is broken by way of the spare slot.
    Copy& first = copies.front();
    items.push_back({.type = first.type, .result = {Location::Form::SpareSlot}, .source = first.source});
    first.source = {Location::Form::SpareSlot};
  }
}

}  // namespace landfall::optimizer
