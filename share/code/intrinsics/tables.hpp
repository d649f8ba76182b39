#pragma once

#include <span>

#include "share/code/intrinsics.hpp"

namespace landfall {

std::span<const IntrinsicClass> array_intrinsics();
std::span<const IntrinsicClass> base64_intrinsics();
std::span<const IntrinsicClass> big_integer_intrinsics();
std::span<const IntrinsicClass> checksum_intrinsics();
std::span<const IntrinsicClass> cipher_intrinsics();
std::span<const IntrinsicClass> digest_intrinsics();
std::span<const IntrinsicClass> exponential_intrinsics();
std::span<const IntrinsicClass> field_intrinsics();
std::span<const IntrinsicClass> math_intrinsics();
std::span<const IntrinsicClass> number_intrinsics();
std::span<const IntrinsicClass> object_intrinsics();
std::span<const IntrinsicClass> real_printing_intrinsics();
std::span<const IntrinsicClass> segment_intrinsics();
std::span<const IntrinsicClass> string_coding_intrinsics();
std::span<const IntrinsicClass> string_intrinsics();
std::span<const IntrinsicClass> trigonometry_intrinsics();
std::span<const IntrinsicClass> unsafe_intrinsics();

inline constexpr std::span<const IntrinsicClass> (*kIntrinsicTables[])() = {
    array_intrinsics,   base64_intrinsics,        big_integer_intrinsics, checksum_intrinsics,
    cipher_intrinsics,  digest_intrinsics,        exponential_intrinsics, field_intrinsics,
    math_intrinsics,    number_intrinsics,        object_intrinsics,      real_printing_intrinsics,
    segment_intrinsics, string_coding_intrinsics, string_intrinsics,      trigonometry_intrinsics,
    unsafe_intrinsics,
};

}  // namespace landfall
