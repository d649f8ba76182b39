// The steps of the CPU's description.
#include <fmt/format.h>

#include <algorithm>

#include "tools/landfall/ladder/java_checks.hpp"
#include "tools/landfall/ladder/pattern_report.hpp"
#include "tools/landfall/ladder/steps.hpp"
#include "tools/landfall/new_port/scaffold.hpp"

namespace landfall::tool {
namespace {

constexpr int kStatusOfNothingToCheck = 77;

std::optional<CheckResult> absence_of_description(const Workbench& bench) {
  const CheckContext& context = bench.context();
  if (!context.description().empty()) {
    return std::nullopt;
  }
  CheckResult absence{.name = "description", .verdict = CheckVerdict::NotImplemented};
  if (bench.configuration().zero) {
    absence.reason = "--zero uses no CPU description";
    return absence;
  }
  if (const Port& port = context.port; !port.other_description.empty()) {
    absence.reason = mismatch_of_description(port) + ", so the port runs on the zero engine";
    absence.file = port.other_description;
    absence.next = "For native code, make that description serve this port too, or write a second one beside it.";
    return absence;
  }
  absence.reason = "the port has no CPU description, and runs on the zero engine";
  absence.file = description_path(context.port);
  absence.next = fmt::format("For native code, run `./landfall port scaffold {} --description`.", context.port.name);
  return absence;
}

CheckResult judge_encodings(const Outcome& outcome, const std::string& description) {
  // The program knows only the file's name.
  const std::string name = fs::path(description).filename();
  const Words lines = first_lines_of(replace_each(outcome.errors + outcome.output, name + ':', description + ':'));
  CheckResult result{.name = "encodings", .reason = lines.empty() ? "check_assembler crashes" : lines.front()};
  result.file = description;
  if (outcome.status == 0) {
    result.reason = split(outcome.output, "\n").back().substr(name.size() + 2);
  } else if (outcome.status != kStatusOfNothingToCheck) {
    result.verdict = CheckVerdict::Failed;
    result.details = {lines.begin() + (lines.empty() ? 0 : 1), lines.end()};
  } else if (result.reason.ends_with("no instruction")) {
    result.verdict = CheckVerdict::NotImplemented;
    result.next = "Describe the registers, one format and one instruction.";
  } else {
    result.verdict = CheckVerdict::NotCheckable;
  }
  return result;
}

/// The tests would pass on the zero engine too, so the engine must first show that it runs, at its `level`.
CheckResult check_engine(Workbench& bench, const std::string& name, int level, const std::string& vm_options,
                         const Words& tests) {
  if (const std::optional<CheckResult> obstacle = obstacle_to_java(bench, bench.build(), true)) {
    return *obstacle;
  }
  Words bisect{"./landfall", "bisect"};
  append(bisect, bench.port_options());
  append(bisect, split(vm_options, " "));

  Words arguments = split(vm_options + " -XX:+PrintCompilation -Xlog:compilation -version", " ");
  const Outcome start = run_java(bench, bench.build(), arguments);
  CheckResult result{.name = name, .verdict = CheckVerdict::Failed, .file = bench.context().description()};
  if (start.status != 0) {
    result.reason = fmt::format("java {} -version ends with exit status {}", vm_options, start.status);
    result.details = first_lines_of(start.errors);
    result.hints = {as_shell_command(bisect) + " -version finds the method and the pattern"};
    return result;
  }
  const auto is_compilation = [&](const std::string& line) {
    return line.find(fmt::format(" {}  java.", level)) != std::string::npos && line.ends_with(" bytes of code");
  };
  if (std::ranges::none_of(split(start.output, "\n"), is_compilation)) {
    result.reason = "the engine compiles no method";
    result.details = first_lines_of(start.output);
    return result;
  }
  result = run_java_tests(bench, bench.build(), name, vm_options, tests);
  if (result.verdict == CheckVerdict::Failed) {
    result.hints = {as_shell_command(bisect) + " -cp CLASSES TEST finds the method and the pattern"};
  }
  return result;
}

bool any_has(const CheckResults& results, CheckVerdict verdict) {
  return std::ranges::count(results, verdict, &CheckResult::verdict) != 0;
}

/// The checks that need no VM.
CheckResults check_patterns(Workbench& bench) {
  for (const std::string& reason : {bench.reason_not_to_run(), bench.port_build().obstacle}) {
    if (!reason.empty()) {
      return {{.name = "patterns", .verdict = CheckVerdict::NotCheckable, .reason = reason}};
    }
  }
  if (const std::optional<CheckResult> failure = bench.failure_to_build(bench.build(), "check_patterns")) {
    return {*failure};
  }
  const CheckContext& context = bench.context();
  Words command;
  const PatternReport report(bench.run_program("check_patterns", {"--probes"}, command), context.description());
  CheckResults results{report.values()};
  if (any_has(results, CheckVerdict::Failed)) {
    command.pop_back();
    results.front().details.push_back("To repeat: " + as_shell_command(command));
    return results;
  }
  if (report.lacks_roles()) {
    return results;
  }
  if (!report.probes().empty()) {
    std::ranges::copy(check_emitted_code(context, report.probes()), std::back_inserter(results));
  }
  const std::string weights = read_file(context.root / "tools/pattern_weights/weights.txt");
  results.push_back(report.coverage(weights, context.port.bits != "32"));
  return results;
}

}  // namespace

CheckResults run_assembler_step(Workbench& bench) {
  if (const std::optional<CheckResult> absence = absence_of_description(bench)) {
    return {*absence};
  }
  const std::string description = bench.context().description();
  const std::string program =
      fmt::format("check_assembler_{}_{}", fs::path(description).stem().string(), bench.context().port.bits);
  const Build host = bench.host_build();
  if (const std::optional<CheckResult> failure = bench.failure_to_build(host, program)) {
    return {*failure};
  }
  return {judge_encodings(capture({host.folder() / "tests" / program, bench.context().scratch / "assembler"}),
                          description)};
}

CheckResults run_templates_step(Workbench& bench) {
  if (const std::optional<CheckResult> absence = absence_of_description(bench)) {
    return {*absence};
  }
  CheckResults results = check_patterns(bench);
  if (!any_has(results, CheckVerdict::Failed) && !any_has(results, CheckVerdict::NotImplemented)) {
    results.push_back(check_engine(bench, "Java with -Xcomp", 1, "-Xcomp -XX:TieredStopAtLevel=1",
                                   {"engine/Arithmetic", "engine/Bytecodes", "exceptions/StackTraces", "gc/DeadLocals",
                                    "invoke/Lambdas", "memory/Publication", "runtime/LockWords"}));
  }
  return results;
}

CheckResults run_compiler_step(Workbench& bench) {
  if (const std::optional<CheckResult> absence = absence_of_description(bench)) {
    return {*absence};
  }
  const std::string name = "optimized Java";
  if (any_has(check_patterns(bench), CheckVerdict::NotImplemented)) {
    return {{.name = name, .verdict = CheckVerdict::NotImplemented, .reason = "the templates come first"}};
  }
  return {check_engine(bench, name, 4, "-Xcomp",
                       {"engine/Arithmetic", "engine/Bytecodes", "exceptions/StackTraces",
                        "optimizer/BrokenAssumptions", "optimizer/BufferAccesses", "optimizer/FaultingLoops",
                        "optimizer/LongHalves", "optimizer/MovedChecks", "optimizer/RebuiltFrames"})};
}

}  // namespace landfall::tool
