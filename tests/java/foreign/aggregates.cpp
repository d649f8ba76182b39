// Functions that take and return structures and unions of many shapes, each described by a string for Aggregates.java.

#include <algorithm>
#include <array>
#include <cstdarg>
#include <cstdint>
#include <cstring>
#include <string>

namespace {

template <typename... Members>
struct Struct;
template <typename A>
struct Struct<A> {
  A a;
};
template <typename A, typename B>
struct Struct<A, B> {
  A a;
  B b;
};
template <typename A, typename B, typename C>
struct Struct<A, B, C> {
  A a;
  B b;
  C c;
};

template <typename A, typename B>
union Union {
  A a;
  B b;
};

using B = int8_t;
using S = int16_t;
using I = int32_t;
using J = int64_t;
using F = float;
using D = double;
using P = void*;

template <typename T>
struct Name {
  static std::string get() {
    constexpr std::array kIsType = {std::is_same_v<T, B>, std::is_same_v<T, S>, std::is_same_v<T, I>,
                                    std::is_same_v<T, J>, std::is_same_v<T, F>, std::is_same_v<T, D>,
                                    std::is_same_v<T, P>};
    return {"BSIJFDP"[std::ranges::find(kIsType, true) - kIsType.begin()]};
  }
};
template <typename... Members>
struct Name<Struct<Members...>> {
  static std::string get() { return (std::string("{") + ... + Name<Members>::get()) + "}"; }
};
template <typename First, typename Second>
struct Name<Union<First, Second>> {
  static std::string get() { return std::string("<") + Name<First>::get() + Name<Second>::get() + ">"; }
};
template <typename Element, size_t kCount>
struct Name<Element[kCount]> {
  static std::string get() { return std::to_string(kCount) + Name<Element>::get(); }
};

// Each of these stores its aggregate in `received`, and returns the one that `received` held. It stores nothing if
// one of the other arguments, which are numbered, is wrong.

template <typename T>
T exchange(T* received, const T& value, bool is_right) {
  T old;
  std::memcpy(&old, received, sizeof(T));
  if (is_right) {
    std::memcpy(received, &value, sizeof(T));
  }
  return old;
}

template <typename T>
T first(T value, D one, I two, T* received) {
  const T old = exchange(received, value, one == 1 && two == 2);
  // A callee owns its parameter.
  std::fill_n(reinterpret_cast<volatile char*>(&value), sizeof(T), 0);
  return old;
}

/// The aggregate meets the last integer register of x86-64.
template <typename T>
T sixth(D one, I two, J three, I four, J five, I six, T value, F seven, T* received) {
  return exchange(received, value,
                  one == 1 && two == 2 && three == 3 && four == 4 && five == 5 && six == 6 && seven == 7);
}

/// One register of each kind is left, where there are eight.
template <typename T>
T last(I i1, I i2, I i3, I i4, I i5, I i6, I i7, D d8, D d9, D d10, D d11, D d12, D d13, D d14, T value, D d15, I i16,
       T* received) {
  const bool is_right = i1 + i2 + i3 + i4 + i5 + i6 == 21 && i7 == 7 && d8 == 8 && d9 + d10 + d11 + d12 + d13 == 55 &&
                        d14 == 14 && d15 == 15 && i16 == 16;
  return exchange(received, value, is_right);
}

template <typename T>
T variadic(I one, ...) {  // NOLINT(cert-dcl50-cpp)
  va_list rest;
  va_start(rest, one);
  const T value = va_arg(rest, T);
  const D two = va_arg(rest, D);
  T* const received = va_arg(rest, T*);
  va_end(rest);
  return exchange(received, value, one == 1 && two == 2);
}

// These call a function of the same type as one above, with `*value`, and store its result there.

template <typename T>
void call_first(decltype(first<T>)* function, T* value, T* received) {
  *value = function(*value, 1, 2, received);
}

template <typename T>
void call_sixth(decltype(sixth<T>)* function, T* value, T* received) {
  *value = function(1, 2, 3, 4, 5, 6, *value, 7, received);
}

template <typename T>
void call_last(decltype(last<T>)* function, T* value, T* received) {
  *value = function(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, *value, 15, 16, received);
}

struct Shape {
  std::string name;
  std::array<void*, 7> functions;
};

template <typename... Functions>
std::array<void*, sizeof...(Functions)> addresses(Functions... functions) {
  return {reinterpret_cast<void*>(functions)...};
}

template <typename... Types>
std::array<Shape, sizeof...(Types)> describe() {
  return {Shape{Name<Types>::get(), addresses(first<Types>, sixth<Types>, last<Types>, variadic<Types>,
                                              call_first<Types>, call_sixth<Types>, call_last<Types>)}...};
}

const auto& shapes() {
  static const auto kShapes =
      describe<Struct<B>, Struct<B[3]>, Struct<S, B>, Struct<B[7]>, Struct<I, I, I>, Struct<B, J>, Struct<P, I>,
               Struct<B[17]>, Struct<F>, Struct<D>, Struct<F, F, F>, Struct<D, D>, Struct<F, D>, Struct<I, F>,
               Struct<J, D>, Struct<D, I>, Struct<I, I, F>, Struct<D[1]>, Struct<F[2]>, Struct<D[4]>, Struct<D[5]>,
               Struct<Struct<F>, Struct<I>[1]>, Struct<Struct<S, B>[2], D>, Struct<I[131]>, Union<B, S>, Union<F, I>,
               Union<D, J>, Union<F, F>, Union<D, D>, Union<F, D>, Union<F[3], F>, Union<D[2], F[4]>, Union<D[2], I>,
               Union<Struct<F, F, I>, F>, Union<Struct<D, J>, F>, Union<D[3], D>, Union<B[200], D>,
               Struct<F, Union<F, F>>, Struct<F, Union<I, S>>, Struct<D, Union<J, D>>, Struct<Union<D, D>>,
               Struct<F, Union<Struct<F, I>, F>>, Struct<Union<F, F>[2], D>>();
  return kShapes;
}

}  // namespace

/// Null past the last.
extern "C" [[gnu::visibility("default")]] const char* shape_name(int32_t shape) {
  return static_cast<size_t>(shape) < shapes().size() ? shapes()[shape].name.c_str() : nullptr;
}

extern "C" [[gnu::visibility("default")]] void* shape_function(int32_t shape, int32_t which) {
  return shapes()[shape].functions[which];
}
