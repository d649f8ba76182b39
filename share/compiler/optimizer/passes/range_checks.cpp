// A counter is a phi of a loop's header that every back edge moves the same way by a constant. Take one that rises; for
// one that falls, every comparison is mirrored.
//
// If a test in every iteration keeps it under an invariant limit, and that limit leaves room for one more step, it
// never overflows. So it lies between its first value and what the last test allows, and a check of `counter + offset`
// passes in all iterations if it would at those two ends. They are worked out in longs, where no sum of three ints
// overflows.

#include <optional>
#include <ranges>
#include <vector>

#include "share/compiler/optimizer/passes/loop_entry.hpp"

namespace landfall::optimizer {
namespace {

/// With fewer, the guards before a loop cost more than the checks in it.
constexpr float kLeastIterations = 2.5F;

/// `base + invariant + offset`, where either node may be null.
struct Sum {
  Node* base;
  Node* invariant = nullptr;
  int64_t offset = 0;

  Sum plus(int64_t more) const { return {base, invariant, offset + more}; }
};

struct Counter {
  Node* phi;
  /// 1 or -1.
  int64_t direction;
  /// The longest step, with its sign.
  int64_t stride;
};

/// In `block` from some place on, and in what it dominates, the counter has not passed `end`. That is true if
/// `counter + tested_offset` has not overflowed.
struct Limit {
  const Block* block;
  Sum end;
  int64_t tested_offset;
};

class RangeCheckRemover {
 public:
  RangeCheckRemover(ValueNumbering& numbering, LoopEntry& entry)
      : numbering_(numbering), graph_(numbering.graph()), entry_(entry), loop_(entry.loop()) {}

  void run() {
    for (Node* const phi : loop_.header->phis) {
      if (const std::optional<Counter> counter = as_counter(phi)) {
        counter_ = *counter;
        find_limits_and_checks();
        remove_checks();
      }
    }
  }

 private:
  struct Check {
    Node* guard;
    Sum index;
    Limit limit;
  };

  Sum split(Node* value) {
    Sum sum{value};
    while (sum.base->kind == Kind::Add) {
      const size_t fixed = entry_.is_invariant(sum.base->input(0)) ? 0 : 1;
      Node* const term = sum.base->input(fixed);
      if (term->is_constant()) {
        sum.offset += term->value;
      } else if (sum.invariant == nullptr && entry_.is_invariant(term)) {
        sum.invariant = term;
      } else {
        break;
      }
      sum.base = sum.base->input(1 - fixed);
    }
    return sum;
  }

  std::optional<Counter> as_counter(Node* phi) {
    if (phi->kind != Kind::Phi || phi->type != Type::Int) {
      return std::nullopt;
    }
    Range steps{INT64_MAX, INT64_MIN};
    for (Node* const next : std::span(phi->inputs).subspan(1)) {
      const Sum sum = split(next);
      if (sum.base != phi || sum.invariant != nullptr) {
        return std::nullopt;
      }
      steps = steps.joined(Range::exactly(sum.offset));
    }
    if (steps.low < 0 && steps.high > 0) {
      return std::nullopt;
    }
    return steps.low >= 0 ? Counter{phi, 1, steps.high} : Counter{phi, -1, steps.low};
  }

  void note_test(const Block* block, const Node* condition, bool outcome) {
    if (condition->kind != Kind::Less || condition->domain != Type::Int) {
      return;
    }
    // The counter must be on the side that keeps it from going on for ever.
    const size_t side = outcome == (counter_.direction > 0) ? 0 : 1;
    const Sum tested = split(condition->input(side));
    Node* const other = condition->input(1 - side);
    if (tested.base == counter_.phi && tested.invariant == nullptr && entry_.is_invariant(other)) {
      limits_.push_back({block, {other, nullptr, -tested.offset - (outcome ? counter_.direction : 0)}, tested.offset});
    }
  }

  void note_check(Node* guard) {
    const Node* const condition = guard->input(0);
    if (condition->kind != Kind::Below || condition->domain != Type::Int || !guard->expected ||
        !entry_.is_invariant(condition->input(1))) {
      return;
    }
    const Sum index = split(condition->input(0));
    const auto limit = std::find_if(limits_.rbegin(), limits_.rend(),
                                    [&](const Limit& each) { return each.block->dominates(guard->block); });
    if (index.base == counter_.phi && limit != limits_.rend()) {
      checks_.push_back({guard, index, *limit});
    }
  }

  void find_limits_and_checks() {
    limits_.clear();
    checks_.clear();
    for (const Block* const block : graph_.blocks_of(loop_)) {
      if (block->predecessors.size() == 1 && block->dominator->end->kind == Kind::Branch) {
        note_test(block, block->dominator->end->input(0), block->dominator->successors[0] == block);
      }
      for (Node* const node : block->nodes) {
        if (node->kind == Kind::Guard) {
          note_check(node);
          note_test(block, node->input(0), node->expected);
        }
      }
    }
  }

  Node* widened(const Sum& sum) {
    Node* result = graph_.constant(Type::Long, 0);
    for (Node* const term : {sum.base, sum.invariant}) {
      if (term != nullptr) {
        result = numbering_.make(Kind::Add, Type::Long, result, numbering_.make(Kind::SignExtend, Type::None, term));
      }
    }
    return result;
  }

  /// `near` is at most `far` for a rising counter.
  void require_order(Sum near, Sum far) {
    const Sum& lower = counter_.direction > 0 ? near : far;
    const Sum& upper = counter_.direction > 0 ? far : near;
    // The constants go to a side that has nothing else, where there is one.
    const int64_t gap = lower.offset - upper.offset;
    const bool is_upper_bare = upper.base == nullptr;
    const auto shifted = [&](const Sum& sum, int64_t offset) {
      return numbering_.make(Kind::Add, Type::Long, widened(sum), graph_.constant(Type::Long, offset));
    };
    Node* const left = shifted(upper, is_upper_bare ? -gap : 0);
    Node* const violation = numbering_.make(Kind::Less, Type::Long, left, shifted(lower, is_upper_bare ? 0 : gap));
    if (violation->range != Range::exactly(0)) {
      violations_.push_back(violation);
    }
  }

  void require_for(const Check& check, const Limit& always) {
    const bool rises = counter_.direction > 0;
    const Sum first{counter_.phi->input(0)};
    const Sum last_int{nullptr, nullptr, rises ? INT32_MAX : INT32_MIN};
    const Sum lowest_index{nullptr};
    const Sum highest_index{check.guard->input(0)->input(1), nullptr, -1};
    violations_.clear();
    const auto [lowest, highest] = std::minmax({int64_t{0}, always.tested_offset, check.limit.tested_offset});
    const int64_t farthest = rises ? highest : lowest;
    require_order(first.plus(farthest), last_int);
    require_order(always.end.plus(counter_.stride + farthest), last_int);
    const auto index_at = [&](const Sum& value) {
      return Sum{value.base, check.index.invariant, value.offset + check.index.offset};
    };
    require_order(rises ? lowest_index : highest_index, index_at(first));
    require_order(index_at(check.limit.end), rises ? highest_index : lowest_index);
  }

  void remove_checks() {
    const auto always = std::ranges::find_if(
        limits_, [this](const Limit& limit) { return entry_.runs_in_every_iteration(limit.block); });
    if (always == limits_.end()) {
      return;
    }
    const bool is_long = loop_.header->frequency >= kLeastIterations * loop_.header->predecessors[0]->frequency;
    // The last copy of an unrolled loop needs the most, which makes the guards for the others redundant.
    for (const Check& check : std::views::reverse(checks_)) {
      require_for(check, *always);
      const bool can_hold =
          std::ranges::none_of(violations_, [](const Node* violation) { return violation->is_constant(); });
      if (violations_.empty() ||
          (can_hold && is_long && entry_.may_speculate() && entry_.runs_in_every_iteration(check.guard->block))) {
        for (Node* const violation : violations_) {
          entry_.add_guard(violation->current(), false);
        }
        graph_.remove(check.guard);
      }
    }
  }

  ValueNumbering& numbering_;
  Graph& graph_;
  LoopEntry& entry_;
  const Loop& loop_;
  Counter counter_{};
  std::vector<Limit> limits_;
  std::vector<Check> checks_;
  /// The conditions that must be false for the check at hand to go.
  std::vector<Node*> violations_;
};

}  // namespace

void remove_range_checks(ValueNumbering& numbering, LoopEntry& entry) {
  RangeCheckRemover(numbering, entry).run();
}

}  // namespace landfall::optimizer
