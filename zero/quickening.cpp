#include <fmt/core.h>

#include <array>

#include "share/classfile/access_control.hpp"
#include "share/classfile/class_builder.hpp"
#include "share/classfile/initialization.hpp"
#include "share/code/draft.hpp"
#include "share/code/linkage.hpp"
#include "share/gc/heap.hpp"
#include "share/objects/boxing.hpp"
#include "share/prims/method_handles.hpp"
#include "zero/activation.hpp"
#include "zero/detours.hpp"

// An instruction that uses a class is not quickened while that class is being initialized: other threads must still
// wait for it. Until then, the initializing thread does the instruction's work here each time.

namespace landfall::zero {
namespace {

const RootCell* resolve_ldc(Class* from, uint16_t index) {
  switch (from->pool.tag(index)) {
    case ConstantTag::Class:
      return resolve_class(from, index)->mirror_cell;
    case ConstantTag::String:
      return resolve_string(from, index);
    default:
      return MethodHandles::resolve_constant(from, index);
  }
}

void quicken_call(const Activation& at, CallForm form) {
  at.publish_pointer(form.pointer);
  at.publish_head(form.opcode, at.pc()->operand('b'));
}

void quicken_linked_call(const Activation& at, const LinkedCall* link) {
  if (link->appendix != nullptr) {
    quicken_call(at, {Opcode::CallLinkedMany, pointer_operand(link)});
  } else {
    quicken_call(at, call_form(Opcode::CallUnresolvedMany, {CallTarget::Binding::Direct, link->target, nullptr}));
  }
}

void resolve_call_site(const Activation& at, Opcode unresolved) {
  const SourceBytecode source = at.source();
  if (source.code() == Bytecode::Invokedynamic) {
    return quicken_linked_call(at, MethodHandles::link_call_site(source.method, source.bci, source.index()));
  }
  const InvokeKind kind = invoke_kind_of(source.code());
  if (unresolved == Opcode::CallUnresolvedMany && is_signature_polymorphic(source.holder(), source.index())) {
    return quicken_linked_call(at, MethodHandles::link_polymorphic_call(source.holder(), source.index(), kind));
  }
  const CallTarget target = resolve_call(source.holder(), source.index(), kind);
  if (kind == InvokeKind::Static) {
    initialize_class(target.method->holder);
    if (!is_initialized_for(target.method->holder, at.method())) {
      return at.call(target.method);
    }
  }
  quicken_call(at, call_form(unresolved, target));
}

Object* receiver_of(const Activation& at) {
  Slot* const arguments = at.frame() + at.pc()->operand('b');
  at.gather_arguments(arguments);
  return arguments[0].reference;
}

}  // namespace

void load_root(const Activation& at) {
  const SourceBytecode source = at.source();
  if (source.code() != Bytecode::Getstatic && source.code() != Bytecode::Putstatic) {
    return at.publish_pointer(pointer_operand(resolve_ldc(source.holder(), source.index())));
  }
  Class* const holder = resolve_field(source.method, source.index(), field_use_of(source.code()))->holder;
  initialize_class(holder);
  if (is_initialized_for(holder, at.method())) {
    at.publish_pointer(pointer_operand(holder->mirror_cell));
  } else {
    at.finish_with(Slot::of(holder->mirror()));
  }
}

void access_field(const Activation& at) {
  const SourceBytecode source = at.source();
  const FieldUse use = field_use_of(source.code());
  const Field& field = *resolve_field(source.method, source.index(), use);
  if (fits_instruction(field)) {
    return at.publish_head(field_opcode(field, use), field.offset);
  }
  if (at.reference() == nullptr) {
    at.raise(errors::kNullPointerException);
  } else if (use == FieldUse::Get || use == FieldUse::GetStatic) {
    at.finish_with(load_value(at.reference(), field.offset, field.type, field.access.is_volatile()));
  } else {
    const Slot value = field.type == BasicType::Reference ? at.input('r', 1) : at.input('v');
    store_value(at.reference(), field.offset, field.type, field.access.is_volatile(), value);
    at.finish();
  }
}

void complete_call(const Activation& at) {
  const Opcode opcode = at.pc()->opcode();
  OrderAccess::loadload();  // The pointer was published before this opcode.
  if (opcode == Opcode::CallLinkedMany) {
    return;
  }
  // An intrinsic that is shaped as a call falls back as a leaf does.
  const CallFamily family = is_in_call_family(opcode) ? call_family(opcode) : CallFamily::Leaf;
  if (family == CallFamily::Unresolved) {
    return resolve_call_site(at, opcode);
  }
  const bool has_receiver =
      family == CallFamily::Leaf ? !at.pointer<Method>()->is_static() : family != CallFamily::Static;
  if (has_receiver && receiver_of(at) == nullptr) {
    at.raise(errors::kNullPointerException);
  } else if (family == CallFamily::Leaf) {
    auto* const method = at.pointer<Method>();
    const bool is_dispatched = has_receiver && method->holder->is_interface();
    at.call(is_dispatched ? select_method(receiver_of(at)->klass(), method) : method);
  } else if (family == CallFamily::Selector) {
    at.call(select_method(receiver_of(at)->klass(), at.pointer<const Selector>()));
  }
}

void allocate_instance(const Activation& at) {
  auto* klass = at.pointer<Class>();
  if (klass == nullptr) {
    const SourceBytecode source = at.source();
    klass = resolve_class(source.holder(), source.index());
    if (klass->access.is_abstract() || klass->is_interface()) {
      return at.raise(errors::kInstantiationError, klass->external_name());
    }
    if (klass->kind == ClassKind::Mirror) {
      return at.raise(errors::kIllegalAccessError, klass->external_name());
    }
    initialize_class(klass);
    if (is_initialized_for(klass, at.method())) {
      at.publish_pointer(pointer_operand(klass));
    }
  }
  at.finish_with(Slot::of(Heap::allocate_instance(klass)));
}

void allocate_array(const Activation& at) {
  auto* klass = at.pointer<Class>();
  if (klass == nullptr) {
    const SourceBytecode source = at.source();
    // The start-up snapshot is translated before there are primitive classes.
    klass = source.code() == Bytecode::Newarray
                ? primitive_array_class(BasicType{source.method->bytecode[source.bci + 1]})
                : array_class_of(resolve_class(source.holder(), source.index()));
    at.publish_pointer(pointer_operand(klass));
  }
  at.finish_with(Slot::of(Heap::allocate_array(klass, at.input('v').as<int32_t>())));
}

void allocate_multi_array(const Activation& at) {
  const SourceBytecode source = at.source();
  Class* const klass = resolve_class(source.holder(), source.index());
  Slot* const arguments = at.frame() + at.pc()->operand('b');
  std::array<int32_t, UINT8_MAX> lengths;
  const uint32_t dimensions = at.gather_arguments(arguments);
  for (uint32_t index = 0; index < dimensions; ++index) {
    lengths[index] = arguments[index].as<int32_t>();
  }
  at.finish_with(Slot::of(Heap::allocate_multi_array(klass, {lengths.data(), dimensions})));
}

void check_type(const Activation& at) {
  const auto* const klass = at.pointer<Class>();
  if (klass == nullptr) {
    const SourceBytecode source = at.source();
    return at.publish_pointer(pointer_operand(resolve_class(source.holder(), source.index())));
  }
  const Class* const actual = at.reference()->klass();
  if (at.pc()->opcode() == Opcode::CheckCast && !actual->is_subtype_of(klass)) {
    if (at.source().code() == Bytecode::Invokespecial) {
      return at.raise(errors::kIllegalAccessError,
                      fmt::format("Receiver class {} must be the current class or a subtype of interface {}",
                                  actual->external_name(), klass->external_name()));
    }
    at.raise(errors::kClassCastException,
             fmt::format("class {} cannot be cast to class {} ({})", actual->external_name(), klass->external_name(),
                         describe_origins(actual, klass)));
  }
}

}  // namespace landfall::zero
