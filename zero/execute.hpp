#pragma once

#include <type_traits>
#include <utility>

#include "zero/handlers/branches.hpp"
#include "zero/handlers/calls.hpp"
#include "zero/handlers/counters.hpp"
#include "zero/handlers/detoured.hpp"
#include "zero/handlers/library.hpp"
#include "zero/handlers/memory.hpp"
#include "zero/handlers/native.hpp"
#include "zero/handlers/objects.hpp"
#include "zero/handlers/tracing.hpp"
#include "zero/handlers/values.hpp"

namespace landfall::zero {
namespace execute_detail {

template <Opcode kOpcode>
struct Handler;

#define OPCODE(name, layout, detour, flow)               \
  template <>                                            \
  struct Handler<Opcode::name> {                         \
    static constexpr auto kFunction = handlers::k##name; \
  };
#include "share/code/opcodes.inc"
#undef OPCODE

template <char kKind, uint32_t kOffset>
LANDFALL_ALWAYS_INLINE decltype(auto) operand(Machine& machine) {
  if constexpr (kKind == 'i') {
    return int32_t{*machine.pc->at<int32_t>(kOffset)};
  } else if constexpr (kKind == 't') {
    return Target{*machine.pc->at<int32_t>(kOffset)};
  } else if constexpr (kKind == 'p') {
    return Pointer{AtomicAccess::load(machine.pc->at<uint32_t>(kOffset))};
  } else if constexpr (is_list_operand(kKind)) {
    return handlers::Cases{machine.pc->at<int32_t>(kOffset)};
  } else {
    const uint32_t half =
        kOffset == Instruction::kFirstOperandOffset ? machine.head >> 16U : *machine.pc->at<uint16_t>(kOffset);
    if constexpr (kKind == 'h') {
      return uint32_t{half};
    } else {
      return machine.frame[half];
    }
  }
}

template <typename Result, typename... Parameters>
constexpr size_t parameter_count(Result (* /*function*/)(Parameters...)) {
  return sizeof...(Parameters);
}

template <typename Result, typename... Parameters>
constexpr bool takes_machine(Result (* /*function*/)(Parameters...)) {
  return (std::is_same_v<Parameters, Machine&> || ...);
}

template <Opcode kOpcode, size_t... kIndexes>
LANDFALL_ALWAYS_INLINE auto apply(Machine& machine, std::index_sequence<kIndexes...> /*indexes*/) {
  [[maybe_unused]] constexpr OpcodeInfo kInfo = info_of(kOpcode);
  if constexpr (takes_machine(Handler<kOpcode>::kFunction)) {
    return Handler<kOpcode>::kFunction(machine, operand<kInfo.kinds[kIndexes], kInfo.offsets[kIndexes]>(machine)...);
  } else {
    return Handler<kOpcode>::kFunction(operand<kInfo.kinds[kIndexes], kInfo.offsets[kIndexes]>(machine)...);
  }
}

template <Opcode kOpcode>
LANDFALL_ALWAYS_INLINE Flow execute_plain(Machine& machine) {
  constexpr auto kFunction = Handler<kOpcode>::kFunction;
  constexpr size_t kOperandCount = parameter_count(kFunction) - (takes_machine(kFunction) ? 1 : 0);
  static_assert(kOperandCount == 0 || kOperandCount == info_of(kOpcode).count, "a handler takes all operands or none");
  constexpr std::make_index_sequence<kOperandCount> kOperands;
  if constexpr (std::is_void_v<decltype(apply<kOpcode>(machine, kOperands))>) {
    apply<kOpcode>(machine, kOperands);
  } else if (const Flow flow = apply<kOpcode>(machine, kOperands); flow != Flow::Next) {
    return flow;
  }
  constexpr uint32_t kSize = info_of(kOpcode).size;
  machine.pc = machine.pc->at(kSize);
  return Flow::Next;
}

template <size_t kSequence, size_t kPart>
LANDFALL_ALWAYS_INLINE Flow execute_parts(Machine& machine) {
  constexpr Superinstruction kParts = kSuperinstructions[kSequence];
  const Flow flow = execute_plain<kParts.parts[kPart]>(machine);
  if constexpr (kPart + 1 < kParts.length) {
    if (flow == Flow::Next) {
      machine.head = machine.pc->load_head();
      return execute_parts<kSequence, kPart + 1>(machine);
    }
  }
  return flow;
}

}  // namespace execute_detail

/// Runs the instruction or superinstruction at `machine.pc`. Unless the answer is Detour, `pc` has moved on.
template <Opcode kOpcode>
LANDFALL_ALWAYS_INLINE Flow execute(Machine& machine) {
  if constexpr (static_cast<size_t>(kOpcode) < kPlainOpcodeCount) {
    return execute_detail::execute_plain<kOpcode>(machine);
  } else {
    return execute_detail::execute_parts<static_cast<size_t>(kOpcode) - kPlainOpcodeCount, 0>(machine);
  }
}

}  // namespace landfall::zero
