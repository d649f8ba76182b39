#include "share/code/liveness.hpp"

#include <algorithm>

#include "share/objects/class.hpp"
#include "share/objects/range_index.hpp"

namespace landfall {
namespace {

/// Backward liveness over the instructions, to a fixed point. Sets are kept only where control can enter.
class Liveness {
 public:
  Liveness(const Code& code, RegisterUse use) : code_(code), use_(use), live_(code.register_count) {
    uint32_t argument_count = 0;
    for (const Instruction* pc = code.begin(); pc != code.end();) {
      steps_.push_back({pc, argument_count, {}});
      pc = pc->for_each_operand([&](char kind, uint32_t) { argument_count += kind == 'a' ? 1 : 0; });
    }
    for (const Step& step : steps_) {
      for_each_target(step.pc, [&](const Instruction* target) { mark_entered(target); });
    }
    for (const EntryPoint& point : code.entry_points) {
      mark_entered(code.begin()->at(point.offset));
      has_handlers_ = has_handlers_ || point.kind == EntryPoint::Kind::Handler;
    }
    mark_entered(code.begin());
    mark_entered(code.uncounted_entry());
    for (uint16_t index = 0, count = code.method()->exception_range_count(); index < count; ++index) {
      const ExceptionRange range = code.method()->exception_range(index);
      const Instruction* const handler = code.entry_point(EntryPoint::Kind::Handler, range.handler_bci);
      handlers_.push_back(handler != nullptr ? &step_at(handler) : nullptr);
    }
  }

  size_t step_count() const { return steps_.size(); }

  /// Calls `record(number, pc, is_within, live)` for a frame that is within each instruction, and for one at its start.
  /// It may do so several times, and the sets only grow.
  template <typename Recorder>
  void solve(const Recorder& record) {
    const std::vector<size_t> heads = successors_first();
    for (bool changed = true; changed;) {
      changed = false;
      for (const size_t head : heads) {
        changed = pass_over_run(head, record) || changed;
      }
    }
  }

 private:
  struct Step {
    const Instruction* pc;
    /// The index of its first bit in Code::reference_arguments.
    uint32_t first_argument;
    BitSet live_in;
  };

  template <typename Visitor>
  static void for_each_target(const Instruction* pc, const Visitor& visit) {
    if (info_of(pc->opcode()).target != OpcodeInfo::kAbsent) {
      pc->for_each_operand([&](char kind, uint32_t value) {
        if (kind == 't') {
          visit(pc->at(static_cast<int32_t>(value)));
        }
      });
    }
  }

  Step& step_at(const Instruction* pc) { return *std::ranges::lower_bound(steps_, pc, {}, &Step::pc); }

  void mark_entered(const Instruction* pc) {
    if (Step& step = step_at(pc); !step.live_in.is_allocated()) {
      step.live_in = BitSet(code_.register_count);
    }
  }

  /// A run of steps lasts from one that control can enter, its head, to the next.
  size_t end_of_run(size_t head) const {
    size_t end = head + 1;
    while (end < steps_.size() && !steps_[end].live_in.is_allocated()) {
      ++end;
    }
    return end;
  }

  /// The heads, in an order that needs a pass for each level of loops, however the jumps are laid out.
  std::vector<size_t> successors_first() {
    struct Visit {
      size_t head;
      bool is_leaving;
    };
    std::vector<Visit> visits;
    for (size_t head = 0; head < steps_.size(); head = end_of_run(head)) {
      visits.push_back({head, false});
    }
    std::vector<size_t> heads;
    std::vector<bool> is_seen(steps_.size());
    while (!visits.empty()) {
      const auto [head, is_leaving] = visits.back();
      visits.pop_back();
      if (is_leaving) {
        heads.push_back(head);
      } else if (!is_seen[head]) {
        is_seen[head] = true;
        visits.push_back({head, true});
        const size_t end = end_of_run(head);
        if (end < steps_.size() && !info_of(steps_[end - 1].pc->opcode()).ends()) {
          visits.push_back({end, false});
        }
        for (size_t index = head; index < end; ++index) {
          for_each_target(steps_[index].pc, [&](const Instruction* target) {
            visits.push_back({static_cast<size_t>(&step_at(target) - steps_.data()), false});
          });
        }
      }
    }
    return heads;
  }

  /// Returns whether more has become live at the head.
  template <typename Recorder>
  bool pass_over_run(size_t head, const Recorder& record) {
    const size_t end = end_of_run(head);
    if (end < steps_.size()) {
      live_ = steps_[end].live_in;
    }
    for (size_t index = end; index-- > head;) {
      const Step& step = steps_[index];
      undo_result(step);
      record(index, step.pc, true, live_);
      add_inputs(step);
      record(index, step.pc, false, live_);
    }
    return steps_[head].live_in.add_all(live_);
  }

  /// Leaves what is live once the instruction has read its inputs, and has yet to write its result or throw.
  void undo_result(const Step& step) {
    const OpcodeInfo& info = info_of(step.pc->opcode());
    if (info.ends()) {
      live_.clear();
    }
    for_each_target(step.pc, [&](const Instruction* target) { live_.add_all(step_at(target).live_in); });
    if (info.destination != OpcodeInfo::kAbsent) {
      const uint32_t result = info.has_list ? step.pc->next()->result_register() : step.pc->operand('d');
      is_result_live_ = live_.contains(result);
      live_.remove(result);
    }
    // Besides a detour, the poll of a branch or call that arrives here can throw.
    if (has_handlers_ && (info.detour != Detour::None || step.live_in.is_allocated())) {
      add_handlers(code_.origin_at(step.pc));
    }
  }

  void add_handlers(Origin origin) {
    for (; origin.scope != 0; origin = code_.call_of(origin.scope)) {
      code_.find_handler(origin, [this](const Class* /*holder*/, uint16_t /*type*/, const Instruction* handler) {
        live_.add_all(step_at(handler).live_in);
        return false;
      });
    }
    ranges_.for_each_covering(origin.bci, [this](uint32_t index, ExceptionRange /*range*/) {
      if (handlers_[index] != nullptr) {
        live_.add_all(handlers_[index]->live_in);
      }
    });
  }

  void add_inputs(const Step& step) {
    uint32_t argument = step.first_argument;
    step.pc->for_each_operand([&](char kind, uint32_t reg) {
      const bool is_reference_argument =
          kind == 'a' && (code_.reference_arguments[argument / 8] >> argument % 8 & 1) != 0;
      argument += kind == 'a' ? 1 : 0;
      const bool is_read = use_ == RegisterUse::Reference ? kind == 'r' || is_reference_argument
                                                          : kind == 'v' || (kind == 'a' && !is_reference_argument);
      if (is_read || (kind == 'm' && is_result_live_)) {
        live_.add(reg);
      }
    });
  }

  const Code& code_;
  RegisterUse use_;
  std::vector<Step> steps_;
  const RangeIndex ranges_{*code_.method()};
  /// By row of the exception table; null where the handler is unreachable.
  std::vector<const Step*> handlers_;
  BitSet live_;
  bool is_result_live_ = false;
  bool has_handlers_ = false;
};

}  // namespace

BitSet find_live_registers(const Code& code, const Instruction* pc, RegisterUse use) {
  const Instruction* holder = code.begin();
  for (const Instruction* next = holder; next <= pc && next != code.end(); next = next->next()) {
    holder = next;
  }
  BitSet result(code.register_count);
  Liveness(code, use).solve([&](size_t /*number*/, const Instruction* step, bool is_within, const BitSet& live) {
    if (step == holder && is_within == (pc != holder)) {
      result = live;
    }
  });
  return result;
}

LivenessTable::LivenessTable(const Code& code) : width_(BitSet(code.register_count).words().size()) {
  for (const RegisterUse use : {RegisterUse::Reference, RegisterUse::Primitive}) {
    Liveness liveness(code, use);
    words_.resize(4 * width_ * liveness.step_count());
    liveness.solve([&](size_t number, const Instruction* /*pc*/, bool is_within, const BitSet& live) {
      uint64_t* const all = &words_[start_of(number, is_within)];
      for (size_t index = 0; index < width_; ++index) {
        all[index] |= live.words()[index];
        all[width_ + index] |= use == RegisterUse::Reference ? live.words()[index] : 0;
      }
    });
  }
}

}  // namespace landfall
