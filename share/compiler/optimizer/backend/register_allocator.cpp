// The allocation within a block.

#include "share/compiler/optimizer/backend/register_allocator.hpp"

#include <bit>
#include <memory>
#include <utility>

#include "share/compiler/optimizer/values/evaluation.hpp"
#include "share/compiler/optimizer/values/type_tests.hpp"

namespace landfall::optimizer {
namespace {

/// A value that is in memory and not needed again within this distance is read from there.
constexpr uint32_t kNearUse = 12 * LiveRanges::kStep;

enum class Need : uint8_t {
  Anywhere,
  /// In a register, if it is soon needed again.
  Operand,
  /// In a register, unless it is a constant.
  Loaded,
  Register,
};

constexpr RegisterMask bit(uint32_t reg) {
  return RegisterMask{1} << reg;
}

/// The node itself, or the condition of a guard or a branch.
Kind operation_of(const Node* node) {
  return !node->inputs.empty() && node->input(0)->is_condition() ? node->input(0)->kind : node->kind;
}

Need need_of(const Node* node, size_t operand) {
  const Kind kind = operation_of(node);
  // The Emitter may have temporaries for only two operands.
  if (is_numeric(kind) && node->is_floating() && node->inputs.size() == 3 && operand == 0) {
    return Need::Register;
  }
  if (is_numeric(kind)) {
    return reads_before_writing(node) || kind != node->kind ? Need::Operand : Need::Register;
  }
  switch (kind) {
    case Kind::Call:
    case Kind::PureCall:
    case Kind::LeafCall:
      return operand == 0 ? Need::Loaded : Need::Anywhere;
    case Kind::NewMultiArray:
    case Kind::Return:
      return Need::Anywhere;
    case Kind::NewArray:
      return node->input(0)->value < 0 ? Need::Register : Need::Loaded;
    case Kind::Store:
    case Kind::StoreOutside:
      return operand + 1 == node->operands().size() ? Need::Loaded : Need::Register;
    default:
      return Need::Register;
  }
}

size_t scratch_count_of(const Node* node) {
  switch (operation_of(node)) {
    case Kind::HoldsReference:
    case Kind::MonitorEnter:
    case Kind::MonitorExit:
      return 3;
    case Kind::NewArray:
      return 2;
    case Kind::Minimum:
    case Kind::Maximum:
      return is_float(node->type) ? 2 : 0;
    case Kind::Divide:
    case Kind::Remainder:
      return reads_before_writing(node) || is_whole_long(node->type) ? 0 : 1;
    case Kind::Store:
    case Kind::Exchange:
    case Kind::CompareAndExchange:
      return node->access.is_reference() && !(node->kind == Kind::Store && node->inputs.back()->is_constant()) ? 1 : 0;
    case Kind::IsInstance:
    case Kind::Fits:
    case Kind::HasMethod:
    case Kind::HasFinalizer:
    case Kind::HoldsByte:
    case Kind::New:
    case Kind::Switch:
      return 1;
    default:
      return 0;
  }
}

}  // namespace

Allocation allocate_registers(Graph& graph, const RegisterRoles& roles) {
  return RegisterAllocator(graph, roles).run();
}

RegisterAllocator::RegisterAllocator(Graph& graph, const RegisterRoles& roles)
    : graph_(graph),
      ranges_(graph),
      slots_(graph, ranges_),
      exits_(graph.blocks().size()),
      loop_entries_(graph.blocks().size()),
      preferred_(ranges_.value_count(), kNoRegister) {
  const std::span<const uint8_t> general = roles.allocatable.all();
  allocation_.blocks.resize(graph.blocks().size());
  allocation_.general_count = roles.allocatable.count;
  allocation_.register_count = roles.allocatable.count + roles.float_allocatable.count;
  result_register_ = static_cast<uint32_t>(std::ranges::find(general, roles.result.numbers[0]) - general.begin());
}

Allocation RegisterAllocator::run() {
  for (const Block* const block : graph_.blocks()) {
    block_ = block;
    position_ = ranges_.start_of(block);
    allocation_.blocks[block->order].reserve(block->nodes.size() + 4);
    enter(block);
    for (const Node* const node : block->nodes) {
      allocate(node);
    }
    allocate(block->end);
    exits_[block->order] = state_;
    if (block->end->kind == Kind::Goto && block->successors[0]->order <= block->order) {
      resolve_edge(block, block->successors[0], loop_entries_[block->successors[0]->order]);
    }
  }
  allocation_.slot_count = slots_.count();
  return std::move(allocation_);
}

template <typename T>
std::span<T> RegisterAllocator::new_array(size_t count) {
  auto* const elements = static_cast<T*>(graph_.memory()->allocate(std::max<size_t>(count, 1) * sizeof(T), alignof(T)));
  std::uninitialized_default_construct_n(elements, count);
  return {elements, count};
}

void RegisterAllocator::allocate(const Node* node) {
  position_ += LiveRanges::kStep;
  if (node->kind == Kind::Parameter) {
    state_.in_slot.add(ranges_.number_of(node));
  }
  if (node->kind == Kind::Parameter || node->kind == Kind::Checkpoint) {
    return;
  }
  Item item{.node = node, .type = node->type};
  // The inputs of a successor's phis are still to be copied.
  if (node->kind != Kind::Goto) {
    locked_ = 0;
    place_operands(node, item);
    for (size_t index = 0; index < scratch_count_of(node); ++index) {
      item.scratch[index] = static_cast<uint8_t>(take_register(Type::Int));
    }
    if (reads_before_writing(node)) {
      release_dead(position_ + 1);
    }
    for (uint32_t reg = 0; node->is_call() && reg < allocation_.register_count; ++reg) {
      evict(reg);
    }
    if (node->type != Type::None) {
      item.result = is_whole_long(node->type) ? home_of(node) : Location::in_register(choose_result(node, item));
    }
    describe_surroundings(node, item);
    if (item.result.is_register()) {
      assign(item.result.number, node);
    } else if (node->type != Type::None) {
      state_.in_slot.add(ranges_.number_of(node));
    }
    release_dead(position_ + 2);
  }
  allocation_.blocks[block_->order].push_back(item);
}

void RegisterAllocator::place_operands(const Node* node, Item& item) {
  const std::span<Node* const> operands = operands_read_by(node);
  const std::span<Location> locations = new_array<Location>(operands.size());
  for (size_t index = 0; index < operands.size(); ++index) {
    const uint32_t reg = register_in(state_, operands[index]);
    locked_ |= reg != kNoRegister && need_of(node, index) != Need::Anywhere ? bit(reg) : 0;
  }
  for (size_t index = 0; index < operands.size(); ++index) {
    const Node* const operand = operands[index];
    const Need need = need_of(node, index);
    bool is_wanted = need >= (operand->is_constant() ? Need::Register : Need::Loaded);
    if (need == Need::Operand && !operand->is_constant()) {
      is_wanted = ranges_.distance_to_use(ranges_.number_of(operand), position_ + 2, block_) <= kNearUse;
    }
    if (is_wanted && !is_whole_long(operand->type) && register_in(state_, operand) == kNoRegister) {
      const uint32_t reg = take_register(operand->type);
      allocation_.blocks[block_->order].push_back(
          {.type = operand->type, .result = Location::in_register(reg), .source = home_of(operand)});
      state_.holders[reg] = operand;
    }
  }
  // An operand that loses its register from here on is still there when the node reads it, unless that is late.
  std::ranges::transform(operands, locations.begin(),
                         [this](const Node* operand) { return location_in(state_, operand); });
  for (const Location location :
       node->is_call() || node->kind == Kind::NewMultiArray ? std::span<Location>() : locations) {
    locked_ |= location.is_register() ? bit(location.number) : 0;
  }
  item.operands = locations;
}

uint32_t RegisterAllocator::choose_result(const Node* node, const Item& item) {
  if (node->is_call()) {
    return result_register_;
  }
  const auto is_free = [&](uint32_t reg) {
    return reg != kNoRegister && state_.holders[reg] == nullptr && (class_of(node->type) & bit(reg)) != 0;
  };
  uint32_t preferred = preferred_[slots_.web_of(ranges_.number_of(node))];
  if (reads_before_writing(node)) {
    // An instruction with two addresses is best off with its first operand's register, and worst with its second's.
    for (size_t index = 0; index < item.operands.size(); ++index) {
      const Location operand = item.operands[index];
      const bool is_good = index == 0 || !is_numeric(node->kind) || node->info().has(KindInfo::kCommutative);
      if (is_good && operand.is_register() && is_free(operand.number)) {
        locked_ &= ~bit(operand.number);
        preferred = is_free(preferred) && (locked_ & bit(preferred)) == 0 ? preferred : operand.number;
      }
    }
  }
  return take_register(node->type, preferred);
}

void RegisterAllocator::describe_surroundings(const Node* node, Item& item) {
  for (uint32_t reg = 0; reg < allocation_.register_count; ++reg) {
    if (const Node* const value = state_.holders[reg]) {
      item.held |= bit(reg);
      item.references |= value->type == Type::Reference ? bit(reg) : 0;
      item.singles |= value->type == Type::Float ? bit(reg) : 0;
    }
  }
  if (node->has_checkpoint()) {
    const std::span<Location> locations = new_array<Location>(node->checkpoint()->inputs.size());
    std::ranges::transform(node->checkpoint()->inputs, locations.begin(), [this](const Node* value) {
      return value->is_leaf() ? home_of(value) : location_in(state_, value);
    });
    item.checkpoint = locations;
  }
  if (node->info().has(KindInfo::kStops)) {
    List<LiveSlot>& live = *graph_.new_list<LiveSlot>();
    state_.in_slot.for_each([&](uint32_t value) {
      if (ranges_.is_live_at(value, position_ + 1)) {
        live.push_back({slots_.slot_of(value), ranges_.node_of(value)->type == Type::Reference});
      }
    });
    item.live_slots = live;
  }
}

RegisterMask RegisterAllocator::class_of(Type type) const {
  if (is_whole_long(type)) {
    return 0;
  }
  const RegisterMask general = bit(allocation_.general_count) - 1;
  return is_float(type) ? (~RegisterMask{0} >> (64 - allocation_.register_count)) & ~general : general;
}

uint32_t RegisterAllocator::take_register(Type type, uint32_t preferred) {
  uint32_t best = kNoRegister;
  uint32_t best_distance = 0;
  RegisterMask free = 0;
  const RegisterMask candidates = class_of(type) & ~locked_;
  BitSet::for_each({&candidates, 1}, [&](uint32_t reg) { free |= state_.holders[reg] == nullptr ? bit(reg) : 0; });
  if (free != 0) {
    best = preferred != kNoRegister && (free & bit(preferred)) != 0 ? preferred
                                                                    : static_cast<uint32_t>(std::countr_zero(free));
  }
  const RegisterMask victims = free != 0 ? 0 : candidates;
  BitSet::for_each({&victims, 1}, [&](uint32_t reg) {
    const uint32_t value = ranges_.number_of(state_.holders[reg]);
    // One that needs no store goes first, unless the other is needed much later.
    const bool is_stored = state_.in_slot.contains(value) || state_.holders[reg]->is_leaf();
    const uint32_t distance = ranges_.distance_to_use(value, position_, block_) / (is_stored ? 1 : 2);
    if (best == kNoRegister || distance > best_distance) {
      best = reg;
      best_distance = distance;
    }
  });
  if (best == kNoRegister) {
    throw Bailout{"the CPU has too few registers"};
  }
  evict(best);
  locked_ |= bit(best);
  return best;
}

void RegisterAllocator::evict(uint32_t reg) {
  const Node* const value = std::exchange(state_.holders[reg], nullptr);
  if (value != nullptr && !value->is_leaf() && !state_.in_slot.contains(ranges_.number_of(value))) {
    state_.in_slot.add(ranges_.number_of(value));
    allocation_.blocks[block_->order].push_back(
        {.type = value->type, .result = home_of(value), .source = Location::in_register(reg)});
  }
}

void RegisterAllocator::release_dead(uint32_t position) {
  for (const Node*& value : state_.holders) {
    if (value != nullptr && (value->is_constant() || !ranges_.is_live_at(ranges_.number_of(value), position))) {
      value = nullptr;
    }
  }
}

void RegisterAllocator::assign(uint32_t reg, const Node* value) {
  state_.holders[reg] = value;
  preferred_[slots_.web_of(ranges_.number_of(value))] = static_cast<uint8_t>(reg);
}

uint32_t RegisterAllocator::register_in(const State& state, const Node* value) {
  const auto found = std::ranges::find(state.holders, value);
  return found == state.holders.end() ? kNoRegister : static_cast<uint32_t>(found - state.holders.begin());
}

Location RegisterAllocator::home_of(const Node* value) {
  return value->is_leaf() ? Location{Location::Form::Leaf, value->id}
                          : Location{Location::Form::Slot, slots_.slot_of(ranges_.number_of(value))};
}

Location RegisterAllocator::location_in(const State& state, const Node* value) {
  const uint32_t reg = register_in(state, value);
  return reg != kNoRegister ? Location::in_register(reg) : home_of(value);
}

}  // namespace landfall::optimizer
