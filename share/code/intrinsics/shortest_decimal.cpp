#include "share/code/intrinsics/shortest_decimal.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace landfall {
namespace {

/// Outside these powers of ten, Java writes an exponent.
constexpr int kLowestPlainExponent = -3;
constexpr int kHighestPlainExponent = 6;

constexpr std::string_view kZeros = "000000";

}  // namespace

ShortestDecimal::ShortestDecimal(double number) {
  print(number);
}

ShortestDecimal::ShortestDecimal(float number) {
  print(number);
}

/// fmt finds the same digits, and places them by other rules: as in 0.00025, 2500 and 2.5e+16.
template <typename T>
void ShortestDecimal::print(T number) {
  append(number < 0 ? "-" : "");
  char printed[kLongest + 1] = {};
  char* const end = fmt::format_to(std::begin(printed), FMT_COMPILE("{}"), std::fabs(number));
  char* const mark = std::find(printed, end, 'e');
  const auto whole_digits = static_cast<int>(std::find(printed, mark, '.') - printed);
  const int power = mark == end ? 0 : static_cast<int>(std::strtol(mark + 1, nullptr, 10));

  const std::string_view digits(printed, std::remove(printed, mark, '.'));
  const size_t first = digits.find_first_not_of('0');
  lay_out(digits.substr(first, digits.find_last_not_of('0') + 1 - first),
          power + whole_digits - 1 - static_cast<int>(first));
}

void ShortestDecimal::lay_out(std::string_view digits, int exponent) {
  const bool is_plain = exponent >= kLowestPlainExponent && exponent <= kHighestPlainExponent;
  if (is_plain && exponent < 0) {
    append("0.");
    append(kZeros.substr(0, -exponent - 1));
    append(digits);
    return;
  }
  const size_t places = is_plain ? exponent + 1 : 1;
  const size_t whole_digits = std::min(places, digits.size());
  append(digits.substr(0, whole_digits));
  append(kZeros.substr(0, places - whole_digits));
  append(".");
  append(digits.size() > places ? digits.substr(places) : "0");
  if (!is_plain) {
    append("E");
    append(fmt::format_int(exponent).c_str());
  }
}

void ShortestDecimal::append(std::string_view part) {
  length_ += part.copy(text_.data() + length_, text_.size() - length_);
}

}  // namespace landfall
