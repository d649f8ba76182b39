#pragma once

#include <array>
#include <span>
#include <string_view>

#include "share/code/opcodes.hpp"
#include "share/objects/method.hpp"
#include "share/objects/slot.hpp"
#include "share/port/atomic_access.hpp"

namespace landfall {

/// A portable C++ replacement for a library method, run without a frame. It reaches no safepoint and throws nothing:
/// either it does all that the method would, leaves the result in `arguments[0]` and answers true, or it changes
/// nothing and answers false, and the method is called after all. `intrinsics/leaf.hpp` adapts typed functions.
using Leaf = bool (*)(Slot* arguments);

/// What a leaf of Unsafe does to `offset` bytes into `base`, for an engine that would rather do it inline. The
/// arguments are the receiver, the base, the offset and then any values; a fence has only the receiver.
struct MemoryAccess {
  enum class Kind : uint8_t {
    None,
    /// Only these two may be misaligned.
    Load,
    Store,
    LoadVolatile,
    StoreVolatile,
    StoreRelease,
    Exchange,
    FetchAndAdd,
    CompareAndExchange,
    CompareAndSet,
    AcquireFence,
    ReleaseFence,
    FullFence,
  };

  static constexpr size_t kBaseArgument = 1;
  static constexpr size_t kOffsetArgument = 2;
  static constexpr size_t kValueArgument = 3;

  constexpr bool is_load() const { return kind == Kind::Load || kind == Kind::LoadVolatile; }

  Kind kind = Kind::None;
  /// Floats and doubles go as ints and longs.
  BasicType type = BasicType::Void;
};

/// A method of a boot class that a direct call replaces: by a leaf if there is one, or else by an instruction.
struct Intrinsic {
  constexpr Intrinsic(const char* its_name, const char* its_descriptor, Leaf its_leaf, MemoryAccess its_access = {})
      : name(its_name), descriptor(its_descriptor), leaf(its_leaf), access(its_access) {}
  constexpr Intrinsic(const char* its_name, const char* its_descriptor, Opcode its_opcode)
      : name(its_name), descriptor(its_descriptor), opcode(its_opcode) {}

  /// For a leaf that is slower than what the optimizer makes of the method itself.
  constexpr Intrinsic unless_optimized() const {
    Intrinsic copy = *this;
    copy.yields_to_optimizer = true;
    return copy;
  }

  /// Whether it is an ordinary instruction, as opposed to a call with a fast path.
  bool stands_alone() const { return leaf == nullptr && info_of(opcode).detour != Detour::Call; }

  const char* name;
  const char* descriptor;
  Leaf leaf = nullptr;
  Opcode opcode = Opcode::CallLeafMany;
  MemoryAccess access{};
  bool yields_to_optimizer = false;
};

struct IntrinsicClass {
  std::string_view name;
  std::span<const Intrinsic> intrinsics;
};

/// Null if there is none, or with `-XX:-UseIntrinsics`. Reaches no safepoint.
const Intrinsic* find_intrinsic(Method* method);

/// Repeats the answer that find_intrinsic() gave for a method in the process that wrote the start-up snapshot.
void restore_intrinsic(const Method& method);

namespace intrinsics_detail {

/// By Method::intrinsic. Entries are written once, before their index is published.
inline constinit std::array<const Intrinsic*, 1024> found_intrinsics{};

}  // namespace intrinsics_detail

/// What find_intrinsic() has answered; null if it has not been asked.
inline const Intrinsic* intrinsic_if_found(const Method* method) {
  return intrinsics_detail::found_intrinsics[AtomicAccess::load(&method->intrinsic)];
}

}  // namespace landfall
