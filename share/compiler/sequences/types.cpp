// Subtype tests and the selection of methods.

#include "share/classfile/library.hpp"
#include "share/compiler/sequences/sequences.hpp"
#include "share/objects/class.hpp"
#include "share/objects/selector.hpp"

namespace landfall {
namespace {

using enum ValueType;

uintptr_t is_subtype(const Class* klass, const Class* super) {
  return klass->is_subtype_of(super) ? 1 : 0;
}

bool has_no_subtypes(const Class& klass) {
  return klass.access.is_final() && klass.kind != ClassKind::ReferenceArray;
}

}  // namespace

bool Sequences::needs_search(const Class& super) {
  return !has_no_subtypes(super) && super.super_slot >= Class::kDepthSlots;
}

void Sequences::jump_unless_instance(Operand object, const Class& super, Operand scratch, Operand otherwise,
                                     Operand search, bool is_likely) {
  const Operand narrow_super = int_immediate(Narrow(&super).bits());
  if (has_no_subtypes(super)) {
    return emit({Operation::IfNotEqual, I32}, class_word(object), narrow_super, otherwise);
  }
  const size_t offset = offsetof(Class, supers) + super.super_slot * sizeof(Narrow<Class>);
  if (!needs_search(super)) {
    load_narrow(scratch, class_word(object));
    return emit({Operation::IfNotEqual, I32}, behind_narrow(scratch, offset), narrow_super, otherwise);
  }
  const Operand listed = Operand::at(scratch, static_cast<int64_t>(offset));
  load_pointer(scratch, class_word(object));
  if (is_likely) {
    return emit({Operation::IfNotEqual, I32}, listed, narrow_super, search);
  }
  const Operand is_instance = near_label();
  const Operand crowded = Operand::at(scratch, offsetof(Class, crowded_slots));
  emit({Operation::IfEqual, I32}, listed, narrow_super, is_instance);
  emit({Operation::IfNoBit, I32}, crowded, int_immediate(1U << super.super_slot), otherwise);
  emit(Operation::Jump, search);
  bind(is_instance);
}

void Sequences::check_element_type(Operand array, Operand value, bool may_be_null, Operand klass, Operand component,
                                   Operand scratch, Operand search) {
  const Operand done = near_label();
  if (Class* const object_array = AtomicAccess::load_acquire(&library::kObject.get()->array_class)) {
    emit({Operation::IfEqual, I32}, class_word(array), int_immediate(Narrow(object_array).bits()), done);
  }
  if (may_be_null) {
    emit({Operation::IfEqual, kWord}, value, Operand::immediate(0), done);
  }
  load_pointer(klass, class_word(value));
  load_narrow(component, class_word(array));
  emitter_.copy(kWord, component, behind_narrow(component, offsetof(Class, component)));
  emit({Operation::Load, U8}, scratch, Operand::at(component, offsetof(Class, super_slot)));
  zero_extend(scratch, scratch);
  load_pointer(scratch, Operand::at(klass, scratch, 2, offsetof(Class, supers)));
  emit({Operation::IfNotEqual, kWord}, scratch, component, search);
  bind(done);
}

void Sequences::call_subtype_search(Operand result, Operand klass, Operand super) {
  const RegisterRoles& roles = emitter_.roles();
  // Either may be in the other's argument register.
  emitter_.copy(kWord, roles.temporaries.general(), super);
  emitter_.copy(kWord, roles.arguments.general(0), klass);
  emitter_.copy(kWord, roles.arguments.general(1), roles.temporaries.general());
  emit(Operation::CallC, result, address_immediate(is_subtype));
}

void Sequences::load_mirror(Operand result, Operand object) {
  load_narrow(result, class_word(object));
  emitter_.copy(kWord, result, behind_narrow(result, offsetof(Class, mirror_cell)));
  emitter_.copy(kWord, result, Operand::at(result, offsetof(RootCell, object)));
}

void Sequences::select_by_vtable(Operand result, Operand receiver, uint32_t entry_offset) {
  load_narrow(result, class_word(receiver));
  load_narrow(result, behind_narrow(result, entry_offset));
}

void Sequences::select_by_selector(Operand result, Operand receiver, Narrow<const Selector> selector, Operand slow) {
  const size_t bucket = offsetof(Class, dispatches) + dispatch_bucket(selector) * sizeof(Narrow<Dispatch>);
  const Operand test = near_label();
  const Operand is_found = near_label();
  load_narrow(result, class_word(receiver));
  load_narrow(result, behind_narrow(result, bucket));
  bind(test);
  emit({Operation::IfEqual, kWord}, result, Operand::immediate(0), slow);
  emit({Operation::IfEqual, I32}, behind_narrow(result, offsetof(Dispatch, selector)), int_immediate(selector.bits()),
       is_found);
  load_narrow(result, behind_narrow(result, offsetof(Dispatch, next)));
  emit(Operation::Jump, test);
  bind(is_found);
  load_narrow(result, behind_narrow(result, offsetof(Dispatch, target)));
}

}  // namespace landfall
