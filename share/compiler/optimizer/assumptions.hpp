#pragma once

namespace landfall {

struct Method;

/// Optimized code may call a method without a test as long as no loaded class overrides it.
class Assumptions {
 public:
  /// For a class that is being made. Sets `is_overridden`, and invalidates the code that counted on it. Reaches no
  /// safepoint.
  static void note_overriding(Method& method);

  /// Before a class can have instances. If code has been invalidated, it stops the world once, so that no thread is in
  /// it.
  static void await_invalidations();

  /// For class unloading.
  static void forget_unreached_loaders();
};

}  // namespace landfall
