#pragma once

#include <cstdint>
#include <forward_list>
#include <span>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "share/classfile/verifier/verification_type.hpp"
#include "share/objects/class.hpp"
#include "share/objects/descriptor.hpp"

namespace landfall {

/// Types as the class under verification sees them. Questions about them load classes as HotSpot's do: only where the
/// names do not settle the answer.
class TypeContext {
 public:
  explicit TypeContext(Class& klass);

  Class& klass() const { return class_; }
  const ConstantPool& pool() const { return class_.pool; }
  VerificationType current() const { return VerificationType(class_.name); }
  VerificationType object() const { return object_; }
  VerificationType throwable() const { return throwable_; }

  VerificationType named(std::string_view name) const;
  /// Not of void.
  VerificationType of_descriptor(TypeDescriptor descriptor) const;
  VerificationType of_class_entry(uint16_t index) const;

  /// The one type of a field descriptor; or the parameters of a method descriptor and then its result, with Top for
  /// void. A long or double is one entry. Valid until the next call.
  std::span<const VerificationType> of_descriptor_entry(uint16_t index);

  /// Of an array of references.
  VerificationType component_of(VerificationType array) const;

  bool is_assignable(VerificationType from, VerificationType to) const {
    return from == to || (to == VerificationType::AnyReference ? from.is_reference() : is_subtype(from, to));
  }

  /// Whether a member reference names a protected member of a superclass in another package (JVMS 4.10.1.8).
  bool is_foreign_protected(uint16_t member_index) const;
  /// Whether such a member may be used on an object of this type.
  bool may_use_protected_of(VerificationType receiver) const;

 private:
  struct Slice {
    uint32_t start;
    uint32_t size;
  };

  bool is_subtype(VerificationType from, VerificationType to) const;
  bool is_subclass(VerificationType from, VerificationType to) const;
  Class* load(VerificationType type) const;

  Class& class_;
  const VerificationType object_;
  const VerificationType throwable_;
  /// By constant pool index; empty until asked for.
  std::vector<Slice> descriptor_slices_;
  std::vector<VerificationType> descriptor_types_;
  /// The names that types stand for must outlast any class loading.
  mutable std::forward_list<ScopedSymbol> held_;
  /// The same names, so that each is held once.
  mutable std::unordered_set<const Symbol*> symbols_;
};

}  // namespace landfall
