#include "tools/landfall/object_checks/order_table.hpp"

#include <bit>

namespace landfall::tool::object_checks {
namespace {

/// A load, a store or a barrier of one thread. A read-modify-write is a load and a store.
struct OrderNode {
  bool is_access = false;
  bool is_store = false;
  Pairs orders = 0;  ///< Of a barrier.
  Ordering ordering{};
  bool after_branch = false;  ///< Of a barrier: it orders only the loads of its own step, which a branch depends on.
  size_t step = 0;
  bool is_own = false;  ///< It is the access of its step, and not one to another place.
};

using OrderNodes = std::vector<OrderNode>;

void add_event_nodes(OrderNodes& nodes, const Event& event, size_t step) {
  const bool fences = event.ordering.fences_if_stored && event.stores();
  if (event.ordering.fence_before || fences) {
    nodes.push_back({.orders = kAllPairs});
  }
  for (const bool is_store : {false, true}) {
    if (is_store ? event.stores() : event.may_load()) {
      OrderNode node{.is_access = true, .is_store = is_store, .ordering = event.ordering, .step = step};
      node.is_own = event.place == Place::Target;
      // A library's plain store does not acquire, whatever order it is given; nor does its plain load release.
      const bool splits = event.is_update() || event.routine != nullptr;
      node.ordering.acquire &= !splits || !is_store;
      node.ordering.release &= !splits || is_store;
      nodes.push_back(node);
    }
  }
  if (event.ordering.fence_after || fences) {
    nodes.push_back({.orders = kAllPairs});
  }
}

OrderNodes nodes_of(const LitmusThread& thread) {
  OrderNodes nodes;
  for (size_t index = 0; index < thread.size(); index++) {
    const LitmusStep& step = thread[index];
    if (step.subject == nullptr) {
      const bool is_access = step.role != LitmusStep::Role::Between;
      nodes.push_back({.is_access = is_access,
                       .is_store = step.role == LitmusStep::Role::Store,
                       .orders = is_access ? 0 : kAllPairs,
                       .step = index,
                       .is_own = is_access});
      continue;
    }
    bool has_branched = false;
    for (const Event& event : step.subject->events) {
      has_branched = has_branched || event.kind == Kind::Branch;
      if (event.is_access()) {
        add_event_nodes(nodes, event, index);
      } else if (event.kind == Kind::Barrier && (has_branched || !event.rule->after_branch)) {
        nodes.push_back({.orders = event.rule->orders, .after_branch = event.rule->after_branch, .step = index});
      }
    }
  }
  return nodes;
}

bool is_directly_ordered(const Family& family, const OrderNodes& nodes, size_t earlier, size_t later) {
  const OrderNode& first = nodes[earlier];
  const OrderNode& second = nodes[later];
  Pairs kept = family.keeps;
  for (size_t index = earlier + 1; index < later; index++) {
    const OrderNode& between = nodes[index];
    kept |= !between.after_branch || (first.is_own && first.step == between.step) ? between.orders : 0;
  }
  return (kept & pair_of(first.is_store, second.is_store)) != 0 || first.ordering.acquire || second.ordering.release ||
         (first.ordering.sequential && second.ordering.sequential) ||
         (first.is_own && second.is_own && first.step == second.step);
}

/// An update that takes effect after an access cannot have loaded before it, so either half of the last step will do.
bool keeps_thread_in_order(const Family& family, const LitmusThread& thread) {
  const OrderNodes nodes = nodes_of(thread);
  const bool starts_with_store = thread.front().role == LitmusStep::Role::Store;
  std::vector<size_t> ordered;
  for (size_t index = 0; index < nodes.size(); index++) {
    const OrderNode& node = nodes[index];
    const bool is_start = node.is_own && node.step == 0 && node.is_store == starts_with_store;
    const auto precedes = [&](size_t earlier) { return is_directly_ordered(family, nodes, earlier, index); };
    if (is_start || (node.is_access && std::ranges::any_of(ordered, precedes))) {
      if (node.is_own && node.step == thread.size() - 1) {
        return true;
      }
      ordered.push_back(index);
    }
  }
  return false;
}

}  // namespace

bool table_forbids(const Family& family, const LitmusTest& test) {
  if (test.tests_indivisibility) {
    return test.threads[0][0].subject->is_indivisible;
  }
  return std::ranges::all_of(test.threads,
                             [&](const LitmusThread& thread) { return keeps_thread_in_order(family, thread); });
}

std::string lighter_barrier(const Family& family, Pairs promised, const Sequence& barrier) {
  // A CPU that calls a library for its barriers lacks the family's instructions.
  if (std::ranges::any_of(barrier.events, [](const Event& event) { return event.routine != nullptr; })) {
    return "";
  }
  Pairs ordered = family.keeps;
  for (const OrderNode& node : nodes_of({{.subject = &barrier}})) {
    ordered |= node.orders;
  }
  if ((promised & ~family.keeps) == 0) {
    return ordered == family.keeps ? "" : "no instruction";
  }
  std::string lighter;
  for (const Rule& rule : family.instructions) {
    const Pairs offered = rule.orders | family.keeps;
    if (rule.suggested && (promised & ~offered) == 0 && std::popcount(offered) < std::popcount(ordered)) {
      ordered = offered;
      lighter = '`' + rule.pattern.expression() + '`';
    }
  }
  return lighter;
}

}  // namespace landfall::tool::object_checks
