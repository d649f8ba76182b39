#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "tools/landfall/conformance/known_failures.hpp"
#include "tools/landfall/conformance/result.hpp"
#include "tools/landfall/image.hpp"

namespace landfall::tool {

inline constexpr std::array<std::string_view, 3> kSuiteNames{"quick", "apps", "jtreg"};

struct SuiteSettings {
  fs::path root;
  Image image;
  Words vm_options;
  int jobs = 1;
  int timeout_factor = 1;
};

class Suite {
 public:
  using Reporter = std::function<void(const TestResult&)>;

  virtual ~Suite() = default;

  /// The tests that `requests` name, singly or by folder; the whole suite if there are none. Throws Error for a
  /// request that names nothing.
  virtual Words find_tests(const Words& requests) = 0;

  /// Why the suite's own rules leave out a test that find_tests() returned.
  virtual std::optional<std::string> reason_to_exclude(const std::string& /*test*/) { return std::nullopt; }

  /// What the authors of the tests say may fail on any JVM.
  virtual std::vector<KnownFailure> known_problems() const { return {}; }

  /// Reports each test exactly once, one report at a time, whether it passes, fails, hangs or crashes.
  virtual void run(const Words& tests, const fs::path& work_folder, const Reporter& report) = 0;
};

/// The project's Java tests.
std::unique_ptr<Suite> quick_suite(const SuiteSettings& settings);
/// Programs from Debian.
std::unique_ptr<Suite> apps_suite(const SuiteSettings& settings);
/// OpenJDK's tests. Fetches them on first use.
std::unique_ptr<Suite> jtreg_suite(const SuiteSettings& settings);

}  // namespace landfall::tool
