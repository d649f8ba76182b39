// Memory, allocation, locks and calls.

#include "share/code/intrinsics.hpp"
#include "share/compiler/optimizer/backend/code_generator.hpp"
#include "share/objects/class.hpp"

namespace landfall::optimizer {

using enum ValueType;

Operand CodeGenerator::address() const {
  return Operand::at(operand(0), node().access.has_index ? operand(1) : Operand{},
                     node().access.has_index ? node().access.scale : 0, node().value);
}

void CodeGenerator::mark_card(Operand scratch) {
  const Operand done = near_label();
  sequences_.jump_if_card_is_clean(address(), scratch, defer([this, done] {
                                     save_registers(item_->held, item_->singles);
                                     sequences_.call_record_store(address());
                                     restore_registers();
                                     jump(done);
                                   }));
  bind(done);
}

void CodeGenerator::generate_load() {
  const Access access = node().access;
  const Operation load = access.order == Access::Order::Volatile ? Operation::LoadVolatile : Operation::Load;
  access.is_reference() ? sequences_.load_pointer(result(), address(), load)
                        : emit({load, access.type}, result(), address());
}

void CodeGenerator::generate_store() {
  const Access access = node().access;
  const Operation store = access.order == Access::Order::Volatile ? Operation::StoreVolatile : Operation::Store;
  const Operand value = operand(item_->operands.size() - 1);
  if (value.is_immediate() && size_of(access.type) > size_of(kWord)) {
    return sequences_.store_long(address(), Halves::of(value));
  }
  if (value.is_immediate()) {
    const bool is_bits = access.is_reference() || is_float(access.type);
    return emit({store, is_bits ? bits_of(access.type) : access.type}, address(), value);
  }
  if (!access.is_reference()) {
    return emit({store, access.type}, address(), value);
  }
  emit({store, I32}, address(), sequences_.narrowed(value, scratch()));
  if (!node().needs_no_card) {
    mark_card(scratch());
  }
}

/// An instruction that faults changes nothing, and those before it only temporaries and the result, which is in no
/// checkpoint. Asking for the position keeps the access out of a delay slot.
void CodeGenerator::access_outside_heap() {
  const auto start = static_cast<uint32_t>(assembler_.size());
  node().kind == Kind::LoadOutside ? generate_load() : generate_store();
  risky_accesses_.push_back({start, static_cast<uint32_t>(assembler_.size()), exit_label()});
}

std::vector<CodeCache::FaultSite> CodeGenerator::fault_sites() const {
  std::vector<CodeCache::FaultSite> sites;
  sites.reserve(risky_accesses_.size());
  for (const RiskyAccess& access : risky_accesses_) {
    sites.push_back({access.start, access.end, assembler_.position_of(access.exit)});
  }
  return sites;
}

void CodeGenerator::generate_atomic() {
  const size_t last = item_->operands.size() - 1;
  const bool compares = node().kind == Kind::CompareAndExchange;
  if (!node().access.is_reference()) {
    const Operation update = node().kind == Kind::Exchange ? Operation::Exchange : Operation::FetchAndAdd;
    return compares ? emit({Operation::CompareAndExchange, node().access.type}, result(), address(), operand(last - 1),
                           operand(last))
                    : emit({update, node().access.type}, result(), address(), operand(last));
  }
  // First, since its slow path does not keep the result.
  mark_card(scratch());
  if (compares) {
    sequences_.compare_and_exchange_reference(result(), address(), operand(last - 1), operand(last), scratch());
  } else {
    sequences_.exchange_reference(result(), address(), operand(last));
  }
}

void CodeGenerator::generate_slow_or_fast() {
  const Operand done = near_label();
  const Operand slow = defer([this, done] { run_slowly(done); });
  switch (node().kind) {
    case Kind::Poll:
      emit({Operation::IfNotBelow, kWord}, frame_, thread_.poll_limit, slow);
      break;
    case Kind::New:
      sequences_.allocate_instance(result(), *node().known_class(), scratch(), slow);
      if (!node().needs_no_barrier) {
        emit(Operation::StoreStoreBarrier);
      }
      break;
    case Kind::NewArray:
      sequences_.allocate_array(result(), *node().known_class(), operand(0), scratch(0), scratch(1), slow);
      emit(Operation::StoreStoreBarrier);
      break;
    case Kind::MonitorEnter:
      sequences_.lock(operand(0), frame_, {scratch(0), scratch(1), scratch(2)}, slow);
      break;
    case Kind::MonitorExit:
      sequences_.unlock(operand(0), frame_, {scratch(0), scratch(1), scratch(2)}, slow);
      break;
    default:
      jump(slow);
  }
  bind(done);
}

/// The arguments are in place, and no register holds anything else but the method.
void CodeGenerator::call_method() {
  const Instruction* const resume = plan_.stops.entrance_of(&node());
  const Operand method = operand(0);
  sequences_.call_java(method, allocation_.callee_offset(), resume,
                       method.is_register() ? method : machine_register(0));
  links_.entrances.push_back({resume, static_cast<uint32_t>(assembler_.size()), true});
  sequences_.return_to_frame(allocation_.callee_offset());
}

void CodeGenerator::generate_call() {
  const RegisterRoles& roles = emitter_.roles();
  const uint32_t callee = allocation_.callee_offset();
  for (uint32_t index = 1, slot = callee; index < item_->operands.size(); ++index, ++slot) {
    if (node().is_low_half(index)) {
      sequences_.store_long(slot_address(frame_, slot), {operand(index), operand(index + 1)});
      ++index;
    } else {
      store_in_slot(slot, node().input(index)->type, item_->operands[index]);
    }
  }
  if (const Intrinsic* const intrinsic = node().as<const Intrinsic>()) {
    const Operand done = near_label();
    const auto call_instead = [this, done] {
      call_method();
      jump(done);
    };
    sequences_.call_leaf(intrinsic->leaf, callee, machine_register(0),
                         node().kind == Kind::LeafCall ? exit_label() : defer(call_instead));
    if (is_whole_long(node().type)) {
      sequences_.move_to_result(Halves::of(slot_address(frame_, callee)));
    } else if (node().type != Type::None) {
      emitter_.copy(kWord, roles.result.general(), slot_address(frame_, callee));
    }
    bind(done);
  } else {
    call_method();
  }
  if (is_whole_long(node().type)) {
    sequences_.store_long(operand_at(item_->result, Type::Long), sequences_.result_halves());
  } else if (node().type == Type::Int && kWord != I32) {
    emit(Operation::Truncate, result(), result());
  }
}

void CodeGenerator::generate_object() {
  if (node().access.type == I64 && kWord != I64) {
    return access_whole_long();
  }
  switch (node().kind) {
    case Kind::Length:
      return emitter_.copy(I32, result(), Sequences::array_length(operand(0)));
    case Kind::ClassOf:
      return sequences_.load_mirror(result(), operand(0));
    case Kind::Load:
      return generate_load();
    case Kind::LoadOutside:
    case Kind::StoreOutside:
      return access_outside_heap();
    case Kind::CurrentThread:
      return emitter_.copy(kWord, result(), thread_.mounted_thread);
    case Kind::SelectVirtual:
      return sequences_.select_by_vtable(result(), operand(0), static_cast<uint32_t>(node().value));
    case Kind::SelectInterface:
      return sequences_.select_by_selector(
          result(), operand(0), Narrow<const Selector>::from_bits(static_cast<uint32_t>(node().value)), exit_label());
    case Kind::Store:
      return generate_store();
    case Kind::Exchange:
    case Kind::FetchAndAdd:
    case Kind::CompareAndExchange:
      return generate_atomic();
    case Kind::Publish:
      return emit(Operation::StoreStoreBarrier);
    case Kind::Barrier:
      return emit(static_cast<Operation>(node().value));
    case Kind::Call:
    case Kind::PureCall:
    case Kind::LeafCall:
      return generate_call();
    default:
      return generate_slow_or_fast();
  }
}

}  // namespace landfall::optimizer
