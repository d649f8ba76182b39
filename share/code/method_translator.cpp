#include "share/code/method_translator.hpp"

#include <algorithm>

#include "share/classfile/class_loader_data.hpp"
#include "share/code/translator.hpp"
#include "share/objects/descriptor.hpp"
#include "share/trace/execution_trace.hpp"

namespace landfall {
namespace {

Value::Kind kind_of_local(LocalAccess access) {
  constexpr BasicType kTypes[] = {BasicType::Int, BasicType::Long, BasicType::Float, BasicType::Double,
                                  BasicType::Reference};
  return Value::kind_of(kTypes[distance(access.is_store() ? Bytecode::Istore : Bytecode::Iload, access.code)]);
}

size_t words_of(std::span<const Value> stack) {
  return stack.size() + static_cast<size_t>(std::ranges::count(stack, Value::Kind::Wide, &Value::kind));
}

/// Such a method does not count towards the usual limit on the depth of inlining.
bool is_plumbing(const Method& method, const Translation& translation) {
  return method.is_compiled_lambda_form || (method.is_force_inline && translation.is_for_optimizer());
}

/// Whether the loop at `bci` still counts, and has not started to.
bool has_never_looped(const Code& code, uint16_t bci) {
  const Instruction* const header = code.entry_point(EntryPoint::Kind::Loop, bci);
  return header != nullptr && header->opcode() == Opcode::Count && header->operand('i') == initial_count();
}

}  // namespace

MethodTranslator::MethodTranslator(Translation& translation)
    : translation_(translation),
      method_(translation.method()),
      holder_(method_->holder),
      outline_(*method_),
      stack_(translation, translation.pool(0)) {}

MethodTranslator::MethodTranslator(MethodTranslator& caller, Method* callee, MethodOutline outline, InlinedCall& call)
    : translation_(caller.translation_),
      method_(callee),
      holder_(callee->holder),
      outline_(std::move(outline)),
      inlined_call_(&call),
      caller_(&caller),
      depth_(caller.depth_ + 1),
      plain_depth_(caller.plain_depth_ + (is_plumbing(*callee, translation_) ? 0 : 1)),
      scope_(static_cast<uint16_t>(translation_.draft().scopes.size())),
      stack_(translation_, translation_.pool(depth_)),
      entry_frequency_(caller.frequency_) {
  translation_.draft().scopes.push_back({Narrow(callee), caller.scope_, static_cast<uint16_t>(caller.bci_)});
}

void MethodTranslator::translate_method() {
  if (!translation_.is_hot() && outline_.dispatched_call_count() != 0) {
    Arena& arena = holder_->loader_data->arena();
    translation_.draft().profiles = arena.create_array<ReceiverProfile>(outline_.dispatched_call_count()).first(0);
  }
  emit_prologue();
  translate_blocks();
  emit_handlers();
}

/// Leaves the exception on the stack.
void MethodTranslator::start_handler(uint16_t bci) {
  const Label label = translation_.draft().new_label();
  translation_.draft().entry_points.push_back({label, bci, scope_, EntryPoint::Kind::Handler});
  set_bci(bci);
  translation_.bind(label);
  stack_.reset({});
  stack_.push_result(translation_.emit(Opcode::Catch), BasicType::Reference);
}

void MethodTranslator::emit_handlers() {
  for (const uint16_t bci : outline_.block_starts()) {
    if (outline_.is_handler(bci) && block_at(bci).state == Block::State::Translated) {
      start_handler(bci);
      translation_.emit_goto(block_at(bci).label);
    }
  }
  if (inlined_call_ != nullptr && method_->access.is_synchronized()) {
    start_handler(Origin::kPrologue);
    unlock_inlined();
    translation_.emit(Opcode::Throw, {stack_.pop_register()});
  }
  stack_.reset({});
}

void MethodTranslator::emit_prologue() {
  translation_.emit(Opcode::Count, {initial_count(translation_.draft().tier)});
  start_profile();

  // The arguments come first, then the other locals in an order that depends on the bytecode alone.
  // find_local_variables() relies on this order.
  uint16_t local = 0;
  if (!method_->is_static()) {
    const Register receiver = local_register(local++, Value::Kind::Reference);
    if (!outline_.is_written(0)) {
      translation_.facts().learn(receiver, {.is_non_null = true});
    }
  }
  for (const TypeDescriptor parameter : MethodDescriptor(method_->descriptor->view())) {
    local_register(local, Value::kind_of(parameter.type()));
    local += parameter.words();
  }
  for (const uint16_t written : outline_.written_locals()) {
    local_register(written, Value::Kind::Single);
    const Register reference = local_register(written, Value::Kind::Reference);
    if (outline_.has_subroutines() && reference >= method_->argument_count) {
      stack_.copy(Value::null(), reference);
    }
  }

  if (method_->access.is_synchronized()) {
    stack_.push(method_->is_static() ? Value::of_mirror(holder_->mirror_cell)
                                     : Value::in_register(Value::Kind::Reference, 0));
    translation_.emit(Opcode::MonitorEnter, {stack_.pop_register()});
  }
}

// Liveness cannot tell which `jsr` a `ret` returns to, so it may think a local live along a path on which it holds a
// primitive or nothing. In a method with subroutines, a local therefore has a second register that holds only its
// references, and starts as null.
Register MethodTranslator::local_register(uint16_t index, Value::Kind kind) {
  const size_t key = outline_.has_subroutines() ? index * 2U + (kind == Value::Kind::Reference ? 1 : 0) : index;
  return translation_.register_in(translation_.pool(depth_).locals, key);
}

void MethodTranslator::translate_blocks() {
  entry_facts_ = translation_.facts().mark();
  blocks_.resize(outline_.block_starts().size());
  blocks_[0].state = Block::State::Pending;
  blocks_[0].frequency = entry_frequency_;
  frequency_ = 0;
  if (!finds_handlers_by_flow()) {
    for (const uint16_t bci : outline_.block_starts()) {
      if (outline_.is_handler(bci)) {
        reach(bci, kCaughtException);
      }
    }
  }
  size_t last_translated = 0;
  while (first_pending_ < blocks_.size()) {
    const size_t index = first_pending_++;
    if (blocks_[index].state == Block::State::Pending) {
      is_in_order_ = is_in_order_ && index >= last_translated;
      last_translated = index;
      translate_block(index);
    }
  }
  stack_.reset({});
  complete_subroutine_returns();
  if (!is_in_order_) {
    order_blocks();
  }
  emit_realignments();
}

void MethodTranslator::translate_block(size_t index) {
  Block& block = blocks_[index];
  block.state = Block::State::Translated;
  block.first_op = translation_.draft().ops.size();
  frequency_ = block.frequency;
  stack_.reset(block.stack);
  return_addresses_ = block.return_addresses;
  // Without loops, every way into a block is translated before it.
  constants_ = outline_.has_loops() || finds_handlers_by_flow() ? ConstantLocals() : std::move(block.constants);
  translation_.facts().return_to(entry_facts_);

  set_bci(outline_.block_starts()[index]);
  if (block.label == 0 && outline_.is_loop_header(bci_)) {
    block.label = translation_.draft().new_label();
  }
  if (block.label != 0) {
    translation_.bind(block.label);
  }
  if (depth_ == 0 && outline_.is_loop_header(bci_) && stack_.size() == 0) {
    mark_loop_header();
  }
  if (profile_ != nullptr && outline_.is_loop_header(bci_)) {
    count_heat();
  }

  has_left_block_ = false;
  while (true) {
    next_bci_ = bci_ + instruction_length({method_->bytecode, method_->bytecode_length}, bci_);
    reach_handlers();
    if (ExecutionTrace::is_on()) [[unlikely]] {
      translate_traced_instruction();
    } else {
      translate_instruction();
    }
    if (has_left_block_) {
      break;
    }
    if (!continues_in_block()) {
      jump(next_bci_);
      break;
    }
    set_bci(next_bci_);
  }
  block.end_op = translation_.draft().ops.size();
}

/// A block that only a later one leads to was translated after it.
void MethodTranslator::order_blocks() {
  std::vector<Op>& ops = translation_.draft().ops;
  std::vector<Op> ordered;
  for (const Block& block : blocks_) {
    ordered.insert(ordered.end(), ops.data() + block.first_op, ops.data() + block.end_op);
  }
  std::ranges::copy(ordered, ops.data() + blocks_[0].first_op);
}

void MethodTranslator::mark_loop_header() {
  const auto bci = static_cast<uint16_t>(bci_);
  translation_.draft().entry_points.push_back({block_at(bci).label, bci, 0, EntryPoint::Kind::Loop});
  if (translation_.is_for_optimizer()) {
    return;
  }
  // A loop that has not run has nothing resolved in it, and deserves another translation once it has.
  const Code* const previous = translation_.previous();
  const Draft& draft = translation_.draft();
  if (previous == nullptr || draft.tier != Tier::Interpreted ||
      (draft.generation < kLastGeneration && has_never_looped(*previous, bci))) {
    translation_.emit(Opcode::Count, {initial_count(draft.tier)});
  }
}

MethodTranslator::Block& MethodTranslator::block_at(uint32_t bci) {
  const std::span<const uint16_t> starts = outline_.block_starts();
  const auto found = std::ranges::lower_bound(starts, bci);
  if (found == starts.end()) {
    throw MalformedBytecode{"Control flow falls through code end"};
  }
  return blocks_[static_cast<size_t>(found - starts.begin())];
}

Label MethodTranslator::reach(uint32_t bci, std::span<const Value> stack) {
  Block& block = block_at(bci);
  block.frequency += frequency_;
  block.constants.meet(constants_);
  if (block.state == Block::State::Unreached) {
    block.state = Block::State::Pending;
    block.constants = constants_;
    block.stack.assign(stack.begin(), stack.end());
    block.return_addresses = return_addresses_;
    first_pending_ = std::min(first_pending_, static_cast<size_t>(&block - blocks_.data()));
  } else if (block.stack.size() != stack.size()) {
    if (words_of(block.stack) != words_of(stack)) {
      throw MalformedBytecode{"Inconsistent stack height"};
    }
    realignments_.push_back({translation_.draft().new_label(), bci, {stack.begin(), stack.end()}});
    reach(bci, block.stack);
    return realignments_.back().label;
  }
  if (block.label == 0) {
    block.label = translation_.draft().new_label();
  }
  return block.label;
}

// A stack map can merge a long with two ints, as two unusable entries. Nothing pops those, so only what lies above them
// matters, and that moves to the registers where the block expects it.
void MethodTranslator::emit_realignments() {
  for (const Realignment& edge : realignments_) {
    const Block& block = block_at(edge.bci);
    set_bci(edge.bci);
    translation_.bind(edge.label);
    translation_.facts().return_to(entry_facts_);
    stack_.reset(edge.stack);
    const std::vector<Value> kept = pop_arguments(std::min(edge.stack.size(), block.stack.size()));
    stack_.reset(std::span(block.stack).first(block.stack.size() - kept.size()));
    push_arguments(kept);
    stack_.settle();
    translation_.emit_goto(block.label);
    stack_.reset({});
  }
}

/// Type inference does not verify a handler that covers only dead code. And a handler inside a subroutine must inherit
/// the return addresses of the code that it covers.
bool MethodTranslator::finds_handlers_by_flow() const {
  constexpr uint16_t kFirstVersionAlwaysTypeChecked = 51;
  return holder_->major_version < kFirstVersionAlwaysTypeChecked || outline_.has_subroutines();
}

void MethodTranslator::reach_handlers() {
  if (!finds_handlers_by_flow()) {
    return;
  }
  const float frequency = std::exchange(frequency_, 0);
  ranges_.for_each_covering(bci_,
                            [this](uint32_t, ExceptionRange range) { reach(range.handler_bci, kCaughtException); });
  frequency_ = frequency;
}

void MethodTranslator::set_bci(uint32_t bci) {
  bci_ = bci;
  translation_.set_origin({scope_, static_cast<uint16_t>(bci)});
}

void MethodTranslator::translate_instruction() {
  const Bytecode code = bytecode_at(bci_);
  switch (code) {
    case Bytecode::Nop:
      return;
    case Bytecode::Ldc:
      return translate_ldc(method_->bytecode[bci_ + 1]);
    case Bytecode::LdcW:
    case Bytecode::Ldc2W:
      return translate_ldc(index_operand());
    case Bytecode::Tableswitch:
    case Bytecode::Lookupswitch:
      return translate_switch();
    case Bytecode::Getstatic:
    case Bytecode::Putstatic:
    case Bytecode::Getfield:
    case Bytecode::Putfield:
      return translate_field(field_use_of(code));
    case Bytecode::Invokevirtual:
    case Bytecode::Invokespecial:
    case Bytecode::Invokestatic:
    case Bytecode::Invokeinterface:
      return translate_invoke(invoke_kind_of(code));
    case Bytecode::Invokedynamic:
      return translate_linked_call(true);
    case Bytecode::New:
    case Bytecode::Newarray:
    case Bytecode::Anewarray:
    case Bytecode::Multianewarray:
      return translate_allocation(code);
    case Bytecode::Arraylength: {
      const Register array = stack_.pop_register();
      return stack_.push_result(translation_.emit_dereference(array, Opcode::ArrayLength, {array}), BasicType::Int);
    }
    case Bytecode::Athrow:
      return translate_throw();
    case Bytecode::Checkcast:
      return translate_checkcast();
    case Bytecode::Instanceof:
      return translate_instanceof();
    case Bytecode::Monitorenter:
    case Bytecode::Monitorexit:
      translation_.emit(Opcode::MonitorEnter + distance(Bytecode::Monitorenter, code), {stack_.pop_register()});
      return;
    default:
      break;
  }
  if (const std::optional<LocalAccess> access = decode_local_access(method_->bytecode + bci_)) {
    translate_local_access(*access);
  } else if (const std::optional<uint32_t> target = decode_branch_target(method_->bytecode, bci_)) {
    translate_branch(code, *target);
  } else if (code <= Bytecode::Sipush) {
    translate_literal(code);
  } else if (code <= Bytecode::Saload) {
    translate_array_load(code);
  } else if (code <= Bytecode::Sastore) {
    translate_array_store(code);
  } else if (code <= Bytecode::Swap) {
    translate_stack_instruction(code);
  } else if (code <= Bytecode::Lxor) {
    translate_arithmetic(code);
  } else if (code <= Bytecode::I2s) {
    translate_conversion(Opcode::IntToLong + distance(Bytecode::I2l, code));
  } else if (code <= Bytecode::Dcmpg) {
    translate_comparison(code);
  } else {
    translate_return();
  }
}

void MethodTranslator::translate_stack_instruction(Bytecode code) {
  if (code == Bytecode::Swap) {
    stack_.swap();
  } else if (code <= Bytecode::Pop2) {
    stack_.drop_words(code == Bytecode::Pop ? 1 : 2);
  } else {
    const auto form = static_cast<size_t>(distance(Bytecode::Dup, code));
    stack_.duplicate_words(form / 3 + 1, form % 3);
  }
}

void MethodTranslator::translate_local_access(LocalAccess access) {
  if (access.code == Bytecode::Ret) {
    translate_ret(access.index);
  } else if (access.code == Bytecode::Iinc) {
    const Register local = local_register(access.index, Value::Kind::Single);
    stack_.vacate(local);
    constants_.forget(access.index);
    translation_.emit_into(local, Opcode::AddIntLiteral, {local, static_cast<uint32_t>(access.increment)});
  } else if (access.is_store() && outline_.is_recast(bci_)) {
    stack_.pop();
  } else if (access.is_store() && outline_.is_settling_store(bci_) && stack_.peek().place == Value::Place::Root) {
    borrowed_arguments_.resize(std::max<size_t>(borrowed_arguments_.size(), access.index + 1U));
    borrowed_arguments_[access.index] = stack_.pop();
  } else if (access.is_store()) {
    const Value& value = stack_.peek();
    if (value.kind == Value::Kind::ReturnAddress) {
      note_return_address({access.index, value.subroutine});
    }
    if (access.index < borrowed_arguments_.size()) {
      borrowed_arguments_[access.index].reset();
    }
    const bool is_reference = value.kind == Value::Kind::Reference;
    const Register local = local_register(access.index, value.kind);
    if (translation_.is_hot() && (method_->is_compiled_lambda_form || method_->is_force_inline)) {
      constants_.store(access.index, value);
    }
    stack_.pop_into(local);
    // The reference maps will list the local even if it is never read, so what is copied to it must not go stale first.
    const bool keeps_dead_locals = !translation_.is_hot() && !holder_->loader_data->is_boot();
    if (is_reference && keeps_dead_locals && translation_.draft().ops.back().opcode == Opcode::Move) {
      translation_.emit(Opcode::KeepAlive, {local});
    }
  } else if (access.index < borrowed_arguments_.size() && borrowed_arguments_[access.index]) {
    stack_.push(*borrowed_arguments_[access.index]);
  } else if (const Value* const constant = constants_.find(access.index)) {
    stack_.push(*constant);
  } else {
    const Value::Kind kind = kind_of_local(access);
    stack_.push(Value::in_register(kind, local_register(access.index, kind)));
  }
}

}  // namespace landfall
