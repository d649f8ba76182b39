#pragma once

#include "share/prims/native_call.hpp"

namespace landfall::zero {

/// Most calling conventions give each pointer, and each integer that fits, one word: extended by its own sign, in the
/// next register or place on the stack. There one C++ type serves for all functions that take only those. Many
/// conventions also give eight floats and doubles registers of their own, wherever they stand, and a second type
/// serves.
///
/// Null for other signatures, and under other conventions. Throws std::bad_alloc.
const NativeCall* prepare_word_call(Arena& arena, std::span<const BasicType> parameters, BasicType result);

}  // namespace landfall::zero
