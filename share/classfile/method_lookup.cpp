#include "share/classfile/method_lookup.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "share/classfile/linkage_messages.hpp"
#include "share/classfile/resolution.hpp"
#include "share/runtime/exceptions.hpp"

namespace landfall {

namespace {

bool is_inheritable(const Method* method) {
  return method != nullptr && !method->access.has(AccessFlags::kPrivate | AccessFlags::kStatic);
}

bool is_default(const Method* method) {
  return !method->access.is_abstract();
}

std::vector<Method*> maximally_specific_methods(const Class* klass, const Symbol* name, const Symbol* descriptor) {
  std::vector<Method*> methods;
  for (const Class* interface : klass->all_interfaces) {
    Method* const method = interface->find_method(name, descriptor);
    const auto is_more_specific = [&](const Method* other) { return other->holder->is_subtype_of(interface); };
    if (is_inheritable(method) && std::ranges::none_of(methods, is_more_specific)) {
      std::erase_if(methods, [&](const Method* other) { return interface->is_subtype_of(other->holder); });
      methods.push_back(method);
    }
  }
  return methods;
}

[[noreturn]] void throw_conflict(const Class* receiver, const Method* resolved) {
  std::string message = "Conflicting default methods:";
  for (const Method* method : maximally_specific_methods(receiver, resolved->name, resolved->descriptor)) {
    if (is_default(method)) {
      message += fmt::format(" {}.{}", method->holder->name->view(), method->name->view());
    }
  }
  throw_new(errors::kIncompatibleClassChangeError, message);
}

}  // namespace

Selection select_from_superinterfaces(const Class* klass, const Symbol* name, const Symbol* descriptor) {
  const std::vector<Method*> methods = maximally_specific_methods(klass, name, descriptor);
  const auto found = std::ranges::find_if(methods, is_default);
  if (found == methods.end()) {
    return {methods.empty() ? nullptr : methods.front(), false};
  }
  return {*found, std::any_of(found + 1, methods.end(), is_default)};
}

Selection select_implementation(const Class* receiver, const Method* interface_method) {
  for (const Class* klass = receiver; klass != nullptr; klass = klass->super) {
    Method* const method = klass->find_method(interface_method->name, interface_method->descriptor);
    if (is_inheritable(method)) {
      return {method, false};
    }
  }
  return select_from_superinterfaces(receiver, interface_method->name, interface_method->descriptor);
}

Method* lookup_method(Class* referenced, const Symbol* name, const Symbol* descriptor) {
  for (const Class* klass = referenced; klass != nullptr; klass = klass->super) {
    Method* const method = klass->find_method(name, descriptor);
    if (method == nullptr) {
      continue;
    }
    // Of Object's methods, an interface has only the public instance methods.
    if (klass == referenced || !referenced->is_interface() || (method->access.is_public() && !method->is_static())) {
      return method;
    }
  }
  return select_from_superinterfaces(referenced, name, descriptor).method;
}

void throw_if_left_abstract_among_defaults(const Class* receiver, const Selection& selection) {
  const Method* const method = selection.method;
  if (method == nullptr || is_default(method) || !method->holder->is_interface()) {
    return;
  }
  if (std::ranges::any_of(receiver->all_interfaces,
                          [](const Class* interface) { return interface->declares_default_methods; })) {
    throw_new(errors::kAbstractMethodError, fmt::format("Method {}.{}{} is abstract", receiver->name->view(),
                                                        method->name->view(), method->descriptor->view()));
  }
}

void throw_selection_error(const Class* receiver, const Method* resolved, const Selection& selection) {
  if (selection.is_ambiguous) {
    throw_conflict(receiver, resolved);
  }
  std::string message = receiver != nullptr
                            ? fmt::format("Receiver class {} does not define or inherit an implementation of the",
                                          receiver->external_name())
                            : "Missing implementation of";
  message += fmt::format(" resolved method '{}{}' of {} {}.", resolved->access.is_abstract() ? "abstract " : "",
                         describe_method(nullptr, resolved->name, resolved->descriptor),
                         describe_kind(resolved->holder), resolved->holder->external_name());
  if (selection.method != nullptr && selection.method != resolved) {
    message += fmt::format(" Selected method is 'abstract {}'.", selection.method->external_name());
  }
  throw_new(errors::kAbstractMethodError, message);
}

void throw_abstract_method_error(Class* receiver, const Method* resolved, Method* selected) {
  throw_selection_error(receiver, resolved, {selected, false});
}

}  // namespace landfall
