// The weaker judge: what a family's file says that each instruction orders.
#pragma once

#include <string>

#include "tools/landfall/object_checks/litmus.hpp"

namespace landfall::tool::object_checks {

/// Whether each thread keeps its accesses in order. That forbids the outcome where a store reaches all other threads
/// at once, which the table takes for granted.
bool table_forbids(const Family& family, const LitmusTest& test);

/// What would do instead of a barrier that orders more than `promised`; empty if the family has nothing lighter.
std::string lighter_barrier(const Family& family, Pairs promised, const Sequence& barrier);

}  // namespace landfall::tool::object_checks
