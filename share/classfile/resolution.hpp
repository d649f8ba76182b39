#pragma once

#include <cstdint>
#include <optional>

#include "share/objects/class.hpp"
#include "share/objects/selector.hpp"

namespace landfall {

// Resolution of symbolic references (JVMS 5.4.3) and selection of methods (5.4.6).
//
// A constant pool entry's resolution word holds, by tag: Class, a Class; FieldRef, a Field; MethodRef and
// InterfaceMethodRef, a Method, or a LinkedCall if it is signature-polymorphic; String, MethodHandle, MethodType and
// Dynamic, a RootCell. A failed resolution fails the same way again. Nothing here initializes a class.
//
// The functions that end in `if_resolved` answer only when the others would do so with no loading and no error.
// They reach no safepoint.

enum class FieldUse : uint8_t { Get, Put, GetStatic, PutStatic };
enum class InvokeKind : uint8_t { Virtual, Special, Static, Interface };

/// How a call finds its method.
struct CallTarget {
  enum class Binding : uint8_t {
    /// `method` itself: it is static, special, private or final.
    Direct,
    /// By `method->vtable_index`.
    Vtable,
    /// By `selector`: every invokeinterface, and an invokevirtual that resolves to an interface's method.
    Selector,
  };

  Binding binding;
  Method* method;
  const Selector* selector;
};

Class* resolve_class(Class* from, uint16_t index);
Class* class_if_resolved(Class* from, uint16_t index);

/// Includes the checks that depend on the bytecode: static or not, and who may write a final field.
Field* resolve_field(Method* from, uint16_t index, FieldUse use);
Field* field_if_resolved(Method* from, uint16_t index, FieldUse use);

/// Not for signature-polymorphic calls.
CallTarget resolve_call(Class* from, uint16_t index, InvokeKind kind);
std::optional<CallTarget> call_if_resolved(Class* from, uint16_t index, InvokeKind kind);

/// Whether the entry names a signature-polymorphic method of MethodHandle or VarHandle. Reaches no safepoint.
bool is_signature_polymorphic(Class* from, uint16_t index);

/// The interned string of a String entry.
const RootCell* resolve_string(Class* from, uint16_t index);

/// Something whose resolution can fail: a constant pool entry, or one invokedynamic instruction.
struct ResolutionSite {
  Class* from;
  /// Null for a constant pool entry.
  const Method* method;
  /// The entry's index, or the instruction's bci.
  uint16_t position;

  static ResolutionSite entry(Class* from, uint16_t index) { return {from, nullptr, index}; }
  static ResolutionSite call_site(const Method* method, uint16_t bci) { return {method->holder, method, bci}; }
};

/// Throws a copy of the error that was recorded for `site`. If there is none, it is cheap and reaches no safepoint.
/// Call it before resolving, and again before publishing, since another thread may have failed meanwhile.
void rethrow_resolution_failure(const ResolutionSite& site);

/// Call inside `catch (const JavaException&)`. Records the pending exception if it is a LinkageError, and throws it
/// again; if another thread recorded a failure first, throws that one.
[[noreturn]] void record_resolution_failure(const ResolutionSite& site);

/// Gives a Class entry one outcome for all threads: `klass`, or for null the pending exception, unless another thread
/// was first.
Class* settle_class_entry(const ResolutionSite& site, Class* klass);

/// For class unloading.
void forget_unreached_resolution_failures();

/// A reference that does not come from a constant pool: method handles and JNI.
struct MemberReference {
  Class* referenced;
  const Symbol* name;
  const Symbol* descriptor;
  /// Null skips access checks and loader constraints.
  Class* accessor = nullptr;
  /// False keeps the loader constraints alone.
  bool check_access = true;
};

Field* resolve_field(const MemberReference& reference);
CallTarget resolve_call(const MemberReference& reference, InvokeKind kind);

/// Plain look-ups through the supertypes, with no checks. Null if there is none. They reach no safepoint.
Field* lookup_field(Class* referenced, const Symbol* name, const Symbol* descriptor);
Method* lookup_method(Class* referenced, const Symbol* name, const Symbol* descriptor);

/// Interned. Reaches no safepoint.
const Selector* selector_for(Class* referenced, Method* method);

/// Makes and records the selection that find_dispatch() lacked. Throws IncompatibleClassChangeError, its subclass
/// AbstractMethodError, or IllegalAccessError; it reaches a safepoint only if it throws.
Method* select_method(Class* receiver, const Selector* selector);

/// What a virtual call of `method`, of any kind, runs for this receiver class. Throws as above.
Method* select_method(Class* receiver, Method* method);

/// For a call that reached an abstract method.
[[noreturn]] void throw_abstract_method_error(Class* receiver, const Method* resolved, Method* selected);

}  // namespace landfall
