#include "share/prims/reflective_call.hpp"

#include <fmt/core.h>

#include <array>

#include "share/classfile/class_loader_data.hpp"
#include "share/gc/heap.hpp"
#include "share/objects/boxing.hpp"
#include "share/objects/mirror.hpp"
#include "share/prims/reflection.hpp"
#include "share/prims/shortcuts/conversions.hpp"
#include "share/prims/shortcuts/handle_accessors.hpp"
#include "share/runtime/exceptions.hpp"
#include "share/runtime/java_thread.hpp"

namespace landfall {
namespace {

constinit const LibraryClass kTargetException{"java/lang/reflect/InvocationTargetException"};
constinit const LibraryClass kConversions{"sun/invoke/util/ValueConversions"};
constinit const LibraryMethod kNewTargetException{kTargetException, "<init>", "(Ljava/lang/Throwable;)V"};

/// A descriptor has at most 255 parameters, the receiver included (JVMS 4.3.3).
using ArgumentSlots = std::array<Slot, 256>;

/// `invoke0(method, receiver, arguments)`, as against `newInstance0(constructor, arguments)`.
bool invokes_method(const Method* accessor) {
  return accessor->argument_count == 3;
}

[[noreturn]] void throw_pending_wrapped() {
  const Local thrown(JavaThread::current().take_pending_exception());
  throw_object(ReflectiveCall::wrap(thrown));
}

/// Who turns a failure into what reflection specifies. The library expects those of a method handle.
enum class Reporter : bool { Vm, Library };

/// Has the method that a handle would unbox with throw its exception.
void fail_to_unbox(Object* argument, BasicType type) {
  const Local culprit(argument);
  const std::string_view wrapper = wrapper_name(type);
  const std::string name = fmt::format("unbox{}", wrapper.substr(wrapper.rfind('/') + 1));
  const std::string descriptor = fmt::format("(Ljava/lang/Object;Z){}", descriptor_letter(type));
  LibraryMethod(kConversions, name, descriptor).call(culprit, /*cast=*/false);
}

Slot convert_argument(Object* argument, const Class* type, Reporter reporter) {
  if (!type->is_primitive()) {
    if (argument == nullptr || argument->klass()->is_subtype_of(type)) {
      return Slot::of(argument);
    }
    if (reporter == Reporter::Library) {
      throw_new(errors::kClassCastException,
                fmt::format("Cannot cast {} to {}", argument->klass()->external_name(), type->external_name()));
    }
  } else {
    const std::optional<TypedValue> value = unbox(argument);
    if (const std::optional<Slot> widened = value ? widen(*value, type->element_type) : std::nullopt) {
      return *widened;
    }
    if (reporter == Reporter::Library) {
      fail_to_unbox(argument, type->element_type);
    } else if (argument == nullptr) {
      throw_new(errors::kIllegalArgumentException);
    }
  }
  throw_new(errors::kIllegalArgumentException, "argument type mismatch");
}

/// Reaches a safepoint only if it throws.
void convert_arguments(Object* executable, Array* arguments, Slot* outgoing, Reporter reporter) {
  Array* const types = parameter_types_of_reflected(executable);
  if ((arguments == nullptr ? 0 : arguments->length) != types->length) {
    throw_new(errors::kIllegalArgumentException, "wrong number of arguments");
  }
  for (int32_t index = 0; index < types->length; ++index) {
    outgoing[index] = convert_argument(arguments->element(index), class_of_mirror(types->element(index)), reporter);
  }
}

Method* select_target(Method* method, Object* receiver, Reporter reporter) {
  require_non_null(receiver);
  if (!receiver->klass()->is_subtype_of(method->holder)) {
    throw_new(errors::kIllegalArgumentException, "object is not an instance of declaring class");
  }
  if (method->access.is_private()) {
    return method;
  }
  try {
    return select_method(receiver->klass(), method);
  } catch (const JavaException&) {
    if (reporter == Reporter::Library) {
      throw;
    }
    throw_pending_wrapped();
  }
}

Method* begin_invocation(Handle reflected, Handle receiver, Handle arguments, Slot* outgoing,
                         Reporter reporter = Reporter::Vm) {
  Method* method = method_of_reflected(reflected.get());
  initialize_class(method->holder);
  if (!method->is_static()) {
    method = select_target(method, receiver.get(), reporter);
    *outgoing++ = Slot::of(receiver.get());
  }
  convert_arguments(reflected.get(), arguments.array(), outgoing, reporter);
  return method;
}

/// The new object is `outgoing[0]`.
Method* begin_construction(Handle reflected, Class* klass, Handle arguments, Slot* outgoing, Reporter reporter) {
  Method* const constructor = method_of_reflected(reflected.get());
  initialize_class(klass);
  if (klass->access.is_abstract() || klass->kind == ClassKind::Mirror) {
    throw_new(klass->access.is_abstract() ? errors::kInstantiationException : errors::kIllegalAccessException,
              klass->external_name());
  }
  outgoing[0] = Slot::of(Heap::allocate_instance(klass));
  convert_arguments(reflected.get(), arguments.array(), outgoing + 1, reporter);
  return constructor;
}

Method* begin_construction(Handle reflected, Handle arguments, Slot* outgoing) {
  return begin_construction(reflected, method_of_reflected(reflected.get())->holder, arguments, outgoing, Reporter::Vm);
}

/// `frame[0]` is one of the HandleAccessors.
Method* begin_for_handle_accessor(const Method* accessor, Slot* frame, Slot* outgoing) {
  if (invokes_method(accessor)) {
    return begin_invocation(Local(HandleAccessors::method_of(frame[0].reference)), Handle(&frame[1].reference),
                            Handle(&frame[2].reference), outgoing, Reporter::Library);
  }
  return begin_construction(Local(HandleAccessors::constructor_of(frame[0].reference)),
                            HandleAccessors::instance_class_of(frame[0].reference), Handle(&frame[1].reference),
                            outgoing, Reporter::Library);
}

Slot call_wrapping(Method* method, const ArgumentSlots& arguments) {
  try {
    return call_java_with(method, std::span(arguments).first(method->argument_count));
  } catch (const JavaException&) {
    throw_pending_wrapped();
  }
}

}  // namespace

bool ReflectiveCall::is_accessor(const Method* method) {
  if (!method->holder->loader_data->is_boot()) {
    return false;
  }
  if (!method->access.is_native()) {
    return method->name->view() == "invokeImpl" && HandleAccessors::replaces(method);
  }
  const std::string_view holder = method->holder->name->view();
  const std::string_view name = method->name->view();
  return (name == "invoke0" || name == "newInstance0") && holder.starts_with("jdk/internal/reflect/");
}

Method* ReflectiveCall::begin(const Method* accessor, Slot* frame, Slot* outgoing) {
  const Handle reflected(&frame[0].reference);
  Method* callee = nullptr;
  if (!accessor->access.is_native()) {
    callee = begin_for_handle_accessor(accessor, frame, outgoing);
  } else if (invokes_method(accessor)) {
    callee = begin_invocation(reflected, Handle(&frame[1].reference), Handle(&frame[2].reference), outgoing);
  } else {
    callee = begin_construction(reflected, Handle(&frame[1].reference), outgoing);
  }
  if (!invokes_method(accessor)) {
    frame[1] = outgoing[0];
  }
  return callee;
}

Object* ReflectiveCall::finish(const Method* accessor, Slot* frame, Slot result) {
  if (!invokes_method(accessor)) {
    return frame[1].reference;
  }
  if (!accessor->access.is_native()) {
    return value_of({method_of_reflected(HandleAccessors::method_of(frame[0].reference))->result_type, result});
  }
  return box({method_of_reflected(frame[0].reference)->result_type, result});
}

Object* ReflectiveCall::wrap(Handle throwable) {
  return kNewTargetException.construct(throwable);
}

Object* ReflectiveCall::invoke(Handle method, Handle receiver, Handle arguments) {
  ArgumentSlots slots;
  Method* const target = begin_invocation(method, receiver, arguments, slots.data());
  return box({target->result_type, call_wrapping(target, slots)});
}

Object* ReflectiveCall::construct(Handle constructor, Handle arguments) {
  ArgumentSlots slots;
  Method* const target = begin_construction(constructor, arguments, slots.data());
  const Local instance(slots[0].reference);
  call_wrapping(target, slots);
  return instance.get();
}

}  // namespace landfall
