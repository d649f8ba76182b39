#include "share/prims/native_libraries.hpp"

#include <fmt/format.h>

#include "share/port/os_libraries.hpp"
#include "share/prims/jni_functions.hpp"
#include "share/utilities/debug.hpp"
#include "share/utilities/flags.hpp"

namespace landfall {
namespace {

void* java_library = nullptr;

void* load_jdk_library(std::string_view name) {
  std::string error;
  void* const library =
      os::load_library(fmt::format("{}/lib/{}", flags().java_home, os::library_file_name(name)), error);
  if (library == nullptr) {
    fatal("Unable to load native library: " + error);
  }
  return library;
}

}  // namespace

void load_java_library() {
  java_library = load_jdk_library("java");
}

void* find_java_library_symbol(const char* name) {
  return os::find_symbol(java_library, name);
}

// The callers are native code, so the thread is safe while the system's loader works.

JVM_EXPORT void* JVM_LoadLibrary(const char* path, jboolean throw_exception) {
  std::string error;
  void* const library = os::load_library(path, error);
  if (library == nullptr && throw_exception != JNI_FALSE) {
    enter_jni([&] { throw_new(errors::kUnsatisfiedLinkError, fmt::format("{}: {}", path, error)); });
  }
  return library;
}

/// libjimage inflates compressed resources with it.
JVM_EXPORT void* JVM_LoadZipLibrary() {
  return load_jdk_library("zip");
}

JVM_EXPORT void JVM_UnloadLibrary(void* library) {
  os::unload_library(library);
}

JVM_EXPORT void* JVM_FindLibraryEntry(void* library, const char* name) {
  return os::find_symbol(library, name);
}

}  // namespace landfall
