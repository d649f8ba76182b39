#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "share/compiler/assembler/pattern_set.hpp"
#include "share/compiler/templates/native_stubs.hpp"

namespace landfall {

/// What the template engine and the optimizer share: the patterns that this processor and the options allow, and the
/// stubs.
class NativeEngine {
 public:
  /// Whether the options ask for native code, the port has it, and the system gives executable memory.
  static bool is_available();

  /// Null if the description lacks something essential. The first call comes from a Java thread.
  static const NativeEngine* get();

  /// The next number for -XX:+PrintCompilation; nothing past -XX:CompileLimit.
  static std::optional<uint32_t> number_compilation();

  /// Once there is an engine.
  static const NativeStubs& stubs() { return stubs_; }
  static uintptr_t leave_stub();

  const PatternSet& patterns() const { return patterns_; }
  Assembler new_assembler() const;

  /// Whether the Load and Store patterns of integers are right, and fast, at any address.
  bool allows_misaligned() const;

 private:
  NativeEngine(uint32_t features, PatternSet patterns) : features_(features), patterns_(std::move(patterns)) {}

  static const NativeEngine* start();

  static inline constinit NativeStubs stubs_{};
  uint32_t features_;
  PatternSet patterns_;
};

}  // namespace landfall
