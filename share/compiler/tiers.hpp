#pragma once

#include "share/code/code.hpp"

namespace landfall {

/// Decides what a method's next translation is for. With a native engine, a method goes:
///
///     first translation --RetranslateThreshold--> Warming --CompileThreshold--> Native --> Retired --> Native ...
///
/// Warming is still the first translation. Native code is retired when it keeps leaving for instructions that were
/// unresolved when it was compiled. Optimized code stands beside the newest Native translation, to which its method
/// goes back when it is invalidated.
class Tiers {
 public:
  /// Both translate the method, as translate() does. advance() returns null if `newest` is to stay, or if another
  /// thread is replacing it already.
  static Code* start(Method* method);
  static Code* advance(Code& newest);

  /// A CountHot has run out. If the optimizer has given up on the method, its code is replaced by one that does not
  /// count.
  static void note_heat(Code& code, const Instruction* pc);

  /// Reaches no safepoint.
  static void note_unresolved_exit(Method* method, const Instruction* pc);
};

}  // namespace landfall
