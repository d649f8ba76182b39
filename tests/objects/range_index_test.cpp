#include "share/objects/range_index.hpp"

#include <gtest/gtest.h>

#include <random>

namespace landfall {
namespace {

constexpr uint16_t kCodeLength = 300;

TEST(RangeIndex, FindsWhatAScanWouldInTheSameOrder) {
  std::mt19937 random(3);  // NOLINT(cert-msc32-c, cert-msc51-cpp)
  for (const uint32_t count : {0U, 1U, 16U, 17U, 32U, 33U, 200U}) {
    std::vector<uint8_t> bytes(kCodeLength);
    const auto append = [&](size_t value) {
      bytes.push_back(static_cast<uint8_t>(value >> 8U));
      bytes.push_back(static_cast<uint8_t>(value));
    };
    append(count);
    for (uint32_t row = 0; row < count; ++row) {
      const size_t start = random() % kCodeLength;
      for (const size_t value : {start, start + 1 + (random() % 20), size_t{0}, size_t{0}}) {
        append(value);
      }
    }
    Method method{};
    method.bytecode = bytes.data();
    method.bytecode_length = kCodeLength;

    const RangeIndex index(method);
    for (uint32_t bci = 0; bci < kCodeLength; ++bci) {
      std::vector<uint32_t> expected;
      for (uint32_t row = 0; row < count; ++row) {
        const ExceptionRange range = method.exception_range(static_cast<uint16_t>(row));
        if (bci >= range.start_bci && bci < range.end_bci) {
          expected.push_back(row);
        }
      }
      std::vector<uint32_t> found;
      index.for_each_covering(bci, [&](uint32_t row, ExceptionRange /*range*/) { found.push_back(row); });
      ASSERT_EQ(found, expected) << count << " rows, at " << bci;
    }
  }
}

}  // namespace
}  // namespace landfall
