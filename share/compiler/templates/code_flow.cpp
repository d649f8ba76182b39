#include "share/compiler/templates/code_flow.hpp"

#include <algorithm>
#include <utility>

#include "share/port/order_access.hpp"

namespace landfall {
namespace {

constexpr size_t kBriefSteps = 4;

/// By offset in words.
std::vector<uint32_t> number_instructions(const Code& code) {
  std::vector<uint32_t> numbers(code.size / 4 + 1);
  uint32_t count = 0;
  for (const Instruction* pc = code.begin(); pc != code.end(); pc = pc->next()) {
    numbers[code.offset_of(pc) / 4] = count++;
  }
  numbers.back() = count;
  return numbers;
}

}  // namespace

bool is_unresolved(const Instruction* pc) {
  const Opcode opcode = pc->opcode();
  const OpcodeInfo& info = info_of(opcode);
  if (info.detour == Detour::Field || (is_in_call_family(opcode) && call_family(opcode) == CallFamily::Unresolved)) {
    return true;
  }
  const bool has_pointer = info.detour != Detour::None && info.layout().find('p') != std::string_view::npos;
  return has_pointer && opcode != Opcode::NewMultiArray && opcode != Opcode::CountHot && pc->operand('p') == 0;
}

CodeFlow::CodeFlow(const Code& code) {
  const std::vector<uint32_t> numbers = number_instructions(code);
  steps_.reserve(numbers.back());
  for (const Instruction* pc = code.begin(); pc != code.end();) {
    pc = decode(code, pc, numbers);
  }
  SlotSet written = 0;
  for (uint32_t number = 0; number < steps_.size(); ++number) {
    written |= steps_[number].writes;
    for_each_target(steps_[number], [&](uint32_t target) { steps_[target].is_loop_header |= target <= number; });
  }
  never_null_ = code.method()->is_static() ? 0 : slot_bit(0) & ~written;

  // A first translation's reference maps also list locals that are dead. What a handler reads is stored at once, which
  // spares every step that can throw an edge of its own.
  always_live_ = code.generation == 0 ? ~SlotSet{0} : 0;
  find_liveness();
  const SlotSet before = always_live_;
  for (const EntryPoint& point : code.entry_points) {
    always_live_ |= point.kind == EntryPoint::Kind::Handler ? steps_[numbers[point.offset / 4]].live_in : 0;
  }
  if (always_live_ != before) {
    find_liveness();
  }
  find_brief_results();
}

const Instruction* CodeFlow::decode(const Code& code, const Instruction* pc, std::span<const uint32_t> numbers) {
  // Quickening goes one way, so once an instruction is seen resolved, all that is read of it afterwards is final.
  const bool was_unresolved = is_unresolved(pc);
  OrderAccess::acquire();
  Step& step = steps_.emplace_back(Step{.pc = pc, .opcode = pc->opcode(), .is_unresolved = was_unresolved});
  step.list_start = static_cast<uint32_t>(lists_.size());
  size_t input_count = 0;
  const Instruction* const next = pc->for_each_operand([&](char kind, uint32_t value) {
    step.reads |= kind == 'v' || kind == 'r' || kind == 'm' || kind == 'a' ? slot_bit(value) : 0;
    if (kind == 'd') {
      step.result = static_cast<Register>(value);
      step.writes = slot_bit(value);
      return;
    }
    value = kind == 't' ? numbers[code.offset_of(pc->at(static_cast<int32_t>(value))) / 4] : value;
    if (kind == 'a' || step.target != Step::kNoTarget) {
      lists_.push_back(value);
    } else if (kind == 't') {
      step.target = value;
    } else {
      step.inputs[input_count++] = value;
    }
  });
  step.list_size = static_cast<uint32_t>(lists_.size()) - step.list_start;
  return next;
}

void CodeFlow::find_liveness() {
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    SlotSet live = 0;
    for (auto step = steps_.rbegin(); step != steps_.rend(); ++step) {
      live = info_of(step->opcode).ends() ? always_live_ : live;
      for_each_target(*step, [&](uint32_t target) { live |= steps_[target].live_in; });
      step->live_out = live;
      live = (live & ~step->writes) | step->reads | always_live_;
      has_changed = has_changed || (step->is_loop_header && live != step->live_in);
      step->live_in = live;
    }
  }
}

void CodeFlow::find_brief_results() {
  for (size_t number = 0; number < steps_.size(); ++number) {
    Step& step = steps_[number];
    const std::span<const Step> ahead = steps().subspan(number, std::min(kBriefSteps + 1, steps_.size() - number));
    step.has_brief_result =
        step.writes != 0 && std::ranges::any_of(ahead, [&](const Step& later) {
          return (later.live_out & step.writes) == 0 || (&later != &step && later.writes == step.writes);
        });
  }
}

}  // namespace landfall
