#include "share/compiler/optimizer/values/value_numbering.hpp"

#include <bit>
#include <utility>

#include "share/compiler/optimizer/values/evaluation.hpp"
#include "share/compiler/optimizer/values/type_tests.hpp"

namespace landfall::optimizer {
namespace {

constexpr uint32_t kSpread = 0x9E3779B1;

/// The same for either order of the inputs.
uint32_t hash_of(const Node* node) {
  uint32_t hash = static_cast<uint32_t>(node->kind) * 8 + static_cast<uint32_t>(node->domain);
  for (const Node* const input : node->inputs) {
    hash += std::rotl((input->id + 1) * kSpread, 13) * kSpread;
  }
  return hash ^ hash >> 15U;
}

bool are_equal(const Node* one, const Node* other) {
  if (one->kind != other->kind || one->domain != other->domain || one->value != other->value ||
      one->pointer != other->pointer || one->block != other->block) {
    return false;
  }
  return one->inputs == other->inputs || (one->info().has(KindInfo::kCommutative) && one->input(0) == other->input(1) &&
                                          one->input(1) == other->input(0));
}

/// Bounds of the form 2^n - 1 and -2^n. A range around a loop could otherwise narrow by one at a time.
Range coarsened(Range range) {
  const auto mask_above = [](int64_t value) {
    return static_cast<int64_t>((uint64_t{1} << std::bit_width(static_cast<uint64_t>(value))) - 1);
  };
  return {range.low < 0 ? ~mask_above(~range.low) : std::min<int64_t>(range.low, 1),
          range.high < 0 ? -1 : mask_above(range.high)};
}

Range range_of_phi(const Node* phi) {
  Range joined{INT64_MAX, INT64_MIN};
  for (const Node* const input : phi->inputs) {
    joined = input == phi ? joined : joined.joined(input->range);
  }
  return joined.low > joined.high || is_float(phi->type) ? phi->range : coarsened(joined);
}

Range range_from_inputs(const Node* node) {
  if (node->kind == Kind::Phi) {
    return range_of_phi(node);
  }
  const Node* const first = node->input(0);
  if (is_type_test(node->kind)) {
    const std::optional<bool> outcome = decide_type_test(*node, TypeFact::of(first));
    return outcome ? Range::exactly(*outcome ? 1 : 0) : Range{0, 1};
  }
  if (node->domain == Type::Reference && are_distinct(first, node->input(1))) {
    return Range::exactly(0);
  }
  return evaluate(node->kind, node->domain, first->range, node->inputs.back()->range);
}

/// The one input other than the phi itself, if there is only one.
Node* only_input(const Node* phi) {
  Node* only = nullptr;
  for (Node* const input : phi->inputs) {
    if (input != phi && input != only && std::exchange(only, input) != nullptr) {
      return nullptr;
    }
  }
  return only;
}

bool is_numbered_kind(const Node* node) {
  return node->kind == Kind::Phi || (node->is_floating() && !node->is_leaf());
}

/// A node that only unreachable code used may have lost an input. Graph::sweep() removes it.
bool is_abandoned(const Node* node) {
  return node->inputs.empty() || std::ranges::any_of(node->inputs, [](const Node* input) { return input->is_dead(); });
}

}  // namespace

void ValueNumbering::run() {
  while (Node* const node = graph_.dequeue()) {
    if (is_numbered_kind(node) && !is_abandoned(node)) {
      improve(node);
    }
  }
}

Node* ValueNumbering::make(Kind kind, Type domain, Node* first, Node* second) {
  Node* const node = graph_.floating(kind, domain, first->current(), second == nullptr ? nullptr : second->current());
  run();
  return node->current();
}

void ValueNumbering::replace(Node* node, Node* other) {
  graph_.replace(node, other->current());
  run();
}

void ValueNumbering::improve(Node* node) {
  erase(node);
  const Range range = node->range.narrowed(range_from_inputs(node));
  const bool has_narrowed = range != std::exchange(node->range, range);
  if (Node* const simpler = find_simpler(node)) {
    graph_.replace(node, simpler);
    return;
  }
  insert(node);
  if (std::exchange(node->has_changed, false)) {
    revisit_users(node, rules_.depth_of(node->kind));
  }
  if (has_narrowed) {
    // Any pattern may have a variable here, so each user counts as changed.
    for (Node* const user : node->users) {
      user->has_changed = true;
      graph_.enqueue(user);
    }
  }
}

Node* ValueNumbering::find_simpler(Node* node) {
  if (node->range.is_constant()) {
    return graph_.constant(node->type, node->range.low);
  }
  if (Node* const only = node->kind == Kind::Phi ? only_input(node) : nullptr) {
    return only;
  }
  RuleBook::Bindings bindings;
  if (const Rule* const rule = rules_.find(node, bindings)) {
    return rules_.build(graph_, rule->replacement, bindings);
  }
  return find_equal(node);
}

void ValueNumbering::revisit_users(const Node* node, uint32_t levels) {
  if (levels == 0) {
    return;
  }
  for (Node* const user : node->users) {
    if (user->is_floating()) {
      graph_.enqueue(user);
      revisit_users(user, std::min(levels - 1, rules_.depth_of(user->kind)));
    }
  }
}

Node* ValueNumbering::find_unfinished() {
  // Looking may make nodes.
  const std::vector<Node*> nodes(graph_.nodes().begin(), graph_.nodes().end());
  const auto found = std::ranges::find_if(nodes, [this](Node* node) {
    return is_numbered_kind(node) && !is_abandoned(node) &&
           (!node->is_numbered || node->hash != hash_of(node) ||
            node->range.narrowed(range_from_inputs(node)) != node->range || find_simpler(node) != nullptr);
  });
  return found != nodes.end() ? *found : nullptr;
}

// The table may hold dead nodes, and ones whose inputs have changed and that wait on the worklist. Neither is ever
// taken for a node that it does not equal.

Node* ValueNumbering::find_equal(const Node* node) const {
  const uint32_t hash = hash_of(node);
  Node* other = buckets_[hash & (buckets_.size() - 1)];
  while (other != nullptr && (other == node || other->hash != hash || !are_equal(node, other))) {
    other = other->next_in_bucket;
  }
  return other;
}

void ValueNumbering::insert(Node* node) {
  const auto link = [this](Node* linked) {
    linked->next_in_bucket = std::exchange(buckets_[linked->hash & (buckets_.size() - 1)], linked);
  };
  if (++count_ > buckets_.size()) {
    for (Node* old : std::exchange(buckets_, std::vector<Node*>(4 * buckets_.size()))) {
      while (old != nullptr) {
        link(std::exchange(old, old->next_in_bucket));
      }
    }
  }
  node->hash = hash_of(node);
  node->is_numbered = true;
  link(node);
}

void ValueNumbering::erase(Node* node) {
  if (!std::exchange(node->is_numbered, false)) {
    return;
  }
  Node** link = &buckets_[node->hash & (buckets_.size() - 1)];
  while (*link != node) {
    link = &(*link)->next_in_bucket;
  }
  *link = node->next_in_bucket;
  --count_;
}

}  // namespace landfall::optimizer
