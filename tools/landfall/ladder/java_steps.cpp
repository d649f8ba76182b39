// The steps that run Java. They choose tests of the suite `quick`, and leave running them to `landfall conformance`.
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "tools/landfall/error.hpp"
#include "tools/landfall/ladder/steps.hpp"
#include "tools/landfall/ladder/toolchain_trial.hpp"

namespace landfall::tool {
namespace {

constexpr size_t kMostLinesOfJavaOutput = 20;

Words first_lines_of(const std::string& text) {
  Words lines = split(text, "\n");
  lines.resize(std::min(lines.size(), kMostLinesOfJavaOutput));
  return lines;
}

/// Nothing if the image in `build` is up to date; otherwise why Java cannot be run.
std::optional<CheckResult> obstacle_to_java(Workbench& bench, const Build& build, bool tests) {
  for (const std::string& reason : {bench.reason_not_to_run(), bench.port_build().obstacle}) {
    if (!reason.empty()) {
      return CheckResult{.name = "Java", .verdict = CheckVerdict::NotCheckable, .reason = reason};
    }
  }
  if (!fs::exists(build.folder() / "image/lib/server")) {
    report_progress(fmt::format("building the VM in {}, which takes a minute or two", build.folder().string()));
  }
  return bench.failure_to_build(build, "image", tests);
}

CheckResult judge_java_tests(const std::string& name, const nlohmann::json& report) {
  Words failed;
  CheckResult result{.name = name};
  for (const nlohmann::json& test : report.at("tests")) {
    if (!test.at("unexpected").get<bool>()) {
      continue;
    }
    failed.push_back(test.at("name"));
    if (failed.size() == 1) {
      const std::string& first = failed.front();
      const bool has_failed = test.at("verdict") == "failed";
      result.verdict = CheckVerdict::Failed;
      result.reason =
          first + ": " + (has_failed ? test.at("reason").get<std::string>() : "it passes, but is listed as failing");
      result.details = first_lines_of(test.at("details"));
      result.details.push_back("To repeat: " + test.at("repeat").get<std::string>());
      const std::string source = first.starts_with("stress/") ? first.substr(first.find('/') + 1) : first;
      result.file = has_failed ? fmt::format("tests/java/{}.java", source) : "tests/conformance/known";
    }
  }
  const nlohmann::json& counts = report.at("counts");
  if (failed.size() > 1) {
    result.details.push_back(fmt::format("All {} that fail: {}", failed.size(), fmt::join(failed, " ")));
  } else if (failed.empty()) {
    result.reason = fmt::format("{} of {} tests", counts.at("passed").get<int>(), report.at("tests").size());
    for (const char* other : {"failed", "skipped", "excluded"}) {
      if (const int count = counts.at(other); count > 0) {
        result.reason += fmt::format(", {} {}", count, std::string_view(other) == "failed" ? "known to fail" : other);
      }
    }
  }
  return result;
}

/// No `tests` are all of them; that run shows its progress and reports where `landfall conformance` would.
CheckResult run_java_tests(const Workbench& bench, const Build& build, const std::string& name, const Words& tests) {
  const fs::path output =
      tests.empty() ? build.folder() / "conformance/quick" : bench.context().scratch / short_hash(name);
  Words command{fs::read_symlink("/proc/self/exe"), bench.context().root, "conformance"};
  append(command, bench.port_options());
  append(command, {"--home", build.folder() / "image", "--output", output});
  append(command, tests);
  fs::remove(output / "results.json");
  const Outcome outcome =
      tests.empty() ? Outcome{.status = run_showing_progress(command), .output = "", .errors = ""} : capture(command);
  if (!fs::exists(output / "results.json")) {
    throw Error("the tests could not be run: {}", complaint_of(outcome));
  }
  return judge_java_tests(name, nlohmann::json::parse(read_file(output / "results.json")));
}

CheckResult check_version(const Workbench& bench, const Build& build) {
  const Image image = Image::read(build.folder() / "image");
  const Outcome outcome = capture({"env", "--chdir", bench.context().scratch, "timeout", "--foreground",
                                   "--kill-after=5", "120", image.java(), "-version"});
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
  Configuration host;
  host.port = host_port_name();
  const Build build(bench.context().root, host);
  build.configured();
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
  return {version, run_java_tests(bench, build, "files and child processes", {"emulation/HostAccess"})};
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
  results.push_back(
      run_java_tests(bench, bench.build(), "Java threads", {"memory", "runtime/Contention", "runtime/LockWords"}));
  results.push_back(run_java_tests(bench, bench.build(), "collector",
                                   {"gc/ObjectGraphs", "gc/ArrayCopies", "stress/gc/ObjectGraphs"}));
  return results;
}

CheckResults run_conformance_step(Workbench& bench) {
  std::optional<CheckResult> obstacle = obstacle_to_java(bench, bench.build(), true);
  if (!obstacle) {
    obstacle = bench.failure_to_build(bench.build(), "java_test_natives");
  }
  return {obstacle ? *obstacle : run_java_tests(bench, bench.build(), "quick", {})};
}

}  // namespace landfall::tool
