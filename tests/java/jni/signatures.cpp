// Native methods of generated signatures. Each checksums its arguments, then passes them back to Java.
#include <jni.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

namespace {

constexpr std::string_view kLetters = "ZBCSIJFDLV";
constexpr size_t kParameterTypes = 9;
using Types = std::tuple<jboolean, jbyte, jchar, jshort, jint, jlong, jfloat, jdouble, jobject, void>;

template <char kLetter>
using TypeOf = std::tuple_element_t<kLetters.find(kLetter), Types>;

struct Signature {
  std::array<char, 127> parameters{};
  size_t count = 0;
  char result = 'V';
};

constexpr size_t kShortSignatures = 40;
constexpr size_t kDoubleSignatures = 2;
constexpr size_t kRandomSignatures = 24;
constexpr size_t kWordSignatures = 20;
constexpr size_t kFloatSignatures = 12;
constexpr size_t kSignatures =
    kShortSignatures + kDoubleSignatures + kParameterTypes + kWordSignatures + kFloatSignatures + kRandomSignatures + 1;

/// Every list of up to three references, ints and longs; one and two doubles; twenty of each single type; four to
/// thirteen integers and references, with and without longs; seven to nine floats and doubles before, among and after
/// twelve of those, and alone; random mixtures; and as many longs and doubles as a method can have.
constexpr Signature make_signature(size_t index) {
  Signature signature;
  signature.result = kLetters[index % kLetters.size()];
  const auto add = [&](char letter) { signature.parameters[signature.count++] = letter; };
  if (index < kShortSignatures) {
    signature.result = "VLZIJ"[index % 5];
    for (; index > 0; index = (index - 1) / 3) {
      add("LIJ"[(index - 1) % 3]);
    }
  } else if (index -= kShortSignatures; index < kDoubleSignatures) {
    signature.result = 'D';
    while (signature.count <= index) {
      add('D');
    }
  } else if (index -= kDoubleSignatures; index < kParameterTypes) {
    while (signature.count < 20) {
      add(kLetters[index]);
    }
  } else if (index -= kParameterTypes; index < kWordSignatures) {
    const std::string_view letters = index % 2 == 0 ? "ZBCSIL" : "ZBCSILJ";
    while (signature.count < 4 + index / 2) {
      add(letters[(index / 2 + signature.count) % letters.size()]);
    }
  } else if (index -= kWordSignatures; index < kFloatSignatures) {
    constexpr std::array<std::string_view, 4> kShapes = {"*********ZBCSILZBCSIL", "Z*B*C*S*I*L*ZB*CS*IL*",
                                                         "ZBCSILZBCSIL*********", "*********"};
    size_t floats_left = 7 + index / kShapes.size();
    for (const char letter : kShapes[index % kShapes.size()]) {
      if (letter != '*') {
        add(letter);
      } else if (floats_left > 0) {
        add("FFD"[--floats_left % 3]);
      }
    }
  } else if (index -= kFloatSignatures; index < kRandomSignatures) {
    for (auto state = static_cast<uint32_t>(index); signature.count < 1 + 3 * index / 2;) {
      state = state * 1664525U + 1013904223U;
      add(kLetters[(state >> 16U) % kParameterTypes]);
    }
  } else {
    while (signature.count < signature.parameters.size()) {
      add(signature.count % 3 == 0 ? 'J' : 'D');
    }
  }
  return signature;
}

std::string descriptor_of(const Signature& signature) {
  const auto type = [](char letter) { return letter == 'L' ? "Ljava/lang/String;" : std::string(1, letter); };
  std::string descriptor = "(";
  for (size_t index = 0; index < signature.count; index++) {
    descriptor += type(signature.parameters[index]);
  }
  return descriptor + ")" + type(signature.result);
}

uint64_t checksum = 0;
std::array<jmethodID, kSignatures> callbacks;

/// Widening to 64 bits shows up any argument whose upper bits the compiler trusts and the caller left dirty.
template <typename T>
uint64_t bits_of(JNIEnv* env, T value) {
  if constexpr (std::is_same_v<T, jobject>) {
    return value == nullptr ? 0 : env->GetStringLength(static_cast<jstring>(value));
  } else if constexpr (std::is_same_v<T, jfloat>) {
    return std::bit_cast<int32_t>(value);
  } else if constexpr (std::is_same_v<T, jdouble>) {
    return std::bit_cast<int64_t>(value);
  } else {
    return static_cast<int64_t>(value);
  }
}

template <typename T>
jvalue jvalue_of(T value) {
  // The bytes that the member does not cover must be ignored.
  jvalue result{.j = 0x5A5A5A5A5A5A5A5A};
  std::copy_n(reinterpret_cast<const char*>(&value), sizeof(T), reinterpret_cast<char*>(&result));
  return result;
}

#define FORMS(Type) \
  std::pair(&JNINativeInterface_::CallStatic##Type##Method, &JNINativeInterface_::CallStatic##Type##MethodA)
constexpr std::tuple kCalls{FORMS(Boolean), FORMS(Byte),  FORMS(Char),   FORMS(Short),  FORMS(Int),
                            FORMS(Long),    FORMS(Float), FORMS(Double), FORMS(Object), FORMS(Void)};
#undef FORMS

template <size_t kIndex, char kResult, typename... Parameters>
TypeOf<kResult> JNICALL relay(JNIEnv* env, jclass holder, Parameters... arguments) {
  checksum = 0;
  ((checksum = checksum * 1000003U + bits_of(env, arguments)), ...);
  const auto [variadic, with_array] = std::get<kLetters.find(kResult)>(kCalls);
  const std::array<jvalue, sizeof...(Parameters)> values{jvalue_of(arguments)...};
  (env->functions->*with_array)(env, holder, callbacks[kIndex], values.data());
  return (env->functions->*variadic)(env, holder, callbacks[kIndex], arguments...);
}

template <size_t kIndex>
constexpr Signature kSignature = make_signature(kIndex);

template <size_t kIndex, size_t... kPositions>
void* function_for(std::index_sequence<kPositions...> /*positions*/) {
  return reinterpret_cast<void*>(
      relay<kIndex, kSignature<kIndex>.result, TypeOf<kSignature<kIndex>.parameters[kPositions]>...>);
}

template <size_t... kIndexes>
std::array<void*, kSignatures> all_functions(std::index_sequence<kIndexes...> /*indexes*/) {
  return {function_for<kIndexes>(std::make_index_sequence<kSignature<kIndexes>.count>())...};
}

}  // namespace

extern "C" JNIEXPORT jstring JNICALL Java_Signatures_descriptors(JNIEnv* env, jclass /*holder*/) {
  std::string all;
  for (size_t index = 0; index < kSignatures; index++) {
    all += descriptor_of(make_signature(index)) + " ";
  }
  return env->NewStringUTF(all.c_str());
}

extern "C" JNIEXPORT void JNICALL Java_Signatures_register(JNIEnv* env, jclass /*holder*/, jclass generated) {
  const std::array<void*, kSignatures> functions = all_functions(std::make_index_sequence<kSignatures>());
  for (size_t index = 0; index < kSignatures; index++) {
    std::string descriptor = descriptor_of(make_signature(index));
    std::string name = "down" + std::to_string(index);
    const JNINativeMethod method{name.data(), descriptor.data(), functions[index]};
    env->RegisterNatives(generated, &method, 1);
    callbacks[index] = env->GetStaticMethodID(generated, ("up" + std::to_string(index)).c_str(), descriptor.c_str());
  }
}

extern "C" JNIEXPORT jlong JNICALL Java_Signatures_checksum(JNIEnv* /*env*/, jclass /*holder*/) {
  return static_cast<jlong>(checksum);
}
