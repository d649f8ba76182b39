#include "share/objects/boxing.hpp"
#include "share/prims/jni_functions.hpp"
#include "share/prims/jni_values.hpp"

namespace landfall {
namespace {

// GetStaticFieldID has initialized the class. A static field lies in its holder's mirror, whichever subclass is named.

Object* base_of(jobject object, const Field* field) {
  if (field->access.is_static()) {
    return field->holder->mirror();
  }
  if (object_of(object) == nullptr) [[unlikely]] {
    const SuspendedException suspended;
    throw_new(errors::kNullPointerException);
  }
  return object_of(object);
}

template <typename T, BasicType kType, typename Holder>
T JNICALL get_field(JNIEnv* /*env*/, Holder object, jfieldID id) {
  return enter_vm([&]() -> T {
    const Field* const field = field_of(id);
    if constexpr (std::is_integral_v<T> && sizeof(T) <= sizeof(void*)) {
      if (!field->access.is_volatile()) [[likely]] {
        return AtomicAccess::load(base_of(object, field)->template address_of<T>(field->offset));
      }
    }
    return jni_value_of<T>(load_value(base_of(object, field), field->offset, kType, field->access.is_volatile()));
  });
}

template <typename T, BasicType kType, typename Holder>
void JNICALL set_field(JNIEnv* /*env*/, Holder object, jfieldID id, T value) {
  enter_vm([&] {
    if constexpr (kType == BasicType::Boolean) {
      value &= 1U;  // As putfield narrows it.
    }
    const Field* const field = field_of(id);
    store_value(base_of(object, field), field->offset, kType, field->access.is_volatile(), slot_of_jni_value(value));
  });
}

}  // namespace

void add_field_functions(JNINativeInterface_& table) {
#define LANDFALL_ADD_AS(Name, Type, kType)                       \
  table.Get##Name##Field = get_field<Type, kType, jobject>;      \
  table.Set##Name##Field = set_field<Type, kType, jobject>;      \
  table.GetStatic##Name##Field = get_field<Type, kType, jclass>; \
  table.SetStatic##Name##Field = set_field<Type, kType, jclass>;
#define LANDFALL_ADD(Name, Type) LANDFALL_ADD_AS(Name, Type, BasicType::Name)
  LANDFALL_JNI_PRIMITIVE_TYPES(LANDFALL_ADD)
  LANDFALL_ADD_AS(Object, jobject, BasicType::Reference)
#undef LANDFALL_ADD
#undef LANDFALL_ADD_AS
}

}  // namespace landfall
