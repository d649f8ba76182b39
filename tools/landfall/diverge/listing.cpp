#include "tools/landfall/diverge/listing.hpp"

#include <algorithm>

#include "tools/landfall/text.hpp"

namespace landfall::tool {
namespace {

constexpr std::string_view kEndOfTrace = "end ";

/// The library's instructions up to the next event, which are then passed over, with that event.
std::span<const TracedInstruction> take_library_run(std::span<const TracedInstruction>& rest) {
  const auto length = static_cast<size_t>(std::ranges::find_if(rest, &TracedInstruction::is_in_program) - rest.begin());
  const std::span<const TracedInstruction> run = rest.first(length);
  rest = rest.subspan(std::min(length + 1, rest.size()));
  return run;
}

}  // namespace

TraceSummary TraceSummary::of(std::string_view checkpoints) {
  TraceSummary summary;
  for (const std::string& line : split(checkpoints, "\n")) {
    if (line.starts_with(kEndOfTrace)) {
      summary.events = std::stoull(line.substr(kEndOfTrace.size()));
    }
    summary.has_run_program = summary.has_run_program || line == "main-thread";
    summary.have_other_threads_run = summary.have_other_threads_run || line == "other-threads";
  }
  return summary;
}

std::optional<uint64_t> events_in_common(std::string_view left, std::string_view right) {
  const Words left_lines = split(left, "\n");
  const Words right_lines = split(right, "\n");
  uint64_t events = 0;
  for (size_t index = 0; index < std::min(left_lines.size(), right_lines.size()); index++) {
    if (left_lines[index] != right_lines[index]) {
      break;
    }
    if (left_lines[index].starts_with(kEndOfTrace)) {
      return std::nullopt;
    }
    events = std::stoull(left_lines[index]);
  }
  return events;
}

Listing parse_listing(std::string_view text) {
  Listing listing;
  // A run that was killed may have left half a line.
  for (size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    std::string_view line = text.substr(0, end);
    text.remove_prefix(end + 1);
    const auto field = [&line] {
      const std::string_view first = line.substr(0, line.find('\t'));
      line.remove_prefix(std::min(first.size() + 1, line.size()));
      return std::string(first);
    };
    if (const std::string kind = field(); kind == "program" || kind == "library") {
      listing.push_back({kind == "program", field(), field(), field(), field(), field(), field(), field(), field()});
    }
  }
  return listing;
}

std::optional<Parting> find_parting(std::span<const TracedInstruction> reference,
                                    std::span<const TracedInstruction> port) {
  const auto agree = [](const TracedInstruction& left, const TracedInstruction& right) {
    return left.is_at(right) && left.bits == right.bits;
  };
  const auto index = static_cast<size_t>(std::ranges::mismatch(reference, port, agree).in1 - reference.begin());
  if (index == reference.size() && index == port.size()) {
    return std::nullopt;
  }
  Parting parting{index, index != 0 ? &reference[index - 1] : nullptr,
                  index < reference.size() ? &reference[index] : nullptr, index < port.size() ? &port[index] : nullptr,
                  false};
  if (const TracedInstruction* const culprit = parting.culprit(); culprit != nullptr) {
    const TracedInstruction& twin = port[parting.is_of_values() ? index : index - 1];
    const bool has_decided = parting.is_of_values() || culprit->role == "choice";
    parting.is_miscalculation = parting.reference != nullptr && parting.port != nullptr && has_decided &&
                                !culprit->is_call() && !culprit->operands.empty() && culprit->operands == twin.operands;
  }
  return parting;
}

std::optional<Parting> find_cause_in_library(const Listing& reference, const Listing& port) {
  std::span<const TracedInstruction> reference_rest(reference);
  std::span<const TracedInstruction> port_rest(port);
  std::optional<Parting> parting;
  while (!reference_rest.empty() || !port_rest.empty()) {
    parting = find_parting(take_library_run(reference_rest), take_library_run(port_rest));
    if (parting && parting->is_miscalculation) {
      break;
    }
  }
  return parting && parting->culprit() != nullptr ? parting : std::nullopt;
}

}  // namespace landfall::tool
