#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace landfall {

// Register code is typed three-address code over the slots of a frame. `opcodes.inc` lists its instructions, and
// dispatch, encoding, liveness and the printer all come from that table.
//
// An instruction is 4-byte aligned and starts with a 32-bit head: the opcode below, the first 16-bit operand above.
// The other operands follow at their natural alignment. A layout has a letter for each:
//
//     16 bits   d  register written             v  register read, a primitive
//               r  register read, a reference   m  register read, whatever its destination is used as
//               a  argument register; Code::reference_arguments tells its type
//               b  slots from this frame to the callee's
//               h  literal                      _  padding
//     32 bits   i  literal                      t  branch target, in bytes from this instruction
//               p  Narrow pointer to metadata; zero until resolved
//     lists     *  a 16-bit count, then that many `a`, padded so that a `d` after it ends the instruction
//               T  a 32-bit count, then that many `t`
//               K  a 32-bit count, then that many pairs of `i` and `t`, sorted
//
// An instruction reads all its operands before it writes its `d`, and writes nothing if it takes its detour.
//
// Quickening changes code that other threads are running, by single aligned stores: `p` first, then the head if the
// opcode changes. A reader that sees the new head and a stale `p` sees zero, and takes the detour, which fences.
// Whatever else it needs, it reaches through `p`.
//
// A superinstruction replaces only the opcode of the first instruction of a sequence, and runs them all in one
// dispatch. The others stay as they are, so branches, detours and reference maps know nothing of it.

enum class Opcode : uint16_t {
#define OPCODE(name, layout, detour, flow) name,
#include "share/code/opcodes.inc"
#undef OPCODE
#define SUPERINSTRUCTION(name, ...) name,
#include "share/code/superinstructions.inc"
#undef SUPERINSTRUCTION
  /// Marks a place in code that is being built. Never encoded.
  Label,
};

/// What an engine does out of line when an instruction's fast path does not apply. Only an instruction with a detour
/// can throw or reach a safepoint.
enum class Detour : uint8_t {
  None,
  Null,
  Element,
  Divide,
  Root,
  Unbox,
  Field,
  New,
  NewArray,
  NewMultiArray,
  TypeCheck,
  Finalizer,
  Throw,
  MonitorEnter,
  MonitorExit,
  UnlockMethod,
  Call,
  Count,
  CountHot,
  Deoptimize,
  CheckStack,
  Prepare,
  Native,
  Abstract,
  Linker,
  Reflect,
};

enum class Sequel : uint8_t { Continues, Ends };

constexpr Opcode operator+(Opcode first, int steps) {
  return static_cast<Opcode>(static_cast<int>(first) + steps);
}
constexpr int operator-(Opcode last, Opcode first) {
  return static_cast<int>(last) - static_cast<int>(first);
}

inline constexpr size_t kMaxOperands = 8;
inline constexpr size_t kMaxSequence = 4;

constexpr bool is_list_operand(char kind) {
  return kind == '*' || kind == 'T' || kind == 'K';
}
constexpr bool is_word_operand(char kind) {
  return kind == 'i' || kind == 't' || kind == 'p' || kind == 'T' || kind == 'K';
}

struct OpcodeInfo {
  static constexpr uint8_t kAbsent = 0xFF;

  constexpr OpcodeInfo(std::string_view letters, Detour its_detour, Sequel its_sequel)
      : count(static_cast<uint8_t>(letters.size())), detour(its_detour), sequel(its_sequel) {
    uint32_t at = 2;
    for (uint8_t index = 0; index < count; ++index) {
      const char kind = letters[index];
      const uint32_t width = is_word_operand(kind) ? 4 : 2;
      at = (at + width - 1) / width * width;
      kinds[index] = kind;
      offsets[index] = static_cast<uint8_t>(at);
      at += width;
      destination = kind == 'd' ? index : destination;
      target = kind == 't' ? index : target;
      has_list = has_list || is_list_operand(kind);
    }
    size = static_cast<uint8_t>((at + 3) / 4 * 4);
  }

  constexpr std::string_view layout() const { return {kinds.data(), count}; }
  constexpr bool ends() const { return sequel == Sequel::Ends; }

  std::array<char, kMaxOperands> kinds{};
  /// In bytes. Offset 2 means the upper half of the head. Meaningless after a list, as is `size`.
  std::array<uint8_t, kMaxOperands> offsets{};
  uint8_t count;
  uint8_t size = 0;
  /// The indexes of the `d` and the `t`.
  uint8_t destination = kAbsent;
  uint8_t target = kAbsent;
  bool has_list = false;
  Detour detour;
  Sequel sequel;
};

inline constexpr OpcodeInfo kOpcodeInfos[] = {
#define OPCODE(name, layout, detour, flow) {layout, Detour::detour, Sequel::flow},
#include "share/code/opcodes.inc"
#undef OPCODE
};

inline constexpr size_t kPlainOpcodeCount = std::size(kOpcodeInfos);
inline constexpr size_t kOpcodeCount = static_cast<size_t>(Opcode::Label);

struct Superinstruction {
  template <typename... Opcodes>
  explicit constexpr Superinstruction(Opcodes... opcodes) : parts{opcodes...}, length(sizeof...(opcodes)) {}

  std::array<Opcode, kMaxSequence> parts;
  uint16_t length;
};

inline constexpr Superinstruction kSuperinstructions[] = {
#define SUPERINSTRUCTION(name, ...) Superinstruction(__VA_ARGS__),
#include "share/code/superinstructions.inc"
#undef SUPERINSTRUCTION
};

/// A superinstruction's first part, and any other opcode itself.
constexpr Opcode plain(Opcode opcode) {
  const auto index = static_cast<size_t>(opcode);
  return index < kPlainOpcodeCount ? opcode : kSuperinstructions[index - kPlainOpcodeCount].parts[0];
}

/// `opcode` is plain.
constexpr const OpcodeInfo& info_of(Opcode opcode) {
  return kOpcodeInfos[static_cast<size_t>(opcode)];
}

constexpr bool is_conditional_branch(Opcode opcode) {
  return opcode >= Opcode::IfZero && opcode <= Opcode::IfNotMethod;
}
constexpr Opcode opposite(Opcode branch) {
  return Opcode::IfZero + ((branch - Opcode::IfZero) ^ 1);
}

/// Calls come in families of five, by the arguments that they hold.
enum class CallFamily : uint8_t { Unresolved, Static, Direct, Leaf, Vtable, Selector };
inline constexpr int kCallShapes = 5;

constexpr bool is_in_call_family(Opcode opcode) {
  return opcode >= Opcode::CallUnresolved1 && opcode <= Opcode::CallSelectorMany;
}

constexpr CallFamily call_family(Opcode call) {
  return static_cast<CallFamily>((call - Opcode::CallUnresolved1) / kCallShapes);
}

/// The member of `family` with the same shape as `call`.
constexpr Opcode with_family(Opcode call, CallFamily family) {
  return call + (static_cast<int>(family) - static_cast<int>(call_family(call))) * kCallShapes;
}

constexpr Opcode call_opcode(CallFamily family, size_t argument_count) {
  constexpr int kShapes[] = {0, 0, 1, 2, 3, 3};
  const int shape = argument_count < std::size(kShapes) ? kShapes[argument_count] : kCallShapes - 1;
  return with_family(Opcode::CallUnresolved1 + shape, family);
}

/// Not an instruction whose opcode quickening changes, nor a stub.
constexpr bool can_be_part_of_superinstruction(Opcode opcode) {
  const bool is_unresolved_call = is_in_call_family(opcode) && call_family(opcode) == CallFamily::Unresolved;
  return !is_unresolved_call && info_of(opcode).detour != Detour::Field && opcode < Opcode::Prepare;
}

static_assert(call_opcode(CallFamily::Selector, 6) == Opcode::CallSelectorMany);
static_assert(opposite(Opcode::IfNotMethod) == Opcode::IfMethod);

}  // namespace landfall
