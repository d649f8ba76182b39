// The suites whose tests are Java programs that must print what they print on OpenJDK.
#include <algorithm>
#include <atomic>
#include <future>
#include <map>
#include <mutex>

#include "tools/landfall/build.hpp"
#include "tools/landfall/conformance/suite.hpp"
#include "tools/landfall/error.hpp"
#include "tools/landfall/process.hpp"

namespace landfall::tool {
namespace {

constexpr int kSecondsForOneTest = 180;

constexpr int kSkippedStatus = 77;
/// Of timeout(1), after its SIGTERM and its SIGKILL.
constexpr int kTimedOutStatus = 124;
constexpr int kKilledStatus = 137;

struct Program {
  fs::path source;
  bool under_stress = false;
};

using Programs = std::map<std::string, Program>;

Programs programs_in(const fs::path& folder, const std::string& prefix, bool under_stress = false) {
  Programs programs;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() == ".java") {
      programs[prefix + entry.path().stem().string()] = {entry.path(), under_stress};
    }
  }
  return programs;
}

class ComparisonSuite final : public Suite {
 public:
  ComparisonSuite(SuiteSettings settings, Programs programs)
      : settings_(std::move(settings)), programs_(std::move(programs)) {}

  Words find_tests(const Words& requests) override {
    Words tests;
    for (const std::string& request : requests.empty() ? Words{""} : requests) {
      const std::string folder = request.empty() || request.ends_with('/') ? request : request + '/';
      const size_t found_before = tests.size();
      for (const auto& [name, program] : programs_) {
        if (name == request || name + ".java" == request || name.starts_with(folder)) {
          tests.push_back(name);
        }
      }
      if (tests.size() == found_before) {
        throw Error("the suite has no test or folder '{}'; --show-tests lists them", request);
      }
    }
    return tests;
  }

  std::optional<std::string> reason_to_exclude(const std::string& test) override {
    constexpr std::string_view kHostOnly = "// host-only: ";
    for (const std::string& line : split(read_file(programs_.at(test).source), "\r\n")) {
      if (settings_.image.is_cross() && line.starts_with(kHostOnly)) {
        return line.substr(kHostOnly.size());
      }
    }
    return std::nullopt;
  }

  void run(const Words& tests, const fs::path& /*work_folder*/, const Reporter& report) override {
    std::atomic<size_t> next = 0;
    std::mutex reporting;
    const auto work = [&] {
      for (size_t index = next++; index < tests.size(); index = next++) {
        const TestResult result = run_one(tests[index]);
        const std::lock_guard lock(reporting);
        report(result);
      }
    };
    std::vector<std::future<void>> workers(std::min<size_t>(settings_.jobs, tests.size()));
    std::ranges::generate(workers, [&] { return std::async(std::launch::async, work); });
    for (std::future<void>& worker : workers) {
      worker.get();
    }
  }

 private:
  int time_limit() const { return kSecondsForOneTest * settings_.timeout_factor; }

  Words command_for(const Program& program) const {
    const Image& image = settings_.image;
    const fs::path built_tests = image.home.parent_path() / "tests";
    Words command{"timeout", "--kill-after=10", std::to_string(time_limit())};
    append(command, {"env", "LANDFALL_HOME=" + image.home.string(), "STOCK_HOME=" + image.host_jdk.string()});
    append(command, {settings_.root / "tests/harness/run-java-test", "--classes", settings_.root / "build/java-tests"});
    append(command, {"--natives", built_tests / "natives"});
    append(command, {"--stock-natives", built_tests / (image.is_cross() ? "host-natives" : "natives")});
    for (const std::string& option : settings_.vm_options) {
      append(command, {"--vm-option", option});
    }
    if (program.under_stress) {
      command.emplace_back("--stress");
    }
    command.push_back(program.source);
    return command;
  }

  TestResult run_one(const std::string& name) const {
    const Outcome outcome = capture(command_for(programs_.at(name)));
    if (outcome.status == 0) {
      return {name, Verdict::Passed, outcome.seconds};
    }
    const Words lines = split(outcome.output, "\n");
    std::string reason = lines.empty() ? fmt::format("exit status {}", outcome.status) : lines.back();
    if (outcome.status == kSkippedStatus) {
      return {name, Verdict::Skipped, outcome.seconds, reason};
    }
    if (outcome.status == kTimedOutStatus || outcome.status == kKilledStatus) {
      reason = fmt::format("no result within {} seconds", time_limit());
    } else if (const size_t colon = reason.find(": "); reason.starts_with("FAIL ") && colon != std::string::npos) {
      reason.erase(0, colon + 2);
    }
    return {name, Verdict::Failed, outcome.seconds, reason, outcome.output + outcome.errors};
  }

  SuiteSettings settings_;
  Programs programs_;
};

}  // namespace

std::unique_ptr<Suite> quick_suite(const SuiteSettings& settings) {
  Programs programs;
  for (const fs::directory_entry& entry : fs::directory_iterator(settings.root / "tests/java")) {
    const std::string area = entry.path().filename();
    if (!entry.is_directory() || area == "support") {
      continue;
    }
    programs.merge(programs_in(entry.path(), area + '/'));
    // Stress on every area is left to `landfall test`; these two hold the roots that depend on the port.
    if (area == "gc" || area == "jni") {
      programs.merge(programs_in(entry.path(), "stress/" + area + '/', true));
    }
  }
  return std::make_unique<ComparisonSuite>(settings, std::move(programs));
}

std::unique_ptr<Suite> apps_suite(const SuiteSettings& settings) {
  install_packages(settings.root, {"apps"});
  return std::make_unique<ComparisonSuite>(settings, programs_in(settings.root / "tests/conformance/apps", ""));
}

}  // namespace landfall::tool
