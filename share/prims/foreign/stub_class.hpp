#pragma once

#include <string_view>

#include "share/objects/mirror.hpp"
#include "share/prims/foreign/foreign_signature.hpp"
#include "share/prims/shortcuts/class_writer.hpp"
#include "share/prims/vm_native.hpp"

namespace landfall {

/// The hidden class behind the downcalls or the upcalls of one signature. Its first method is a VM native, whose *plan*
/// lives in the class's own arena. So all of it is freed when the class is unloaded.
class StubClass : public ClassWriter {
 public:
  StubClass(std::string_view simple_name, uint16_t native_access, std::string_view native_name,
            std::string_view native_descriptor);

  /// Adds a static method. Throws IllegalArgumentException if it has too many parameters.
  size_t add_adapter(std::string_view name, std::string_view descriptor, const CodeWriter& code);

  /// Turns the address on top of the operand stack into a segment that is always alive.
  void emit_pointer_to_segment(CodeWriter& code, const ForeignValue& pointer);

  /// Returns the mirror, which is all that keeps the class from being unloaded.
  Object* define(VmNative::Function native);

  /// Before anybody can call the native.
  static void set_plan(Object* mirror, const void* plan);

  template <typename Plan>
  static const Plan& plan_of(const Class* stub) {
    return **stub->mirror()->address_of<const Plan*>(stub->fields[0].offset);
  }
};

[[noreturn]] void refuse_signature();

}  // namespace landfall
