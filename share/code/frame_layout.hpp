#pragma once

#include <cstdint>
#include <span>

#include "share/code/code.hpp"

namespace landfall {

/// All that must be saved of a frame that is at one place, followed in memory by the numbers of its live registers.
struct alignas(8) FrameLayout {
  /// `pc` is as for find_live_references(), or in a stub. Reaches no safepoint. Throws std::bad_alloc.
  static const FrameLayout& of(Method* method, const Instruction* pc);

  std::span<const Register> references() const {
    return {reinterpret_cast<const Register*>(this + 1), reference_count};
  }
  std::span<const Register> primitives() const { return {references().data() + reference_count, primitive_count}; }

  const Instruction* pc;
  Narrow<const FrameLayout> next;
  Narrow<Method> method;
  uint16_t reference_count;
  uint16_t primitive_count;
  uint16_t register_count;
  /// Whoever keeps the frame must then keep the method's class alive, and with it this record.
  bool may_be_unloaded;
};

}  // namespace landfall
