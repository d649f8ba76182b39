#pragma once

#include <cpuid.h>

#include <algorithm>
#include <array>
#include <string_view>

namespace landfall {

struct CpuFeatures {
  static bool has(std::string_view name) {
    struct Feature {
      std::string_view name;
      unsigned leaf;
      /// In eax, ebx, ecx and edx.
      size_t word;
      unsigned mask;
    };
    constexpr Feature kFeatures[] = {{"sse4_1", 1, 2, bit_SSE4_1},
                                     {"popcnt", 1, 2, bit_POPCNT},
                                     {"lzcnt", 0x80000001, 2, bit_LZCNT},
                                     {"bmi1", 7, 1, bit_BMI},
                                     {"bmi2", 7, 1, bit_BMI2}};
    const auto is_present = [&](const Feature& feature) {
      std::array<unsigned, 4> words{};
      return feature.name == name &&
             __get_cpuid_count(feature.leaf, 0, words.data(), &words[1], &words[2], &words[3]) != 0 &&
             (words[feature.word] & feature.mask) != 0;
    };
    return name == "misaligned" || std::ranges::any_of(kFeatures, is_present);
  }
};

}  // namespace landfall
