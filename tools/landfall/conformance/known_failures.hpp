#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/landfall/text.hpp"

namespace landfall::tool {

struct KnownFailure {
  enum class Kind {
    /// It is run, and must fail.
    Fails,
    /// It is run, and may pass or fail.
    Flaky,
    /// It is not run.
    Excluded,
  };

  Kind kind;
  std::string pattern;
  std::string cause;
};

/// What one suite is known not to pass on one port and JDK release.
class KnownFailures {
 public:
  /// Reads `<port>.txt` and then `all-ports.txt`, each first in `folder`/jdk<release> and then in `folder`. Only the
  /// last must exist. Throws Error for a malformed line.
  KnownFailures(const fs::path& folder, const std::string& port, int jdk_release, std::string_view suite);

  /// Adds entries, which give way to those that are there.
  void append(const std::vector<KnownFailure>& entries) {
    entries_.insert(entries_.end(), entries.begin(), entries.end());
  }

  /// The first entry that matches, or null.
  const KnownFailure* find(const std::string& test) const;

 private:
  void read(const fs::path& file, std::string_view suite);

  std::vector<KnownFailure> entries_;
};

}  // namespace landfall::tool
