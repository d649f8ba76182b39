#include "share/code/linkage.hpp"

#include <algorithm>

#include "share/classfile/class_loader_data.hpp"
#include "share/code/draft.hpp"
#include "share/code/intrinsics.hpp"
#include "share/objects/boxing.hpp"

namespace landfall {
namespace {

Opcode plain_getter(BasicType type) {
  switch (type) {
    case BasicType::Boolean:
    case BasicType::Byte:
      return Opcode::GetByteField;
    case BasicType::Char:
      return Opcode::GetCharField;
    case BasicType::Short:
      return Opcode::GetShortField;
    case BasicType::Reference:
      return Opcode::GetReferenceField;
    default:
      return is_wide(type) ? Opcode::GetLongField : Opcode::GetIntField;
  }
}

Opcode plain_setter(BasicType type) {
  switch (type) {
    case BasicType::Boolean:
      return Opcode::PutBooleanField;
    case BasicType::Byte:
      return Opcode::PutByteField;
    case BasicType::Char:
    case BasicType::Short:
      return Opcode::PutShortField;
    case BasicType::Reference:
      return Opcode::PutReferenceField;
    default:
      return is_wide(type) ? Opcode::PutLongField : Opcode::PutIntField;
  }
}

bool writes_own_static_final(const Method& method) {
  const std::span<const uint8_t> code(method.bytecode, method.bytecode_length);
  const Class* const holder = method.holder;
  for (uint32_t bci = 0, length = 0; (length = instruction_length(code, bci)) != 0; bci += length) {
    if (Bytecode{code[bci]} == Bytecode::Putstatic &&
        holder->pool.tag(read_u2(&code[bci + 1])) == ConstantTag::FieldRef) {
      const NameAndType member = holder->pool.member(read_u2(&code[bci + 1]));
      const Field* const field = holder->find_field(member.name, member.descriptor);
      if (field != nullptr && field->access.is_final()) {
        return true;
      }
    }
  }
  return false;
}

/// Before version 53, any method of a class may write its final fields. System's streams are final and do change.
bool has_constant_statics(Class* klass) {
  constexpr uint8_t kConstant = 1;
  constexpr uint8_t kChanging = 2;
  constexpr uint16_t kFirstStrictVersion = 53;
  if (AtomicAccess::load(&klass->constant_statics) == 0) {
    const auto changes_one = [](const Method& method) {
      return !method.is_class_initializer() && writes_own_static_final(method);
    };
    const bool changes =
        klass->name->view() == "java/lang/System" ||
        (klass->major_version < kFirstStrictVersion && std::ranges::any_of(klass->methods, changes_one));
    AtomicAccess::store(&klass->constant_statics, changes ? kChanging : kConstant);
  }
  return AtomicAccess::load(&klass->constant_statics) == kConstant;
}

}  // namespace

bool is_initialized_for(const Class* klass, const Method* method) {
  return klass->is_initialized() || (method->holder == klass && method->is_class_initializer());
}

Opcode field_opcode(const Field& field, FieldUse use) {
  const bool is_get = use == FieldUse::Get || use == FieldUse::GetStatic;
  const Opcode opcode = is_get ? plain_getter(field.type) : plain_setter(field.type);
  return field.access.is_volatile() ? opcode + (Opcode::GetVolatileByteField - Opcode::GetByteField) : opcode;
}

// The name spares every other interface the search for an intrinsic.
bool has_leaf_for_every_receiver(const CallTarget& target) {
  return target.binding == CallTarget::Binding::Selector &&
         target.method->holder->name->view() == "java/lang/foreign/MemorySegment" &&
         find_intrinsic(target.method) != nullptr;
}

CallForm call_form(Opcode unresolved, const CallTarget& target) {
  Method* const method = target.method;
  if (target.binding == CallTarget::Binding::Selector && !has_leaf_for_every_receiver(target)) {
    return {with_family(unresolved, CallFamily::Selector), pointer_operand(target.selector)};
  }
  if (target.binding == CallTarget::Binding::Vtable) {
    return {with_family(unresolved, CallFamily::Vtable), vtable_entry_offset(*method)};
  }
  const bool needs_null_check = !method->is_static() && method->linker == Linker::None;
  Opcode opcode = with_family(unresolved, needs_null_check ? CallFamily::Direct : CallFamily::Static);
  if (const Intrinsic* const intrinsic = find_intrinsic(method)) {
    if (intrinsic->leaf != nullptr) {
      opcode = with_family(unresolved, CallFamily::Leaf);
    } else if (info_of(intrinsic->opcode).layout() == info_of(unresolved).layout()) {
      opcode = intrinsic->opcode;
    }
  }
  return {opcode, pointer_operand(method)};
}

std::optional<Slot> constant_value_of(const Field& field) {
  if (!field.access.is_static() || !field.holder->is_initialized() ||
      !(field.is_stable || (field.access.is_final() && has_constant_statics(field.holder)))) {
    return std::nullopt;
  }
  const Slot value = load_value(field.holder->mirror(), field.offset, field.type, false);
  const bool is_unset = is_wide(field.type) ? value.wide == 0 : value.word == 0;
  return field.access.is_final() || !is_unset ? std::optional(value) : std::nullopt;
}

bool outlives(const Class* klass, const Class* user) {
  return klass->loader_data == user->loader_data || klass->loader_data->is_permanent();
}

}  // namespace landfall
