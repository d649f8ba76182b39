#include "share/code/draft.hpp"
#include "share/runtime/frame.hpp"

namespace landfall {
namespace {

/// A leaf is not a call, and what is still unresolved is not compiled.
bool is_compiled_call(Opcode opcode) {
  return is_in_call_family(opcode) && call_family(opcode) != CallFamily::Unresolved &&
         call_family(opcode) != CallFamily::Leaf;
}

/// The labels of handlers and loops.
std::vector<bool> find_entered_labels(Draft& draft) {
  std::vector<bool> is_entered(draft.last_label + 1);
  std::vector<bool> is_bound(draft.last_label + 1);
  for (const DraftEntryPoint& point : draft.entry_points) {
    is_entered[point.label] = true;
  }
  for (Op& op : draft.ops) {
    if (op.is_label()) {
      is_bound[op.target] = true;
    }
    draft.for_each_target(op, [&](Label label) { is_entered[label] = is_entered[label] || is_bound[label]; });
  }
  return is_entered;
}

}  // namespace

void add_native_entrances(Draft& draft) {
  const std::vector<bool> is_entered = find_entered_labels(draft);
  std::vector<Op> ops;
  ops.reserve(draft.ops.size() * 3 / 2);
  // Calls enter after the first Count.
  ops.push_back(draft.ops.front());
  ops.push_back({.opcode = Opcode::Skip, .origin = ops.front().origin});
  bool wants_entrance = false;
  for (const Op& op : std::span(draft.ops).subspan(1)) {
    if (op.is_label()) {
      wants_entrance = wants_entrance || is_entered[op.target];
    } else if (wants_entrance && op.opcode != Opcode::Count) {
      ops.push_back({.opcode = Opcode::Skip, .origin = op.origin});
      wants_entrance = false;
    }
    ops.push_back(op);
    if (!op.is_label() && is_compiled_call(op.opcode)) {
      ops.push_back(
          {.opcode = Opcode::Skip, .origin = op.origin, .inputs = {0, draft.register_count + FrameHeader::kSlots}});
    }
  }
  draft.ops = std::move(ops);
}

}  // namespace landfall
