// The templates of allocation and type checks.

#include "share/classfile/class_builder.hpp"
#include "share/classfile/library.hpp"
#include "share/compiler/templates/template_compiler.hpp"
#include "share/gc/fast_allocation.hpp"

namespace landfall {
namespace {

using enum ValueType;

Operand class_word(Operand object) {
  return Operand::at(object, offsetof(Object, narrow_class));
}

const Class& class_at(uint32_t narrow) {
  return *Narrow<Class>::from_bits(narrow).get();
}

uintptr_t is_subtype(const Class* klass, const Class* super) {
  return klass->is_subtype_of(super) ? 1 : 0;
}

}  // namespace

void TemplateCompiler::load_class(Operand target, Operand object) {
  load_pointer(target, class_word(object));
}

/// As try_allocate_instance() and try_allocate_array(). `length` is of kind None for an instance.
void TemplateCompiler::allocate(Operand bytes, Operand length) {
  const Operand object = cache_.temporary();
  const Operand end = cache_.temporary();
  load(kWord, object, thread_.tlab_top);
  // Subtracting cannot wrap around, as adding could at the top of a 32-bit address space.
  emit({Operation::Subtract, kWord}, end, thread_.tlab_end, object);
  emit({Operation::IfBelow, kWord}, end, bytes, exit());
  add(end, object, bytes);
  store(kWord, thread_.tlab_top, end);
  const bool is_array = length.kind != Operand::Kind::None;
  store(I32, class_word(object), int_immediate(input(is_array ? 1 : 0)));
  if (is_array) {
    store(I32, Operand::at(object, sizeof(Object)), length);
  }
  emit(Operation::StoreStoreBarrier);
  cache_.define(object, kWord);
  note_non_null(step_->result);
  cache_.state().young |= step_->writes;
}

void TemplateCompiler::new_array() {
  const uint32_t element_size = size_of(class_at(input(1)).element_type);
  constexpr int64_t kHeaderAndPadding = Array::kDataOffset + kObjectAlignment - 1;
  constexpr int64_t kAligned = -int64_t{kObjectAlignment};
  Operand length = cache_.value(input(0), I32);
  if (length.is_immediate() && length.value >= 0 && length.value <= kLongestFastArray) {
    return allocate(Operand::immediate((length.value * element_size + kHeaderAndPadding) & kAligned), length);
  }
  length = cache_.in_register(input(0), I32);
  const Operand bytes = cache_.temporary();
  emit({Operation::IfNotBelow, I32}, length, Operand::immediate(kLongestFastArray + 1), exit());
  emit({Operation::ShiftLeft, I32}, bytes, length, Operand::immediate(std::countr_zero(element_size)));
  emit({Operation::Add, I32}, bytes, bytes, Operand::immediate(kHeaderAndPadding));
  emit({Operation::And, I32}, bytes, bytes, Operand::immediate(kAligned));
  if constexpr (kWord == I64) {
    emit(Operation::ZeroExtend, bytes, bytes);
  }
  allocate(bytes, length);
}

/// Only the cache's entries survive the search, and `klass` is not one of them.
Operand TemplateCompiler::search_supertypes(Operand klass, Operand super, Operand if_subtype, Operand otherwise) {
  return searches_.emplace_back(SubtypeSearch{far_label(), klass, super, if_subtype, otherwise, cache_.state()}).label;
}

void TemplateCompiler::compile_search(const SubtypeSearch& search) {
  const RegisterRoles& roles = emitter_.roles();
  bind(search.label);
  for (const CacheState::Entry& entry : search.state.entries()) {
    if (entry.is_dirty) {
      cache_.store(entry);
    }
  }
  // Either may be in the other's argument register.
  emitter_.copy(kWord, roles.temporaries.general(), search.super);
  emitter_.copy(kWord, roles.arguments.general(0), search.klass);
  emitter_.copy(kWord, roles.arguments.general(1), roles.temporaries.general());
  emit(Operation::CallC, search.klass, address_immediate(is_subtype));
  for (const CacheState::Entry& entry : search.state.entries()) {
    cache_.reload(entry);
  }
  emit({Operation::IfEqual, kWord}, search.klass, Operand::immediate(0), search.otherwise);
  jump(search.if_subtype);
}

/// As Class::is_subtype_of(), for the class of the step. The object is not null, and `klass` is a temporary.
void TemplateCompiler::jump_unless_instance(Operand object, Operand klass, Operand otherwise, bool is_likely) {
  const Class& super = class_at(input(1));
  const Operand narrow_super = int_immediate(input(1));
  if (super.access.is_final() && super.kind != ClassKind::ReferenceArray) {
    return emit({Operation::IfNotEqual, I32}, class_word(object), narrow_super, otherwise);
  }
  const size_t listed = offsetof(Class, supers) + super.super_slot * sizeof(Narrow<Class>);
  if (super.super_slot < Class::kDepthSlots) {
    load_narrow(klass, class_word(object));
    return emit({Operation::IfNotEqual, I32}, behind_narrow(klass, listed), narrow_super, otherwise);
  }
  const Operand is_instance = near_label();
  const Operand search = search_supertypes(klass, address_immediate(&super), is_instance, otherwise);
  load_class(klass, object);
  if (is_likely) {
    emit({Operation::IfNotEqual, I32}, Operand::at(klass, static_cast<int64_t>(listed)), narrow_super, search);
  } else {
    const Operand crowded = Operand::at(klass, offsetof(Class, crowded_slots));
    emit({Operation::IfEqual, I32}, Operand::at(klass, static_cast<int64_t>(listed)), narrow_super, is_instance);
    emit({Operation::IfNoBit, I32}, crowded, int_immediate(1U << super.super_slot), otherwise);
    jump(search);
  }
  bind(is_instance);
}

void TemplateCompiler::check_cast() {
  const Operand object = cache_.in_register(input(0), kWord);
  const Operand klass = cache_.temporary();
  const Operand done = near_label();
  if (!is_non_null(input(0))) {
    emit({Operation::IfEqual, kWord}, object, Operand::immediate(0), done);
  }
  jump_unless_instance(object, klass, exit(), true);
  bind(done);
}

void TemplateCompiler::instance_of() {
  const Operand object = cache_.in_register(input(0), kWord);
  const Operand result = cache_.temporary();
  const Operand is_other = near_label();
  const Operand done = near_label();
  if (!is_non_null(input(0))) {
    emit({Operation::IfEqual, kWord}, object, Operand::immediate(0), is_other);
  }
  jump_unless_instance(object, result, is_other, false);
  emitter_.copy(I32, result, Operand::immediate(1));
  jump(done);
  bind(is_other);
  emitter_.copy(I32, result, Operand::immediate(0));
  bind(done);
  cache_.define(result, I32);
}

void TemplateCompiler::branch_on_instance(bool if_instance) {
  poll_if_looping();
  const Operand object = cache_.in_register(input(0), kWord);
  const Operand klass = cache_.temporary();
  const Operand target = edge_to(step_->target);
  const Operand next = near_label();
  if (!is_non_null(input(0))) {
    emit({Operation::IfEqual, kWord}, object, Operand::immediate(0), if_instance ? next : target);
  }
  jump_unless_instance(object, klass, if_instance ? next : target, false);
  if (if_instance) {
    jump(target);
  } else {
    note_non_null(input(0));
  }
  bind(next);
}

/// The test of an `aastore`. Afterwards the template asks the cache for its operands again.
void TemplateCompiler::check_element_type() {
  if (cache_.value(input(2), kWord).is_immediate()) {
    return;
  }
  const Operand array = non_null(input(0));
  const Operand value = cache_.in_register(input(2), kWord);
  const Operand klass = cache_.temporary();
  const Operand component = cache_.temporary();
  const Operand listed = cache_.temporary();
  const Operand done = near_label();
  if (Class* const object_array = AtomicAccess::load_acquire(&library::kObject.get()->array_class)) {
    emit({Operation::IfEqual, I32}, class_word(array), int_immediate(Narrow(object_array).bits()), done);
  }
  if (!is_non_null(input(2))) {
    emit({Operation::IfEqual, kWord}, value, Operand::immediate(0), done);
  }
  load_class(klass, value);
  load_narrow(component, class_word(array));
  load(kWord, component, behind_narrow(component, offsetof(Class, component)));
  load(U8, listed, Operand::at(component, offsetof(Class, super_slot)));
  if constexpr (kWord == I64) {
    emit(Operation::ZeroExtend, listed, listed);
  }
  load_pointer(listed, Operand::at(klass, listed, 2, offsetof(Class, supers)));
  emit({Operation::IfNotEqual, kWord}, listed, component, search_supertypes(klass, component, done, exit()));
  bind(done);
  cache_.begin_step(*step_);
}

bool TemplateCompiler::compile_object() {
  const Opcode opcode = step_->opcode;
  if (step_->is_unresolved) {
    // A type check resolves its class only for an object, and may never have met one.
    const Operand object = cache_.value(input(0), kWord);
    emit({Operation::IfNotEqual, kWord}, object, Operand::immediate(0), exit(NativeExit::Unresolved));
    if (opcode == Opcode::InstanceOf) {
      cache_.define(Operand::immediate(0), I32);
    } else if (opcode == Opcode::IfNotInstance) {
      poll_if_looping();
      jump(edge_to(step_->target));
      is_reachable_ = false;
    }
    return true;
  }
  switch (opcode) {
    case Opcode::New:
      allocate(Operand::immediate(class_at(input(0)).instance_size), {});
      return true;
    case Opcode::NewArray:
      new_array();
      return true;
    case Opcode::CheckCast:
      check_cast();
      return true;
    case Opcode::InstanceOf:
      instance_of();
      return true;
    case Opcode::IfInstance:
    case Opcode::IfNotInstance:
      branch_on_instance(opcode == Opcode::IfInstance);
      return true;
    case Opcode::NullCheck:
      if (!is_non_null(input(0))) {
        non_null(input(0));
      }
      return true;
    case Opcode::StoreStoreBarrier:
      emit(Operation::StoreStoreBarrier);
      return true;
    case Opcode::RegisterFinalizer: {
      const Operand object = cache_.in_register(input(0), kWord);
      const Operand flag = cache_.temporary();
      load_narrow(flag, class_word(object));
      load(U8, flag, behind_narrow(flag, offsetof(Class, has_finalizer)));
      emit({Operation::IfNotEqual, I32}, flag, Operand::immediate(0), exit());
      return true;
    }
    case Opcode::GetClass: {
      const Operand object = non_null(input(0));
      const Operand mirror = cache_.result_register(kWord, object);
      load_narrow(mirror, class_word(object));
      load(kWord, mirror, behind_narrow(mirror, offsetof(Class, mirror_cell)));
      load(kWord, mirror, Operand::at(mirror, offsetof(RootCell, object)));
      cache_.define(mirror, kWord);
      note_non_null(step_->result);
      return true;
    }
    default:
      return false;
  }
}

}  // namespace landfall
