#include "share/classfile/vtable_builder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "share/classfile/class_loader_data.hpp"
#include "share/compiler/optimizer/assumptions.hpp"
#include "share/runtime/exceptions.hpp"

namespace landfall {
namespace {

std::string_view package_name(const Class& klass) {
  const std::string_view name = klass.name->view();
  return name.substr(0, name.rfind('/') + 1);
}

/// By loader and name, because a draft has no Package yet.
bool share_runtime_package(const Class& first, const Class& second) {
  return first.loader_data->loader().get() == second.loader_data->loader().get() &&
         package_name(first) == package_name(second);
}

bool is_virtual(const Method& method) {
  return !method.access.has(AccessFlags::kStatic | AccessFlags::kPrivate) && !method.name->view().starts_with('<');
}

/// Whether the entry holds, or in some superclass held, a method that classes of any package override.
bool is_open_entry(Class* klass, uint32_t index) {
  for (; klass != nullptr && index < klass->vtable_length; klass = klass->super) {
    if (!klass->vtable()[index]->access.is_package_private()) {
      return true;
    }
  }
  return false;
}

}  // namespace

VtableBuilder::VtableBuilder(Class& draft) {
  draft.vtable_length = draft.super != nullptr ? draft.super->vtable_length : 0;
  if (draft.is_interface()) {
    return;
  }
  find_overrides(draft);
  if (draft.access.is_final()) {
    return;
  }
  for (Method& method : draft.methods) {
    if (method.vtable_index == Method::kNoVtableIndex && is_virtual(method) && !method.access.is_final()) {
      method.vtable_index = static_cast<int32_t>(draft.vtable_length++);
    }
  }
}

void VtableBuilder::find_overrides(Class& draft) {
  for (uint32_t index = 0; index < draft.vtable_length; ++index) {
    const Method& inherited = *draft.super->vtable()[index].get();
    Method* const method = draft.find_method(inherited.name, inherited.descriptor);
    if (method == nullptr || !is_virtual(*method)) {
      continue;
    }
    const bool is_open = is_open_entry(draft.super, index);
    // Before version 51, a method that narrows an entry to its package closes it to other packages.
    const bool is_visible = draft.major_version >= 51 ? is_open : !inherited.access.is_package_private();
    if (!is_visible && !share_runtime_package(draft, *inherited.holder)) {
      continue;
    }
    overrides_.push_back({index, static_cast<uint32_t>(method - draft.methods.data())});
    // A method shares an entry only if whatever overrides that entry also overrides the method.
    if (method->vtable_index == Method::kNoVtableIndex && !(is_open && method->access.is_package_private())) {
      method->vtable_index = static_cast<int32_t>(index);
    }
  }
}

void VtableBuilder::fill(Class& klass) const {
  Narrow<Method>* const vtable = klass.vtable();
  if (klass.super != nullptr) {
    std::copy_n(klass.super->vtable(), klass.super->vtable_length, vtable);
  }
  for (const auto [index, position] : overrides_) {
    Assumptions::note_overriding(*vtable[index].get());
    vtable[index] = Narrow<Method>(&klass.methods[position]);
  }
  for (Method& method : klass.methods) {
    if (method.vtable_index != Method::kNoVtableIndex) {
      vtable[method.vtable_index] = Narrow<Method>(&method);
    }
  }
}

void check_final_methods_stand(const Class& draft, std::string_view external_name) {
  for (const Method& method : draft.methods) {
    if (!is_virtual(method)) {
      continue;
    }
    for (const Class* ancestor = draft.super; ancestor != nullptr; ancestor = ancestor->super) {
      const Method* const other = ancestor->find_method(method.name, method.descriptor);
      if (other != nullptr && other->access.is_final() && is_virtual(*other) &&
          (!other->access.is_package_private() || share_runtime_package(draft, *ancestor))) {
        throw_new(errors::kIncompatibleClassChangeError,
                  fmt::format("class {} overrides final method {}.{}{}", external_name, ancestor->external_name(),
                              method.name->view(), method.descriptor->view()));
      }
    }
  }
}

}  // namespace landfall
