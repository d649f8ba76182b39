#include "share/code/reference_map.hpp"

#include <algorithm>
#include <new>

#include "share/classfile/class_loader_data.hpp"
#include "share/code/local_variables.hpp"
#include "share/objects/class.hpp"
#include "share/objects/range_index.hpp"

namespace landfall {
namespace {

class RegisterSet {
 public:
  RegisterSet() = default;
  explicit RegisterSet(uint32_t register_count) : words_(register_count / kWordBits + 1) {}

  bool is_allocated() const { return !words_.empty(); }
  bool contains(uint32_t reg) const { return (words_[reg / kWordBits] & mask(reg)) != 0; }
  void add(uint32_t reg) { words_[reg / kWordBits] |= mask(reg); }
  void remove(uint32_t reg) { words_[reg / kWordBits] &= ~mask(reg); }
  void clear() { std::ranges::fill(words_, 0); }

  /// Returns whether the set grew.
  bool add_all(const RegisterSet& other) {
    uint64_t added = 0;
    for (size_t index = 0; index < words_.size(); ++index) {
      added |= other.words_[index] & ~words_[index];
      words_[index] |= other.words_[index];
    }
    return added != 0;
  }

 private:
  static constexpr uint32_t kWordBits = 64;

  static uint64_t mask(uint32_t reg) { return uint64_t{1} << reg % kWordBits; }

  std::vector<uint64_t> words_;
};

/// Backward liveness over the instructions, to a fixed point. Sets are kept only where control can enter.
class Liveness {
 public:
  enum class Use : uint8_t { Reference, Primitive };

  explicit Liveness(const Code& code, Use use = Use::Reference) : code_(code), use_(use), live_(code.register_count) {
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
    }
    mark_entered(code.begin());
    mark_entered(code.uncounted_entry());
    for (uint16_t index = 0, count = code.method()->exception_range_count(); index < count; ++index) {
      const ExceptionRange range = code.method()->exception_range(index);
      const Instruction* const handler = code.entry_point(EntryPoint::Kind::Handler, range.handler_bci);
      handlers_.push_back(handler != nullptr ? &step_at(handler) : nullptr);
    }
  }

  RegisterSet at(const Instruction* wanted) {
    RegisterSet result(code_.register_count);
    const std::vector<size_t> heads = successors_first();
    for (bool changed = true; changed;) {
      changed = false;
      for (const size_t head : heads) {
        changed = pass_over_run(head, wanted, result) || changed;
      }
    }
    return result;
  }

 private:
  struct Step {
    const Instruction* pc;
    /// The index of its first bit in Code::reference_arguments.
    uint32_t first_argument;
    RegisterSet live_in;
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
      step.live_in = RegisterSet(code_.register_count);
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
  bool pass_over_run(size_t head, const Instruction* wanted, RegisterSet& result) {
    const size_t end = end_of_run(head);
    const Instruction* next = code_.end();
    if (end < steps_.size()) {
      next = steps_[end].pc;
      live_ = steps_[end].live_in;
    }
    for (size_t index = end; index-- > head; next = steps_[index].pc) {
      const Step& step = steps_[index];
      undo_result(step);
      if (wanted > step.pc && wanted < next) {
        result.add_all(live_);
      }
      add_inputs(step);
      if (wanted == step.pc) {
        result.add_all(live_);
      }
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
    if (!handlers_.empty() && (info.detour != Detour::None || step.live_in.is_allocated())) {
      const uint16_t bci = code_.outermost_bci(code_.origin_at(step.pc));
      ranges_.for_each_covering(bci, [this](uint32_t index, ExceptionRange /*range*/) {
        if (handlers_[index] != nullptr) {
          live_.add_all(handlers_[index]->live_in);
        }
      });
    }
  }

  void add_inputs(const Step& step) {
    uint32_t argument = step.first_argument;
    step.pc->for_each_operand([&](char kind, uint32_t reg) {
      const bool is_reference_argument =
          kind == 'a' && (code_.reference_arguments[argument / 8] >> argument % 8 & 1) != 0;
      argument += kind == 'a' ? 1 : 0;
      const bool is_read = use_ == Use::Reference ? kind == 'r' || is_reference_argument
                                                  : kind == 'v' || (kind == 'a' && !is_reference_argument);
      if (is_read || (kind == 'm' && is_result_live_)) {
        live_.add(reg);
      }
    });
  }

  const Code& code_;
  Use use_;
  std::vector<Step> steps_;
  const RangeIndex ranges_{*code_.method()};
  /// By row of the exception table; null where the handler is unreachable.
  std::vector<const Step*> handlers_;
  RegisterSet live_;
  bool is_result_live_ = false;
};

std::vector<Register> list_registers(const RegisterSet& set, const Code& code) {
  std::vector<Register> registers;
  for (Register reg = 0; reg < code.register_count; ++reg) {
    if (set.contains(reg)) {
      registers.push_back(reg);
    }
  }
  return registers;
}

}  // namespace

std::vector<Register> find_live_references(const Code& code, const Instruction* pc) {
  RegisterSet live = Liveness(code).at(pc);
  if (code.generation == 0 && !code.method()->holder->loader_data->is_boot()) {
    for (const LocalVariable& local : find_local_variables(code, pc)) {
      if (local.kind == LocalVariable::Kind::Reference) {
        live.add(local.reg);
      }
    }
  }
  return list_registers(live, code);
}

std::vector<Register> find_live_primitives(const Code& code, const Instruction* pc) {
  return list_registers(Liveness(code, Liveness::Use::Primitive).at(pc), code);
}

std::span<const Register> live_references(Code& code, const Instruction* pc, std::vector<Register>& scratch) {
  const uint32_t offset = code.offset_of(pc);
  for (auto map = AtomicAccess::load_acquire(&code.reference_maps); map; map = map->next) {
    if (map->offset == offset) {
      return map->registers();
    }
  }
  scratch = find_live_references(code, pc);
  try {
    auto* const map =
        code.method()->holder->loader_data->arena().create<ReferenceMap>(scratch.size() * sizeof(Register));
    map->offset = offset;
    map->count = static_cast<uint32_t>(scratch.size());
    std::ranges::copy(scratch, reinterpret_cast<Register*>(map + 1));
    do {
      map->next = AtomicAccess::load(&code.reference_maps);
    } while (AtomicAccess::cmpxchg(&code.reference_maps, map->next, Narrow<const ReferenceMap>(map)) != map->next);
    return map->registers();
  } catch (const std::bad_alloc&) {
    return scratch;
  }
}

}  // namespace landfall
