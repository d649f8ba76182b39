#pragma once

#include "share/prims/foreign/c_call.hpp"
#include "share/prims/native_call.hpp"

namespace landfall::zero {

// Most calling conventions give each pointer, and each integer that fits, one word: extended by its own sign, in the
// next register or place on the stack. There one C++ type serves for all functions that take only those. Many
// conventions also give eight floats and doubles registers of their own, wherever they stand, and a second type serves.
//
// Both return null for other signatures, and under other conventions. They throw std::bad_alloc.

const NativeCall* prepare_jni_word_call(Arena& arena, std::span<const BasicType> parameters, BasicType result);

/// For a function that is not variadic.
const CCall* prepare_c_word_call(Arena& arena, std::span<const BasicType> parameters, BasicType result);

}  // namespace landfall::zero
