#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "share/objects/constant_pool.hpp"
#include "share/objects/field.hpp"
#include "share/objects/member_index.hpp"
#include "share/objects/method.hpp"
#include "share/objects/object.hpp"
#include "share/port/atomic_access.hpp"

namespace landfall {

class ClassLoaderData;
struct Dispatch;
struct Package;
struct Selector;

/// What the collector must know to size and scan an instance.
enum class ClassKind : uint8_t {
  Instance,
  /// java.lang.Class, whose instances end in the static fields of the class that they stand for.
  Mirror,
  /// java.lang.ClassLoader and its subclasses.
  Loader,
  /// Subclasses of java.lang.ref.Reference. `reference_runs` leaves out `referent` and `discovered`.
  SoftReference,
  WeakReference,
  FinalReference,
  PhantomReference,
  ReferenceArray,
  PrimitiveArray,
  /// `int.class` and its like, which have no instances.
  Primitive,
};

enum class ClassState : uint8_t { Loaded, Linked, BeingInitialized, Initialized, Erroneous };

/// Adjacent reference fields of an instance.
struct ReferenceRun {
  uint32_t offset;
  uint32_t count;
};

/// A class, interface, array class or primitive type, followed in memory by its vtable.
struct alignas(8) Class {
  static constexpr uint32_t kSuperSlots = 32;
  /// The first of those are never crowded.
  static constexpr uint8_t kDepthSlots = 8;
  static constexpr uint32_t kDispatchBuckets = 32;

  /// Bytes, aligned, header included. For a Mirror, without the static fields.
  uint32_t instance_size;
  ClassKind kind;
  ClassState state;
  /// Of an array class, or the type that a Primitive stands for.
  BasicType element_type;

  /// The subtype check. Each class has one `super_slot`, where its subtypes list it: the first eight are by depth in
  /// the hierarchy, the last is for array classes but Object[], and interfaces and deeper classes are spread over the
  /// rest. A bit of `crowded_slots` is set when the class has supertypes for that slot besides the one in `supers`.
  uint8_t super_slot;
  uint32_t crowded_slots;
  Narrow<Class> supers[kSuperSlots];

  /// The selections made so far for this receiver class; see `selector.hpp`.
  Narrow<const Dispatch> dispatches[kDispatchBuckets];
  /// The selectors that have this class as their `referenced`.
  Narrow<const Selector> selectors;

  const RootCell* mirror_cell;
  /// Of an array class.
  Class* component;
  /// The class of arrays of this class, once made.
  Class* array_class;

  /// Internal form: `java/lang/String`, `[I`, `int`. A hidden class's ends in `+0x…`.
  const Symbol* name;
  Class* super;
  /// As the class file lists them, and with all that are inherited.
  std::span<Class*> direct_interfaces;
  std::span<Class*> all_interfaces;

  ClassLoaderData* loader_data;
  /// The next class that `loader_data` defined.
  Class* next_in_loader;
  /// Set at definition. That of the element class for an array, and java.lang for primitives.
  Package* package;
  /// Null until first asked for.
  Class* nest_host;

  /// In class-file order, injected fields last. The index is the `slot` of reflection.
  std::span<Field> fields;
  std::span<Method> methods;
  MemberIndex field_index;
  MemberIndex method_index;
  /// The end of the last instance field, where those of a subclass begin.
  uint32_t fields_end;
  /// Inherited fields included.
  std::span<const ReferenceRun> reference_runs;
  /// The static references come first among the static fields.
  uint32_t static_bytes;
  uint32_t static_reference_count;

  ConstantPool pool;
  Attributes attributes;
  uint32_t vtable_length;
  uint16_t this_class_index;
  uint16_t major_version;
  uint16_t minor_version;
  AccessFlags access;
  /// Belongs to class_modifiers(); zero until it is first asked.
  uint16_t cached_modifiers;

  /// Declares or inherits a `finalize` that is not empty.
  bool has_finalizer;
  bool is_hidden : 1;
  bool is_record : 1;
  bool declares_default_methods : 1;
  /// It has a `@Contended` that counts.
  bool is_contended : 1;
  /// Written by the VM itself, and so never verified.
  bool is_vm_generated : 1;
  /// Caches whether the translator may fold its static finals; zero until that is first asked.
  uint8_t constant_statics;

  bool is_array() const { return kind == ClassKind::ReferenceArray || kind == ClassKind::PrimitiveArray; }
  bool is_primitive() const { return kind == ClassKind::Primitive; }
  bool is_interface() const { return access.is_interface(); }
  bool is_initialized() const { return AtomicAccess::load_acquire(&state) == ClassState::Initialized; }

  /// The java.lang.Class, which is also the base of the static fields.
  Object* mirror() const { return mirror_cell->object; }

  Narrow<Method>* vtable() { return reinterpret_cast<Narrow<Method>*>(this + 1); }

  bool is_subtype_of(const Class* other) const {
    const uint32_t slot = other->super_slot;
    return supers[slot].get() == other || ((crowded_slots >> slot & 1U) != 0 && search_supertypes(other));
  }

  /// Declared by this class itself, or null. Injected fields are not found.
  Method* find_method(const Symbol* method_name, const Symbol* descriptor) const;
  Field* find_field(const Symbol* field_name, const Symbol* descriptor) const;

  /// The class itself, or the innermost component of an array class.
  const Class* element_class() const;
  Class* element_class() { return const_cast<Class*>(std::as_const(*this).element_class()); }

  /// As Class.getName() gives it.
  std::string external_name() const;

 private:
  bool search_supertypes(const Class* other) const;
};

inline bool is_instance_of(const Object* object, const Class* klass) {
  return object != nullptr && object->klass()->is_subtype_of(klass);
}

}  // namespace landfall
