#include "tests/fuzz/code_check.hpp"

#include <algorithm>
#include <bitset>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "share/code/code_printer.hpp"
#include "share/code/local_variables.hpp"
#include "share/code/reference_map.hpp"
#include "share/objects/descriptor.hpp"

namespace landfall::fuzz {
namespace {

/// The registers that hold a primitive, or nothing, on some path. Larger frames are only checked for their bounds.
using Unfit = std::bitset<256>;

/// A result of unknown type is given the benefit of the doubt.
bool may_yield_reference(const Instruction* pc) {
  switch (pc->opcode()) {
    case Opcode::Constant:
      return pc->operand('i') == 0;
    case Opcode::LoadRoot:
    case Opcode::Catch:
    case Opcode::GetFieldUnresolved:
    case Opcode::GetReferenceField:
    case Opcode::GetVolatileReferenceField:
    case Opcode::LoadReference:
    case Opcode::New:
    case Opcode::NewArray:
    case Opcode::GetClass:
      return true;
    default:
      return info_of(pc->opcode()).kinds[0] == 'b';
  }
}

/// A forward analysis, where the VM's reference maps come from a backward one.
class CodeChecker {
 public:
  explicit CodeChecker(const Code& code) : code_(code) {}

  void run() {
    list_steps();
    if (code_.register_count >= Unfit().size()) {
      return;
    }
    flow_to(code_.begin(), unfit_at_entry());
    while (!pending_.empty()) {
      const size_t index = pending_.back();
      pending_.pop_back();
      follow(steps_[index]);
    }
    // Each map costs a pass over the code, so one place stands for all.
    size_t chosen = code_.method()->bytecode_length % steps_.size();
    while (!steps_[chosen].can_stop) {
      --chosen;
    }
    const Step& sample = steps_[chosen];
    for (const Register reg : find_live_references(code_, sample.pc)) {
      require(!sample.unfit[reg], sample.pc, "the reference map lists a register that holds no reference");
    }
    if (sample.is_reached && info_of(sample.pc->opcode()).detour == Detour::Call) {
      for (const LocalVariable& local : find_local_variables(code_, sample.pc)) {
        require(local.reg < code_.register_count, sample.pc, "a local variable lies outside the frame");
        require(local.kind != LocalVariable::Kind::Reference || !sample.unfit[local.reg], sample.pc,
                "a local variable is wrongly taken for a reference");
      }
    }
  }

 private:
  struct Step {
    const Instruction* pc;
    uint32_t first_argument;
    /// Whether the collector can find a frame here.
    bool can_stop;
    bool is_reached = false;
    Unfit unfit{};
  };

  void require(bool condition, const Instruction* pc, const char* fault) const {
    if (!condition) {
      std::fprintf(stderr, "%s\nAt %u, %s\n", describe(code_).c_str(), code_.offset_of(pc), fault);
      std::abort();
    }
  }

  void list_steps() {
    uint32_t arguments = 0;
    for (const Instruction* pc = code_.begin(); pc < code_.end(); pc = pc->next()) {
      steps_.push_back({pc, arguments, pc <= code_.uncounted_entry() || info_of(pc->opcode()).detour != Detour::None});
      pc->for_each_operand([&](char kind, uint32_t value) {
        arguments += kind == 'a' ? 1 : 0;
        const bool is_register = kind == 'd' || kind == 'v' || kind == 'r' || kind == 'm' || kind == 'a';
        require(!is_register || value < code_.register_count, pc, "a register lies outside the frame");
      });
      const Origin origin = code_.origin_at(pc);
      require(origin.bci == Origin::kPrologue || origin.bci < code_.scopes[origin.scope].method->bytecode_length, pc,
              "the origin lies outside its method");
    }
  }

  Unfit unfit_at_entry() const {
    Unfit unfit = Unfit().set();
    size_t reg = 0;
    if (!code_.method()->is_static()) {
      unfit[reg++] = false;
    }
    for (const TypeDescriptor parameter : MethodDescriptor(code_.method()->descriptor->view())) {
      unfit[reg++] = parameter.type() != BasicType::Reference;
    }
    return unfit;
  }

  Step& flow_to(const Instruction* pc, const Unfit& unfit) {
    const auto step = std::ranges::lower_bound(steps_, pc, {}, &Step::pc);
    require(step != steps_.end() && step->pc == pc, pc, "control arrives at no instruction");
    if (!step->is_reached || (unfit & ~step->unfit).any()) {
      step->is_reached = true;
      step->unfit |= unfit;
      pending_.push_back(static_cast<size_t>(step - steps_.begin()));
    }
    return *step;
  }

  void flow_to_handlers(const Step& step) {
    const Method& method = *code_.method();
    const uint16_t bci = code_.outermost_bci(code_.origin_at(step.pc));
    for (uint16_t index = 0; index < method.exception_range_count(); ++index) {
      if (const ExceptionRange range = method.exception_range(index); bci >= range.start_bci && bci < range.end_bci) {
        const Instruction* const handler = code_.entry_point(EntryPoint::Kind::Handler, range.handler_bci);
        require(handler != nullptr, step.pc, "an instruction that can throw has lost its handler");
        flow_to(handler, step.unfit);
      }
    }
  }

  void follow(const Step& step) {
    const Instruction* const pc = step.pc;
    const OpcodeInfo& info = info_of(pc->opcode());
    if (info.detour != Detour::None && info.detour != Detour::Count) {
      flow_to_handlers(step);
    }
    Unfit after = step.unfit;
    uint32_t argument = step.first_argument;
    pc->for_each_operand([&](char kind, uint32_t value) {
      const bool is_reference =
          kind == 'r' || (kind == 'a' && (code_.reference_arguments[argument / 8] >> argument % 8 & 1) != 0);
      argument += kind == 'a' ? 1 : 0;
      require(!is_reference || !step.unfit[value], pc, "a register that holds no reference is used as one");
      if (kind == 'd') {
        after[value] = pc->opcode() == Opcode::Move ? step.unfit[pc->operand('m')] : !may_yield_reference(pc);
      } else if (kind == 't') {
        flow_to(pc->at(static_cast<int32_t>(value)), after).can_stop = true;
      }
    });
    if (!info.ends()) {
      flow_to(pc->next(), after);
    }
  }

  const Code& code_;
  std::vector<Step> steps_;
  std::vector<size_t> pending_;
};

}  // namespace

void check_code(const Code& code) {
  CodeChecker(code).run();
}

}  // namespace landfall::fuzz
