#include "share/prims/jni_call.hpp"

#include "share/classfile/class_loader_data.hpp"
#include "share/classfile/library.hpp"
#include "share/code/arithmetic.hpp"
#include "share/objects/descriptor.hpp"
#include "share/objects/java_string.hpp"
#include "share/port/os_precision.hpp"
#include "share/prims/jni_names.hpp"
#include "share/prims/jni_values.hpp"
#include "share/prims/native_call.hpp"
#include "share/prims/native_libraries.hpp"
#include "share/prims/vm_native.hpp"
#include "share/runtime/exceptions.hpp"
#include "share/runtime/java_thread.hpp"
#include "share/runtime/jdk_release.hpp"
#include "share/runtime/safepoint.hpp"
#include "share/runtime/suspension.hpp"
#include "share/utilities/log.hpp"

namespace landfall {
namespace {

constinit const LibraryMethod kFindNative{library::kClassLoader, "findNative",
                                          "(Ljava/lang/ClassLoader;Ljava/lang/String;)J"};
constinit const LibraryMethod kFindRestrictedNative{
    library::kClassLoader, "findNative",
    "(Ljava/lang/ClassLoader;Ljava/lang/Class;Ljava/lang/String;Ljava/lang/String;)J"};

/// What `Method::native_binding` points to. A method keeps its record, and only `function` changes.
struct JniBinding {
  /// Null until it is registered or looked up.
  void* function;
  /// Null until the first call, since most methods that are registered are never called.
  const NativeCall* call;
  std::span<const BasicType> parameters;
};

Arena& arena_of(const Method* method) {
  return method->holder->loader_data->arena();
}

JniBinding& create_binding(Method* method) {
  const MethodDescriptor descriptor(method->descriptor->view());
  const std::span<BasicType> parameters = arena_of(method).create_array<BasicType>(descriptor.parameter_count());
  size_t index = 0;
  for (const TypeDescriptor parameter : descriptor) {
    parameters[index++] = parameter.type();
  }
  auto* const binding = arena_of(method).create<JniBinding>();
  binding->parameters = parameters;
  void* const winner = AtomicAccess::cmpxchg(&method->native_binding, nullptr, binding);
  return winner == nullptr ? *binding : *static_cast<JniBinding*>(winner);
}

JniBinding& binding_of(Method* method) {
  void* const binding = AtomicAccess::load_acquire(&method->native_binding);
  return binding != nullptr ? *static_cast<JniBinding*>(binding) : create_binding(method);
}

Slot find_native(const Method* method, Handle symbol) {
  const Handle loader = method->holder->loader_data->loader();
  if (!jdk().restricts_native_methods) {
    return kFindNative.call(loader, symbol);
  }
  const Local name(JavaString::create(method->name->view()));
  return kFindRestrictedNative.call(loader, Handle(&method->holder->mirror_cell->object), symbol, name);
}

void* find_in_loader_libraries(const Method* method, const std::string& symbol) {
  const Local name(JavaString::create(symbol));
  return reinterpret_cast<void*>(static_cast<uintptr_t>(find_native(method, name).as<int64_t>()));
}

void* look_up(const Method* method) {
  const std::string_view class_name = method->holder->name->view();
  const std::optional<std::string> symbols[] = {
      short_jni_name(class_name, method->name->view()),
      long_jni_name(class_name, method->name->view(), method->descriptor->view())};
  const auto search = [&](const auto& find) -> void* {
    for (const std::optional<std::string>& symbol : symbols) {
      if (void* const function = symbol ? find(*symbol) : nullptr) {
        return function;
      }
    }
    return nullptr;
  };

  // libjava is searched without Java code, which could not run without it.
  if (method->holder->loader_data->is_boot()) {
    if (void* const function = search([](const std::string& name) { return find_java_library_symbol(name.c_str()); })) {
      return function;
    }
  }
  return search([&](const std::string& name) { return find_in_loader_libraries(method, name); });
}

void* bind(const Method* method, JniBinding& binding) {
  void* const function = look_up(method);
  if (function == nullptr) {
    throw_new(errors::kUnsatisfiedLinkError, "'" + method->external_name() + "'");
  }
  if (log_enabled(LogTag::Jni, LogLevel::Debug)) {
    log_message(LogTag::Jni, LogLevel::Debug, "[Dynamic-linking native method {}.{} ... JNI]",
                method->holder->external_name(), method->name->view());
  }
  void* const registered = AtomicAccess::cmpxchg(&binding.function, nullptr, function);
  return registered != nullptr ? registered : function;
}

const NativeCall& call_of(const Method* method, JniBinding& binding) {
  const NativeCall* call = AtomicAccess::load_acquire(&binding.call);
  if (call == nullptr) [[unlikely]] {
    call = NativeCall::prepare(arena_of(method), binding.parameters, method->result_type);
    AtomicAccess::release_store(&binding.call, call);
  }
  return *call;
}

/// The C code of StrictMath gives the specified bits only if every operation rounds to a double.
jvalue call_with_precision(const Method* method, const NativeCall& call, void* function, JNIEnv* environment,
                           jvalue* values) {
  if constexpr (arithmetic::kRoundsTwice<double>) {
    if (method->holder->name->view() == "java/lang/StrictMath") {
      const os::DoublePrecision precision;
      return call(function, environment, values);
    }
  }
  return call(function, environment, values);
}

}  // namespace

Slot call_jni(Method* method, Slot* arguments) {
  JavaThread& thread = JavaThread::current();
  if (thread.is_native_stack_low()) [[unlikely]] {
    throw_stack_overflow();
  }
  JniBinding& binding = binding_of(method);
  void* function = AtomicAccess::load_acquire(&binding.function);
  if (function == nullptr) [[unlikely]] {
    function = bind(method, binding);
  }
  const NativeCall& call = call_of(method, binding);

  const LocalReferences::CallFrame frame(thread.jni().locals());
  // Room for the most arguments there can be would limit recursion through native code.
  auto* const values = static_cast<jvalue*>(__builtin_alloca((binding.parameters.size() + 1) * sizeof(jvalue)));
  jvalue* value = values;
  (value++)->l = local(method->is_static() ? method->holder->mirror() : (arguments++)->reference);
  for (const BasicType type : binding.parameters) {
    *value++ = jvalue_of_slot(*arguments++, type);
  }

  Safepoint::become_safe(thread);
  const jvalue result = call_with_precision(method, call, function, &thread.jni(), values);
  Safepoint::become_running(thread);
  rest_while_suspended(thread);

  if (thread.pending_exception() != nullptr) [[unlikely]] {
    return Slot{};
  }
  return slot_of_jvalue(result, method->result_type);
}

void register_native(Method* method, void* function) {
  if (find_vm_native(method) != nullptr) {
    return;
  }
  AtomicAccess::release_store(&binding_of(method).function, function);
  if (function != nullptr && log_enabled(LogTag::Jni, LogLevel::Debug)) {
    log_message(LogTag::Jni, LogLevel::Debug, "[Registering JNI native method {}.{}]", method->holder->external_name(),
                method->name->view());
  }
}

}  // namespace landfall
