#include "share/compiler/optimizer/passes/path_facts.hpp"

#include <utility>

#include "share/compiler/optimizer/values/evaluation.hpp"
#include "share/compiler/optimizer/values/type_tests.hpp"

namespace landfall::optimizer {
namespace {

/// `gap` is 1 if the value is strictly on its side of `other`, and otherwise 0.
Range at_most(Range range, Range other, int64_t gap) {
  return other.high == INT64_MIN ? range : range.narrowed({range.low, other.high - gap});
}

Range at_least(Range range, Range other, int64_t gap) {
  return other.low == INT64_MAX ? range : range.narrowed({other.low + gap, range.high});
}

}  // namespace

void PathFacts::add(const Node* subject, Fact fact) {
  if (subject->id >= newest_.size()) {
    newest_.resize(2 * size_t{subject->id} + 1);
  }
  fact.previous = std::exchange(newest_[subject->id], static_cast<uint32_t>(facts_.size() + 1));
  facts_.push_back(fact);
}

template <typename Predicate>
const PathFacts::Fact* PathFacts::find(const Node* subject, const Predicate& is_wanted) const {
  for (uint32_t next = subject->id < newest_.size() ? newest_[subject->id] : 0; next != 0;) {
    const Fact& fact = facts_[next - 1];
    if (fact.block->dominates(block_) && is_wanted(fact)) {
      return &fact;
    }
    next = fact.previous;
  }
  return nullptr;
}

void PathFacts::learn(const Node* condition, bool outcome) {
  for (const Node* const subject : condition->inputs) {
    if (!subject->is_constant()) {
      add(subject, {block_, const_cast<Node*>(condition), condition->kind, outcome, condition->input(0),
                    condition->inputs.back(), condition->as<const Class>(), 0});
    }
  }
}

Node* PathFacts::find_or_add_reading(Node* reading) {
  const auto is_same = [&](const Fact& fact) { return fact.kind == reading->kind; };
  if (const Fact* const earlier = find(reading->input(0), is_same)) {
    return earlier->node;
  }
  add(reading->input(0), {block_, reading, reading->kind, true, nullptr, nullptr, nullptr, 0});
  return nullptr;
}

Range PathFacts::narrowed_by(const Fact& fact, const Node* node, Range range) {
  if (fact.kind == Kind::IsInstance || fact.kind == Kind::HasClass || fact.kind == Kind::HasMethod) {
    return fact.outcome ? range.narrowed(Range::non_null()) : range;
  }
  if (fact.kind != Kind::Equal && fact.kind != Kind::Less && fact.kind != Kind::Below) {
    return range;
  }
  const bool is_left = fact.left == node;
  const Range other = (is_left ? fact.right : fact.left)->range;
  if (fact.kind == Kind::Less) {
    return is_left == fact.outcome ? at_most(range, other, fact.outcome ? 1 : 0)
                                   : at_least(range, other, fact.outcome ? 1 : 0);
  }
  if (fact.kind == Kind::Below) {
    if (!fact.outcome || fact.right->range.low < 0) {
      return range;
    }
    return is_left ? range.narrowed({0, other.high - 1})
                   : at_least(range, {std::max<int64_t>(other.low, 0), other.high}, 1);
  }
  if (fact.outcome) {
    return range.narrowed(other);
  }
  if (other == Range::exactly(range.low)) {
    return at_least(range, other, 1);
  }
  return other == Range::exactly(range.high) ? at_most(range, other, 1) : range;
}

Range PathFacts::range_of(const Node* node, uint32_t depth) const {
  Range range = node->range;
  if (is_float(node->type) || node->is_constant()) {
    return range;
  }
  if (depth > 0 && is_numeric(node->kind) && !is_float(node->domain)) {
    range = range.narrowed(evaluate(node->kind, node->domain, range_of(node->input(0), depth - 1),
                                    range_of(node->inputs.back(), depth - 1)));
  }
  find(node, [&](const Fact& fact) {
    range = narrowed_by(fact, node, range);
    return false;
  });
  return range;
}

bool PathFacts::holds(Kind kind, const Node* left, const Node* right) const {
  return find(left->is_constant() ? right : left, [&](const Fact& fact) {
           return fact.kind == kind && fact.outcome && fact.left == left && fact.right == right;
         }) != nullptr;
}

std::optional<bool> PathFacts::decide_comparison(const Node* condition) const {
  const Node* const left = condition->input(0);
  const Node* const right = condition->input(1);
  const Range left_range = range_of(left);
  const Range right_range = range_of(right);
  if (const Range outcome = evaluate(condition->kind, condition->domain, left_range, right_range);
      outcome.is_constant()) {
    return outcome.low != 0;
  }
  if (condition->kind == Kind::Below && left_range.low >= 0 && holds(Kind::Less, left, right)) {
    return true;
  }
  if (condition->kind == Kind::Less && right_range.low >= 0 && holds(Kind::Below, left, right)) {
    return true;
  }
  const bool is_greater =
      (condition->kind == Kind::Less || condition->kind == Kind::Equal) && holds(Kind::Less, right, left);
  const bool is_unequal = condition->kind == Kind::Equal && holds(Kind::Less, left, right);
  return is_greater || is_unequal ? std::optional(false) : std::nullopt;
}

std::optional<bool> PathFacts::decide_by_type(const Node* test) const {
  TypeFact known = TypeFact::of(test->input(0));
  known.range = range_of(test->input(0));
  std::optional<bool> outcome = decide_type_test(*test, known);
  if (!outcome) {
    find(test->input(0), [&](const Fact& fact) {
      if (fact.outcome && fact.kind >= Kind::IsInstance && fact.kind <= Kind::HasClass) {
        outcome = decide_type_test(*test, {known.range, fact.klass, fact.kind == Kind::HasClass});
      }
      return outcome.has_value();
    });
  }
  return outcome;
}

std::optional<bool> PathFacts::decide(const Node* condition) const {
  const Node* const subject = condition->input(0)->is_constant() ? condition->inputs.back() : condition->input(0);
  if (const Fact* const same = find(subject, [&](const Fact& fact) { return fact.node == condition; })) {
    return same->outcome;
  }
  if (is_type_test(condition->kind)) {
    return decide_by_type(condition);
  }
  return is_float(condition->domain) ? std::nullopt : decide_comparison(condition);
}

}  // namespace landfall::optimizer
