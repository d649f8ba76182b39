#pragma once

#include <cstdint>
#include <string>

#include "share/objects/access_flags.hpp"
#include "share/objects/attributes.hpp"
#include "share/objects/symbol.hpp"
#include "share/utilities/basic_type.hpp"
#include "share/utilities/narrow.hpp"

namespace landfall {

struct Class;
struct Code;
struct Instruction;
struct MethodProfile;

/// One row of a Code attribute's exception table.
struct ExceptionRange {
  uint16_t start_bci;
  uint16_t end_bci;
  uint16_t handler_bci;
  uint16_t catch_type_index;
};

/// The signature-polymorphic methods that an engine implements itself.
enum class Linker : uint8_t { None, InvokeBasic, LinkToStatic, LinkToSpecial, LinkToVirtual, LinkToInterface };

struct alignas(8) Method {
  static constexpr int32_t kNoVtableIndex = -1;

  /// Where a call continues once it has pushed the frame. Starts as `stub_entry(Stub::Prepare)`.
  Narrow<const Instruction> entry;
  /// The newest translation, which leads to the older ones.
  Narrow<Code> code;

  /// Where native code calls it: an offset in the code cache, or zero for a stub that leaves to the zero engine.
  uint32_t native_entry;
  /// Null until the template engine runs it with an optimizer above.
  Narrow<MethodProfile> profile;

  Class* holder;
  const Symbol* name;
  const Symbol* descriptor;
  Attributes attributes;

  /// The `code` array in the retained class file; the exception table and the Code attribute's own attributes
  /// follow it. Null for an abstract or native method.
  const uint8_t* bytecode;
  /// What a native method is bound to: its VmNative function, or the record of its JNI binding.
  void* native_binding;

  /// Only overridable methods declared by classes have one. Interface methods are found by Selector.
  int32_t vtable_index;
  uint16_t bytecode_length;
  uint16_t max_locals;
  uint16_t max_stack;
  AccessFlags access;
  /// Slots that the arguments take in a frame: one each whatever the type, the receiver included.
  uint16_t argument_count;
  BasicType result_type;
  Linker linker;
  /// Caches find_intrinsic(); zero until that is first asked.
  uint16_t intrinsic;

  // From annotations in privileged classes. Every method of a hidden class is hidden.
  bool is_caller_sensitive : 1;
  bool is_hidden : 1;
  bool is_force_inline : 1;
  bool is_dont_inline : 1;
  bool is_compiled_lambda_form : 1;
  bool is_scoped : 1;
  bool may_use_reserved_stack : 1;
  /// Added by the VM; invisible to reflection.
  bool is_injected : 1;
  /// Some loaded class overrides it. Optimized code may count on it, so only Assumptions sets it.
  bool is_overridden;

  bool is_static() const { return access.is_static(); }
  bool is_constructor() const { return name->view() == "<init>"; }
  bool is_class_initializer() const { return name->view() == "<clinit>"; }

  uint16_t exception_range_count() const;
  ExceptionRange exception_range(uint16_t index) const;
  Attributes code_attributes() const;

  /// -1 if unknown, -2 for a native method, as StackTraceElement has them.
  int32_t line_number(int32_t bci) const;

  /// As in linkage errors: `void java.lang.Object.wait(long, int)`.
  std::string external_name() const;
};

}  // namespace landfall
