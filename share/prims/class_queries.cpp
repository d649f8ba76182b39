#include "share/prims/class_queries.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "share/classfile/class_builder.hpp"
#include "share/classfile/class_loader_data.hpp"
#include "share/classfile/class_loading.hpp"
#include "share/classfile/library.hpp"
#include "share/gc/heap.hpp"
#include "share/objects/java_string.hpp"
#include "share/runtime/exceptions.hpp"
#include "share/utilities/big_endian.hpp"

namespace landfall {
namespace {

constinit const LibraryField<Object*> kName{library::kClass, "name"};

constexpr uint16_t kWrittenFlags = 0x7FFF;
/// Set in Class::cached_modifiers, where no modifier has this bit.
constexpr uint16_t kModifiersKnown = 0x8000;
constexpr uint16_t kUninstantiable = AccessFlags::kAbstract | AccessFlags::kFinal;
constexpr uint16_t kVisibility = AccessFlags::kPublic | AccessFlags::kProtected | AccessFlags::kPrivate;

/// A row of the InnerClasses attribute.
struct InnerClassEntry {
  uint16_t inner_index;
  uint16_t outer_index;
  uint16_t name_index;
  uint16_t flags;
};

/// Whether two rows are for one class, or following the outer classes leads round in a circle.
bool is_contradictory(const ConstantPool& pool, std::span<const InnerClassEntry> entries) {
  struct Row {
    uint16_t outer_index;
    /// The number of the walk that reached it first.
    size_t walk = 0;
  };
  const auto name_at = [&](uint16_t index) { return pool.utf8(pool.text_index(index)); };
  std::unordered_set<uint16_t> inner_indexes;
  std::unordered_map<std::string_view, Row> rows;
  for (const InnerClassEntry& entry : entries) {
    if (!inner_indexes.insert(entry.inner_index).second) {
      return true;
    }
    rows.try_emplace(name_at(entry.inner_index), Row{entry.outer_index});
  }
  for (size_t walk = 1; walk <= entries.size(); ++walk) {
    auto row = rows.find(name_at(entries[walk - 1].inner_index));
    while (row != rows.end() && row->second.walk == 0) {
      row->second.walk = walk;
      row = row->second.outer_index == 0 ? rows.end() : rows.find(name_at(row->second.outer_index));
    }
    if (row != rows.end() && row->second.walk == walk) {
      return true;
    }
  }
  return false;
}

/// A contradictory attribute counts as empty, since the library would follow a cycle for ever.
std::vector<InnerClassEntry> inner_class_entries(const Class* klass) {
  std::vector<InnerClassEntry> entries;
  if (const std::optional<Bytes> attribute = find_class_attribute(klass, "InnerClasses")) {
    const size_t count = std::min<size_t>(read_u2(attribute->data()), (attribute->size() - 2) / 8);
    for (size_t index = 0; index < count; ++index) {
      const uint8_t* const row = attribute->data() + 2 + 8 * index;
      entries.push_back({read_u2(row), read_u2(row + 2), read_u2(row + 4), read_u2(row + 6)});
    }
  }
  if (!klass->loader_data->is_boot() && is_contradictory(klass->pool, entries)) {
    entries.clear();
  }
  return entries;
}

/// Whether a Class entry of `from` has the name of `klass`. A hidden class is named only by its own `this_class`.
bool names(const Class* from, uint16_t index, const Class* klass) {
  if (from == klass && index == klass->this_class_index) {
    return true;
  }
  return index != 0 && from->pool.utf8(from->pool.text_index(index)) == klass->name->view();
}

bool resolves_to(Class* from, uint16_t index, const Class* klass) {
  return names(from, index, klass) && resolve_class(from, index) == klass;
}

std::optional<InnerClassEntry> own_entry(const Class* klass) {
  for (const InnerClassEntry& entry : inner_class_entries(klass)) {
    if (names(klass, entry.inner_index, klass)) {
      return entry;
    }
  }
  return std::nullopt;
}

/// Throws unless `outer` lists `inner` as its member.
void check_membership(Class* outer, Class* inner) {
  for (const InnerClassEntry& entry : inner_class_entries(outer)) {
    if (resolves_to(outer, entry.outer_index, outer) && resolves_to(outer, entry.inner_index, inner)) {
      return;
    }
  }
  throw_new(errors::kIncompatibleClassChangeError, fmt::format("{} and {} disagree on InnerClasses attribute",
                                                               outer->external_name(), inner->external_name()));
}

uint16_t compute_modifiers(Class* klass) {
  if (klass->is_primitive()) {
    return AccessFlags::kPublic | kUninstantiable;
  }
  if (klass->is_array()) {
    return (class_modifiers(klass->component) & kVisibility) | kUninstantiable;
  }
  const std::optional<InnerClassEntry> entry = own_entry(klass);
  constexpr uint16_t kClassModifiers = kVisibility | kUninstantiable | AccessFlags::kStatic | AccessFlags::kInterface |
                                       AccessFlags::kSynthetic | AccessFlags::kAnnotation | AccessFlags::kEnum;
  const uint16_t modifiers = (entry ? entry->flags : klass->access.bits) & kClassModifiers;
  // Old compilers left `abstract` off interfaces.
  return (modifiers & AccessFlags::kInterface) != 0 ? modifiers | AccessFlags::kAbstract : modifiers;
}

}  // namespace

Object* class_name_string(Class* klass) {
  if (Object* const cached = kName.get(klass->mirror())) {
    return cached;
  }
  Object* const name = JavaString::intern(klass->external_name());
  kName.set(klass->mirror(), name);
  return name;
}

int32_t class_modifiers(Class* klass) {
  uint16_t modifiers = AtomicAccess::load(&klass->cached_modifiers);
  if (modifiers == 0) {
    modifiers = compute_modifiers(klass) | kModifiersKnown;
    AtomicAccess::store(&klass->cached_modifiers, modifiers);
  }
  return modifiers & kWrittenFlags;
}

int32_t class_access_flags(const Class* klass) {
  return klass->is_primitive() ? AccessFlags::kPublic | kUninstantiable : klass->access.bits & kWrittenFlags;
}

std::optional<Bytes> find_class_attribute(const Class* klass, std::string_view name) {
  if (klass->is_array() || klass->is_primitive()) {
    return std::nullopt;
  }
  return klass->attributes.find(klass->pool, name);
}

std::vector<uint16_t> index_list(Bytes attribute) {
  std::vector<uint16_t> indexes;
  for (size_t offset = 2; offset + 2 <= attribute.size(); offset += 2) {
    indexes.push_back(read_u2(&attribute[offset]));
  }
  return indexes;
}

std::vector<Class*> member_classes(Class* klass) {
  std::vector<Class*> members;
  for (const InnerClassEntry& entry : inner_class_entries(klass)) {
    if (entry.inner_index != 0 && resolves_to(klass, entry.outer_index, klass)) {
      members.push_back(resolve_class(klass, entry.inner_index));
    }
  }
  return members;
}

Class* declaring_class(Class* klass) {
  const std::optional<InnerClassEntry> entry = own_entry(klass);
  if (!entry || entry->outer_index == 0) {
    return nullptr;
  }
  Class* const outer = resolve_class(klass, entry->outer_index);
  check_membership(outer, klass);
  return outer;
}

const Symbol* simple_binary_name(const Class* klass) {
  const std::optional<InnerClassEntry> entry = own_entry(klass);
  return entry && entry->name_index != 0 ? klass->pool.symbol(entry->name_index) : nullptr;
}

Array* mirror_array(std::span<Class* const> classes) {
  Array* const mirrors = library::kClass.allocate_array(static_cast<int32_t>(classes.size()));
  int32_t index = 0;
  for (const Class* klass : classes) {
    mirrors->set_element(index++, klass->mirror());
  }
  return mirrors;
}

std::vector<Class*> load_parameter_types(MethodDescriptor descriptor, Class* context) {
  std::vector<Class*> types;
  for (const TypeDescriptor parameter : descriptor) {
    types.push_back(ClassLoading::load_type(parameter, context));
  }
  return types;
}

Object* attribute_bytes(const Class* holder, Attributes attributes, std::string_view name) {
  const std::optional<Bytes> body = attributes.find(holder->pool, name);
  if (!body) {
    return nullptr;
  }
  Array* const bytes = Heap::allocate_array(primitive_array_class(BasicType::Byte), static_cast<int32_t>(body->size()));
  std::ranges::copy(*body, bytes->data<uint8_t>());
  return bytes;
}

Object* generic_signature(const Class* holder, Attributes attributes) {
  // Before version 49 the attribute has no meaning, and so has not been checked.
  constexpr uint16_t kFirstGenericVersion = 49;
  const std::optional<Bytes> body = attributes.find(holder->pool, "Signature");
  if (!body || holder->major_version < kFirstGenericVersion) {
    return nullptr;
  }
  return JavaString::create(holder->pool.utf8(read_u2(body->data())));
}

}  // namespace landfall
