#include "share/prims/foreign/stub_class.hpp"

#include <fmt/core.h>

#include "share/classfile/library.hpp"
#include "share/code/stubs.hpp"
#include "share/objects/descriptor.hpp"
#include "share/prims/foreign/linker_natives.hpp"
#include "share/runtime/exceptions.hpp"

namespace landfall {
namespace {

/// That of a method handle's type.
constexpr uint32_t kMaxParameterWords = 254;
/// What an adapter pushes besides its arguments.
constexpr uint32_t kSpareStack = 12;

constinit const LibraryClass kLinker{ForeignLinker::kClassName};

void check_arity(std::string_view descriptor) {
  if (const uint32_t words = MethodDescriptor(descriptor).parameter_words(); words > kMaxParameterWords) {
    throw_new(errors::kIllegalArgumentException, fmt::format("bad parameter count {}", words));
  }
}

}  // namespace

StubClass::StubClass(std::string_view simple_name, uint16_t native_access, std::string_view native_name,
                     std::string_view native_descriptor)
    : ClassWriter(fmt::format("{}$${}", ForeignLinker::kClassName, simple_name)) {
  check_arity(native_descriptor);
  add_field(AccessFlags::kPrivate | AccessFlags::kStatic, "plan", "J");
  add_method(native_access | AccessFlags::kNative, native_name, native_descriptor);
}

size_t StubClass::add_adapter(std::string_view name, std::string_view descriptor, const CodeWriter& code) {
  check_arity(descriptor);
  return add_method(AccessFlags::kStatic, name, descriptor, code,
                    MethodDescriptor(descriptor).parameter_words() + kSpareStack);
}

void StubClass::emit_pointer_to_segment(CodeWriter& code, const ForeignValue& pointer) {
  code.emit(Bytecode::Ldc2W, long_entry(pointer.segment_size));
  code.emit(Bytecode::Ldc2W, long_entry(pointer.segment_alignment));
  code.emit(Bytecode::Invokestatic, library_method_entry("jdk/internal/foreign/Utils", "longToAddress",
                                                         fmt::format("(JJJ){}", kSegmentDescriptor)));
}

Object* StubClass::define(VmNative::Function native) {
  Object* const mirror = define_unloadable(kLinker.get());
  Method& method = class_of_mirror(mirror)->methods[0];
  method.native_binding = reinterpret_cast<void*>(native);
  method.entry = stub_entry(Stub::CallVmNative);
  return mirror;
}

void StubClass::set_plan(Object* mirror, const void* plan) {
  *mirror->address_of<const void*>(class_of_mirror(mirror)->fields[0].offset) = plan;
  OrderAccess::storestore();
}

void refuse_signature() {
  throw_new(errors::kIllegalArgumentException, "libffi refuses this function descriptor");
}

}  // namespace landfall
