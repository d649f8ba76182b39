#include "tools/landfall/conformance/known_failures.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "tools/landfall/conformance/selection.hpp"
#include "tools/landfall/conformance/suite.hpp"
#include "tools/landfall/error.hpp"

namespace landfall::tool {

KnownFailures::KnownFailures(const fs::path& folder, const std::string& port, int jdk_release, std::string_view suite) {
  const fs::path of_release = folder / fmt::format("jdk{}", jdk_release);
  const std::string of_port = port + ".txt";
  for (const fs::path& file : {of_release / of_port, folder / of_port, of_release / "all-ports.txt"}) {
    if (fs::exists(file)) {
      read(file, suite);
    }
  }
  read(folder / "all-ports.txt", suite);
}

const KnownFailure* KnownFailures::find(const std::string& test) const {
  const auto entry =
      std::ranges::find_if(entries_, [&](const KnownFailure& known) { return matches_pattern(test, known.pattern); });
  return entry == entries_.end() ? nullptr : &*entry;
}

void KnownFailures::read(const fs::path& file, std::string_view suite) {
  using Kind = KnownFailure::Kind;
  const std::map<std::string, Kind> kinds{{"fails", Kind::Fails}, {"flaky", Kind::Flaky}, {"excluded", Kind::Excluded}};
  for (const auto& [number, words] : read_list(file)) {
    if (words.size() < 4 || !kinds.contains(words[0]) || std::ranges::count(kSuiteNames, words[1]) == 0) {
      throw Error("{}:{}: expected `fails|flaky|excluded {} TEST CAUSE`", file.string(), number,
                  fmt::join(kSuiteNames, "|"));
    }
    if (words[1] == suite) {
      entries_.push_back(
          {kinds.at(words[0]), words[2], fmt::to_string(fmt::join(words.begin() + 3, words.end(), " "))});
    }
  }
}

}  // namespace landfall::tool
