#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

#include "share/utilities/basic_type.hpp"

namespace landfall {

struct Method;

/// What an `Observe` instruction stands for.
struct alignas(8) TraceSite {
  enum class Role : uint8_t {
    /// After a bytecode that has a result. That of a call is looked into if it is a string or a box.
    Result,
    CallResult,
    /// Before a branch or a call. The next event shows where it led.
    Choice,
    /// The exception that a handler has caught.
    Caught,
    /// Only for the listing.
    Operand,
    /// The start of a library method that is not traced.
    OpaqueEntry,
    /// The arguments with which the library writes to a file or a standard stream.
    OutputOffset,
    OutputLength,
    Output,
  };

  /// Of the names of the method, the `bci` and the role.
  uint64_t hash;
  const Method* method;
  uint16_t bci;
  Role role;
  BasicType type;
  bool is_in_program;
};

enum class TraceScope : uint8_t {
  /// The same on every port, so its results are compared.
  Program,
  /// Listed only to find the cause of a difference in the program.
  Library,
  /// Library code that depends on the port, on what is cached or on what has become hot.
  Opaque,
  /// Has no sites.
  None,
};

TraceScope trace_scope_of(Method* method);

/// The result lives as long as the code of `owner`.
const TraceSite* make_trace_site(const TraceSite& site, const Method* owner);

/// The method, source line, bytecode index, role and instruction, with tabs between them.
std::string describe(const TraceSite& site);

inline uint64_t mix_hash(uint64_t hash, uint64_t value) {
  return std::rotl((hash ^ value) * 0x9E3779B97F4A7C15U, 29);
}

/// Unlike std::hash, the same on every port.
uint64_t hash_of_text(std::string_view text);

}  // namespace landfall
