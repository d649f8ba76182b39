#include "tools/landfall/diverge/divergence_search.hpp"

#include <algorithm>
#include <utility>

#include "tools/landfall/diverge/parting_text.hpp"

namespace landfall::tool {
namespace {

using Finding = DivergenceSearch::Finding;

/// A program that tosses a coin escapes notice once in 2^N.
constexpr int kReferenceRepeats = 6;
/// The library's work before this many of the last events is searched for the cause.
constexpr uint64_t kEventsSearchedForCause = 200;

/// Calls that rightly answer differently on different ports.
constexpr std::string_view kQuestionsAboutThePort[] = {
    " java.lang.System.getProperty",
    " java.lang.System.getenv",
    " java.lang.Integer.getInteger",
    " java.lang.ProcessHandle.pid",
    " java.lang.management.",
    " com.sun.management.",
    " java.nio.ByteOrder.nativeOrder",
    "Unsafe.addressSize",
    "Unsafe.pageSize",
    "Unsafe.allocateMemory",
    "Unsafe.objectFieldOffset",
    "Unsafe.staticFieldOffset",
    "Unsafe.ADDRESS_SIZE",
    " java.lang.Runtime$Version.",
};

bool asks_about_the_port(const Parting& parting) {
  return parting.is_of_values() && std::ranges::any_of(kQuestionsAboutThePort, [&](std::string_view callee) {
           return parting.reference->instruction.find(callee) != std::string::npos;
         });
}

bool runs_out_of_room(const TracedInstruction* instruction) {
  return instruction != nullptr && instruction->role == "caught" &&
         (instruction->value == "java.lang.StackOverflowError" || instruction->value == "java.lang.OutOfMemoryError");
}

std::string describe_end(const TracedVm& vm, const TracedRun& run) {
  return fmt::format("On {} it ends with status {}{}\n", vm.name, run.status,
                     run.last_output.empty() ? "." : ", after writing:\n" + run.last_output);
}

}  // namespace

DivergenceSearch::DivergenceSearch(TracedProgram& program, TracedVm reference, TracedVm port)
    : program_(program), reference_(std::move(reference)), port_(std::move(port)) {}

Finding DivergenceSearch::run() {
  std::optional<Finding> finding;
  while (!finding) {
    finding = compare();
  }
  report_caveats();
  return *finding;
}

std::optional<Finding> DivergenceSearch::compare() {
  report_progress(fmt::format("running on {}", reference_.name));
  const TracedRun expected = program_.checkpoints(reference_);
  const TraceSummary summary = TraceSummary::of(expected.trace);
  if (!summary.has_run_program) {
    fmt::print(stderr, "{}", describe_end(reference_, expected));
    throw Error("there is nothing to compare: {}",
                summary.events ? "the main thread ran only classes of the JDK or left-out ones" : "the VM failed");
  }
  have_other_threads_run_ = summary.have_other_threads_run;

  report_progress(fmt::format("running {} events on {}", *summary.events, port_.name));
  const TracedRun actual = program_.checkpoints(port_, &expected);
  if (const std::optional<uint64_t> common = events_in_common(expected.trace, actual.trace)) {
    // One event more at the start, in case it is the culprit.
    return locate(*common - std::min<uint64_t>(*common, 1), *common + TracedProgram::kEventsPerCheckpoint);
  }
  if (actual.status != expected.status) {
    fmt::print("The program computes the same on both, but ends with status {} on {}.\n{}", expected.status,
               reference_.name, describe_end(port_, actual));
    return Finding::Divergence;
  }
  fmt::print("No divergence: {} and {} agree on all {} events.\n", reference_.name, port_.name, *summary.events);
  return Finding::Same;
}

std::optional<Finding> DivergenceSearch::locate(uint64_t from, uint64_t to) {
  report_progress(fmt::format("the runs differ; listing events {} to {}", from, to));
  const Listing expected = parse_listing(program_.events(reference_, from, to).trace);
  const TracedRun port_run = program_.events(port_, from, to);
  const Listing actual = parse_listing(port_run.trace);
  const std::optional<Parting> parting = find_parting(expected, actual);

  if (parting && asks_about_the_port(*parting)) {
    const std::string& method = parting->reference->method;
    program_.leave_out(method.substr(0, method.rfind('.')));
    questions_.push_back(describe_place(*parting->reference));
    report_progress(fmt::format("leaving out a class that asks about the port: {}", questions_.back()));
    return std::nullopt;
  }
  if (report_if_unsteady(expected, from, parting ? parting->index + 1 : to - from)) {
    return Finding::NotDeterministic;
  }
  if (!parting && !TraceSummary::of(port_run.trace).events && actual.size() < to - from) {
    fmt::print("The program computes the same on both, but the VM does not end in order.\n{}",
               describe_end(port_, port_run));
    return Finding::Divergence;
  }
  if (!parting) {
    fmt::print("The first runs differed between events {} and {}, but the next did not.\n", from, to);
    fmt::print("The program is not deterministic, or {} has a fault that comes and goes.\n", port_.name);
    return Finding::NotDeterministic;
  }

  fmt::print("Divergence after {} equal events:\n{}", from + parting->index,
             describe_parting(*parting, reference_.name, port_.name));
  if (parting->port == nullptr) {
    fmt::print("\n{}", describe_end(port_, port_run));
  } else if (runs_out_of_room(parting->reference) || runs_out_of_room(parting->port)) {
    fmt::print("\nWhen the stack or the heap runs out may rightly differ between ports.\n");
  } else if (!parting->is_miscalculation) {
    report_cause_in_library(from + parting->index);
  }
  return Finding::Divergence;
}

bool DivergenceSearch::report_if_unsteady(const Listing& listing, uint64_t from, uint64_t length) const {
  report_progress(fmt::format("checking that the program repeats itself on {}", reference_.name));
  const std::span first_run = std::span(listing).first(std::min<size_t>(length, listing.size()));
  for (int repeat = 0; repeat < kReferenceRepeats; repeat++) {
    const Listing again = parse_listing(program_.events(reference_, from, from + length).trace);
    if (const std::optional<Parting> parting = find_parting(first_run, again)) {
      fmt::print("The program is not deterministic: two runs on {} differ after {} equal events.\n{}", reference_.name,
                 from + parting->index, describe_parting(*parting, "one run", "another"));
      fmt::print("\nIf the rest does not depend on this, leave its class out with --library.\n");
      return true;
    }
  }
  return false;
}

void DivergenceSearch::report_cause_in_library(uint64_t event) const {
  report_progress("looking for a cause in the class library");
  const uint64_t from = event - std::min(event, kEventsSearchedForCause);
  const Listing expected = parse_listing(program_.events(reference_, from, event + 1, true).trace);
  const Listing actual = parse_listing(program_.events(port_, from, event + 1, true).trace);
  if (const std::optional<Parting> cause = find_cause_in_library(expected, actual)) {
    fmt::print("\n{}\n{}",
               cause->is_miscalculation ? "Before that, the library gets different results from the same operands:"
                                        : "The library's work for it first differs here, perhaps harmlessly:",
               describe_parting(*cause, reference_.name, port_.name));
  }
}

void DivergenceSearch::report_caveats() const {
  if (!questions_.empty()) {
    fmt::print("\nThese classes were left out, since they ask about the port and may rightly act on the answer:\n");
    for (const std::string& question : questions_) {
      fmt::print("  {}\n", question);
    }
  }
  if (have_other_threads_run_) {
    fmt::print("\nThe program also runs on other threads than main, and those were not compared.\n");
  }
}

}  // namespace landfall::tool
