// exp, log, log10 and pow, bit for bit as StrictMath has them.
#include <cmath>

#include "share/code/arithmetic.hpp"
#include "share/code/intrinsics/elementary.hpp"
#include "share/code/intrinsics/leaf.hpp"
#include "share/code/intrinsics/tables.hpp"

namespace landfall {
namespace {

using elementary::exponent_of;
using elementary::from_top_word;
using elementary::nearest_integer;
using elementary::polynomial;
using elementary::scaled;
using elementary::shortened;
using elementary::top_magnitude;
using elementary::top_word;
using elementary::Wide;

constexpr Wide kLn2{0x1.62e42feep-1, 0x1.a39ef35793c76p-33};
constexpr uint32_t kTopFraction = 0xfffff;

bool is_positive_normal(double value) {
  return value > 0 && std::isnormal(value);
}

/// The `c` for which e to the `x` is 1 + 2x / (2 - c), if `x` is within half of ln 2.
double exp_correction(double x) {
  constexpr std::array kSeries{0x1.555555555553ep-3, -0x1.6c16c16bebd93p-9, 0x1.1566aaf25de2cp-14,
                               -0x1.bbd41c5d26bf1p-20, 0x1.6376972bea4d0p-25};
  const double square = x * x;
  return x - square * polynomial(square, kSeries);
}

std::optional<double> exponential(double x) {
  constexpr uint32_t kHalfLn2 = 0x3fd62e42;
  constexpr uint32_t kThreeHalvesLn2 = 0x3ff0a2b2;
  constexpr double kLog2E = 0x1.71547652b82fep0;
  if (!(std::fabs(x) < 700)) {
    return std::nullopt;
  }
  if (std::fabs(x) < 0x1p-28) {
    return 1 + x;
  }
  if (top_magnitude(x) <= kHalfLn2) {
    const double correction = exp_correction(x);
    return 1 - (x * correction / (correction - 2) - x);
  }
  const int32_t twos = nearest_integer(top_magnitude(x) < kThreeHalvesLn2 ? std::copysign(1.0, x) : kLog2E * x);
  const double above = x - twos * kLn2.head;
  const double excess = twos * kLn2.tail;
  const double rest = above - excess;
  const double correction = exp_correction(rest);
  return scaled(1 - ((excess - rest * correction / (2 - correction)) - above), twos);
}

/// Splits off a power of two that leaves 1 + `offset` between the square roots of a half and of two, and sums the
/// series of the inverse hyperbolic tangent for that.
double log_of_normal(double x) {
  constexpr uint32_t kRootOfTwo = 0x6a09c;
  constexpr uint32_t kFirstFarFromOne = 0x6147a;
  constexpr uint32_t kLastFarFromOne = 0x6b851;
  constexpr std::array kOddTerms{0x1.5555555555593p-1, 0x1.2492494229359p-2, 0x1.7466496cb03dep-3,
                                 0x1.2f112df3e5244p-3};
  constexpr std::array kEvenTerms{0x1.999999997fa04p-2, 0x1.c71c51d8e78afp-3, 0x1.39a09d078c69fp-3};

  const uint32_t fraction = top_word(x) & kTopFraction;
  const int32_t twos = exponent_of(x) + (fraction >= kRootOfTwo ? 1 : 0);
  const double offset = scaled(x, -twos) - 1;
  const Wide whole{twos * kLn2.head, twos * kLn2.tail};
  if (fraction == 0 || fraction >= kTopFraction - 1) {
    return whole.head - ((offset * offset * (0.5 - (1.0 / 3) * offset) - whole.tail) - offset);
  }
  const double ratio = offset / (2 + offset);
  const double square = ratio * ratio;
  const double fourth = square * square;
  const double series = square * polynomial(fourth, kOddTerms) + fourth * polynomial(fourth, kEvenTerms);
  if (fraction >= kFirstFarFromOne && fraction <= kLastFarFromOne) {
    const double half_square = 0.5 * offset * offset;
    return whole.head - ((half_square - (ratio * (half_square + series) + whole.tail)) - offset);
  }
  return whole.head - ((ratio * (offset - series) - whole.tail) - offset);
}

std::optional<double> natural_log(double x) {
  return is_positive_normal(x) ? std::optional(log_of_normal(x)) : std::nullopt;
}

std::optional<double> decimal_log(double x) {
  constexpr Wide kLog10Of2{0x1.34413509f6p-2, 0x1.9fef311f12b36p-42};
  constexpr double kLog10E = 0x1.bcb7b1526e50ep-2;
  if (!is_positive_normal(x)) {
    return std::nullopt;
  }
  const int32_t twos = exponent_of(x) + (x < 1 ? 1 : 0);
  return (twos * kLog10Of2.tail + kLog10E * log_of_normal(scaled(x, -twos))) + twos * kLog10Of2.head;
}

/// Makes a Wide whose head is shortened.
Wide wide_sum(double large, double small) {
  const double head = shortened(large + small);
  return {head, small - (head - large)};
}

/// Three halves of the natural logarithm of `x / centre`, where the centre is 1 or 1.5 and `x` is near it.
Wide log_series_around(double x, double centre) {
  constexpr std::array kSeries{0x1.3333333333303p-1, 0x1.b6db6db6fabffp-2, 0x1.55555518f264dp-2,
                               0x1.17460a91d4101p-2, 0x1.d864a93c9db65p-3, 0x1.a7e284a454eefp-3};
  const double difference = x - centre;
  const double inverse_sum = 1 / (x + centre);
  const double ratio = difference * inverse_sum;

  // What rounding took from the ratio is recovered with a short form of the sum, added up in the top word.
  const uint32_t centre_bits = centre == 1 ? 0x80000 : 0xc0000;
  const double sum_head = from_top_word((top_word(x) >> 1U | 0x20000000U) + centre_bits);
  const double sum_tail = x - (sum_head - centre);
  const double head = shortened(ratio);
  const double tail = inverse_sum * ((difference - head * sum_head) - head * sum_tail);

  const double square = ratio * ratio;
  const double higher_terms = square * square * polynomial(square, kSeries) + tail * (head + ratio);
  const double factor_head = shortened(3 + head * head + higher_terms);
  const double factor_tail = higher_terms - ((factor_head - 3) - head * head);
  return wide_sum(head * factor_head, tail * factor_head + factor_tail * ratio);
}

Wide wide_log2(double x) {
  constexpr uint32_t kRootOfThreeHalves = 0x3988e;
  constexpr uint32_t kRootOfThree = 0xbb67a;
  constexpr Wide kLog2OfThreeHalves{0x1.2b8034p-1, 0x1.cfdeb43cfd006p-27};
  // 2 / (3 ln 2), whole and split.
  constexpr double kScale = 0x1.ec709dc3a03fdp-1;
  constexpr Wide kWideScale{0x1.ec709ep-1, -0x1.e2fe0145b01f5p-28};

  const uint32_t fraction = top_word(x) & kTopFraction;
  const bool is_midway = fraction > kRootOfThreeHalves && fraction < kRootOfThree;
  const int32_t twos = exponent_of(x) + (fraction >= kRootOfThree ? 1 : 0);
  const Wide series = log_series_around(scaled(x, -twos), is_midway ? 1.5 : 1);
  const Wide of_centre = is_midway ? kLog2OfThreeHalves : Wide{0, 0};
  const double large = kWideScale.head * series.head;
  const double small = kWideScale.tail * series.head + series.tail * kScale + of_centre.tail;
  const double head = shortened(((large + small) + of_centre.head) + twos);
  return {head, small - (((head - twos) - of_centre.head) - large)};
}

std::optional<double> two_to_the(Wide power) {
  constexpr double kWholeLn2 = 0x1.62e42fefa39efp-1;
  constexpr Wide kShortLn2{0x1.62e43p-1, -0x1.05c610ca86c39p-29};
  const double rough = shortened(power.tail + power.head);
  if (std::fabs(rough) >= 1000) {
    return std::nullopt;
  }
  const int32_t twos = std::fabs(rough) > 0.5 ? nearest_integer(rough) : 0;
  const Wide rest = wide_sum(power.head - twos, power.tail);
  const double large = rest.head * kShortLn2.head;
  const double small = rest.tail * kWholeLn2 + rest.head * kShortLn2.tail;
  const double natural = large + small;
  const double lost = small - (natural - large);
  const double correction = exp_correction(natural);
  return scaled(1 - ((natural * correction / (correction - 2) - (lost + natural * lost)) - natural), twos);
}

std::optional<double> power(double base, double exponent) {
  if (exponent == 2 && !std::isnan(base)) {
    return base * base;
  }
  if (!std::isnormal(base) || std::fabs(base) == 1 || !(std::fabs(exponent) < 0x1p31)) {
    return std::nullopt;
  }
  const auto whole = static_cast<int32_t>(exponent);
  if (base < 0 && whole != exponent) {
    return std::nullopt;
  }
  if (exponent == 0) {
    return 1;
  }
  if (exponent == 0.5) {
    return std::sqrt(base);
  }
  if (std::fabs(exponent) == 1) {
    return exponent > 0 ? base : 1 / base;
  }
  const Wide logarithm = wide_log2(std::fabs(base));
  const double head = shortened(exponent);
  const std::optional<double> magnitude =
      two_to_the({head * logarithm.head, (exponent - head) * logarithm.head + exponent * logarithm.tail});
  return magnitude && base < 0 && whole % 2 != 0 ? -*magnitude : magnitude;
}

constexpr Intrinsic kMath[] = {
    {"exp", "(D)D", leaf<exponential>},
    {"log", "(D)D", leaf<natural_log>},
    {"log10", "(D)D", leaf<decimal_log>},
    {"pow", "(DD)D", leaf<power>},
};

constexpr IntrinsicClass kClasses[] = {{"java/lang/Math", kMath}, {"java/lang/StrictMath", kMath}};

}  // namespace

std::span<const IntrinsicClass> exponential_intrinsics() {
  return std::span(kClasses).first(arithmetic::kRoundsTwice<double> ? 0 : std::size(kClasses));
}

}  // namespace landfall
