#include "share/prims/member_name.hpp"

#include <string>

#include "share/objects/java_string.hpp"
#include "share/objects/mirror.hpp"
#include "share/prims/linker_methods.hpp"
#include "share/prims/reflection.hpp"
#include "share/runtime/exceptions.hpp"

namespace landfall {
namespace {

constinit const LibraryClass kMethodType{"java/lang/invoke/MethodType"};
constinit const LibraryField<Object*> kResultType{kMethodType, "rtype"};
constinit const LibraryField<Object*> kParameterTypes{kMethodType, "ptypes"};

int32_t kind_bits(ReferenceKind kind) {
  return static_cast<int32_t>(kind) << MemberName::kReferenceKindShift;
}

int64_t address_bits(const void* address) {
  return static_cast<int64_t>(reinterpret_cast<uintptr_t>(address));
}

void append_descriptor(std::string& text, Object* mirror) {
  const Class* const type = class_of_mirror(mirror);
  if (type->is_primitive()) {
    text += descriptor_letter(type->element_type);
  } else if (type->is_array()) {
    text += type->name->view();
  } else {
    text.append("L").append(type->name->view()).append(";");
  }
}

/// `type` is a MethodType, a Class or a descriptor.
std::string descriptor_of(Object* type) {
  if (type->klass() == library::kString.get()) {
    return JavaString::to_utf8(type);
  }
  std::string text;
  if (type->klass() == library::kClass.get()) {
    append_descriptor(text, type);
    return text;
  }
  if (!kMethodType.is_instance(type)) {
    throw_new(errors::kInternalError, "unrecognized type");
  }
  text += '(';
  for (const HeapReference parameter : as_array(kParameterTypes.get(type))->elements<HeapReference>()) {
    append_descriptor(text, parameter.get());
  }
  text += ')';
  append_descriptor(text, kResultType.get(type));
  return text;
}

/// How a virtual or interface call reaches `method`.
ReferenceKind dispatch_kind(const Method* method) {
  if (method->is_static()) {
    return ReferenceKind::InvokeStatic;
  }
  if (method->access.is_private() || method->access.is_final() || method->holder->access.is_final() ||
      method->is_constructor()) {
    return ReferenceKind::InvokeSpecial;
  }
  return method->holder->is_interface() ? ReferenceKind::InvokeInterface : ReferenceKind::InvokeVirtual;
}

const Field* field_at(const Class* holder, int64_t offset, bool is_static) {
  for (const Field& field : holder->fields) {
    if (field.offset == offset && field.access.is_static() == is_static) {
      return &field;
    }
  }
  throw_new(errors::kInternalError, "nothing to expand (as field)");
}

}  // namespace

InvokeKind invoke_kind_of(ReferenceKind kind) {
  switch (kind) {
    case ReferenceKind::InvokeVirtual:
      return InvokeKind::Virtual;
    case ReferenceKind::InvokeStatic:
      return InvokeKind::Static;
    case ReferenceKind::InvokeInterface:
      return InvokeKind::Interface;
    case ReferenceKind::InvokeSpecial:
    case ReferenceKind::NewInvokeSpecial:
      return InvokeKind::Special;
    default:
      throw_new(errors::kInternalError, "a field's reference kind on a method");
  }
}

Object* MemberName::resolved_name_of(Method* method) {
  Object* const resolved = kResolvedClass.allocate();
  kTarget.set(resolved, address_bits(method));
  kTargetHolder.set(resolved, method->holder->mirror());
  return resolved;
}

int32_t MemberName::flags_of(const Method* method) {
  return (method->access.bits & kMethodModifiers) | (method->is_constructor() ? kIsConstructor : kIsMethod) |
         (method->is_caller_sensitive ? kCallerSensitive : 0);
}

void MemberName::bind(Handle member, Method* method, ReferenceKind kind, const Class* holder) {
  const Selector* const selector =
      dispatch_kind(method) == ReferenceKind::InvokeInterface ? selector_for(method->holder, method) : nullptr;
  Object* const resolved = resolved_name_of(method);
  kFlags.set(member.get(), flags_of(method) | kind_bits(kind));
  kIndex.set(member.get(), address_bits(selector));
  kResolved.set(member.get(), resolved);
  kHolder.set(member.get(), holder->mirror());
}

void MemberName::bind(Handle member, Method* method) {
  bind(member, method, dispatch_kind(method), method->holder);
}

void MemberName::bind(Object* member, const Field* field, bool is_setter) {
  const bool is_static = field->access.is_static();
  const ReferenceKind getter = is_static ? ReferenceKind::GetStatic : ReferenceKind::GetField;
  const ReferenceKind setter = is_static ? ReferenceKind::PutStatic : ReferenceKind::PutField;
  kFlags.set(member, (field->access.bits & kFieldModifiers) | kIsField | kind_bits(is_setter ? setter : getter) |
                         (is_trusted_final(field) ? kTrustedFinal : 0));
  kIndex.set(member, field->offset);
  kResolved.set(member, nullptr);
  kHolder.set(member, field->holder->mirror());
}

void MemberName::resolve_method(Handle member, const MemberReference& reference) {
  const ReferenceKind requested = reference_kind(member.get());
  const InvokeKind invocation = invoke_kind_of(requested);
  if (Method* const linker = find_linker_method(reference, invocation)) {
    bind(member, linker);
    return;
  }

  Method* const method = resolve_call(reference, invocation).method;
  if (is_polymorphic_declaration(method)) {
    // It has no code of its own: the library makes an invoker for each type.
    throw_new(errors::kNoSuchMethodError, "method resolution failed");
  }
  const ReferenceKind kind = invocation == InvokeKind::Special ? ReferenceKind::InvokeSpecial : dispatch_kind(method);
  if (invocation == InvokeKind::Virtual && kind == ReferenceKind::InvokeInterface) {
    // A class's virtual method that only an interface declares counts as that class's own.
    bind(member, method, ReferenceKind::InvokeVirtual, reference.referenced);
  } else {
    bind(member, method, kind, method->holder);
  }
}

void MemberName::resolve(Handle member, Class* caller) {
  if (kResolved.get(member.get()) != nullptr) {
    return;
  }
  Object* const holder = kHolder.get(member.get());
  Object* const name = kName.get(member.get());
  Object* const type = kType.get(member.get());
  if (holder == nullptr || name == nullptr || type == nullptr) {
    throw_new(errors::kIllegalArgumentException, "nothing to resolve");
  }
  const bool is_field = (kFlags.get(member.get()) & kIsField) != 0;
  Class* const referenced = class_of_mirror(holder);
  const std::string name_text = JavaString::to_utf8(name);
  const std::string descriptor = descriptor_of(type);

  // A name that was never interned is nobody's.
  if (name_text.size() > Symbol::kMaxLength || Symbol::find(name_text) == nullptr || name_text == "<clinit>" ||
      descriptor.size() > Symbol::kMaxLength || referenced->is_primitive()) {
    throw_new(is_field ? errors::kNoSuchFieldError : errors::kNoSuchMethodError,
              is_field ? "field resolution failed" : "method resolution failed");
  }

  const ScopedSymbol name_symbol(name_text);
  const ScopedSymbol descriptor_symbol(descriptor);
  // The library checks access to fields itself.
  const MemberReference reference{.referenced = referenced->is_array() ? library::kObject.get() : referenced,
                                  .name = name_symbol.get(),
                                  .descriptor = descriptor_symbol.get(),
                                  .accessor = caller,
                                  .check_access = !is_field};
  link_class(reference.referenced);
  if (is_field) {
    const Field* const field = resolve_field(reference);
    const ReferenceKind kind = reference_kind(member.get());
    bind(member.get(), field, kind == ReferenceKind::PutField || kind == ReferenceKind::PutStatic);
  } else {
    resolve_method(member, reference);
  }
}

void MemberName::expand(Handle member) {
  const Symbol* name = nullptr;
  const Symbol* descriptor = nullptr;
  const int32_t flags = kFlags.get(member.get());
  if (kResolved.get(member.get()) != nullptr) {
    const Method* const target = method(member.get());
    if (kHolder.get(member.get()) == nullptr) {
      kHolder.set(member.get(), target->holder->mirror());
    }
    name = target->name;
    descriptor = target->descriptor;
  } else if ((flags & kIsField) != 0 && kHolder.get(member.get()) != nullptr) {
    const Field* const field = field_at(class_of_mirror(kHolder.get(member.get())), kIndex.get(member.get()),
                                        (flags & AccessFlags::kStatic) != 0);
    name = field->name;
    descriptor = field->descriptor;
  } else {
    throw_new(errors::kInternalError, "nothing to expand");
  }

  if (kName.get(member.get()) == nullptr) {
    Object* const text = JavaString::intern(name->view());
    kName.set(member.get(), text);
  }
  if (kType.get(member.get()) == nullptr) {
    Object* const text = JavaString::create(descriptor->view());
    kType.set(member.get(), text);
  }
}

}  // namespace landfall
