#pragma once

#include <optional>
#include <string_view>

#include "share/objects/constant_pool.hpp"
#include "share/objects/field.hpp"
#include "share/objects/method.hpp"

namespace landfall {

// These set the flags that the class library asks for by annotation. `annotations` is the unchecked body of a
// RuntimeVisibleAnnotations attribute; whatever follows a fault in it is ignored.

void apply_vm_annotations(const ConstantPool& pool, Bytes annotations, Method& method);
void apply_vm_annotations(const ConstantPool& pool, Bytes annotations, Field& field);

/// Whether `@Contended` counts in a class, which the options decide.
bool heeds_contended(bool is_privileged);

/// The value of the `@Contended` of a class or field, if it has one. An empty name is a group of its own.
std::optional<std::string_view> contention_group(const ConstantPool& pool, Attributes attributes);

}  // namespace landfall
