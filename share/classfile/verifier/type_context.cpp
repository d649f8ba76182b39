#include "share/classfile/verifier/type_context.hpp"

#include "share/classfile/access_control.hpp"
#include "share/classfile/class_loading.hpp"
#include "share/classfile/library.hpp"
#include "share/classfile/resolution.hpp"

namespace landfall {
namespace {

bool holds_references(VerificationType array) {
  return basic_type_of(array.name()->view()[1]) == BasicType::Reference;
}

/// Looks in the superclasses, but not in interfaces, whose methods are never protected.
const Method* find_in_classes(const Class* klass, NameAndType member) {
  for (; klass != nullptr; klass = klass->super) {
    const Method* const method = klass->find_method(member.name, member.descriptor);
    if (method != nullptr) {
      return method;
    }
  }
  return nullptr;
}

}  // namespace

TypeContext::TypeContext(Class& klass)
    : class_(klass),
      object_(library::kObject.get()->name),
      throwable_(Symbol::intern("java/lang/Throwable")),
      descriptor_slices_(klass.pool.length()) {}

VerificationType TypeContext::named(std::string_view name) const {
  // The name of a hidden class is not interned.
  if (name == class_.name->view()) {
    return current();
  }
  const Symbol* const known = Symbol::find(name);
  if (known != nullptr && (known->is_immortal() || symbols_.contains(known))) {
    return VerificationType(known);
  }
  return VerificationType(*symbols_.insert(held_.emplace_front(name).get()).first);
}

VerificationType TypeContext::of_descriptor(TypeDescriptor descriptor) const {
  return descriptor.type() == BasicType::Reference ? named(descriptor.class_name())
                                                   : VerificationType::of_primitive(descriptor.type());
}

VerificationType TypeContext::of_class_entry(uint16_t index) const {
  return index == class_.this_class_index ? current() : VerificationType(pool().class_name(index));
}

std::span<const VerificationType> TypeContext::of_descriptor_entry(uint16_t index) {
  Slice& slice = descriptor_slices_[index];
  if (slice.size == 0) {
    slice.start = static_cast<uint32_t>(descriptor_types_.size());
    TypeDescriptor last{pool().utf8(index)};
    if (last.text.starts_with('(')) {
      const MethodDescriptor method(last.text);
      for (const TypeDescriptor parameter : method) {
        descriptor_types_.push_back(of_descriptor(parameter));
      }
      last = method.result();
    }
    descriptor_types_.push_back(last.type() == BasicType::Void ? VerificationType::Top : of_descriptor(last));
    slice.size = static_cast<uint32_t>(descriptor_types_.size()) - slice.start;
  }
  return std::span(descriptor_types_).subspan(slice.start, slice.size);
}

VerificationType TypeContext::component_of(VerificationType array) const {
  return of_descriptor({array.name()->view().substr(1)});
}

bool TypeContext::is_subtype(VerificationType from, VerificationType to) const {
  if (!to.is_named()) {
    return to == VerificationType::Top || (to == VerificationType::AnyCategory1 && from.is_category1());
  }
  if (!from.is_named()) {
    return from == VerificationType::Null;
  }
  if (to.is_array()) {
    return from.is_array() && holds_references(from) && holds_references(to) &&
           is_assignable(component_of(from), component_of(to));
  }
  return to == object_ || is_subclass(from, to);
}

bool TypeContext::is_subclass(VerificationType from, VerificationType to) const {
  const Class* const target = load(to);
  if (from.is_array()) {
    return target == library::kCloneable.get() || target == library::kSerializable.get();
  }
  // Interfaces are checked when they are used.
  return target->is_interface() || load(from)->is_subtype_of(target);
}

Class* TypeContext::load(VerificationType type) const {
  if (type == current()) {
    return &class_;
  }
  if (Class* const loaded = ClassLoading::find_loaded(type.name(), *class_.loader_data); loaded != nullptr) {
    return loaded;
  }
  const Local domain(library::kMirrorProtectionDomain.get(class_.mirror()));
  return ClassLoading::load(type.name(), *class_.loader_data, domain);
}

bool TypeContext::is_foreign_protected(uint16_t member_index) const {
  const VerificationType referenced = of_class_entry(pool().class_index(member_index));
  const Class* ancestor = class_.super;
  while (ancestor != nullptr && ancestor->name != referenced.name()) {
    ancestor = ancestor->super;
  }
  if (ancestor == nullptr) {
    return false;
  }
  // The loader may know the name as a class other than the ancestor.
  Class* const owner = load(referenced);
  if (!class_.is_subtype_of(owner)) {
    return false;
  }
  const NameAndType member = pool().member(member_index);
  const auto is_foreign = [&](const auto* found) {
    return found != nullptr && found->access.is_protected() && !is_same_runtime_package(&class_, found->holder);
  };
  return member.descriptor->view().starts_with('(') ? is_foreign(find_in_classes(owner, member))
                                                    : is_foreign(lookup_field(owner, member.name, member.descriptor));
}

bool TypeContext::may_use_protected_of(VerificationType receiver) const {
  // Anything is assignable to an interface, but Object's protected members are not an interface's to use.
  return !(class_.is_interface() && receiver == object_) && is_assignable(receiver, current());
}

}  // namespace landfall
