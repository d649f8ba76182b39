// What the tests of this folder call.

#include <cerrno>
#include <cstdarg>
#include <cstdint>
#include <cstdlib>
#include <numeric>
#include <thread>

#define EXPORT extern "C" [[gnu::visibility("default")]]

struct Point {
  int32_t x;
  int32_t y;
};

using Scalars = double (*)(bool, int8_t, uint16_t, int16_t, int32_t, int64_t, float, double, const int32_t*, int8_t,
                           int16_t, float);

EXPORT double weigh(bool z, int8_t b, uint16_t c, int16_t s, int32_t i, int64_t j, float f, double d, const int32_t* p,
                    int8_t late_b, int16_t late_s, float late_f) {
  const int64_t integers = (z ? 1 : 0) + 2 * b + 3 * c + 5 * s + int64_t{7} * i + 11 * j + int64_t{13} * *p;
  return static_cast<double>(integers + int64_t{17} * late_b + int64_t{19} * late_s) + 2.0 * f + 4 * d + 8.0 * late_f;
}

EXPORT double call_scalars(Scalars function) {
  const int32_t pointee = 9;
  return function(true, -2, 0xFFFD, -4, -5, -(int64_t{6} << 40U), 7.5F, -8.25, &pointee, -10, -11, 12.5F);
}

#define RESULTS(name, Type)                                               \
  EXPORT Type as_##name(int64_t value) {                                  \
    return static_cast<Type>(value);                                      \
  }                                                                       \
  EXPORT int64_t widen_##name(Type (*function)(int64_t), int64_t value) { \
    return static_cast<int64_t>(function(value));                         \
  }

RESULTS(boolean, bool)
RESULTS(byte, int8_t)
RESULTS(char, uint16_t)
RESULTS(short, int16_t)
RESULTS(int, int32_t)
RESULTS(long, int64_t)
RESULTS(float, float)
RESULTS(double, double)

EXPORT void* identity(void* pointer) {
  return pointer;
}

EXPORT Point swap(Point point) {
  return {point.y, point.x};
}

/// Takes `count` pairs of a 64-bit integer and a double.
EXPORT double sum_pairs(int32_t count, ...) {  // NOLINT(cert-dcl50-cpp)
  va_list pairs;
  va_start(pairs, count);
  double sum = 0;
  for (int32_t index = 0; index < count; ++index) {
    sum += static_cast<double>(va_arg(pairs, int64_t));
    sum += 2 * va_arg(pairs, double);
  }
  va_end(pairs);
  return sum;
}

EXPORT int32_t fail_with(int32_t error) {
  errno = error;
  return -1;
}

EXPORT void count_from(int32_t* elements, int32_t count, int32_t first) {
  std::iota(elements, elements + count, first);
}

EXPORT void call_with_pointer(void (*function)(), void* /*pointer*/) {
  function();
}

EXPORT void call_with_point(void (*function)(Point), Point point) {
  function(point);
}

EXPORT void call_twice_in_thread(void (*function)()) {
  std::thread([function] {
    function();
    function();
  }).join();
}

EXPORT void call_at_exit(void (*function)()) {
  if (std::atexit(function) != 0) {
    std::abort();
  }
}
