// The files of -XX:ExecutionTrace, and where two of them part. docs/internals/execution-trace.md has the formats.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace landfall::tool {

/// What a file of checkpoints says about its run.
struct TraceSummary {
  static TraceSummary of(std::string_view checkpoints);

  /// Empty if the VM did not end in an orderly way.
  std::optional<uint64_t> events;
  /// False if the only events are the library's output.
  bool has_run_program = false;
  bool have_other_threads_run = false;
};

/// How many events two files of checkpoints are known to share. Empty if the runs agree to their ends.
std::optional<uint64_t> events_in_common(std::string_view left, std::string_view right);

struct TracedInstruction {
  bool is_at(const TracedInstruction& other) const {
    return method == other.method && bci == other.bci && role == other.role;
  }

  bool is_call() const { return instruction.starts_with("invoke"); }
  bool is_output() const { return role == "output"; }

  bool is_in_program;
  std::string method;
  std::string source;
  std::string bci;
  std::string role;
  std::string instruction;
  std::string operands;
  std::string bits;
  std::string value;
};

using Listing = std::vector<TracedInstruction>;

Listing parse_listing(std::string_view text);

/// The first place at which two listings differ. The pointers are into them.
struct Parting {
  /// Whether one instruction has two results, rather than two successors.
  bool is_of_values() const { return reference != nullptr && port != nullptr && reference->is_at(*port); }

  /// The instruction that behaved differently. Null if the listings part at their very start.
  const TracedInstruction* culprit() const { return is_of_values() ? reference : previous; }

  size_t index;
  const TracedInstruction* previous;
  /// Null for a listing that has ended.
  const TracedInstruction* reference;
  const TracedInstruction* port;
  /// The culprit is arithmetic or a branch, and had the same operands on both sides.
  bool is_miscalculation;
};

std::optional<Parting> find_parting(std::span<const TracedInstruction> reference,
                                    std::span<const TracedInstruction> port);

/// For listings with library instructions, which end at an event that differs. The first miscalculation in the library
/// or, failing that, where the library's work for that last event parts.
std::optional<Parting> find_cause_in_library(const Listing& reference, const Listing& port);

}  // namespace landfall::tool
