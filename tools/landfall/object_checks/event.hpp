// What a run of instructions does that matters to other threads.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "tools/landfall/object_checks/family.hpp"
#include "tools/landfall/object_checks/listing.hpp"

namespace landfall::tool::object_checks {

/// Where an access goes, judged by what its address was computed from.
enum class Place {
  Target,  ///< The probe's pointer argument.
  Table,   ///< A global that the pointer selects, such as one of many locks.
  Global,
  Stack,
  Unknown,
};

/// What the branches of a path show about a loaded value and the value that it was compared with.
enum class Comparison { Unknown, Equal, Unequal };

/// A set of a path's events, by their indexes.
using EventSet = uint64_t;

/// An access, a barrier, or a branch that depends on an access.
struct Event {
  bool may_load() const { return kind == Kind::Load || kind == Kind::LoadLinked || is_update(); }
  bool may_store() const { return kind == Kind::Store || kind == Kind::StoreConditional || is_update(); }
  bool is_update() const { return kind == Kind::Update || kind == Kind::CompareExchange; }
  bool is_access() const { return may_load() || may_store() || kind == Kind::Bulk; }

  /// Whether it does store. A compare-and-exchange counts unless it is known to fail.
  bool stores() const { return may_store() && (kind != Kind::CompareExchange || comparison != Comparison::Unequal); }

  /// Whether an aligned element of that size is accessed all at once.
  bool keeps_whole(int element) const {
    const bool is_listed = width != nullptr && !width->keeps.empty();
    return is_listed ? std::ranges::count(width->keeps, element) != 0 : element <= size;
  }

  /// The instruction, or the call, for a reader.
  std::string text() const { return routine == nullptr ? position.instruction().text : "call " + *routine; }

  Kind kind = Kind::Barrier;
  Position position{};
  const Rule* rule = nullptr;
  const std::string* routine = nullptr;  ///< The library routine that it stands for.
  Place place = Place::Target;
  int size = 0;
  const Width* width = nullptr;
  Ordering ordering{};
  Ordering ordering_on_failure{};
  EventSet depends_on = 0;  ///< What a store's value or a branch's condition was computed from.
  Comparison comparison = Comparison::Unknown;
  bool is_restartable = false;  ///< The kernel restarts the sequence around it if the thread is interrupted.
};

using Path = std::vector<Event>;

}  // namespace landfall::tool::object_checks
