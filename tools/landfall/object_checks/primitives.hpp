// The primitives of share/port, what each promises, and the probes that make the compiler emit them.
#pragma once

#include <string>
#include <vector>

#include "tools/landfall/object_checks/family.hpp"

namespace landfall::tool::object_checks {

/// The orders that a primitive keeps, among the accesses of its thread.
struct Promise {
  bool orders_earlier() const { return (across | before) != 0; }
  bool orders_later() const { return (across | after) != 0; }

  Pairs across = 0;  ///< An access before it, then one after it.
  Pairs before = 0;  ///< An access before it, then its own.
  Pairs after = 0;   ///< Its own access, then one after it.
  /// Other threads' stores that the thread has seen count as its own earlier accesses.
  bool cumulative = false;
  bool indivisible = false;  ///< No store comes between its load and its store.
};

inline constexpr Promise kAcquires{.after = kLoadLoad | kLoadStore};
inline constexpr Promise kReleases{.before = kLoadStore | kStoreStore, .cumulative = true};

enum class Operation { Barrier, Load, Store, Update, CompareExchange };

struct Primitive {
  std::string name{};   ///< As a user reads it.
  std::string probe{};  ///< The name of its probe.
  std::string call{};   ///< C++, in terms of `target`, `value` and `expected`.
  std::string bytes{};  ///< Instead of `call`: the whole probe in machine code, as the operands of `.byte`.
  Operation operation = Operation::Barrier;
  int size = 0;
  Promise promise{};
  bool stops_compiler = false;  ///< Both ways, whatever it promises of the CPU.
  bool is_sequential = false;
  bool has_result = false;
};

std::vector<Primitive> barrier_primitives();
std::vector<Primitive> atomic_primitives();

/// A source file with a function for each primitive, which does just that.
std::string probe_source(const std::vector<Primitive>& primitives);

/// "uint32_t" for 4.
std::string type_of_size(int size);

}  // namespace landfall::tool::object_checks
