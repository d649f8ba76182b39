#include "zero/word_calls.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "share/prims/jni_values.hpp"

namespace landfall::zero {
namespace {

/// Every call passes this many. The caller pops them, so those that a function does not take do no harm.
constexpr size_t kWordCount = 14;
/// The JNIEnv, and the receiver or class.
constexpr size_t kLeadingWords = 2;

using Words = std::array<intptr_t, kWordCount>;

template <typename Result, size_t... kIndexes>
Result call_with_words(void* function, const Words& words, std::index_sequence<kIndexes...> /*indexes*/) {
  return reinterpret_cast<Result (*)(std::tuple_element_t<kIndexes, Words>...)>(function)(words[kIndexes]...);
}

template <typename Result>
Result call_with_words(void* function, const Words& words) {
  return call_with_words<Result>(function, words, std::make_index_sequence<kWordCount>());
}

/// Narrow arguments are side by side, early and late, to find a convention that packs them or pads them at the wrong
/// end.
jint arrives_intact(void* first, jbyte a, jshort b, jint c, intptr_t d, jint e, void* middle, jint f, jbyte g, jshort h,
                    jint i, jint j, void* last) {
  const auto word = [](void* pointer) { return reinterpret_cast<intptr_t>(pointer); };
  const Words arrived = {word(first), a, b, c, d, e, word(middle), f, g, h, i, j, word(last)};
  return arrived == Words{1, -2, -3, -4, -5, -6, 7, -8, -9, -10, -11, -12, 13} ? 1 : 0;
}

bool passes_words() {
  // The compiler must not see which function it is.
  void* volatile const probe = reinterpret_cast<void*>(arrives_intact);
  return call_with_words<jint>(probe, {1, -2, -3, -4, -5, -6, 7, -8, -9, -10, -11, -12, 13}) != 0;
}

bool fits_in_word(BasicType type) {
  return type != BasicType::Float && type != BasicType::Double && size_of(type) <= sizeof(intptr_t);
}

intptr_t word_of(const jvalue& value, BasicType type) {
  return with_member(value, type, []<typename T>(T member) {
    if constexpr (std::is_pointer_v<T>) {
      return reinterpret_cast<intptr_t>(member);
    } else {
      return static_cast<intptr_t>(member);
    }
  });
}

struct WordCall : NativeCall {
  std::span<BasicType> parameters;
};

template <typename Result>
jvalue invoke(const NativeCall& call, void* function, JNIEnv* env, jvalue* arguments) {
  const std::span<const BasicType> parameters = static_cast<const WordCall&>(call).parameters;
  Words words = {reinterpret_cast<intptr_t>(env), reinterpret_cast<intptr_t>(arguments[0].l)};
  for (size_t index = 0; index < parameters.size(); ++index) {
    words[kLeadingWords + index] = word_of(arguments[1 + index], parameters[index]);
  }
  return jvalue_from([&] { return call_with_words<Result>(function, words); });
}

NativeCall::Invoker invoker_for(BasicType result) {
  if (result == BasicType::Void) {
    return invoke<void>;
  }
  const jvalue any{};
  return with_member(any, result, []<typename T>(T /*member*/) { return NativeCall::Invoker{invoke<T>}; });
}

}  // namespace

const NativeCall* prepare_word_call(Arena& arena, std::span<const BasicType> parameters, BasicType result) {
  static const bool kPassesWords = passes_words();
  if (!kPassesWords || parameters.size() > kWordCount - kLeadingWords ||
      !std::ranges::all_of(parameters, fits_in_word)) {
    return nullptr;
  }
  auto* const call = arena.create<WordCall>();
  call->invoker = invoker_for(result);
  call->parameters = arena.create_array<BasicType>(parameters.size());
  std::ranges::copy(parameters, call->parameters.begin());
  return call;
}

}  // namespace landfall::zero
