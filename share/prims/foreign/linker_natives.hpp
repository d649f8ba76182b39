#pragma once

#include <span>
#include <string_view>

#include "share/prims/vm_native.hpp"

namespace landfall {

/// Told that the VM knows no CPU's calling convention, the library chooses its FallbackLinker. That would need a native
/// library which many JDKs lack, refuses unions, and interprets each call. So the VM replaces its methods, and keeps
/// only the checks and caches that it inherits.
class ForeignLinker {
 public:
  static constexpr std::string_view kClassName = "jdk/internal/foreign/abi/fallback/FallbackLinker";

  /// Whether the VM runs one of the natives instead of the method's bytecode. Reaches no safepoint.
  static bool replaces(const Method* method);
  static std::span<const VmNativeClass> natives();
};

}  // namespace landfall
