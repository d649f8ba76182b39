// From the paths through a probe to the instruction sequences that must keep the primitive's promise.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "tools/landfall/object_checks/event.hpp"
#include "tools/landfall/object_checks/primitives.hpp"

namespace landfall::tool::object_checks {

/// The part of a path that takes effect: its barriers, and the last attempt at its access, whose place is the target.
/// An access to another place remains only if it is a barrier too.
struct Sequence {
  bool loads() const;
  bool stores() const;

  /// The instructions, on one line.
  std::string text() const;

  Path events;
  bool is_indivisible = true;
};

struct Obligation {
  std::string primitive;
  Promise promise;
  Sequence sequence;
};

/// What makes an access atomic.
enum class Mechanism { Instruction, Library, Lock };

/// What a primitive was found to do.
struct Implementation {
  std::vector<Obligation> obligations;  ///< One for each way through it.

  /// For a lock: that taking it acquires, that leaving it releases, and that a reader checks it before and after.
  std::vector<Obligation> lock_takes;
  std::vector<Obligation> lock_obligations;
  bool reads_without_locking = false;
  Mechanism mechanism = Mechanism::Instruction;

  std::string fault;  ///< If it is not atomic, why not.
  Words evidence;
};

/// Throws NotUnderstood if an access goes to an unknown place.
Implementation examine(const Primitive& primitive, const std::vector<Path>& paths);

}  // namespace landfall::tool::object_checks
