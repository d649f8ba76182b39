#include "tools/landfall/conformance/jtreg_problems.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "tools/landfall/conformance/jtreg_output.hpp"
#include "tools/landfall/conformance/selection.hpp"

namespace landfall::tool {

std::vector<KnownFailure> read_problem_list(const fs::path& tests, std::string_view root_folder,
                                            std::string_view port) {
  const std::string_view system = port.substr(0, port.find('-'));
  const Words wanted{"generic-all", fmt::format("{}-all", system == "macos" ? "macosx" : system)};
  std::vector<KnownFailure> problems;
  // A line is `TEST BUG,… PLATFORM,… [REMARK]`.
  for (const auto& [number, words] : read_list(tests / root_folder / "ProblemList.txt")) {
    if (words.size() < 3 || !JtregTest::parse(words[0]).id.empty()) {
      continue;
    }
    const Words platforms = split(words[2], ",");
    if (std::ranges::find_first_of(platforms, wanted) != platforms.end()) {
      problems.push_back({KnownFailure::Kind::Flaky, std::string(root_folder) + words[0],
                          "OpenJDK's ProblemList.txt has it, for bug " + words[1]});
    }
  }
  return problems;
}

}  // namespace landfall::tool
