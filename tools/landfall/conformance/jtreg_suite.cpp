// OpenJDK's tests, unchanged, through jtreg. A test's name is its path under OpenJDK's test/ folder.
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "tools/landfall/board.hpp"
#include "tools/landfall/build.hpp"
#include "tools/landfall/conformance/jtreg_natives.hpp"
#include "tools/landfall/conformance/jtreg_output.hpp"
#include "tools/landfall/conformance/jtreg_problems.hpp"
#include "tools/landfall/conformance/selection.hpp"
#include "tools/landfall/conformance/suite.hpp"
#include "tools/landfall/error.hpp"
#include "tools/landfall/process.hpp"

namespace landfall::tool {
namespace {

/// A folder of test/ with a TEST.ROOT.
struct TestRoot {
  std::string_view folder;
  /// A group or folder, which is this root's part of the whole suite; empty for none.
  std::string_view default_tests;
  /// Whether the compiler is what is being tested, and so must run on Landfall.
  bool tests_the_compiler;
};

constexpr std::array kRoots{TestRoot{"jdk/", ":tier1", false}, TestRoot{"hotspot/jtreg/", "runtime", false},
                            TestRoot{"langtools/", ":tier1", true}, TestRoot{"jaxp/", "", false}};

/// Bounds both the command line and what a killed run has to repeat.
constexpr size_t kBatchSize = 250;

/// jtreg's exit statuses up to this one mean that it ran what it was given.
constexpr int kLastNormalStatus = 3;

/// jtreg's limits are meant for a VM with a compiler.
constexpr int kInterpreterTimeFactor = 2;

/// The tests of one JDK release, and a jtreg that is new enough for them.
struct Fetched {
  fs::path tests;
  std::string jtreg;
};

Fetched fetch(const SuiteSettings& settings) {
  install_packages(settings.root, {"jtreg"});
  constexpr std::string_view kTests = "-- tests: ";
  constexpr std::string_view kJtreg = "-- jtreg: ";
  const Words command{"cmake", "-DJDK=" + settings.image.host_jdk.string(),
                      fmt::format("-DRELEASE={}", settings.image.jdk_release()), "-P",
                      settings.root / "cmake/openjdk_tests.cmake"};
  Fetched fetched;
  const int status = run_reading_lines(command, [&](const std::string& line) {
    if (line.starts_with(kTests)) {
      fetched.tests = line.substr(kTests.size());
    } else if (line.starts_with(kJtreg)) {
      fetched.jtreg = line.substr(kJtreg.size());
    } else {
      fmt::print(stderr, "{}\n", line);
    }
  });
  if (status != 0) {
    throw ReportedError();
  }
  return fetched;
}

class JtregSuite final : public Suite {
 public:
  JtregSuite(SuiteSettings settings, Fetched fetched)
      : settings_(std::move(settings)),
        tests_(std::move(fetched.tests)),
        jtreg_(std::move(fetched.jtreg)),
        internals_(read_list(settings_.root / "tests/conformance/jtreg/hotspot-internals.txt")) {}

  Words find_tests(const Words& requests) override {
    Words tests;
    for (const TestRoot& root : kRoots) {
      if (requests.empty() && !root.default_tests.empty()) {
        append(tests, list(root, std::string(root.default_tests)));
      }
    }
    for (const std::string& request : requests) {
      const auto [root, relative] = locate(JtregTest::parse(request).file);
      const std::string name = std::string(root.folder) + relative;
      if (fs::is_directory(tests_ / name)) {
        append(tests, list(root, relative));
      } else {
        tests.push_back(name);
        named_.insert(name);
      }
    }
    return tests;
  }

  std::optional<std::string> reason_to_exclude(const std::string& test) override {
    if (settings_.image.is_cross() && !native_sources_of(tests_ / test).empty()) {
      return "its native library is only built for the host's CPU";
    }
    if (named_.contains(test)) {
      return std::nullopt;
    }
    const std::string source = read_file(tests_ / test);
    for (const auto& [number, words] : internals_) {
      const std::string& marker = words.front();
      if (marker.starts_with('!') && matches_pattern(test, marker.substr(1))) {
        return std::nullopt;
      }
      if (marker.ends_with("/*") ? matches_pattern(test, marker) : source.find(marker) != std::string::npos) {
        return fmt::to_string(fmt::join(words.begin() + 1, words.end(), " "));
      }
    }
    return std::nullopt;
  }

  std::vector<KnownFailure> known_problems() const override {
    std::vector<KnownFailure> problems;
    for (const TestRoot& root : kRoots) {
      std::ranges::move(read_problem_list(tests_, root.folder, settings_.image.port), std::back_inserter(problems));
    }
    return problems;
  }

  void run(const Words& tests, const fs::path& work_folder, const Reporter& report) override {
    for (const TestRoot& root : kRoots) {
      std::set<std::string> batch;
      for (const std::string& test : tests) {
        if (test.starts_with(root.folder)) {
          batch.insert(test.substr(root.folder.size()));
        }
        while (batch.size() == kBatchSize || (&test == &tests.back() && !batch.empty())) {
          run_batch(root, batch, work_folder / root.folder, report);
        }
      }
    }
  }

 private:
  /// A request is a test's name, or a path within any of the roots.
  std::pair<TestRoot, std::string> locate(const std::string& request) const {
    const std::string path = fs::path(request).lexically_normal();
    for (const TestRoot& root : kRoots) {
      if ((path + '/').starts_with(root.folder) && fs::exists(tests_ / path)) {
        return {root, path.substr(std::min(path.size(), root.folder.size()))};
      }
    }
    for (const TestRoot& root : kRoots) {
      if (!path.starts_with('/') && !path.starts_with("..") && fs::exists(tests_ / root.folder / path)) {
        return {root, path};
      }
    }
    throw Error("there is no test or folder '{}' under {}", request, tests_.string());
  }

  Words jtreg_command(const TestRoot& root, const fs::path& work) const {
    const Image& image = settings_.image;
    Words command{"env", "JTREG_JAVA=" + image.host_jdk.string(), jtreg_, "-J-XX:+UseSerialGC"};
    append(command, {"-dir:" + (tests_ / root.folder).string(), "-workDir:" + work.string(), "-noreport"});
    append(command, {"-automatic", "-ignore:quiet", "-testjdk:" + image.home.string()});
    command.push_back("-compilejdk:" + (root.tests_the_compiler ? image.home : image.host_jdk).string());
    for (const std::string& option : settings_.vm_options) {
      command.push_back((root.tests_the_compiler ? "-vmoption:" : "-javaoption:") + option);
    }
    return command;
  }

  /// Asks jtreg, since groups, TestNG folders and @requires all decide what is a test.
  Words list(const TestRoot& root, const std::string& what) const {
    report_progress(fmt::format("listing the tests of {}{}", root.folder, what));
    Words command = jtreg_command(root, settings_.image.home.parent_path() / "conformance/jtreg-listing" / root.folder);
    append(command, {"-listtests", what.empty() ? "." : what});
    const Outcome outcome = capture(command);
    Words tests;
    for (const std::string& line : split(outcome.output, "\n")) {
      const std::string name = std::string(root.folder) + JtregTest::parse(line).file;
      if (line.find(' ') == std::string::npos && fs::is_regular_file(tests_ / name)) {
        tests.push_back(name);
      }
    }
    if (tests.empty()) {
      fmt::print(stderr, "{}{}", outcome.output, outcome.errors);
      throw Error("jtreg finds no test for this VM in {}{}", root.folder, what);
    }
    return tests;
  }

  /// Returns the folder for jtreg's -nativepath.
  fs::path build_natives(const TestRoot& root, const std::set<std::string>& batch, const fs::path& work) const {
    fs::path folder = work / "natives";
    fs::create_directories(folder);
    for (const std::string& file : batch) {
      for (const fs::path& source : native_sources_of(tests_ / root.folder / file)) {
        build_native(source, tests_.parent_path(), settings_.image, folder);
      }
    }
    return folder;
  }

  /// Reports at least one test of `batch`, and takes out those that it reports.
  void run_batch(const TestRoot& root, std::set<std::string>& batch, const fs::path& work,
                 const Reporter& report) const {
    const auto finish = [&](const std::string& file, TestResult result) {
      result.name = std::string(root.folder) + file;
      batch.erase(file);
      report(result);
    };

    // As OpenJDK's own build runs them.
    Words command = jtreg_command(root, work);
    append(command, {"-ea", "-esa", "-verbose:summary", "-timeoutHandlerTimeout:10"});
    if (settings_.image.is_remote()) {
      // An agent VM would call jtreg back on the board's loopback.
      append(command, {"-othervm", fmt::format("-e:{},{},SSH_AUTH_SOCK", kSshVariable, kSocketVariable)});
    } else {
      command.emplace_back("-agentvm");
    }
    command.push_back(fmt::format("-concurrency:{}", settings_.jobs));
    command.push_back(fmt::format("-timeoutFactor:{}", kInterpreterTimeFactor * settings_.timeout_factor));
    command.push_back("-nativepath:" + build_natives(root, batch, work).string());
    command.insert(command.end(), batch.begin(), batch.end());

    // Only jtreg's exit shows that a file with several descriptions has no more to come.
    std::map<std::string, TestResult> partial;
    std::string other_output;
    const int status = run_reading_lines(command, [&](const std::string& line) {
      const std::optional<JtregTest> test = finished_test(line);
      if (!test || !batch.contains(test->file)) {
        other_output += line + '\n';
        return;
      }
      const TestResult result = read_result(work / test->result_file());
      if (test->id.empty()) {
        finish(test->file, result);
      } else if (const auto [entry, is_first] = partial.try_emplace(test->file, result); !is_first) {
        merge_result(entry->second, result);
      }
    });

    if (status > kLastNormalStatus) {
      const auto refused = std::ranges::find_if(batch, [&](const std::string& file) {
        return other_output.find("Not a test or directory containing tests: " + file + '\n') != std::string::npos;
      });
      if (refused == batch.end()) {
        fmt::print(stderr, "{}", other_output);
        throw Error("jtreg stopped with exit status {}; --resume keeps the results so far", status);
      }
      finish(std::string(*refused), {.name = "", .reason = "the file holds no test"});
      return;
    }
    while (!batch.empty()) {
      const std::string file = *batch.begin();
      const TestResult not_run{"", Verdict::Skipped, 0, "jtreg leaves it out: @requires, @modules, @ignore or manual"};
      finish(file, partial.contains(file) ? partial.at(file) : not_run);
    }
  }

  static TestResult read_result(const fs::path& file) {
    TestResult result = parse_jtreg_result(read_file(file));
    if (result.verdict == Verdict::Failed) {
      result.details = fmt::format("The test's output is in {}\n", file.string());
    }
    return result;
  }

  SuiteSettings settings_;
  fs::path tests_;
  std::string jtreg_;
  std::vector<ListLine> internals_;
  /// The tests that were asked for one by one, which the rules for HotSpot's internals do not overrule.
  std::set<std::string> named_;
};

}  // namespace

std::unique_ptr<Suite> jtreg_suite(const SuiteSettings& settings) {
  return std::make_unique<JtregSuite>(settings, fetch(settings));
}

}  // namespace landfall::tool
