// What the other commands have saved, gathered for the report.
#pragma once

#include <ctime>
#include <map>
#include <optional>

#include "tools/landfall/ports.hpp"

namespace landfall::tool::report {

/// A step of the ladder, or one of its checks.
struct Rung {
  std::string name;
  std::string title;
  std::string verdict;
  std::string reason;
  std::string file;
  Words evidence;
  std::vector<Rung> checks;
};

struct LadderRun {
  std::vector<Rung> steps;
  std::string next_action;
  std::string next_file;
  time_t time = 0;
};

struct TestRun {
  std::string verdict;
  bool is_unexpected = false;
  std::string reason;
  std::string known_cause;
  std::string output;
  std::string repeat;
};

/// The latest result of each test, over shards and repeats.
struct SuiteRuns {
  size_t count(std::string_view verdict) const;
  size_t count_unexpected() const;

  std::map<std::string, TestRun> tests;
  int runs = 0;
  bool has_whole_run = false;
  time_t time = 0;
};

struct Figure {
  double seconds;
  double kilobytes;
};

struct BenchmarkRun {
  std::string group;
  std::string name;
  Figure own;
  std::map<std::string, Figure> peers;
};

/// One configuration of a port.
struct Subject {
  std::string name;  ///< That of its build folder.
  std::string port;
  std::string board;
  Execution execution = Execution::Native;

  std::optional<LadderRun> ladder{};
  std::map<std::string, SuiteRuns> suites{};
  std::vector<BenchmarkRun> benchmarks{};
  time_t benchmark_time = 0;
};

/// Each of `ports`, with or without results, and each other configuration that has some. They are sought in the
/// checkout's build folders and in `more_folders`. Throws for a damaged file.
std::vector<Subject> gather_results(const fs::path& root, const std::vector<Port>& ports, const Words& more_folders);

}  // namespace landfall::tool::report
