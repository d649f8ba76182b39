#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace landfall {

/// What `Double.toString` and `Float.toString` are specified to give: the closest of the shortest decimals that round
/// to the number. It must be finite and normal; for some subnormal ones Java wants a digit more.
class ShortestDecimal {
 public:
  /// As in -1.2345678901234567E-100.
  static constexpr size_t kLongest = 24;

  explicit ShortestDecimal(double number);
  explicit ShortestDecimal(float number);

  std::string_view text() const { return {text_.data(), length_}; }

 private:
  template <typename T>
  void print(T number);
  /// `digits` has no zero at either end, and its first counts ten to the power of `exponent`.
  void lay_out(std::string_view digits, int exponent);
  void append(std::string_view part);

  std::array<char, kLongest> text_;
  size_t length_ = 0;
};

}  // namespace landfall
