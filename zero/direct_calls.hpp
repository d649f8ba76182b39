#pragma once

#include <jni.h>

#include <algorithm>
#include <span>
#include <utility>

#include "share/prims/jni_values.hpp"

namespace landfall::zero {

/// Short signatures of the commonest types are called through a pointer of the function's exact type, which is right
/// under any calling convention. `Caller::call<Result, Parameters...>` is a `Caller::Invoker` that does so.
template <typename Caller>
class DirectCalls {
 public:
  using Invoker = typename Caller::Invoker;

  /// Null if the signature needs libffi.
  static Invoker find(std::span<const BasicType> parameters, BasicType result) {
    switch (result) {
      case BasicType::Void:
        return find_with<void>(parameters);
      case BasicType::Reference:
        return find_with<jobject>(parameters);
      case BasicType::Boolean:
        return find_with<jboolean>(parameters);
      case BasicType::Int:
        return find_with<jint>(parameters);
      case BasicType::Long:
        return find_with<jlong>(parameters);
      case BasicType::Double:
        return find_mathematical(parameters);
      default:
        return nullptr;
    }
  }

 private:
  static constexpr size_t kMaxParameters = 3;

  /// For `Parameters` followed by `rest`.
  template <typename Result, typename... Parameters>
  static Invoker find_with(std::span<const BasicType> rest) {
    if (rest.empty()) {
      return Caller::template call<Result, Parameters...>;
    }
    if constexpr (sizeof...(Parameters) < kMaxParameters) {
      switch (rest.front()) {
        case BasicType::Reference:
          return find_with<Result, Parameters..., jobject>(rest.subspan(1));
        case BasicType::Int:
          return find_with<Result, Parameters..., jint>(rest.subspan(1));
        case BasicType::Long:
          return find_with<Result, Parameters..., jlong>(rest.subspan(1));
        default:
          break;
      }
    }
    return nullptr;
  }

  static Invoker find_mathematical(std::span<const BasicType> parameters) {
    if (!std::ranges::all_of(parameters, [](BasicType type) { return type == BasicType::Double; })) {
      return nullptr;
    }
    switch (parameters.size()) {
      case 1:
        return Caller::template call<jdouble, jdouble>;
      case 2:
        return Caller::template call<jdouble, jdouble, jdouble>;
      default:
        return nullptr;
    }
  }
};

/// Calls `function` with `leading`, and then with `arguments` as `Parameters`.
template <typename Result, typename... Parameters, typename... Leading>
jvalue call_typed(void* function, [[maybe_unused]] const jvalue* arguments, Leading... leading) {
  const auto typed = reinterpret_cast<Result (*)(Leading..., Parameters...)>(function);
  const auto call = [&]<size_t... kIndexes>(std::index_sequence<kIndexes...> /*indexes*/) {
    return typed(leading..., member_of<Parameters>(arguments[kIndexes])...);
  };
  return jvalue_from([&] { return call(std::index_sequence_for<Parameters...>()); });
}

}  // namespace landfall::zero
