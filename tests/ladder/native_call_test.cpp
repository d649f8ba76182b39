// Calls functions that the port's compiler made, by each of the VM's own paths for native methods.
#include "share/prims/native_call.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <iostream>
#include <utility>
#include <vector>

#include "share/utilities/debug.hpp"

namespace landfall {

// All that the call path needs of the VM, so that the test runs before the VM is built.

namespace {

std::deque<std::vector<uint64_t>> blocks;

}  // namespace

Arena::~Arena() {
  blocks.clear();
}

void* Arena::allocate(size_t bytes) {
  return blocks.emplace_back((bytes / sizeof(uint64_t)) + 1).data();
}

void fatal(std::string_view message) {
  std::cerr << message << '\n';
  std::abort();
}

namespace {

template <typename T>
constexpr BasicType kTypeOf = std::is_same_v<T, jboolean>  ? BasicType::Boolean
                              : std::is_same_v<T, jbyte>   ? BasicType::Byte
                              : std::is_same_v<T, jchar>   ? BasicType::Char
                              : std::is_same_v<T, jshort>  ? BasicType::Short
                              : std::is_same_v<T, jint>    ? BasicType::Int
                              : std::is_same_v<T, jlong>   ? BasicType::Long
                              : std::is_same_v<T, jfloat>  ? BasicType::Float
                              : std::is_same_v<T, jdouble> ? BasicType::Double
                                                           : BasicType::Reference;

/// A value that differs at each position, and whose top bit is set, so that it matters how it is extended.
template <typename T>
T sample(size_t position) {
  const uint64_t bits = 0x8091a2b3c4d5e6f7 - position;
  if constexpr (std::is_pointer_v<T>) {
    return reinterpret_cast<T>(static_cast<uintptr_t>(bits));
  } else if constexpr (std::is_floating_point_v<T>) {
    return static_cast<T>(-1.25 - static_cast<double>(position));
  } else {
    return static_cast<T>(bits);
  }
}

/// Widening shows the garbage in a register that the callee is entitled to find extended.
template <typename T>
uint64_t widened(T value) {
  if constexpr (std::is_pointer_v<T>) {
    return reinterpret_cast<uintptr_t>(value);
  } else if constexpr (std::is_floating_point_v<T>) {
    return static_cast<uint64_t>(static_cast<int64_t>(value * 4));
  } else {
    return static_cast<uint64_t>(value);
  }
}

/// The bytes that the member leaves over are garbage.
template <typename T>
jvalue to_jvalue(T member) {
  jvalue value{.j = 0x5a5a5a5a5a5a5a5a};
  std::memcpy(&value, &member, sizeof(T));
  return value;
}

std::vector<uint64_t> received;

template <typename Result, typename... Parameters>
Result JNICALL callee(JNIEnv* env, jobject receiver, Parameters... arguments) {
  received = {widened(env), widened(receiver), widened(arguments)...};
  return sample<Result>(0);
}

template <typename Result, typename... Parameters>
void check_call() {
  const std::array<BasicType, sizeof...(Parameters)> types{kTypeOf<Parameters>...};
  size_t position = 0;
  std::array arguments{to_jvalue(sample<jobject>(position++)), to_jvalue(sample<Parameters>(position++))...};
  auto* const env = sample<JNIEnv*>(99);
  position = 0;
  const std::vector<uint64_t> sent{widened(env), widened(sample<jobject>(position++)),
                                   widened(sample<Parameters>(position++))...};

  Arena arena;
  const NativeCall& call = *NativeCall::prepare(arena, types, kTypeOf<Result>);
  const jvalue returned = call(reinterpret_cast<void*>(&callee<Result, Parameters...>), env, arguments.data());
  Result result;
  std::memcpy(&result, &returned, sizeof(Result));

  ASSERT_EQ(received.size(), sent.size());
  for (size_t index = 0; index < sent.size(); index++) {
    ASSERT_EQ(received[index], sent[index]) << "in argument " << index + 1 << " of " << sent.size();
  }
  ASSERT_EQ(widened(result), widened(sample<Result>(0))) << "in the result";
}

template <typename T>
class NativeCallTest : public testing::Test {};

struct JavaTypeName {
  template <typename T>
  static std::string GetName(int /*index*/) {  // NOLINT(readability-identifier-naming): GoogleTest's name.
    return std::string(basic_type_detail::row(kTypeOf<T>).name);
  }
};

using JavaTypes = testing::Types<jboolean, jbyte, jchar, jshort, jint, jlong, jfloat, jdouble, jobject>;
TYPED_TEST_SUITE(NativeCallTest, JavaTypes, JavaTypeName);

TYPED_TEST(NativeCallTest, GoesInRegistersAndComesBack) {
  using T = TypeParam;
  check_call<T, T>();
  check_call<T, jint, T, T>();
}

/// The most that are passed as words, if the type and the ABI allow.
TYPED_TEST(NativeCallTest, GoesAmongIntegers) {
  using T = TypeParam;
  check_call<T, T, jbyte, T, jobject, T, jchar, T, jint, T, jshort, T, T>();
}

/// No ABI has registers for this many. The bytes between them upset the alignment of the stack's arguments.
TYPED_TEST(NativeCallTest, GoesOnTheStack) {
  using T = TypeParam;
  check_call<T, T, T, T, T, T, T, T, T, T, T, T, T, T, T, T, T, T, jbyte, T, jbyte, T>();
}

/// Some ABIs skip a register for a long, and put a later float in the half that a double left free.
TEST(NativeCallMixTest, KindsOfRegisterRunOutSeparately) {
  check_call<jdouble, jfloat, jdouble, jfloat, jint, jlong, jbyte, jdouble, jchar, jfloat, jlong, jshort, jdouble,
             jobject, jdouble, jboolean, jdouble, jfloat, jlong, jdouble, jint, jdouble, jfloat, jdouble, jfloat, jbyte,
             jdouble, jfloat>();
}

}  // namespace
}  // namespace landfall
