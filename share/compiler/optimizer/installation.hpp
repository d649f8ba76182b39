#pragma once

#include <functional>
#include <span>

#include "share/code/method_profile.hpp"
#include "share/compiler/code_links.hpp"
#include "share/compiler/optimizer/optimized_code.hpp"

namespace landfall::optimizer {

/// Puts optimized code into use and takes it out again, under one lock with the Assumptions. Nothing here reaches a
/// safepoint.
class Installation {
 public:
  /// Does nothing if one of the methods has been overridden meanwhile.
  static void install(OptimizedCode& code, const CodeLinks& links, std::span<const Method* const> assumed_final);

  /// Among the method's valid code.
  static const OptimizedCode* find(const MethodProfile& profile,
                                   const std::function<bool(const OptimizedCode&)>& is_wanted);

  /// If there is valid code for the method's entry, leads its calls there again: a newer translation may have taken
  /// them.
  static bool restore_entry(const MethodProfile& profile);

  /// The code has left for a reason that new code would not have. It is invalidated once that has cost about as much as
  /// a compilation.
  static void note_avoidable_exit(OptimizedCode& code);
};

}  // namespace landfall::optimizer
