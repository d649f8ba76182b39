// Frames as StackTraceElements and as text. backtrace.cpp records them.

#include "share/runtime/stack_trace.hpp"

#include <fmt/core.h>

#include "share/classfile/access_control.hpp"
#include "share/classfile/class_loader_data.hpp"
#include "share/classfile/library.hpp"
#include "share/classfile/throwable_text.hpp"
#include "share/objects/java_string.hpp"
#include "share/prims/class_queries.hpp"
#include "share/runtime/exceptions.hpp"
#include "share/utilities/big_endian.hpp"

namespace landfall {
namespace {

constinit const LibraryClass kElement{"java/lang/StackTraceElement"};
constinit const LibraryField<Object*> kDeclaringClassObject{kElement, "declaringClassObject"};
constinit const LibraryField<Object*> kClassLoaderName{kElement, "classLoaderName"};
constinit const LibraryField<Object*> kModuleName{kElement, "moduleName"};
constinit const LibraryField<Object*> kModuleVersion{kElement, "moduleVersion"};
constinit const LibraryField<Object*> kDeclaringClass{kElement, "declaringClass"};
constinit const LibraryField<Object*> kMethodName{kElement, "methodName"};
constinit const LibraryField<Object*> kFileName{kElement, "fileName"};
constinit const LibraryField<int32_t> kLineNumber{kElement, "lineNumber"};
constinit const LibraryField<Object*> kLoaderName{library::kClassLoader, "name"};

void set_text(Handle element, const LibraryField<Object*>& field, const Symbol* text) {
  if (text != nullptr) {
    Object* const string = JavaString::intern(text->view());
    field.set(element.get(), string);
  }
}

}  // namespace

const Symbol* source_file_of(const Class* klass) {
  const std::optional<Bytes> attribute = klass->attributes.find(klass->pool, "SourceFile");
  return attribute ? klass->pool.symbol(read_u2(attribute->data())) : nullptr;
}

void initialize_stack_trace_element(Handle element, StackEntry entry) {
  Class* const holder = entry.method->holder;
  kDeclaringClassObject.set(element.get(), holder->mirror());
  Object* const class_name = class_name_string(holder);
  kDeclaringClass.set(element.get(), class_name);
  if (Object* const loader = holder->loader_data->loader().get()) {
    kClassLoaderName.set(element.get(), kLoaderName.get(loader));
  }
  set_text(element, kMethodName, entry.method->name);
  set_text(element, kModuleName, module_name_of(holder));
  set_text(element, kModuleVersion, module_version_of(holder));
  set_text(element, kFileName, source_file_of(holder));
  kLineNumber.set(element.get(), entry.method->line_number(entry.bci));
}

void initialize_stack_trace_elements(Handle elements, std::span<const StackEntry> entries) {
  require_non_null(elements.get());
  if (entries.size() != static_cast<size_t>(elements.array()->length)) {
    throw_new(errors::kIndexOutOfBoundsException);
  }
  int32_t index = 0;
  for (const StackEntry& entry : entries) {
    const Local element(elements.array()->element(index++));
    require_non_null(element.get());
    initialize_stack_trace_element(element, entry);
  }
}

Object* stack_trace_elements(std::span<const StackEntry> entries) {
  LocalList mirrors;
  for (const StackEntry& entry : entries) {
    mirrors.push_back(entry.method->holder->mirror());
  }
  const Local elements(kElement.allocate_array(static_cast<int32_t>(entries.size())));
  int32_t index = 0;
  for (const StackEntry& entry : entries) {
    const Local element(kElement.allocate());
    initialize_stack_trace_element(element, entry);
    elements.array()->set_element(index++, element.get());
  }
  return elements.get();
}

std::string describe_frame(StackEntry entry) {
  const Method* const method = entry.method;
  const Symbol* const file = source_file_of(method->holder);
  std::string place = "Unknown Source";
  if (method->access.is_native()) {
    place = "Native Method";
  } else if (file != nullptr) {
    const int32_t line = method->line_number(entry.bci);
    place = line < 0 ? std::string(file->view()) : fmt::format("{}:{}", file->view(), line);
  }
  return fmt::format("{}.{}({})", method->holder->external_name(), method->name->view(), place);
}

std::string describe_throwable(Object* throwable) {
  std::string text = summarize_throwable(throwable);
  for (const StackEntry& entry : recorded_frames(throwable)) {
    text += "\n\tat " + describe_frame(entry);
  }
  return text;
}

}  // namespace landfall
