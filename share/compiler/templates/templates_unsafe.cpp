// The templates of Unsafe's accesses and fences, on which atomics, VarHandles and buffers rest.
//
// Only aligned accesses to the heap are inline. The leaf does the others: outside the heap, it must catch a fault.

#include "share/code/intrinsics.hpp"
#include "share/compiler/templates/template_compiler.hpp"

namespace landfall {
namespace {

using enum ValueType;
using Kind = MemoryAccess::Kind;

bool is_store(Kind kind) {
  return kind == Kind::Store || kind == Kind::StoreVolatile || kind == Kind::StoreRelease;
}

bool is_comparing(Kind kind) {
  return kind == Kind::CompareAndExchange || kind == Kind::CompareAndSet;
}

ValueType type_in_memory(MemoryAccess access) {
  switch (size_of(access.type)) {
    case 1:
      return I8;
    case 2:
      return access.type == BasicType::Char && access.is_load() ? U16 : I16;
    case 4:
      return I32;
    default:
      return I64;
  }
}

/// `result` serves a store as a scratch register.
struct AccessOperands {
  Operand result;
  Operand address;
  Operand value;
  Operand desired;
  Operand scratch;
};

void emit_store(Emitter& emitter, MemoryAccess access, Operand address, Operand value) {
  if (access.kind == Kind::StoreRelease) {
    emitter.emit(Operation::ReleaseBarrier);
  }
  const Operation store = access.kind == Kind::StoreVolatile ? Operation::StoreVolatile : Operation::Store;
  emitter.emit({store, type_in_memory(access)}, address, value);
}

Operation load_of(Kind kind) {
  return kind == Kind::Load ? Operation::Load : Operation::LoadVolatile;
}

void access_number(Emitter& emitter, Sequences& sequences, MemoryAccess access, const AccessOperands& operands) {
  const auto& [result, address, value, desired, scratch] = operands;
  const ValueType type = type_in_memory(access);
  if (access.is_load()) {
    emitter.emit({load_of(access.kind), type}, result, address);
  } else if (is_store(access.kind)) {
    emit_store(emitter, access, address, value);
  } else if (access.kind == Kind::CompareAndSet) {
    sequences.compare_and_set(type, result, address, value, desired);
  } else if (access.kind == Kind::CompareAndExchange) {
    emitter.emit({Operation::CompareAndExchange, type}, result, address, value, desired);
  } else {
    emitter.emit({access.kind == Kind::Exchange ? Operation::Exchange : Operation::FetchAndAdd, type}, result, address,
                 value);
  }
}

void access_reference(Emitter& emitter, Sequences& sequences, MemoryAccess access, const AccessOperands& operands) {
  const auto& [result, address, value, desired, scratch] = operands;
  if (access.is_load()) {
    sequences.load_pointer(result, address, load_of(access.kind));
  } else if (is_store(access.kind)) {
    emit_store(emitter, access, address, sequences.narrowed(value, result));
  } else if (access.kind == Kind::CompareAndSet) {
    sequences.compare_and_set_reference(result, address, value, desired, scratch);
  } else if (access.kind == Kind::CompareAndExchange) {
    sequences.compare_and_exchange_reference(result, address, value, desired, scratch);
  } else {
    sequences.exchange_reference(result, address, value);
  }
}

}  // namespace

void TemplateCompiler::access_heap(MemoryAccess access) {
  const bool is_reference = access.type == BasicType::Reference;
  const ValueType type = is_reference ? kWord : widened(type_in_memory(access));
  const Operand base = cache_.in_register(argument(MemoryAccess::kBaseArgument), kWord);
  const Operand offset =
      kWord == I64 ? cache_.in_register(argument(MemoryAccess::kOffsetArgument), kWord) : cache_.temporary();
  if constexpr (kWord != I64) {
    emitter_.copy(I32, offset, cache_.halves(argument(MemoryAccess::kOffsetArgument)).low);
  }
  const AccessOperands operands{
      .result = cache_.temporary(),
      .address = Operand::at(base, offset, 0, 0),
      .value = access.is_load() ? Operand{} : cache_.in_register(argument(MemoryAccess::kValueArgument), type),
      .desired =
          is_comparing(access.kind) ? cache_.in_register(argument(MemoryAccess::kValueArgument + 1), type) : Operand{},
      .scratch = is_comparing(access.kind) && is_reference ? cache_.temporary() : Operand{}};
  const ValueType result_type = is_store(access.kind) ? None : access.kind == Kind::CompareAndSet ? I32 : type;
  const Operand done = far_label();
  const Operand slow = call_out_of_line({.result = operands.result, .result_type = result_type, .done = done});

  if (!is_non_null(argument(MemoryAccess::kBaseArgument))) {
    emit({Operation::IfEqual, kWord}, base, Operand::immediate(0), slow);
  }
  if (!is_reference && size_of(access.type) > 1 && (access.kind == Kind::Load || access.kind == Kind::Store)) {
    emit({Operation::IfAnyBit, kWord}, offset, Operand::immediate(size_of(access.type) - 1), slow);
  }
  if (is_reference && !access.is_load()) {
    sequences_.jump_if_card_is_clean(operands.address, operands.result, slow);
  }
  (is_reference ? access_reference : access_number)(emitter_, sequences_, access, operands);
  bind(done);
  if (result_type == None) {
    cache_.forget_result();
  } else {
    cache_.define(operands.result, result_type);
  }
}

bool TemplateCompiler::compile_unsafe(MemoryAccess access) {
  const bool is_fence = access.kind >= Kind::AcquireFence;
  // A boolean is any byte that is not zero.
  if (access.kind == Kind::None ||
      (!is_fence && (size_of(access.type) > sizeof(void*) || access.type == BasicType::Boolean ||
                     cache_.value(argument(MemoryAccess::kBaseArgument), kWord).is_immediate()))) {
    return false;
  }
  if (!is_non_null(argument(0))) {
    non_null(argument(0));
  }
  // The access may need all the registers.
  cache_.begin_step(*step_);
  if (is_fence) {
    emit(Operation::AcquireBarrier + (static_cast<int>(access.kind) - static_cast<int>(Kind::AcquireFence)));
    cache_.forget_result();
  } else {
    access_heap(access);
  }
  return true;
}

}  // namespace landfall
