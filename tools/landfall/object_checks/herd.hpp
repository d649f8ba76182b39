#pragma once

#include <map>
#include <set>
#include <string>

#include "tools/landfall/object_checks/family.hpp"

namespace landfall::tool::object_checks {

/// Runs herd7, and remembers its answers in the cache beside it.
class Herd {
 public:
  /// Fetches herd7 if it is not in the cache. Throws Error if that fails.
  Herd(const fs::path& root, const fs::path& scratch, HerdDialect dialect);

  /// For each test, whether the CPU's model allows its outcome. Throws Error if herd7 does not answer.
  std::map<std::string, bool> allowed(const std::set<std::string>& tests);

  /// The same under a model that orders nothing, which allows whatever the instructions can do at all.
  std::map<std::string, bool> reachable(const std::set<std::string>& tests);

  /// Writes a test to a file for a user to read or run, and returns its path.
  fs::path save(const std::string& test) const;

 private:
  std::map<std::string, bool> decide(const std::set<std::string>& tests, const fs::path& model);
  std::string run(const Words& files, const fs::path& model) const;
  std::string name_of(const std::string& test) const;

  HerdDialect dialect_;
  fs::path folder_;
  fs::path unordered_model_;
  fs::path answers_;
  Words command_;
};

}  // namespace landfall::tool::object_checks
