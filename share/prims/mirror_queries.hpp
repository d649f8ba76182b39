#pragma once

#include "share/objects/class.hpp"
#include "share/objects/mirror.hpp"

/// The natives of java.lang.Class that the engine also runs as leaves. No mirror is null; none reaches a safepoint.
namespace landfall::mirror_queries {

inline bool is_instance(Object* mirror, Object* object) {
  return is_instance_of(object, class_of_mirror(mirror));
}

inline bool is_assignable_from(Object* mirror, Object* other) {
  return mirror == other || class_of_mirror(other)->is_subtype_of(class_of_mirror(mirror));
}

inline bool is_array(Object* mirror) {
  return class_of_mirror(mirror)->is_array();
}

inline bool is_interface(Object* mirror) {
  return class_of_mirror(mirror)->is_interface();
}

inline bool is_primitive(Object* mirror) {
  return class_of_mirror(mirror)->is_primitive();
}

inline Object* superclass(Object* mirror) {
  const Class* const klass = class_of_mirror(mirror);
  return klass->is_interface() || klass->super == nullptr ? nullptr : klass->super->mirror();
}

}  // namespace landfall::mirror_queries
