#pragma once

// The contracts that os_cpu/ may fill. Each has a generic definition in zero/port.

#include <array>
#include <charconv>
#include <concepts>
#include <cstddef>

#include "share/port/os_signals.hpp"

namespace landfall::os {

/// Collects registers without allocating, for use in a signal handler.
class RegisterList {
 public:
  /// Keeps the value's low bits, as many as a pointer has: some kernels store registers sign-extended.
  template <std::integral T>
  void add(std::string_view name, T value) {
    if (size_ < kCapacity) {
      registers_[size_++] = {name, static_cast<uintptr_t>(value)};
    }
  }

  /// Adds `values[i]` under each `names[i]`.
  template <typename Values>
  void add_all(std::span<const std::string_view> names, const Values& values) {
    for (size_t i = 0; i < names.size(); i++) {
      add(names[i], values[i]);
    }
  }

  /// Adds the first `count` values under names such as "r0" and "r1".
  template <typename Values>
  void add_numbered(char prefix, size_t count, const Values& values) {
    for (size_t i = 0; i < count && size_ < kCapacity; i++) {
      std::array<char, 4>& name = names_[size_];
      name[0] = prefix;
      add({name.data(), std::to_chars(&name[1], name.data() + name.size(), i).ptr}, values[i]);
    }
  }

  std::span<const Register> registers() const { return {registers_.data(), size_}; }

 private:
  static constexpr size_t kCapacity = 72;

  std::array<Register, kCapacity> registers_;
  std::array<std::array<char, 4>, kCapacity> names_ = {};
  size_t size_ = 0;
};

/// Reads the third argument of a SA_SIGINFO handler, async-signal-safely.
template <typename C>
concept SignalContextPrimitives = requires(const void* context, RegisterList& list) {
  { C::pc(context) } -> std::same_as<uintptr_t>;
  C::list_registers(context, list);
};

/// Optional. See os::redirect_bus_errors.
template <typename C>
concept SetsPc = requires(void* context, uintptr_t pc) { C::set_pc(context, pc); };

/// See os::flush_instruction_cache.
template <typename C>
concept InstructionCachePrimitives = requires(char* start, size_t size) {
  { C::flush(start, size) } -> std::same_as<bool>;
};

}  // namespace landfall::os
