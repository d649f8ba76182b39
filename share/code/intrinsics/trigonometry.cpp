// sin, cos and tan, bit for bit as StrictMath has them.
#include <cmath>

#include "share/code/arithmetic.hpp"
#include "share/code/intrinsics/elementary.hpp"
#include "share/code/intrinsics/leaf.hpp"
#include "share/code/intrinsics/tables.hpp"

namespace landfall {
namespace {

using elementary::exponent_of;
using elementary::from_top_word;
using elementary::polynomial;
using elementary::shortened;
using elementary::top_magnitude;
using elementary::Wide;

/// Below this, an angle is its own sine and tangent.
constexpr double kTiny = 0x1p-27;

/// A magnitude, as a count of right angles and a rest of at most half of one.
struct Angle {
  uint32_t right_angles;
  Wide rest;
};

/// Nothing for an angle so large, or so near to a multiple of a right angle, that it needs more digits of pi.
std::optional<Angle> reduce(double magnitude) {
  constexpr uint32_t kHalfRightAngle = 0x3fe921fb;
  constexpr uint32_t kLargest = 0x413921fb;
  constexpr int32_t kMostBitsCancelled = 16;
  constexpr double kRightAnglesInRadian = 0x1.45f306dc9c883p-1;
  constexpr Wide kRightAngle{0x1.921fb54400000p+0, 0x1.0b4611a626331p-34};
  constexpr Wide kRightAngleTail{0x1.0b4611a6p-34, 0x1.3198a2e037073p-69};
  constexpr double kFewRightAngles = 32;
  if (top_magnitude(magnitude) <= kHalfRightAngle) {
    return Angle{0, {magnitude, 0}};
  }
  if (top_magnitude(magnitude) > kLargest) {
    return std::nullopt;
  }
  const auto count = elementary::nearest_integer(magnitude * kRightAnglesInRadian);
  double above = magnitude - count * kRightAngle.head;
  double excess = count * kRightAngle.tail;
  // For the first multiples, StrictMath looks further only if the angle has their very top word.
  const bool may_be_near =
      count >= kFewRightAngles || top_magnitude(magnitude) == top_magnitude(count * kRightAngle.head);
  if (may_be_near && exponent_of(magnitude) - exponent_of(above - excess) > kMostBitsCancelled) {
    const double middle = count * kRightAngleTail.head;
    const double closer = above - middle;
    excess = count * kRightAngleTail.tail - ((above - closer) - middle);
    above = closer;
  }
  const double head = above - excess;
  if (std::fabs(head) < kTiny) {
    return std::nullopt;
  }
  return Angle{static_cast<uint32_t>(count), {head, (above - head) - excess}};
}

double sine_of_rest(const Angle& angle) {
  constexpr double kCubic = -0x1.5555555555549p-3;
  constexpr std::array kHigher{0x1.111111110f8a6p-7, -0x1.a01a019c161d5p-13, 0x1.71de357b1fe7dp-19,
                               -0x1.ae5e68a2b9cebp-26, 0x1.5d93a5acfd57cp-33};
  const auto [head, tail] = angle.rest;
  const double square = head * head;
  const double cube = square * head;
  const double higher = polynomial(square, kHigher);
  if (angle.right_angles == 0) {
    return head + cube * (kCubic + square * higher);
  }
  return head - ((square * (0.5 * tail - cube * higher) - tail) - cube * kCubic);
}

/// From 0.3 on, a short number is taken out of both the 1 and the half square, so that less is lost between them.
double cosine_of_rest(const Angle& angle) {
  constexpr uint32_t kFirstShifted = 0x3fd33333;
  constexpr uint32_t kLastShiftedByQuarter = 0x3fe90000;
  constexpr double kLargestShift = 0.28125;
  constexpr std::array kHigher{0x1.555555555554cp-5,   -0x1.6c16c16c15177p-10, 0x1.a01a019cb1590p-16,
                               -0x1.27e4f809c52adp-22, 0x1.1ee9ebdb4b1c4p-29,  -0x1.8fae9be8838d4p-37};
  const auto [head, tail] = angle.rest;
  const uint32_t size = top_magnitude(head);
  double shift = 0;
  if (size >= kFirstShifted) {
    shift = size > kLastShiftedByQuarter ? kLargestShift : from_top_word(size) / 4;
  }
  const double square = head * head;
  return (1 - shift) - ((0.5 * square - shift) - (square * (square * polynomial(square, kHigher)) - head * tail));
}

/// What the tangent of a small angle adds to the angle's head.
double tangent_excess(Wide angle) {
  constexpr double kCubic = 0x1.5555555555563p-2;
  constexpr std::array kOddTerms{0x1.111111110fe7ap-3,  0x1.664f48406d637p-6,  0x1.d6d22c9560328p-9,
                                 0x1.344d8f2f26501p-11, 0x1.47e88a03792a6p-14, -0x1.375cbdb605373p-16};
  constexpr std::array kEvenTerms{0x1.ba1ba1bb341fep-5,  0x1.226e3e96e8493p-7,  0x1.7dbc8fee08315p-10,
                                  0x1.026f71a8d1068p-12, 0x1.2b80f32f0a7e9p-14, 0x1.b2a7074bf7ad4p-16};
  const double square = angle.head * angle.head;
  const double fourth = square * square;
  const double cube = square * angle.head;
  const double higher = polynomial(fourth, kOddTerms) + square * polynomial(fourth, kEvenTerms);
  return (angle.tail + square * (cube * higher + angle.tail)) + kCubic * cube;
}

double tangent_of(const Angle& angle) {
  constexpr uint32_t kFirstMirrored = 0x3fe59428;
  constexpr Wide kHalfRightAngle{0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55};
  const auto [head, tail] = angle.rest;
  const bool is_inverted = angle.right_angles % 2 != 0;
  if (top_magnitude(head) >= kFirstMirrored) {
    // The series converges too slowly, so it is summed for the distance to half a right angle.
    const double sign = std::copysign(1.0, head);
    const double distance = (kHalfRightAngle.head - sign * head) + (kHalfRightAngle.tail - sign * tail);
    const double excess = tangent_excess({distance, 0});
    const double tangent = distance + excess;
    const double unit = is_inverted ? -1 : 1;
    return sign * (unit - 2 * (distance - (tangent * tangent / (tangent + unit) - excess)));
  }
  const double excess = tangent_excess(angle.rest);
  const double tangent = head + excess;
  if (!is_inverted) {
    return tangent;
  }
  // One step of Newton's method makes up for the roundings of the tangent and of its inverse.
  const Wide wide{shortened(tangent), excess - (shortened(tangent) - head)};
  const double inverse = -1 / tangent;
  const double guess = shortened(inverse);
  return guess + inverse * ((1 + guess * wide.head) + guess * wide.tail);
}

/// The sine of `angle` with some right angles more.
double turned_sine(const Angle& angle, uint32_t added) {
  const uint32_t quadrant = (angle.right_angles + added) % 4;
  const double value = quadrant % 2 == 0 ? sine_of_rest(angle) : cosine_of_rest(angle);
  return quadrant < 2 ? value : -value;
}

double sine_of(const Angle& angle) {
  return turned_sine(angle, 0);
}

template <double (*kOfMagnitude)(const Angle&)>
std::optional<double> odd_function(double x) {
  if (std::fabs(x) < kTiny) {
    return x;
  }
  const std::optional<Angle> angle = reduce(std::fabs(x));
  return angle ? std::optional(std::copysign(1.0, x) * kOfMagnitude(*angle)) : std::nullopt;
}

std::optional<double> cosine(double x) {
  const std::optional<Angle> angle = reduce(std::fabs(x));
  return angle ? std::optional(turned_sine(*angle, 1)) : std::nullopt;
}

constexpr Intrinsic kMath[] = {
    {"sin", "(D)D", leaf<odd_function<sine_of>>},
    {"cos", "(D)D", leaf<cosine>},
    {"tan", "(D)D", leaf<odd_function<tangent_of>>},
};

constexpr IntrinsicClass kClasses[] = {{"java/lang/Math", kMath}, {"java/lang/StrictMath", kMath}};

/// So small an angle is the quotient itself. The library's C code would round a subnormal one twice on the x87.
std::optional<double> tiny_angle(double y, double x) {
  return x > 0 && std::fabs(y) < x * 0x1p-30 ? std::optional(arithmetic::divide(y, x)) : std::nullopt;
}

constexpr Intrinsic kWhereRoundingTwice[] = {{"atan2", "(DD)D", leaf<tiny_angle>}};
constexpr IntrinsicClass kClassesWhereRoundingTwice[] = {{"java/lang/StrictMath", kWhereRoundingTwice}};

}  // namespace

std::span<const IntrinsicClass> trigonometry_intrinsics() {
  if (arithmetic::kRoundsTwice<double>) {
    return kClassesWhereRoundingTwice;
  }
  return kClasses;
}

}  // namespace landfall
