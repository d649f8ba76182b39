#pragma once

#include <cstdint>

#include "share/objects/object.hpp"

namespace landfall {

/// The fields of java.lang.ref.Reference and SoftReference, for collector threads, which may not look anything up.
class ReferenceFields {
 public:
  /// Finds the fields of those classes that have been loaded. Runs before each collection.
  static void resolve();

  static HeapReference* referent(Object* reference) { return reference->address_of<HeapReference>(referent_); }
  /// Links the pending list.
  static HeapReference* discovered(Object* reference) { return reference->address_of<HeapReference>(discovered_); }
  /// Null as long as a final reference is active.
  static HeapReference* next(Object* reference) { return reference->address_of<HeapReference>(next_); }
  /// The clock at the last `get`.
  static int64_t timestamp(Object* soft_reference) { return *soft_reference->address_of<int64_t>(timestamp_); }

  /// SoftReference.clock, in milliseconds.
  static void set_clock(int64_t milliseconds);

  /// For mutators, before or after resolve().
  static Object* load_referent(Object* reference);
  static bool refers_to(Object* reference, Object* object) { return load_referent(reference) == object; }
  static void clear_referent(Object* reference);

 private:
  static inline uint32_t referent_ = 0;
  static inline uint32_t discovered_ = 0;
  static inline uint32_t next_ = 0;
  static inline uint32_t timestamp_ = 0;
};

}  // namespace landfall
