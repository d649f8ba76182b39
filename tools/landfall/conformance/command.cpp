// `landfall conformance`: chooses tests, runs a suite, and sets its results against the port's known failures.
#include <fmt/ranges.h>

#include <algorithm>
#include <thread>

#include "tools/landfall/board.hpp"
#include "tools/landfall/build.hpp"
#include "tools/landfall/commands.hpp"
#include "tools/landfall/conformance/report.hpp"
#include "tools/landfall/conformance/selection.hpp"
#include "tools/landfall/conformance/suite.hpp"
#include "tools/landfall/error.hpp"
#include "tools/landfall/fingerprint.hpp"

namespace landfall::tool {
namespace {

constexpr Option kSuiteOption{"--suite", "quick|apps|jtreg",
                              "Landfall's own tests (default), real programs or OpenJDK's tests"};
constexpr Option kListOption{"--list", "FILE", "take the tests and folders from a file, one a line"};
constexpr Option kFilterOption{"--filter", "PATTERNS", "keep the names that contain one of these, separated by commas"};
constexpr Option kSampleOption{"--sample", "N", "keep N tests, chosen at random"};
constexpr Option kSeedOption{"--seed", "N", "the seed of --sample (default: 1)"};
constexpr Option kShardOption{"--shard", "I/N", "run the I-th of N equal shares"};
constexpr Option kShowTestsOption{"--show-tests", "", "print the chosen tests and run none"};
constexpr Option kResumeOption{"--resume", "", "keep the results that this command already has for this VM"};
constexpr Option kJobsOption{"--jobs", "N", "tests to run at once (default: one for each processor)"};
constexpr Option kTimeoutOption{"--timeout-factor", "N",
                                "multiply time limits (default: 1; 8 if emulated, remote or sanitized)"};
constexpr Option kVmOptionsOption{"--vm-options", "WORDS", "options for the VM under test, separated by spaces"};
constexpr Option kHomeOption{"--home", "DIR", "test an image that a CMake build has made, and build nothing"};
constexpr Option kOutputOption{"--output", "DIR", "where to put the reports (default: in the build folder)"};

constexpr int kEmulationTimeFactor = 8;

std::string chosen_suite(const Arguments& arguments) {
  std::string name = arguments.has(kSuiteOption) ? arguments.value(kSuiteOption) : "quick";
  std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::tolower(letter); });
  if (std::ranges::count(kSuiteNames, name) == 0) {
    throw UsageError("no suite is named '{}'; there are {}", name, fmt::join(kSuiteNames, ", "));
  }
  return name;
}

Words requested_tests(const Arguments& arguments) {
  Words requests = arguments.rest();
  for (const std::string& request : requests) {
    if (request.starts_with('-')) {
      throw UsageError("'{}' is no option here; options go before the tests, and the VM's in --vm-options", request);
    }
  }
  if (arguments.has(kListOption)) {
    for (const ListLine& line : read_list(arguments.value(kListOption))) {
      requests.push_back(line.words.front());
    }
    if (requests.empty()) {
      throw Error("{} lists no test", arguments.value(kListOption));
    }
  }
  return requests;
}

Selection selection_of(const Arguments& arguments) {
  return {.filters = split(arguments.value(kFilterOption), ", "),
          .sample_size = static_cast<size_t>(arguments.count(kSampleOption, 0)),
          .seed = static_cast<unsigned>(arguments.count(kSeedOption, 1)),
          .shard = arguments.has(kShardOption) ? Shard::parse(arguments.value(kShardOption)) : Shard()};
}

Image image_under_test(const fs::path& root, const Arguments& arguments, const std::string& suite) {
  if (arguments.has(kHomeOption)) {
    if (const Image image = Image::read(arguments.value(kHomeOption)); image.is_remote()) {
      Board(image.remote).share_connection();
    }
    return Image::proven(arguments.value(kHomeOption));
  }
  const Build build(root, Configuration::from(root, arguments));
  if (suite == "quick") {
    build.with_tests("java_test_natives");
  }
  return build.proven_image();
}

SuiteSettings settings_of(const fs::path& root, const Arguments& arguments, const std::string& suite) {
  // Mistakes are refused before the build, which may be long.
  const int jobs = arguments.count(kJobsOption, static_cast<int>(std::max(1U, std::thread::hardware_concurrency())));
  arguments.count(kTimeoutOption, 1);
  const Image image = image_under_test(root, arguments, suite);
  return {.root = root,
          .image = image,
          .vm_options = split(arguments.value(kVmOptionsOption), " "),
          .jobs = jobs,
          .timeout_factor = arguments.count(kTimeoutOption, image.prefix.empty() ? 1 : kEmulationTimeFactor)};
}

std::unique_ptr<Suite> open_suite(const std::string& name, const SuiteSettings& settings) {
  if (name == "jtreg") {
    return jtreg_suite(settings);
  }
  return name == "apps" ? apps_suite(settings) : quick_suite(settings);
}

/// This command, without what chooses the tests.
Words repeat_command(const fs::path& root, const Arguments& arguments) {
  Words command{fs::equivalent(root, ".") ? "./landfall" : (root / "landfall").string(), "conformance"};
  std::vector<Option> options(kPortOptions.begin(), kPortOptions.end());
  options.insert(options.end(), {kHomeOption, kSuiteOption, kTimeoutOption, kVmOptionsOption});
  for (const Option& option : options) {
    const std::string value = arguments.value(option);
    if (value.starts_with("--")) {
      command.push_back(fmt::format("{}={}", option.name, value));
    } else if (arguments.has(option)) {
      append(command, value.empty() ? Words{std::string(option.name)} : Words{std::string(option.name), value});
    }
  }
  return command;
}

/// Each choice of tests has a folder of its own, so that shards run side by side, and repeating one test leaves the
/// results of a long run alone.
fs::path output_folder(const Arguments& arguments, const Image& image, const std::string& suite, const Words& tests) {
  if (arguments.has(kOutputOption)) {
    return fs::absolute(arguments.value(kOutputOption));
  }
  const std::array narrowing{kListOption, kFilterOption, kSampleOption, kShardOption};
  const bool is_whole = arguments.rest().empty() &&
                        std::ranges::none_of(narrowing, [&](const Option& option) { return arguments.has(option); });
  const std::string suffix = is_whole ? "" : '-' + short_hash(fmt::to_string(fmt::join(tests, " ")));
  return image.home.parent_path() / "conformance" / (suite + suffix);
}

/// The result of each of `tests`: from its exclusion, from the journal, or from running it.
std::map<std::string, TestResult> collect_results(Suite& suite, const Words& tests, const KnownFailures& known,
                                                  Journal& journal, const fs::path& work_folder) {
  std::map<std::string, TestResult> results;
  Words to_run;
  for (const std::string& test : tests) {
    const KnownFailure* const listed = known.find(test);
    if (listed != nullptr && listed->kind == KnownFailure::Kind::Excluded) {
      results[test] = {test, Verdict::Excluded, 0, listed->cause};
    } else if (const std::optional<std::string> reason = suite.reason_to_exclude(test)) {
      results[test] = {test, Verdict::Excluded, 0, *reason};
    } else if (journal.results().contains(test)) {
      results[test] = journal.results().at(test);
    } else {
      to_run.push_back(test);
    }
  }
  report_progress(fmt::format("running {} of {} tests", to_run.size(), tests.size()));
  suite.run(to_run, work_folder, [&](const TestResult& result) {
    journal.add(result);
    results[result.name] = result;
    fmt::print(stderr, "[{}/{}] {} {} ({:.1f} s){}{}\n", results.size(), tests.size(), name_of(result.verdict),
               result.name, result.seconds, result.reason.empty() ? "" : ": ", result.reason);
    if (tests.size() == 1) {
      fmt::print(stderr, "{}", result.details);
    }
  });
  return results;
}

int run_conformance(const fs::path& root, const Arguments& arguments) {
  const std::string suite_name = chosen_suite(arguments);
  const Configuration configuration = Configuration::from(root, arguments);
  const Words requests = requested_tests(arguments);
  const Selection selection = selection_of(arguments);
  const SuiteSettings settings = settings_of(root, arguments, suite_name);
  KnownFailures known(root / "tests/conformance/known", settings.image.port, settings.image.jdk_release(), suite_name);

  const std::unique_ptr<Suite> suite = open_suite(suite_name, settings);
  known.append(suite->known_problems());
  const Words tests = selection.apply(suite->find_tests(requests));
  if (arguments.has(kShowTestsOption)) {
    fmt::print("{}\n", fmt::join(tests, "\n"));
    return 0;
  }

  const fs::path folder = output_folder(arguments, settings.image, suite_name, tests);
  fs::create_directories(folder);
  const std::string subject = fmt::format("{} {} {}", suite_name, fingerprint({settings.image.home / "lib/server"}),
                                          fmt::join(settings.vm_options, " "));
  Journal journal(folder / "journal.jsonl", subject, arguments.has(kResumeOption));

  const std::string label = arguments.has(kHomeOption) ? settings.image.port : configuration.folder_name();
  Report report{suite_name, label, settings.image.is_emulated(), repeat_command(root, arguments), {}};
  for (const auto& [name, result] : collect_results(*suite, tests, known, journal, folder / "work")) {
    report.results.emplace_back(result, known.find(name));
  }
  report.write(folder);
  fmt::print("{}Reports are in {}\n", report.summary(), folder.string());
  if (report.count(Verdict::Passed) + report.count(Verdict::Failed) == 0) {
    throw Error("every chosen test was excluded or skipped");
  }
  return report.count_unexpected() == 0 ? 0 : 1;
}

}  // namespace

Command conformance_command() {
  return {
      .name = "conformance",
      .operands = "[TESTS-OR-FOLDERS...]",
      .summary = "Check that a port is a correct JVM: with Landfall's tests, real programs or OpenJDK's tests.",
      .takes_port_options = true,
      .options = {kSuiteOption, kListOption, kFilterOption, kSampleOption, kSeedOption, kShardOption, kShowTestsOption,
                  kResumeOption, kJobsOption, kTimeoutOption, kVmOptionsOption, kHomeOption, kOutputOption},
      .run = run_conformance};
}

}  // namespace landfall::tool
