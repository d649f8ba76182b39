#include "zero/word_calls.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <tuple>

#include "share/prims/jni_values.hpp"

namespace landfall::zero {
namespace {

/// Every call passes this many. The caller pops them, so those that a function does not take do no harm.
constexpr size_t kWordCount = 14;
/// What a call with floats or doubles passes after its words.
constexpr size_t kDoubleCount = 8;

using Words = std::array<intptr_t, kWordCount>;
using Doubles = std::array<double, kDoubleCount>;

template <typename Result, typename... Arguments>
Result call_with(void* function, Arguments... arguments) {
  return reinterpret_cast<Result (*)(Arguments...)>(function)(arguments...);
}

/// The arguments are the elements of `arrays`.
template <typename Result, typename... Arrays>
Result call_with_all(void* function, const Arrays&... arrays) {
  return std::apply([&](auto... arguments) { return call_with<Result>(function, arguments...); },
                    std::tuple_cat(arrays...));
}

/// A float is the low half of a register. RISC-V wants ones in the other half.
double boxed(float value) {
  constexpr uint64_t kHighHalf = 0xFFFF'FFFF'0000'0000;
  return std::bit_cast<double>(kHighHalf | std::bit_cast<uint32_t>(value));
}

intptr_t word_of(void* pointer) {
  return reinterpret_cast<intptr_t>(pointer);
}

constexpr Words kProbeWords = {1, -2, -3, -4, -5, -6, 7, -8, -9, -10, -11, -12, 13};

/// Narrow arguments are side by side, early and late, to find a convention that packs them or pads them at the wrong
/// end.
jint words_arrive(void* first, jbyte a, jshort b, jint c, intptr_t d, jint e, void* middle, jint f, jbyte g, jshort h,
                  jint i, jint j, void* last) {
  const Words arrived = {word_of(first), a, b, c, d, e, word_of(middle), f, g, h, i, j, word_of(last)};
  return arrived == kProbeWords ? 1 : 0;
}

/// These lie among the words and after the last that fits in a register, to find a convention that assigns registers
/// by position, packs floats, widens them, or has fewer registers for them.
jint floats_arrive(void* first, jfloat u, jfloat v, jbyte a, jdouble w, jshort b, jint c, jfloat x, intptr_t d, jint e,
                   void* middle, jint f, jbyte g, jdouble y, jshort h, jint i, jdouble z, jfloat s, jint j, void* last,
                   jdouble t) {
  const bool are_right = Doubles{u, v, w, x, y, z, s, t} == Doubles{1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5, 8.5};
  return are_right ? words_arrive(first, a, b, c, d, e, middle, f, g, h, i, j, last) : 0;
}

bool passes_words() {
  // The compiler must not see which function it is.
  void* volatile const probe = reinterpret_cast<void*>(words_arrive);
  return call_with_all<jint>(probe, kProbeWords) != 0;
}

bool passes_floats_apart() {
  void* volatile const probe = reinterpret_cast<void*>(floats_arrive);
  const Doubles doubles = {boxed(1.5F), boxed(2.5F), 3.5, boxed(4.5F), 5.5, 6.5, boxed(7.5F), 8.5};
  return call_with_all<jint>(probe, kProbeWords, doubles) != 0;
}

bool is_floating(BasicType type) {
  return type == BasicType::Float || type == BasicType::Double;
}

bool is_wide_integer(BasicType type) {
  return !is_floating(type) && size_of(type) > sizeof(intptr_t);
}

template <typename Result, bool kHasFloats, typename... Leading>
jvalue call_as_words(void* function, std::span<const BasicType> parameters, const jvalue* arguments,
                     Leading*... leading) {
  // The unused words are not zero, because GCC clears an array of this size with a slow string instruction.
  Words words;
  words.fill(word_of(function));
  Doubles doubles = {};
  intptr_t* next_word = words.data();
  double* next_double = doubles.data();
  ((*next_word++ = word_of(leading)), ...);
  for (const BasicType type : parameters) {
    with_member(*arguments++, type, [&]<typename T>(T member) {
      if constexpr (std::is_pointer_v<T>) {
        *next_word++ = word_of(member);
      } else if constexpr (std::is_integral_v<T>) {
        *next_word++ = static_cast<intptr_t>(member);  // NOLINT(bugprone-signed-char-misuse): a byte is signed.
      } else if constexpr (kHasFloats && std::is_same_v<T, jfloat>) {
        *next_double++ = boxed(member);
      } else if constexpr (kHasFloats) {
        *next_double++ = member;
      }
    });
  }
  if constexpr (kHasFloats) {
    return jvalue_from([&] { return call_with_all<Result>(function, words, doubles); });
  } else {
    return jvalue_from([&] { return call_with_all<Result>(function, words); });
  }
}

template <typename Call>
struct WordCall : Call {
  std::span<BasicType> parameters;
};

template <typename Result, bool kHasFloats>
jvalue invoke(const NativeCall& call, void* function, JNIEnv* env, jvalue* arguments) {
  const std::span<const BasicType> parameters = static_cast<const WordCall<NativeCall>&>(call).parameters;
  return call_as_words<Result, kHasFloats>(function, parameters, arguments + 1, env, arguments[0].l);
}

template <typename Result, bool kHasFloats>
jvalue invoke(const CCall& call, void* function, jvalue* arguments, void* /*aggregate_result*/) {
  return call_as_words<Result, kHasFloats>(function, static_cast<const WordCall<CCall>&>(call).parameters, arguments);
}

template <typename Invoker, bool kHasFloats>
Invoker invoker_for(BasicType result) {
  if (result == BasicType::Void) {
    return invoke<void, kHasFloats>;
  }
  const jvalue any{};
  return with_member(any, result, []<typename T>(T /*member*/) -> Invoker { return invoke<T, kHasFloats>; });
}

template <typename Call>
const Call* prepare(Arena& arena, size_t leading_words, std::span<const BasicType> parameters, BasicType result) {
  static const bool kPassesWords = passes_words();
  static const size_t kMostFloats = passes_floats_apart() ? kDoubleCount : 0;
  const auto floats = static_cast<size_t>(std::ranges::count_if(parameters, is_floating));
  if (!kPassesWords || leading_words + parameters.size() - floats > kWordCount || floats > kMostFloats ||
      std::ranges::any_of(parameters, is_wide_integer)) {
    return nullptr;
  }
  using Invoker = typename Call::Invoker;
  auto* const call = arena.create<WordCall<Call>>();
  call->invoker = floats != 0 ? invoker_for<Invoker, true>(result) : invoker_for<Invoker, false>(result);
  call->parameters = arena.create_array<BasicType>(parameters.size());
  std::ranges::copy(parameters, call->parameters.begin());
  return call;
}

}  // namespace

const NativeCall* prepare_jni_word_call(Arena& arena, std::span<const BasicType> parameters, BasicType result) {
  constexpr size_t kEnvironmentAndReceiver = 2;
  return prepare<NativeCall>(arena, kEnvironmentAndReceiver, parameters, result);
}

const CCall* prepare_c_word_call(Arena& arena, std::span<const BasicType> parameters, BasicType result) {
  return prepare<CCall>(arena, 0, parameters, result);
}

}  // namespace landfall::zero
