#include "share/classfile/injected_fields.hpp"

#include <algorithm>

namespace landfall {
namespace {

struct InjectedField {
  std::string_view holder;
  std::string_view name;
  std::string_view descriptor;
};

constexpr std::string_view kReference = "Ljava/lang/Object;";

constexpr InjectedField kInjectedFields[] = {
    {"java/lang/Class", "vm_protection_domain", kReference},
    {"java/lang/Class", "vm_signers", kReference},
    {"java/lang/ClassLoader", "vm_data", "J"},
    {"java/lang/Module", "vm_module", "J"},
    {"java/lang/invoke/MemberName", "vm_index", "J"},
    {"java/lang/invoke/ResolvedMethodName", "vm_method", "J"},
    {"java/lang/invoke/ResolvedMethodName", "vmholder", kReference},
    {"jdk/internal/foreign/abi/fallback/FallbackLinker", "vm_canonical_layouts", kReference},
    {"jdk/internal/reflect/DirectConstructorHandleAccessor", "vm_constructor", kReference},
    {"jdk/internal/reflect/DirectConstructorHandleAccessor", "vm_instance_class", kReference},
    {"jdk/internal/reflect/DirectMethodHandleAccessor", "vm_method", kReference},
    {"jdk/internal/vm/StackChunk", "vm_words", kReference},
    {"jdk/internal/vm/StackChunk", "vm_references", kReference},
    {"jdk/internal/vm/StackChunk", "vm_reference_count", "I"},
    {"jdk/internal/vm/StackChunk", "vm_lock_count", "I"},
    {"jdk/internal/vm/StackChunk", "vm_lock_owner", "I"},
    {"jdk/internal/vm/StackChunk", "vm_waiter", "J"},
};

}  // namespace

void append_injected_fields(std::string_view class_name, std::vector<Field>& fields) {
  for (const InjectedField& injected : kInjectedFields) {
    // A newer library may declare the field itself.
    const auto has_its_name = [&](const Field& field) { return field.name->view() == injected.name; };
    if (injected.holder == class_name && std::ranges::none_of(fields, has_its_name)) {
      Field& field = fields.emplace_back();
      field.name = Symbol::intern(injected.name);
      field.descriptor = Symbol::intern(injected.descriptor);
      field.access = {AccessFlags::kPrivate};
      field.type = basic_type_of(injected.descriptor.front());
      field.is_injected = true;
    }
  }
}

}  // namespace landfall
