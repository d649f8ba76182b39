// The natives of reflection that are called too often to go through JNI.

#include "share/objects/mirror.hpp"
#include "share/prims/caller_frames.hpp"
#include "share/prims/class_queries.hpp"
#include "share/prims/mirror_queries.hpp"
#include "share/prims/reflection.hpp"
#include "share/runtime/exceptions.hpp"
#include "share/runtime/stack_trace.hpp"

namespace landfall {
namespace {

bool is_assignable_from(Object* mirror, Object* other) {
  require_non_null(other);
  return mirror_queries::is_assignable_from(mirror, other);
}

bool is_hidden(Object* mirror) {
  return class_of_mirror(mirror)->is_hidden;
}

int32_t modifiers(Object* mirror) {
  return class_modifiers(class_of_mirror(mirror));
}

Object* name(Object* mirror) {
  return class_name_string(class_of_mirror(mirror));
}

int32_t access_flags(Object* mirror) {
  return class_access_flags(class_of_mirror(mirror));
}

Object* fill_in(Handle throwable) {
  fill_in_stack_trace(throwable);
  return throwable.get();
}

/// Being an argument of this is what keeps a value in its frame for stack_access_control_context().
void ensure_materialized() {}

constexpr VmNative kClassNatives[] = {
    {"isInstance", "", vm_native<mirror_queries::is_instance>},
    {"isAssignableFrom", "", vm_native<is_assignable_from>},
    {"isArray", "", vm_native<mirror_queries::is_array>},
    {"isInterface", "", vm_native<mirror_queries::is_interface>},
    {"isPrimitive", "", vm_native<mirror_queries::is_primitive>},
    {"isHidden", "", vm_native<is_hidden>},
    {"getSuperclass", "", vm_native<mirror_queries::superclass>},
    {"getModifiers", "", vm_native<modifiers>},
    {"initClassName", "", vm_native<name>},
};

constexpr VmNative kReflectionNatives[] = {
    {"getCallerClass", "", vm_native<caller_class>},
    {"getClassAccessFlags", "", vm_native<access_flags>},
};

constexpr VmNative kThrowableNatives[] = {
    {"fillInStackTrace", "(I)Ljava/lang/Throwable;", vm_native<fill_in>},
};

constexpr VmNative kAccessControllerNatives[] = {
    {"getStackAccessControlContext", "", vm_native<stack_access_control_context>},
    {"ensureMaterializedForStackWalk", "", vm_native<ensure_materialized>},
};

constexpr VmNativeClass kClasses[] = {
    {"java/lang/Class", kClassNatives},
    {"jdk/internal/reflect/Reflection", kReflectionNatives},
    {"java/lang/Throwable", kThrowableNatives},
    {"java/security/AccessController", kAccessControllerNatives},
};

}  // namespace

std::span<const VmNativeClass> reflection_natives() {
  return kClasses;
}

}  // namespace landfall
