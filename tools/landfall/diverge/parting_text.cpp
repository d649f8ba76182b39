#include "tools/landfall/diverge/parting_text.hpp"

#include <fmt/format.h>

#include <vector>

#include "tools/landfall/text.hpp"

namespace landfall::tool {
namespace {

std::string describe_outcome(const Parting& parting, const TracedInstruction* next) {
  if (next == nullptr) {
    return "ends";
  }
  if (parting.is_of_values()) {
    return next->value;
  }
  if (next->is_output()) {
    return "writes " + next->value;
  }
  return fmt::format("{} {}", next->role == "caught" ? "catches " + next->value + " in" : "goes on to",
                     describe_place(*next));
}

}  // namespace

std::string describe_place(const TracedInstruction& instruction) {
  if (instruction.is_output()) {
    return "output to a file or a standard stream";
  }
  return fmt::format("{} ({}), bytecode {}: {}", instruction.method, instruction.source, instruction.bci,
                     instruction.instruction);
}

std::string describe_parting(const Parting& parting, std::string_view reference_name, std::string_view port_name) {
  const TracedInstruction* const culprit = parting.culprit();
  std::vector<Words> rows;
  if (const TracedInstruction* const previous = parting.previous; previous != nullptr && culprit != previous) {
    // A call's arguments are listed before it, and its result after.
    if (culprit->is_call() && previous->method == culprit->method && previous->bci == culprit->bci &&
        !previous->operands.empty()) {
      rows.push_back({"  arguments", previous->operands});
    } else if (culprit->is_output() && !previous->is_output()) {
      rows.push_back({"  after", describe_place(*previous)});
    }
  }
  if (culprit != nullptr && !culprit->operands.empty()) {
    rows.push_back({culprit->is_call() ? "  arguments" : "  operands", culprit->operands});
  }
  rows.push_back({fmt::format("  {}", reference_name), describe_outcome(parting, parting.reference)});
  rows.push_back({fmt::format("  {}", port_name), describe_outcome(parting, parting.port)});
  return fmt::format("  {}\n{}", culprit != nullptr ? describe_place(*culprit) : "the start of the program",
                     format_table(rows));
}

}  // namespace landfall::tool
