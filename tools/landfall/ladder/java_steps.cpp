// The steps that run Java on the zero engine.
#include <fmt/ranges.h>

#include "tools/landfall/error.hpp"
#include "tools/landfall/ladder/java_checks.hpp"
#include "tools/landfall/ladder/steps.hpp"

namespace landfall::tool {
namespace {

/// So that a fault in the CPU's description shows at that description's steps.
constexpr const char* kZeroEngine = "-Xint";

CheckResult check_version(const Workbench& bench, const Build& build) {
  const Outcome outcome = run_java(bench, build, {kZeroEngine, "-version"});
  if (outcome.status == 0) {
    return {.name = "java -version", .reason = "it starts"};
  }
  return {.name = "java -version",
          .verdict = CheckVerdict::Failed,
          .reason = fmt::format("java -version ends with exit status {}", outcome.status),
          .details = first_lines_of(outcome.errors + outcome.output),
          .hints = {fmt::format("./landfall java {} --debug --gdb -version", fmt::join(bench.port_options(), " "))}};
}

/// A model's report names a source line for each step of the execution that went wrong.
std::string last_vm_source_in(const std::string& report) {
  std::string source;
  for (const std::string& word : split(report, " \t\n():")) {
    if ((word.starts_with("share/") || word.starts_with("zero/")) && !word.starts_with("share/port/")) {
      source = word;
    }
  }
  return source;
}

/// The models do not depend on the port: they assume the contracts that the steps below have checked.
CheckResult check_lock_free_models(Workbench& bench) {
  const Build build = bench.host_build();
  if (!fs::exists(build.folder() / "tests/model")) {
    return {.name = "lock-free code",
            .verdict = CheckVerdict::NotCheckable,
            .reason = "the model checker needs a 64-bit Linux host"};
  }
  if (const std::optional<CheckResult> failure = bench.failure_to_build(build, "model_tests")) {
    return *failure;
  }
  const Outcome outcome =
      capture({build.folder() / "tests/model/model_tests", "--gtest_fail_fast", "--gtest_color=no"});
  CheckResult result = judge_unit_tests(outcome);
  result.name = "lock-free code";
  if (result.verdict == CheckVerdict::Failed) {
    result.reason = "the model " + result.reason;
    result.file = last_vm_source_in(outcome.output);
    result.hints = {"./landfall test -L model shows the whole execution"};
  }
  return result;
}

}  // namespace

CheckResults run_boot_step(Workbench& bench) {
  Configuration configuration = bench.configuration();
  configuration.out_of_line = true;
  const Build build(bench.context().root, configuration);
  if (const std::optional<CheckResult> obstacle = obstacle_to_java(bench, build, false)) {
    return {*obstacle};
  }
  const CheckResult version = check_version(bench, build);
  if (version.verdict == CheckVerdict::Failed) {
    return {version};
  }
  return {version, run_java_tests(bench, build, "files and child processes", kZeroEngine, {"emulation/HostAccess"})};
}

CheckResults run_threads_step(Workbench& bench) {
  CheckResults results{
      check_lock_free_models(bench),
      bench.run({"system threads", "port_tests", "ThreadTest.*:SemaphoreTest.*:ParkerTest.*", "os/posix/threads.cpp"})};
  if (results[0].verdict == CheckVerdict::Failed || results[1].verdict == CheckVerdict::Failed) {
    return results;
  }
  if (const std::optional<CheckResult> obstacle = obstacle_to_java(bench, bench.build(), true)) {
    results.push_back(*obstacle);
    return results;
  }
  results.push_back(run_java_tests(bench, bench.build(), "Java threads", kZeroEngine,
                                   {"memory", "runtime/Contention", "runtime/LockWords"}));
  results.push_back(run_java_tests(bench, bench.build(), "collector", kZeroEngine,
                                   {"gc/ObjectGraphs", "gc/ArrayCopies", "stress/gc/ObjectGraphs"}));
  return results;
}

CheckResults run_conformance_step(Workbench& bench) {
  std::optional<CheckResult> obstacle = obstacle_to_java(bench, bench.build(), true);
  if (!obstacle) {
    obstacle = bench.failure_to_build(bench.build(), "java_test_natives");
  }
  return {obstacle ? *obstacle : run_java_tests(bench, bench.build(), "quick", kZeroEngine, {})};
}

}  // namespace landfall::tool
