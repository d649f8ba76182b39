#include "tools/landfall/ladder/java_checks.hpp"

#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "tools/landfall/error.hpp"
#include "tools/landfall/ladder/toolchain_trial.hpp"

namespace landfall::tool {
namespace {

constexpr size_t kMostLinesOfJavaOutput = 20;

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

}  // namespace

Words first_lines_of(const std::string& text) {
  Words lines = split(text, "\n");
  lines.resize(std::min(lines.size(), kMostLinesOfJavaOutput));
  return lines;
}

std::optional<CheckResult> obstacle_to_java(Workbench& bench, const Build& build, bool tests) {
  const std::string choice = bench.is_without_vm() ? "--without-vm leaves it out" : "";
  for (const std::string& reason : {bench.reason_not_to_run(), bench.port_build().obstacle, choice}) {
    if (!reason.empty()) {
      return CheckResult{.name = "Java", .verdict = CheckVerdict::NotCheckable, .reason = reason};
    }
  }
  if (!fs::exists(build.folder() / "image/lib/server")) {
    report_progress(fmt::format("building the VM in {}, which takes a minute or two", build.folder().string()));
  }
  return bench.failure_to_build(build, "image", tests);
}

Outcome run_java(const Workbench& bench, const Build& build, const Words& arguments) {
  Words command{"env", "--chdir", bench.context().scratch, "timeout", "--foreground", "--kill-after=5", "120"};
  command.push_back(Image::read(build.folder() / "image").java());
  append(command, arguments);
  return capture(command);
}

CheckResult run_java_tests(const Workbench& bench, const Build& build, const std::string& name,
                           const std::string& vm_options, const Words& tests) {
  const fs::path output =
      tests.empty() ? build.folder() / "conformance/quick" : bench.context().scratch / short_hash(name);
  Words command{fs::read_symlink("/proc/self/exe"), bench.context().root, "conformance"};
  append(command, bench.port_options());
  append(command, {"--home", build.folder() / "image", "--output", output, "--vm-options", vm_options});
  append(command, tests);
  fs::remove(output / "results.json");
  const Outcome outcome =
      tests.empty() ? Outcome{.status = run_showing_progress(command), .output = "", .errors = ""} : capture(command);
  if (!fs::exists(output / "results.json")) {
    throw Error("the tests could not be run: {}", complaint_of(outcome));
  }
  return judge_java_tests(name, nlohmann::json::parse(read_file(output / "results.json")));
}

}  // namespace landfall::tool
