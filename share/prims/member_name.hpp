#pragma once

#include <cstdint>

#include "share/classfile/library.hpp"
#include "share/objects/class.hpp"

namespace landfall {

/// The `reference_kind` of a method handle (JVMS 5.4.3.5).
enum class ReferenceKind : uint8_t {
  GetField = 1,
  GetStatic,
  PutField,
  PutStatic,
  InvokeVirtual,
  InvokeStatic,
  InvokeSpecial,
  NewInvokeSpecial,
  InvokeInterface,
};

/// The bytecode that a handle to a method behaves as.
InvokeKind invoke_kind_of(ReferenceKind kind);

/// java.lang.invoke.MemberName, a field or method that the library has had the VM resolve.
///
/// A method's `method` is a ResolvedMethodName, which holds the Method and keeps its class alive. `vm_index` is the
/// offset of a field, the Selector of an interface's method, and otherwise zero.
class MemberName {
 public:
  // The bits of `flags` above the modifiers.
  static constexpr int32_t kIsMethod = 0x10000;
  static constexpr int32_t kIsConstructor = 0x20000;
  static constexpr int32_t kIsField = 0x40000;
  static constexpr int32_t kCallerSensitive = 0x100000;
  static constexpr int32_t kTrustedFinal = 0x200000;
  static constexpr int32_t kHiddenMember = 0x400000;
  static constexpr int32_t kReferenceKindShift = 24;
  static constexpr int32_t kReferenceKindMask = 0xF;

  static inline constinit const LibraryClass kClass{"java/lang/invoke/MemberName"};
  static inline constinit const LibraryField<Object*> kHolder{kClass, "clazz"};
  static inline constinit const LibraryField<Object*> kName{kClass, "name"};
  static inline constinit const LibraryField<Object*> kType{kClass, "type"};
  static inline constinit const LibraryField<int32_t> kFlags{kClass, "flags"};
  static inline constinit const LibraryField<Object*> kResolved{kClass, "method"};
  static inline constinit const LibraryField<int64_t> kIndex{kClass, "vm_index"};

  /// Makes `member` stand for the method as reflection would call it, or for reading the field.
  static void bind(Handle member, Method* method);
  static void bind(Object* member, const Field* field, bool is_setter = false);

  /// A new ResolvedMethodName.
  static Object* resolved_name_of(Method* method);

  /// Resolves the class, name and type that `member` holds. A null `caller` is trusted. Throws LinkageError.
  static void resolve(Handle member, Class* caller);

  /// Fills in the class, name and type of a resolved member, where they are null.
  static void expand(Handle member);

  // The rest reach no safepoint.

  static ReferenceKind reference_kind(Object* member) {
    return static_cast<ReferenceKind>(kFlags.get(member) >> kReferenceKindShift & kReferenceKindMask);
  }

  /// Requires a resolved method or constructor.
  static Method* method(Object* member) { return method_of_resolved(kResolved.get(member)); }

  static Method* method_of_resolved(Object* resolved_name) {
    return reinterpret_cast<Method*>(static_cast<uintptr_t>(kTarget.get(resolved_name)));
  }

  /// The low 24 bits of `flags`.
  static int32_t flags_of(const Method* method);

  static CallTarget call_target(Object* member) {
    Method* const declared = method(member);
    const ReferenceKind kind = reference_kind(member);
    if (kind != ReferenceKind::InvokeVirtual && kind != ReferenceKind::InvokeInterface) {
      return {CallTarget::Binding::Direct, declared, nullptr};
    }
    if (declared->vtable_index != Method::kNoVtableIndex) {
      return {CallTarget::Binding::Vtable, declared, nullptr};
    }
    const auto* const selector = reinterpret_cast<const Selector*>(static_cast<uintptr_t>(kIndex.get(member)));
    return {selector == nullptr ? CallTarget::Binding::Direct : CallTarget::Binding::Selector, declared, selector};
  }

 private:
  static inline constinit const LibraryClass kResolvedClass{"java/lang/invoke/ResolvedMethodName"};
  static inline constinit const LibraryField<int64_t> kTarget{kResolvedClass, "vm_method"};
  static inline constinit const LibraryField<Object*> kTargetHolder{kResolvedClass, "vmholder"};

  static void bind(Handle member, Method* method, ReferenceKind kind, const Class* holder);
  static void resolve_method(Handle member, const MemberReference& reference);
};

}  // namespace landfall
