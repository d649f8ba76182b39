// The frame, copies, and the ways out of native code.

#include "share/compiler/optimizer/backend/code_generator.hpp"

#include <fmt/core.h>

#include <utility>

#include "share/compiler/optimizer/backend/live_ranges.hpp"
#include "share/compiler/optimizer/graph/graph_text.hpp"
#include "share/compiler/optimizer/values/evaluation.hpp"
#include "share/objects/card_table.hpp"
#include "share/objects/class.hpp"
#include "share/utilities/bit_set.hpp"

namespace landfall::optimizer {
namespace {

/// The first stores into a new instance mark no cards, and the heap may have made this one old.
void record_stores_ahead(Object* object) {
  CardTable::record_stores(object, object->klass()->instance_size);
}

}  // namespace

CodeGenerator::CodeGenerator(const CodePlan& plan, Emitter& emitter, uintptr_t leave_stub, Reach reach)
    : plan_(plan),
      allocation_(plan.allocation),
      emitter_(emitter),
      assembler_(emitter.assembler()),
      reach_(reach),
      sequences_(emitter, reach.near),
      thread_(ThreadLayout::of(emitter.roles())),
      frame_(emitter.roles().frame.general()),
      leave_stub_(leave_stub),
      labels_(plan.graph.blocks().size()),
      leave_label_(far_label()) {
  std::ranges::generate(labels_, [this] { return far_label(); });
}

void CodeGenerator::generate() {
  if (!plan_.code.enters_loop()) {
    emit(Operation::MethodEntry);
  }
  if (!plan_.code.enters_loop() && plan_.checks_stack) {
    emit({Operation::IfNotBelow, kWord}, frame_, thread_.poll_limit,
         defer([this] { leave_to(plan_.code.entrance, NativeExit::Entered); }));
  }
  const auto start = static_cast<uint32_t>(assembler_.size());
  const std::span<const Block* const> blocks = plan_.layout.blocks();
  for (size_t index = 0; index < blocks.size(); ++index) {
    next_block_ = index + 1 < blocks.size() ? blocks[index + 1] : nullptr;
    if (BlockLayout::wants_alignment(blocks[index])) {
      align_loop();
    }
    bind(labels_[blocks[index]->order]);
    if (assembler_.is_listed()) {
      assembler_.comment(fmt::format("b{}, frequency {:.3g}", blocks[index]->order, blocks[index]->frequency));
    }
    for (const Item& item : allocation_.blocks[blocks[index]->order]) {
      item_ = &item;
      generate_item();
    }
  }
  generate_exits();
  // Last, since the others must be open before a frame can be in the code.
  links_.entrances.push_back({plan_.code.entrance, start, false});
}

/// A jump over the padding needs no pattern of its own, and costs no more than a few instructions that do nothing.
void CodeGenerator::align_loop() {
  if (assembler_.size() % CodeCache::kAlignment > CodeCache::kAlignment / 4) {
    const Operand start = near_label();
    jump(start);
    assembler_.pad(CodeCache::kAlignment);
    bind(start);
  }
}

void CodeGenerator::generate_item() {
  if (item_->node == nullptr) {
    copy(item_->type, item_->result, item_->source);
    return;
  }
  if (assembler_.is_listed()) {
    assembler_.comment(describe(node()));
  }
  switch (node().kind) {
    case Kind::Guard:
      jump_if(!node().expected, exit_label());
      break;
    case Kind::Exit:
      jump(exit_label());
      break;
    case Kind::Goto:
      jump_to(node().block->successors[0]);
      break;
    case Kind::Branch:
      generate_branch();
      break;
    case Kind::Switch:
      generate_switch();
      break;
    case Kind::Return:
      generate_return();
      break;
    default:
      is_numeric(node().kind) ? generate_value() : generate_object();
  }
}

void CodeGenerator::generate_exits() {
  if (assembler_.is_listed()) {
    assembler_.comment("out of line");
  }
  // One piece may defer another.
  for (size_t index = 0; index < deferred_.size(); ++index) {  // NOLINT(modernize-loop-convert)
    const Deferred piece = std::move(deferred_[index]);
    item_ = piece.item;
    bind(piece.label);
    piece.generate();
  }
  if (!exits_.empty()) {
    const Operand save = far_label();
    bind(save);
    save_registers(exit_registers_, 0);
    emitter_.copy(kWord, NativeStubs::exit_register(emitter_.roles()), thread_.position);
    jump(leave_label_);
    for (const auto& [stop, label] : exits_) {
      bind(label);
      emit({Operation::Store, kWord}, thread_.position, address_immediate(stop));
      jump(save);
    }
  }
  bind(leave_label_);
  emit(Operation::JumpTo, word_immediate(leave_stub_));
  if (emitter_.take_failure()) {
    throw Bailout{"the CPU's description lacks a pattern"};
  }
}

Operand CodeGenerator::defer(std::function<void()> generate) {
  return deferred_.emplace_back(Deferred{far_label(), item_, std::move(generate)}).label;
}

Operand CodeGenerator::exit_label() {
  const Instruction* const stop = plan_.stops.start_of(&node());
  RegisterMask needed = 0;
  for (const Location location : item_->checkpoint) {
    needed |= location.is_register() ? RegisterMask{1} << location.number : 0;
  }
  // The shared code saves doubles.
  if ((needed & item_->singles) != 0) {
    return defer([this, stop, needed] {
      save_registers(needed, item_->singles);
      leave_to(stop);
    });
  }
  exit_registers_ |= needed;
  if (exits_.empty() || exits_.back().first != stop) {
    exits_.emplace_back(stop, far_label());
  }
  return exits_.back().second;
}

void CodeGenerator::leave_to(const Instruction* pc, NativeExit reason) {
  emitter_.copy(kWord, NativeStubs::exit_register(emitter_.roles()),
                word_immediate(reinterpret_cast<uintptr_t>(pc) | static_cast<uintptr_t>(reason)));
  jump(leave_label_);
}

void CodeGenerator::run_slowly(Operand done) {
  const std::span<Node* const> operands = node().operands();
  for (uint32_t index = 0; index < operands.size(); ++index) {
    store_in_slot(allocation_.slow_argument(index), operands[index]->type, item_->operands[index]);
  }
  save_registers(item_->held, item_->singles);
  leave_to(plan_.stops.start_of(&node()), node().kind == Kind::Poll ? NativeExit::Entered : NativeExit::Plain);

  links_.entrances.push_back({plan_.stops.entrance_of(&node()), static_cast<uint32_t>(assembler_.size()), false});
  const Location spare{Location::Form::SpareSlot};
  if (node().kind == Kind::New) {
    const Operand argument = emitter_.roles().arguments.general();
    emitter_.copy(kWord, argument, operand_at(spare, Type::Reference));
    emit(Operation::CallC, argument, address_immediate(record_stores_ahead));
  }
  restore_registers();
  if (node().type != Type::None) {
    copy(Type::Reference, item_->result, spare);
  }
  jump(done);
}

void CodeGenerator::save_registers(RegisterMask registers, RegisterMask singles) {
  BitSet::for_each({&registers, 1}, [&](uint32_t reg) {
    const Type type = (singles >> reg & 1) != 0 ? Type::Float : Type::Double;
    store_in_slot(allocation_.saved_register(reg), type, Location::in_register(reg));
  });
}

void CodeGenerator::restore_registers() {
  BitSet::for_each({&item_->held, 1}, [&](uint32_t reg) {
    const Type float_type = (item_->singles >> reg & 1) != 0 ? Type::Float : Type::Double;
    copy(reg < allocation_.general_count ? Type::Reference : float_type, Location::in_register(reg),
         {Location::Form::Slot, allocation_.saved_register(reg)});
  });
}

/// All but a float in a register goes as a whole word, so that a later copy of the slot never waits for a narrower
/// store.
void CodeGenerator::store_in_slot(uint32_t slot, Type type, Location source) {
  if (is_wider_than_word(type) && !source.is_register()) {
    return sequences_.store_long(slot_address(frame_, slot), halves_at(source));
  }
  const bool is_in_float = source.is_register() && source.number >= allocation_.general_count;
  const ValueType stored = is_in_float ? machine_type(type) : kWord;
  emit({Operation::Store, stored}, slot_address(frame_, slot, stored),
       operand_at(source, is_in_float ? type : Type::Reference));
}

void CodeGenerator::copy(Type type, Location target, Location source) {
  if (!target.is_register()) {
    return store_in_slot(slot_at(target), type, source);
  }
  const Operand value = operand_at(source, type);
  if (is_wider_than_word(type) && value.is_immediate()) {
    sequences_.join_bits(machine_register(target.number), Halves::of(value), scratch_slot());
  } else if (is_float(type) && value.is_immediate()) {
    emit({Operation::FromBits, machine_type(type)}, machine_register(target.number), value);
  } else {
    emitter_.copy(machine_type(type), machine_register(target.number), value);
  }
}

ValueType CodeGenerator::machine_type(Type type) {
  using enum ValueType;
  constexpr ValueType kTypes[] = {None, I32, I64, F32, F64, kWord};
  return kTypes[static_cast<size_t>(type)];
}

Operand CodeGenerator::machine_register(uint32_t number) const {
  const RegisterRoles& roles = emitter_.roles();
  return number < allocation_.general_count
             ? roles.allocatable.general(number)
             : Operand::in(Operand::Kind::Float, roles.float_allocatable.numbers[number - allocation_.general_count]);
}

uint32_t CodeGenerator::slot_at(Location location) const {
  return location.form == Location::Form::SpareSlot ? allocation_.spare_slot() : location.number;
}

Operand CodeGenerator::operand_at(Location location, Type type) const {
  if (location.is_register()) {
    return machine_register(location.number);
  }
  if (location.form != Location::Form::Leaf) {
    return slot_address(frame_, slot_at(location), machine_type(type));
  }
  const Node* const leaf = plan_.graph.nodes()[location.number];
  return leaf->is_constant() ? Operand::immediate(leaf->value) : absolute(&leaf->as<const KnownObject>()->cell->object);
}

Operand CodeGenerator::operand(size_t index) const {
  return operand_at(item_->operands[index], operands_read_by(item_->node)[index]->type);
}

}  // namespace landfall::optimizer
