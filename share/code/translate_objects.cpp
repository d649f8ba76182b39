#include "share/classfile/class_builder.hpp"
#include "share/classfile/class_loader_data.hpp"
#include "share/code/method_translator.hpp"
#include "share/objects/boxing.hpp"

namespace landfall {
namespace {

Value literal_of(TypedValue constant) {
  return is_wide(constant.type) ? Value::of_long(constant.value.as<int64_t>())
                                : Value::of_int(constant.value.as<int32_t>());
}

struct ElementAccess {
  BasicType type;
  Opcode load;
  Opcode store;
};

/// In the order of the array bytecodes.
constexpr ElementAccess kElementAccesses[] = {
    {BasicType::Int, Opcode::LoadInt, Opcode::StoreInt},
    {BasicType::Long, Opcode::LoadLong, Opcode::StoreLong},
    {BasicType::Float, Opcode::LoadInt, Opcode::StoreInt},
    {BasicType::Double, Opcode::LoadLong, Opcode::StoreLong},
    {BasicType::Reference, Opcode::LoadReference, Opcode::StoreReference},
    {BasicType::Byte, Opcode::LoadByte, Opcode::StoreByte},
    {BasicType::Char, Opcode::LoadChar, Opcode::StoreShort},
    {BasicType::Short, Opcode::LoadShort, Opcode::StoreShort},
};

}  // namespace

/// A reference gets a cell that lives as long as the code.
void MethodTranslator::push_constant(TypedValue constant, bool has_stable_elements) {
  if (constant.type != BasicType::Reference) {
    return stack_.push(literal_of(constant));
  }
  Object* const object = constant.value.reference;
  ClassLoaderData& owner = *translation_.method()->holder->loader_data;
  Value value = object == nullptr ? Value::null() : Value::of_root(owner.add_root(object));
  value.has_stable_elements = has_stable_elements;
  stack_.push(value);
}

void MethodTranslator::translate_ldc(uint16_t index) {
  const ConstantPool& pool = holder_->pool;
  const RootCell* cell = nullptr;
  BasicType type = BasicType::Reference;
  switch (pool.tag(index)) {
    case ConstantTag::Integer:
    case ConstantTag::Float:
      return stack_.push(Value::of_int(static_cast<int32_t>(pool.bits32(index))));
    case ConstantTag::Long:
    case ConstantTag::Double:
      return stack_.push(Value::of_long(static_cast<int64_t>(pool.bits64(index))));
    case ConstantTag::Class:
      if (const Class* const klass = class_if_resolved(holder_, index)) {
        return stack_.push(Value::of_mirror(klass->mirror_cell));
      }
      break;
    case ConstantTag::Dynamic:
      type = basic_type_of(pool.member(index).descriptor->view().front());
      [[fallthrough]];
    case ConstantTag::String:
    case ConstantTag::MethodHandle:
    case ConstantTag::MethodType:
      cell = pool.resolved<const RootCell>(index);
      break;
    default:
      throw MalformedBytecode{"Illegal type in constant pool"};
  }
  if (cell == nullptr) {
    stack_.push_result(translation_.emit(Opcode::LoadRoot), BasicType::Reference);
  } else if (const std::optional<TypedValue> boxed =
                 type == BasicType::Reference ? std::nullopt : unbox(cell->object)) {
    return stack_.push(literal_of(*boxed));
  } else {
    stack_.push(Value::of_root(cell));
  }
  if (type != BasicType::Reference) {
    stack_.push_result(translation_.emit(Opcode::Unbox, {stack_.pop_register()}), type);
  }
}

// A static field is a field of its holder's mirror. Loading the mirror is what checks the initialization.
void MethodTranslator::translate_field(FieldUse use) {
  const uint16_t index = index_operand();
  if (holder_->pool.tag(index) != ConstantTag::FieldRef) {
    throw MalformedBytecode{"Illegal type in constant pool"};
  }
  const Field* const field = field_if_resolved(method_, index, use);
  const BasicType type =
      field != nullptr ? field->type : basic_type_of(holder_->pool.member(index).descriptor->view().front());

  if (field != nullptr && use == FieldUse::GetStatic) {
    // Only hot code is worth a cell of its own.
    const bool is_wanted = type != BasicType::Reference || translation_.is_hot();
    if (const std::optional<Slot> constant = is_wanted ? constant_value_of(*field) : std::nullopt) {
      return push_constant({type, *constant}, field->is_stable);
    }
  }
  if (field != nullptr && use == FieldUse::Get && fold_field(*field)) {
    return;
  }
  if (use == FieldUse::GetStatic || use == FieldUse::PutStatic) {
    if (field != nullptr && is_initialized_for(field->holder, translation_.method())) {
      stack_.push(Value::of_mirror(field->holder->mirror_cell));
    } else {
      stack_.push_result(translation_.emit(Opcode::LoadRoot), BasicType::Reference);
    }
    if (use == FieldUse::PutStatic) {
      stack_.swap();
    }
  }

  const bool is_get = use == FieldUse::Get || use == FieldUse::GetStatic;
  const bool is_quick = field != nullptr && fits_instruction(*field);
  const Opcode unresolved_put =
      type == BasicType::Reference ? Opcode::PutReferenceFieldUnresolved : Opcode::PutFieldUnresolved;
  const Opcode opcode = is_quick ? field_opcode(*field, use) : (is_get ? Opcode::GetFieldUnresolved : unresolved_put);
  const uint32_t offset = is_quick ? field->offset : 0;
  if (is_get) {
    const RootCell* const expected = field != nullptr ? expected_target(*field) : nullptr;
    const Register object = stack_.pop_register();
    stack_.push_result(translation_.emit_dereference(object, opcode, {offset, object}), type);
    translation_.facts().learn(stack_.peek().reg, {.expected = expected});
  } else {
    const auto [object, value] = stack_.pop_registers<2>();
    translation_.emit_dereference(object, opcode, {offset, object, value});
  }
}

void MethodTranslator::translate_array_load(Bytecode code) {
  if (code == Bytecode::Aaload && fold_element()) {
    return;
  }
  const ElementAccess& access = kElementAccesses[distance(Bytecode::Iaload, code)];
  const auto [array, index] = stack_.pop_registers<2>();
  stack_.push_result(translation_.emit(access.load, {array, index}), access.type);
}

void MethodTranslator::translate_array_store(Bytecode code) {
  const auto [array, index, value] = stack_.pop_registers<3>();
  translation_.emit(kElementAccesses[distance(Bytecode::Iastore, code)].store, {array, index, value});
}

void MethodTranslator::translate_allocation(Bytecode code) {
  Class* klass = nullptr;
  if (code == Bytecode::Newarray) {
    const auto type = BasicType{method_->bytecode[bci_ + 1]};
    if (type < BasicType::Boolean || type > BasicType::Long) {
      throw MalformedBytecode{"Illegal primitive array type"};
    }
    klass = primitive_array_class(type);
  } else {
    klass = class_if_resolved(holder_, index_operand());
  }

  if (code == Bytecode::New) {
    if (klass != nullptr && (klass->access.is_abstract() || klass->is_interface() || klass->kind == ClassKind::Mirror ||
                             !is_initialized_for(klass, translation_.method()))) {
      klass = nullptr;
    }
    stack_.push_result(translation_.emit(Opcode::New, {pointer_operand(klass)}), BasicType::Reference);
  } else if (code == Bytecode::Multianewarray) {
    stack_.push_result(emit_call(Opcode::NewMultiArray, 0, method_->bytecode[bci_ + 3]), BasicType::Reference);
  } else {
    if (code == Bytecode::Anewarray && klass != nullptr) {
      klass = AtomicAccess::load_acquire(&klass->array_class);
    }
    Op& op = translation_.emit(Opcode::NewArray, {stack_.pop_register(), pointer_operand(klass)});
    stack_.push_result(op, BasicType::Reference);
  }
  translation_.facts().learn(stack_.peek().reg, {.is_non_null = true, .is_exact = klass != nullptr, .type = klass});
}

void MethodTranslator::translate_checkcast() {
  Class* const klass = class_if_resolved(holder_, index_operand());
  const Class* const known = fact_at(0).type;
  if (stack_.peek().is_literal() || (klass != nullptr && known != nullptr && known->is_subtype_of(klass))) {
    return;
  }
  stack_.load(1);
  translation_.emit(Opcode::CheckCast, {stack_.peek().reg, pointer_operand(klass)});
  translation_.facts().learn(stack_.peek().reg, {.type = klass});
}

void MethodTranslator::translate_instanceof() {
  Class* const klass = class_if_resolved(holder_, index_operand());
  const ReferenceFact fact = fact_at(0);
  if (stack_.peek().is_literal() || (klass != nullptr && fact.is_exact && fact.is_non_null)) {
    const bool is_instance = !stack_.pop().is_literal() && fact.type->is_subtype_of(klass);
    return stack_.push(Value::of_int(is_instance ? 1 : 0));
  }
  const auto branch = take_following_branch(Bytecode::Ifne);
  if (!branch) {
    Op& op = translation_.emit(Opcode::InstanceOf, {stack_.pop_register(), pointer_operand(klass)});
    return stack_.push_result(op, BasicType::Boolean);
  }
  const bool continues_if_instance = branch->first == Condition::Equal;
  const Register object = emit_branch(continues_if_instance ? Opcode::IfNotInstance : Opcode::IfInstance, 1,
                                      branch->second, pointer_operand(klass));
  if (continues_if_instance) {
    translation_.facts().learn(object, {.is_non_null = true, .type = klass});
  }
}

void MethodTranslator::check_not_null(size_t depth) {
  if (!fact_at(depth).is_non_null) {
    stack_.load_entry(depth);
    const Register object = stack_.peek(depth).reg;
    translation_.emit_dereference(object, Opcode::NullCheck, {object});
  }
}

}  // namespace landfall
