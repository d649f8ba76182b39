#include "share/prims/native_call.hpp"

#include <algorithm>

#include "share/utilities/debug.hpp"
#include "zero/direct_calls.hpp"
#include "zero/ffi_types.hpp"
#include "zero/word_calls.hpp"

namespace landfall {
namespace {

struct DirectCaller {
  using Invoker = NativeCall::Invoker;

  template <typename Result, typename... Parameters>
  static jvalue call(const NativeCall& /*call*/, void* function, JNIEnv* env, jvalue* arguments) {
    return zero::call_typed<Result, Parameters...>(function, arguments + 1, env, arguments[0].l);
  }
};

struct FfiCall : NativeCall {
  ffi_cif interface;
  BasicType result;
};

jvalue call_through_libffi(const NativeCall& call, void* function, JNIEnv* env, jvalue* arguments) {
  const auto& prepared = static_cast<const FfiCall&>(call);
  const unsigned count = prepared.interface.nargs;
  auto* const addresses = static_cast<void**>(__builtin_alloca(count * sizeof(void*)));
  addresses[0] = static_cast<void*>(&env);
  for (unsigned index = 1; index < count; ++index) {
    addresses[index] = &arguments[index - 1];
  }
  return zero::call_for_scalar(prepared.interface, prepared.result, function, addresses);
}

}  // namespace

const NativeCall* NativeCall::prepare(Arena& arena, std::span<const BasicType> parameters, BasicType result) {
  if (const Invoker direct = zero::DirectCalls<DirectCaller>::find(parameters, result)) {
    auto* const call = arena.create<NativeCall>();
    call->invoker = direct;
    return call;
  }
  if (const NativeCall* const call = zero::prepare_jni_word_call(arena, parameters, result)) {
    return call;
  }

  const std::span<ffi_type*> types = arena.create_array<ffi_type*>(parameters.size() + 2);
  types[0] = &ffi_type_pointer;
  types[1] = &ffi_type_pointer;
  std::ranges::transform(parameters, types.begin() + 2, [](BasicType type) { return zero::ffi_type_of(type); });

  auto* const call = arena.create<FfiCall>();
  call->invoker = call_through_libffi;
  call->result = result;
  const auto count = static_cast<unsigned>(types.size());
  if (ffi_prep_cif(&call->interface, FFI_DEFAULT_ABI, count, zero::ffi_type_of(result), types.data()) != FFI_OK) {
    fatal("libffi refuses the signature of a native method");
  }
  return call;
}

}  // namespace landfall
