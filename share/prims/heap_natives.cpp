#include "share/prims/heap_natives.hpp"

#include "share/classfile/library.hpp"
#include "share/gc/finalizers.hpp"
#include "share/gc/heap.hpp"
#include "share/gc/object_layout.hpp"
#include "share/objects/array_copy.hpp"
#include "share/prims/reflective_arrays.hpp"
#include "share/runtime/exceptions.hpp"

namespace landfall {
namespace {

constexpr VmNative kObjectNatives[] = {{"clone", "", vm_native<clone_object>}};
constexpr VmNative kSystemNatives[] = {{"arraycopy", "", vm_native<array_copy>}};

constexpr VmNative kReferenceNatives[] = {
    {"refersTo0", "", vm_native<ReferenceFields::refers_to>},
    {"get0", "", vm_native<ReferenceFields::load_referent>},
    {"clear0", "", vm_native<ReferenceFields::clear_referent>},
};

constexpr VmNative kArrayNatives[] = {
    {"getLength", "", vm_native<ReflectiveArrays::length>},
    {"get", "", vm_native<ReflectiveArrays::get>},
    {"set", "", vm_native<ReflectiveArrays::set>},
    {"newArray", "", vm_native<ReflectiveArrays::create>},
    {"multiNewArray", "", vm_native<ReflectiveArrays::create_multi>},
};

constexpr VmNativeClass kClasses[] = {
    {"java/lang/Object", kObjectNatives},           {"java/lang/System", kSystemNatives},
    {"java/lang/ref/Reference", kReferenceNatives}, {"java/lang/ref/PhantomReference", kReferenceNatives},
    {"java/lang/reflect/Array", kArrayNatives},
};

}  // namespace

std::span<const VmNativeClass> heap_natives() {
  return kClasses;
}

Object* clone_object(Handle original) {
  const Class* const klass = original->klass();
  if (!klass->is_array() && (is_reference_class(klass) || !klass->is_subtype_of(library::kCloneable.get()))) {
    throw_new(errors::kCloneNotSupportedException, klass->external_name());
  }
  if (!klass->has_finalizer) {
    return Heap::clone(original);
  }
  const Local copy(Heap::clone(original));
  register_finalizer(copy);
  return copy.get();
}

}  // namespace landfall
