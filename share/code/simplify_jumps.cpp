#include <algorithm>
#include <utility>

#include "share/code/draft.hpp"

namespace landfall {
namespace {

/// The longest loop test that is copied to the bottom of its loop, in instructions.
constexpr size_t kLongestLoopTest = 4;
/// Bounds the search, and ends it in an empty endless loop.
constexpr int kLongestJumpChain = 8;

Op label_op(Label label) {
  return {.opcode = Opcode::Label, .target = label};
}
Op goto_op(Label label, Origin origin) {
  return {.opcode = Opcode::Goto, .origin = origin, .target = label};
}

class JumpSimplifier {
 public:
  explicit JumpSimplifier(Draft& draft) : draft_(draft), ops_(draft.ops) {}

  /// Gives the code after each conditional branch a label, which the next two steps jump to.
  void label_fall_throughs() {
    std::vector<Op> labelled;
    labelled.reserve(ops_.size() * 3 / 2);
    for (const Op& op : ops_) {
      labelled.push_back(op);
      if (is_conditional_branch(op.opcode)) {
        labelled.push_back(label_op(draft_.new_label()));
      }
    }
    ops_ = std::move(labelled);
  }

  /// A boolean that is made only to be tested, as by an inlined predicate, becomes a jump to the outcome.
  void thread_constants() {
    locate_labels();
    for (size_t index = 0; index < ops_.size(); ++index) {
      Op& constant = ops_[index];
      if (constant.opcode != Opcode::Constant) {
        continue;
      }
      const size_t test_index = follow(index + 1);
      const Op& test = ops_[test_index];
      const bool takes_zero = test.opcode == Opcode::IfZero || test.opcode == Opcode::IfNull;
      const bool takes_other = test.opcode == Opcode::IfNotZero || test.opcode == Opcode::IfNotNull;
      if ((takes_zero || takes_other) && test.is_last_use && test.inputs[0] == constant.destination) {
        const bool is_taken = (constant.inputs[0] == 0) == takes_zero;
        constant = goto_op(is_taken ? test.target : ops_[test_index + 1].target, constant.origin);
      }
    }
  }

  /// A jump back to a short test becomes a copy of the test with the opposite sense.
  void invert_loops() {
    locate_labels();
    std::vector<Op> inverted;
    inverted.reserve(ops_.size() + 8);
    for (size_t index = 0; index < ops_.size(); ++index) {
      const Op& op = ops_[index];
      if (op.opcode != Opcode::Goto || places_[op.target] > index || !copy_loop_test(places_[op.target], inverted)) {
        inverted.push_back(op);
      }
    }
    ops_ = std::move(inverted);
  }

  /// A branch over straight code that throws becomes a branch to it, at the end of the method.
  void sink_throws() {
    std::vector<Op> sunk;
    size_t kept = 0;
    for (size_t index = 0; index < ops_.size(); ++index) {
      ops_[kept++] = ops_[index];
      Op& branch = ops_[kept - 1];
      if (!is_conditional_branch(branch.opcode)) {
        continue;
      }
      const size_t end = end_of_straight_code(index + 1);
      if (ops_[end].opcode == Opcode::Throw && is_bound_at(branch.target, end + 1)) {
        branch.opcode = opposite(branch.opcode);
        branch.target = draft_.new_label();
        sunk.push_back(label_op(branch.target));
        sunk.insert(sunk.end(), &ops_[index + 1], &ops_[end] + 1);
        index = end;
      }
    }
    ops_.resize(kept);
    ops_.insert(ops_.end(), sunk.begin(), sunk.end());
  }

  /// Shortens chains of jumps, then drops unused labels, unreachable code and jumps to the next instruction.
  void sweep() {
    const std::vector<bool> is_used = shorten_chains();
    size_t kept = 0;
    bool is_reachable = true;
    for (const Op op : ops_) {
      if (op.is_label() && is_used[op.target]) {
        kept = drop_jump_to(op.target, kept);
        ops_[kept++] = op;
        is_reachable = true;
      } else if (!op.is_label() && is_reachable) {
        ops_[kept++] = op;
        is_reachable = !info_of(op.opcode).ends();
      }
    }
    ops_.resize(kept);
  }

 private:
  void locate_labels() {
    places_.assign(draft_.last_label + 1, 0);
    for (size_t index = 0; index < ops_.size(); ++index) {
      if (ops_[index].is_label()) {
        places_[ops_[index].target] = index;
      }
    }
  }

  /// The last op if only labels remain, which happens only where nothing can reach them.
  size_t skip_labels(size_t index) const {
    while (index + 1 < ops_.size() && ops_[index].is_label()) {
      ++index;
    }
    return index;
  }

  /// The first instruction from `index` on that does something.
  size_t follow(size_t index) const {
    index = skip_labels(index);
    for (int hops = 0; hops < kLongestJumpChain && ops_[index].opcode == Opcode::Goto; ++hops) {
      index = skip_labels(places_[ops_[index].target]);
    }
    return index;
  }

  size_t end_of_straight_code(size_t index) const {
    while (!ops_[index].is_label() && ops_[index].target == 0 && !info_of(ops_[index].opcode).ends()) {
      ++index;
    }
    return index;
  }

  bool is_bound_at(Label label, size_t index) const {
    for (; index < ops_.size() && ops_[index].is_label(); ++index) {
      if (ops_[index].target == label) {
        return true;
      }
    }
    return false;
  }

  bool copy_loop_test(size_t header, std::vector<Op>& out) const {
    const size_t first = skip_labels(header);
    const size_t last = end_of_straight_code(first);
    if (last - first >= kLongestLoopTest || !is_conditional_branch(ops_[last].opcode) ||
        ops_[first].opcode == Opcode::Count || ops_[first].opcode == Opcode::CountHot ||
        ops_[first].opcode == Opcode::Skip) {
      return false;
    }
    out.insert(out.end(), &ops_[first], &ops_[last] + 1);
    out.back().opcode = opposite(ops_[last].opcode);
    out.back().target = ops_[last + 1].target;
    out.push_back(goto_op(ops_[last].target, ops_[last].origin));
    return true;
  }

  /// Returns which labels are still used.
  std::vector<bool> shorten_chains() {
    locate_labels();
    std::vector<bool> is_used(draft_.last_label + 1);
    for (const DraftEntryPoint& point : draft_.entry_points) {
      is_used[point.label] = true;
    }
    for (Op& op : ops_) {
      draft_.for_each_target(op, [&](Label& label) {
        for (int hops = 0; hops < kLongestJumpChain; ++hops) {
          const Op& next = ops_[skip_labels(places_[label])];
          if (next.opcode != Opcode::Goto) {
            break;
          }
          label = next.target;
        }
        is_used[label] = true;
      });
    }
    return is_used;
  }

  /// `label` is about to follow the first `kept` ops. Returns how many of them remain.
  size_t drop_jump_to(Label label, size_t kept) {
    size_t end = kept;
    while (ops_[end - 1].is_label()) {
      --end;
    }
    const Op jump = ops_[end - 1];
    if (jump.opcode != Opcode::Goto) {
      return kept;
    }
    if (jump.target != label) {
      Op& branch = ops_[end - 2];
      if (end != kept || !is_conditional_branch(branch.opcode) || branch.target != label) {
        return kept;
      }
      branch.opcode = opposite(branch.opcode);
      branch.target = jump.target;
    }
    std::move(ops_.data() + end, ops_.data() + kept, ops_.data() + end - 1);
    return kept - 1;
  }

  Draft& draft_;
  std::vector<Op>& ops_;
  /// The index of each label's op.
  std::vector<size_t> places_;
};

}  // namespace

void simplify_jumps(Draft& draft) {
  if (draft.last_label == 0) {
    return;
  }
  JumpSimplifier simplifier(draft);
  simplifier.sweep();
  if (draft.generation > 0) {
    simplifier.label_fall_throughs();
    simplifier.thread_constants();
    simplifier.invert_loops();
    for (int round = 0; round < 3; ++round) {
      simplifier.sweep();
    }
    simplifier.sink_throws();
    simplifier.sweep();
  }
}

}  // namespace landfall
