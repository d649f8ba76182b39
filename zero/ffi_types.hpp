#pragma once

#include <ffi.h>
#include <jni.h>

#include "share/objects/metaspace.hpp"
#include "share/prims/foreign/c_type.hpp"

namespace landfall::zero {

/// A Reference is a pointer.
ffi_type* ffi_type_of(BasicType type);

/// A type that libffi passes as C passes this one. Throws std::bad_alloc.
ffi_type* ffi_type_of(Arena& arena, const CType& type);

/// Whether the type is an integer half and then a floating-point half, and this libffi has the fault of release 3.4.4
/// on x86-64: if the first half takes the last integer register, the second overwrites the first floating-point
/// argument.
bool is_mishandled_in_registers(const CType& type);

/// For a function whose result is no aggregate.
jvalue call_for_scalar(const ffi_cif& interface, BasicType result, void* function, void** arguments);

}  // namespace landfall::zero
