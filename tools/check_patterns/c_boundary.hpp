// The C side of calls into and out of generated code. It knows no calling convention: it makes the compiler fill every
// register, so it must be optimized.
#pragma once

#include <cstdint>
#include <string_view>

namespace landfall::check_patterns {

struct Ending {
  enum class Kind : uint8_t { Returned, ChangedCallersRegister, Crashed, Hung };

  Kind kind = Kind::Returned;
  std::string_view signal{};
  /// Of a crash; zero if the port cannot tell.
  uintptr_t pc = 0;
};

/// Calls `code(argument)`, and survives whatever it does to the registers.
Ending call_generated_code(uintptr_t code, void* argument);

/// For generated code to call. It changes every register that C may change, and gives `answer_of(first, second)`,
/// or kMisalignedStack.
uintptr_t called_function(uintptr_t first, uintptr_t second);

constexpr uintptr_t answer_of(uintptr_t first, uintptr_t second) {
  return (3 * first + 10 * second) | 1U;
}

inline constexpr uintptr_t kMisalignedStack = 0x5AC0;

}  // namespace landfall::check_patterns
