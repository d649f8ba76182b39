#pragma once

#include "share/code/code.hpp"

namespace landfall {

/// Decides what a method's next translation is for. With a native engine, a method goes:
///
///     first translation --RetranslateThreshold--> Warming --CompileThreshold--> Native --> Retired --> Native ...
///
/// Warming is still the first translation. Native code is retired when it keeps leaving for instructions that were
/// unresolved when it was compiled.
class Tiers {
 public:
  /// Both translate the method, as translate() does. advance() returns null if `newest` is to stay, or if another
  /// thread is replacing it already.
  static Code* start(Method* method);
  static Code* advance(Code& newest);

  /// Reaches no safepoint.
  static void note_unresolved_exit(Method* method, const Instruction* pc);
};

}  // namespace landfall
