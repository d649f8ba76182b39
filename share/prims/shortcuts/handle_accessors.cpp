#include "share/prims/shortcuts/handle_accessors.hpp"

#include <fmt/core.h>

#include "share/classfile/class_loader_data.hpp"
#include "share/classfile/library.hpp"
#include "share/objects/java_string.hpp"
#include "share/objects/mirror.hpp"
#include "share/prims/reflection.hpp"
#include "share/runtime/exceptions.hpp"
#include "share/utilities/flags.hpp"

namespace landfall {
namespace {

constexpr std::string_view kFactoryName = "jdk/internal/reflect/MethodHandleAccessorFactory";

constinit const LibraryClass kFactory{kFactoryName};
constinit const LibraryMethod kUseNativeAccessor{kFactory, "useNativeAccessor", "(Ljava/lang/reflect/Executable;)Z"};
constinit const LibraryMethod kEnsureInitialized{kFactory, "ensureClassInitialized", "(Ljava/lang/Class;)V"};
constinit const LibraryMethod kToString{library::kObject, "toString", "()Ljava/lang/String;"};

constinit const LibraryClass kMethodAccessor{"jdk/internal/reflect/DirectMethodHandleAccessor"};
constinit const LibraryField<Object*> kMethod{kMethodAccessor, "vm_method"};
constinit const LibraryMethod kNewMethodAccessor{
    kMethodAccessor, "methodAccessor",
    "(Ljava/lang/reflect/Method;Ljava/lang/invoke/MethodHandle;)Ljdk/internal/reflect/MethodAccessorImpl;"};
constinit const LibraryMethod kNativeMethodAccessor{
    kMethodAccessor, "nativeAccessor", "(Ljava/lang/reflect/Method;Z)Ljdk/internal/reflect/MethodAccessorImpl;"};

constinit const LibraryClass kConstructorAccessor{"jdk/internal/reflect/DirectConstructorHandleAccessor"};
constinit const LibraryField<Object*> kConstructor{kConstructorAccessor, "vm_constructor"};
constinit const LibraryField<Object*> kInstanceClass{kConstructorAccessor, "vm_instance_class"};
constinit const LibraryMethod kNewConstructorAccessor{
    kConstructorAccessor, "constructorAccessor",
    "(Ljava/lang/reflect/Constructor;Ljava/lang/invoke/MethodHandle;)Ljdk/internal/reflect/ConstructorAccessorImpl;"};
constinit const LibraryMethod kNativeConstructorAccessor{
    kConstructorAccessor, "nativeAccessor",
    "(Ljava/lang/reflect/Constructor;)Ljdk/internal/reflect/ConstructorAccessorImpl;"};

Handle holder_of(Handle member) {
  return Handle(&method_of_reflected(member.get())->holder->mirror_cell->object);
}

/// The library's native accessor knows how to pass a caller on.
Object* new_method_accessor(Handle method, bool is_caller_sensitive) {
  if (is_caller_sensitive || kUseNativeAccessor.call(method).as<bool>()) {
    return kNativeMethodAccessor.call(method, is_caller_sensitive).reference;
  }
  kEnsureInitialized.call(holder_of(method));
  Object* const accessor = kNewMethodAccessor.call(method, nullptr).reference;
  kMethod.set(accessor, method.get());
  OrderAccess::storestore();  // As for a final field.
  return accessor;
}

Object* new_accessor_for_class(Handle instance_class, Handle constructor) {
  const Class* const klass = class_of_mirror(instance_class.get());
  if (!klass->is_subtype_of(method_of_reflected(constructor.get())->holder)) {
    const std::string text = JavaString::to_utf8(kToString.call_virtual(constructor).reference);
    throw_new(errors::kUnsupportedOperationException,
              fmt::format("{} not a superclass of {}", text, klass->external_name()));
  }
  kEnsureInitialized.call(instance_class);
  Object* const accessor = kNewConstructorAccessor.call(constructor, nullptr).reference;
  kConstructor.set(accessor, constructor.get());
  kInstanceClass.set(accessor, instance_class.get());
  OrderAccess::storestore();
  return accessor;
}

Object* new_constructor_accessor(Handle constructor) {
  if (kUseNativeAccessor.call(constructor).as<bool>()) {
    return kNativeConstructorAccessor.call(constructor).reference;
  }
  return new_accessor_for_class(holder_of(constructor), constructor);
}

constexpr VmNative kFactoryNatives[] = {
    {"newMethodAccessor", "", vm_native<new_method_accessor>},
    {"newConstructorAccessor", "", vm_native<new_constructor_accessor>},
    {"newSerializableConstructorAccessor", "", vm_native<new_accessor_for_class>},
};

constexpr VmNativeClass kClasses[] = {{kFactoryName, kFactoryNatives}};

}  // namespace

bool HandleAccessors::replaces(const Method* method) {
  const std::string_view holder = method->holder->name->view();
  if (!flags().shortcut_reflection || !method->holder->loader_data->is_boot() ||
      !holder.starts_with("jdk/internal/reflect/")) {
    return false;
  }
  if (holder == kFactoryName) {
    return find_vm_native(method) != nullptr;
  }
  return method->name->view() == "invokeImpl" &&
         (holder == kConstructorAccessor.name() || (holder == kMethodAccessor.name() && method->argument_count == 3));
}

std::span<const VmNativeClass> HandleAccessors::natives() {
  return kClasses;
}

Object* HandleAccessors::method_of(Object* accessor) {
  return kMethod.get(accessor);
}

Object* HandleAccessors::constructor_of(Object* accessor) {
  return kConstructor.get(accessor);
}

Class* HandleAccessors::instance_class_of(Object* accessor) {
  return class_of_mirror(kInstanceClass.get(accessor));
}

}  // namespace landfall
