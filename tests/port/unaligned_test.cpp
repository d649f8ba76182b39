// Compiled so that a misaligned access traps, as it does on a strictly aligned CPU.
#include "share/port/unaligned.hpp"

#include <gtest/gtest.h>

#include <array>

namespace landfall {
namespace {

TEST(UnalignedTest, ReadsEitherByteOrderAtOddAddresses) {
  alignas(8) std::array<uint8_t, 16> bytes = {0, 0x81, 2, 3, 4, 5, 6, 7, 8};
  EXPECT_EQ(Unaligned::load_big_endian<int16_t>(&bytes[1]), static_cast<int16_t>(0x8102));
  EXPECT_EQ(Unaligned::load_big_endian<uint64_t>(&bytes[1]), 0x8102030405060708U);
  EXPECT_EQ(Unaligned::load_little_endian<uint32_t>(&bytes[1]), 0x04030281U);
  Unaligned::store(&bytes[3], 1.5);
  EXPECT_EQ(Unaligned::load<double>(&bytes[3]), 1.5);
  EXPECT_EQ(bytes[2], 2);
}

}  // namespace
}  // namespace landfall
