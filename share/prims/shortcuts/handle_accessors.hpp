#pragma once

#include "share/prims/vm_native.hpp"

namespace landfall {

struct Class;

/// Newer libraries call a reflected method through a method handle, and generate classes for each shape of it. The VM
/// instead has them make their accessors without a handle, and replaces the hidden method that would call it by
/// ReflectiveCall. Checks, exceptions and stack traces stay the library's. None of these reaches a safepoint.
class HandleAccessors {
 public:
  /// Whether the VM runs something else than the method's bytecode: one of the natives, or ReflectiveCall.
  static bool replaces(const Method* method);
  static std::span<const VmNativeClass> natives();

  /// The Method or Constructor of an accessor.
  static Object* method_of(Object* accessor);
  static Object* constructor_of(Object* accessor);
  /// Serialization runs a superclass's constructor on an instance of another class.
  static Class* instance_class_of(Object* accessor);
};

}  // namespace landfall
