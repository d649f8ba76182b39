#include "share/prims/foreign/c_call.hpp"

#include <cstring>
#include <new>

#include "share/utilities/debug.hpp"
#include "zero/direct_calls.hpp"
#include "zero/ffi_types.hpp"
#include "zero/word_calls.hpp"

namespace landfall {

struct CCallback::Signature {
  /// First, so that libffi's pointer to it is one to the whole.
  ffi_cif interface;
  /// Void for an aggregate.
  BasicType result;
};

namespace {

/// libffi keeps the address of `parameters`.
bool prepare_interface(ffi_cif& interface, ffi_type* result, std::span<ffi_type*> parameters,
                       std::optional<size_t> first_variadic = std::nullopt) {
  const auto count = static_cast<unsigned>(parameters.size());
  if (!first_variadic) {
    return ffi_prep_cif(&interface, FFI_DEFAULT_ABI, count, result, parameters.data()) == FFI_OK;
  }
  const auto fixed = static_cast<unsigned>(*first_variadic);
  return ffi_prep_cif_var(&interface, FFI_DEFAULT_ABI, fixed, count, result, parameters.data()) == FFI_OK;
}

bool is_last_in_registers(ffi_type* result, std::span<ffi_type*> parameters) {
  ffi_cif with{};
  ffi_cif without{};
  return prepare_interface(with, result, parameters) &&
         prepare_interface(without, result, parameters.first(parameters.size() - 1)) && with.bytes == without.bytes;
}

struct DirectCaller {
  using Invoker = CCall::Invoker;

  template <typename Result, typename... Parameters>
  static jvalue call(const CCall& /*call*/, void* function, jvalue* arguments, void* /*aggregate_result*/) {
    return zero::call_typed<Result, Parameters...>(function, arguments);
  }
};

/// Null if the signature needs libffi.
const CCall* prepare_direct(Arena& arena, const CSignature& signature) {
  if (signature.first_variadic || signature.result.is_aggregate() ||
      std::ranges::any_of(signature.parameters, &CType::is_aggregate)) {
    return nullptr;
  }
  std::vector<BasicType> parameters(signature.parameters.size());
  std::ranges::transform(signature.parameters, parameters.begin(), &CType::scalar);
  if (const CCall::Invoker typed = zero::DirectCalls<DirectCaller>::find(parameters, signature.result.scalar)) {
    auto* const call = arena.create<CCall>();
    call->invoker = typed;
    return call;
  }
  return zero::prepare_c_word_call(arena, parameters, signature.result.scalar);
}

/// Where libffi finds one of its arguments.
struct Source {
  uint8_t index;
  bool is_in_aggregate;
  uint8_t offset;
};

struct FfiCall : CCall {
  ffi_cif interface;
  BasicType result;
  const Source* sources;
};

jvalue call_through_libffi(const CCall& call, void* function, jvalue* arguments, void* aggregate_result) {
  const auto& prepared = static_cast<const FfiCall&>(call);
  const ffi_cif& interface = prepared.interface;
  auto* const addresses = static_cast<void**>(__builtin_alloca(interface.nargs * sizeof(void*)));
  for (unsigned index = 0; index < interface.nargs; ++index) {
    const Source source = prepared.sources[index];
    jvalue& argument = arguments[source.index];
    addresses[index] = &argument;
    if (source.is_in_aggregate) {
      addresses[index] = reinterpret_cast<uint8_t*>(argument.l) + source.offset;
    }
  }
  if (interface.rtype->type != FFI_TYPE_STRUCT) {
    return zero::call_for_scalar(interface, prepared.result, function, addresses);
  }
  ffi_call(const_cast<ffi_cif*>(&interface), FFI_FN(function), aggregate_result, addresses);
  return {.j = 0};
}

const CCall* prepare_for_libffi(Arena& arena, const CSignature& signature) {
  ffi_type* const result = zero::ffi_type_of(arena, signature.result);
  const std::span<ffi_type*> types = arena.create_array<ffi_type*>(2 * signature.parameters.size());
  const std::span<Source> sources = arena.create_array<Source>(types.size());
  std::optional<size_t> first_variadic = signature.first_variadic;
  size_t count = 0;
  for (size_t index = 0; index < signature.parameters.size(); ++index) {
    const CType& parameter = signature.parameters[index];
    sources[count] = {static_cast<uint8_t>(index), parameter.is_aggregate(), 0};
    types[count++] = zero::ffi_type_of(arena, parameter);
    if (zero::is_mishandled_in_registers(parameter) && is_last_in_registers(result, types.first(count))) {
      // Two scalars take the same registers.
      types[count - 1] = &ffi_type_uint64;
      sources[count] = {static_cast<uint8_t>(index), true, sizeof(uint64_t)};
      types[count++] = &ffi_type_double;
      if (first_variadic && index < signature.first_variadic) {
        ++*first_variadic;
      }
    }
  }
  auto* const call = arena.create<FfiCall>();
  call->invoker = call_through_libffi;
  call->result = signature.result.scalar;
  call->sources = sources.data();
  return prepare_interface(call->interface, result, types.first(count), first_variadic) ? call : nullptr;
}

void receive_from_libffi(ffi_cif* interface, void* returned, void** addresses, void* callback) {
  const auto& signature = *reinterpret_cast<const CCallback::Signature*>(interface);
  auto* const arguments = static_cast<jvalue*>(__builtin_alloca(interface->nargs * sizeof(jvalue)));
  for (unsigned index = 0; index < interface->nargs; ++index) {
    if (interface->arg_types[index]->type == FFI_TYPE_STRUCT) {
      arguments[index].l = static_cast<jobject>(addresses[index]);
    } else {
      std::memcpy(&arguments[index], addresses[index], interface->arg_types[index]->size);
    }
  }
  const BasicType type = signature.result;
  const jvalue result = static_cast<const CCallback*>(callback)->receive(arguments, returned);
  if (type == BasicType::Void) {
    return;
  }
  with_member(result, type, [returned]<typename T>(T value) {
    // libffi takes an integer that is narrower than a register as a whole one.
    if constexpr (std::is_integral_v<T> && sizeof(T) < sizeof(ffi_sarg)) {
      *static_cast<ffi_sarg*>(returned) = value;  // NOLINT(bugprone-signed-char-misuse): a byte is signed.
    } else {
      std::memcpy(returned, &value, sizeof(T));
    }
  });
}

}  // namespace

const CCall* CCall::prepare(Arena& arena, const CSignature& signature) {
  const CCall* const direct = prepare_direct(arena, signature);
  return direct != nullptr ? direct : prepare_for_libffi(arena, signature);
}

const CCallback::Signature* CCallback::prepare(Arena& arena, const CSignature& signature) {
  const std::span<ffi_type*> types = arena.create_array<ffi_type*>(signature.parameters.size());
  std::ranges::transform(signature.parameters, types.begin(),
                         [&](const CType& type) { return zero::ffi_type_of(arena, type); });
  auto* const prepared = arena.create<Signature>();
  prepared->result = signature.result.is_aggregate() ? BasicType::Void : signature.result.scalar;
  return prepare_interface(prepared->interface, zero::ffi_type_of(arena, signature.result), types) ? prepared : nullptr;
}

CCallback::CCallback(const Signature& signature) : closure_(ffi_closure_alloc(sizeof(ffi_closure), &function_)) {
  if (closure_ == nullptr) {
    throw std::bad_alloc();
  }
  if (ffi_prep_closure_loc(static_cast<ffi_closure*>(closure_), const_cast<ffi_cif*>(&signature.interface),
                           receive_from_libffi, this, function_) != FFI_OK) {
    fatal("libffi makes no closures for the platform's own calling convention");
  }
}

CCallback::~CCallback() {
  ffi_closure_free(closure_);
}

}  // namespace landfall
