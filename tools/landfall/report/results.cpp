#include "tools/landfall/report/results.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "tools/landfall/error.hpp"

namespace landfall::tool::report {
namespace {

using Json = nlohmann::json;

time_t time_of(const fs::path& file) {
  struct stat status{};
  stat(file.c_str(), &status);
  return status.st_mtime;
}

std::vector<fs::path> folders_in(const fs::path& folder) {
  std::error_code absent;
  return {fs::directory_iterator(folder, absent), fs::directory_iterator()};
}

/// Calls `use` with the file's contents, if there is such a file.
template <typename Use>
void read_json(const fs::path& file, const Use& use) {
  try {
    if (fs::is_regular_file(file)) {
      use(Json::parse(read_file(file)));
    }
  } catch (const Json::exception& error) {
    throw Error("{} is damaged: delete it, or run its command again ({})", file.string(), error.what());
  }
}

Rung rung_of(const Json& json) {
  Rung rung{json.at("name"),
            json.value("title", ""),
            json.at("verdict"),
            json.value("reason", ""),
            json.value("file", ""),
            json.value("details", Words()),
            {}};
  append(rung.evidence, json.value("hints", Words()));
  return rung;
}

LadderRun ladder_of(const Json& json, time_t time) {
  LadderRun ladder{{}, json.value("/next/action"_json_pointer, ""), json.value("/next/file"_json_pointer, ""), time};
  for (const Json& step : json.at("steps")) {
    ladder.steps.push_back(rung_of(step));
    if (step.contains("checks")) {
      std::ranges::transform(step["checks"], std::back_inserter(ladder.steps.back().checks), rung_of);
    }
  }
  return ladder;
}

Figure figure_of(const Json& json) {
  return {json.at("seconds"), json.at("peak_kb")};
}

class Gatherer {
 public:
  explicit Gatherer(const std::vector<Port>& ports) : ports_(ports) {
    for (const Port& port : ports) {
      subject_named(port.name);
    }
  }

  /// Takes a build folder, or one that `conformance --output` has filled. Returns whether it holds any result.
  bool add(const fs::path& folder) {
    const size_t before = files_read_ + conformance_files_.size();
    read_json(folder / "ladder.json", [&](const Json& json) { add_ladder(folder, json); });
    read_json(folder / "bench/results.json", [&](const Json& json) { add_benchmarks(folder, json); });
    for (const fs::path& run : folders_in(folder / "conformance")) {
      if (fs::is_regular_file(run / "results.json")) {
        conformance_files_.push_back({run / "results.json", &subject_in(folder)});
      }
    }
    if (fs::is_regular_file(folder / "results.json")) {
      conformance_files_.push_back({folder / "results.json", nullptr});
    }
    return files_read_ + conformance_files_.size() > before;
  }

  std::vector<Subject> finish() {
    std::ranges::sort(conformance_files_, {}, [](const ConformanceFile& run) { return fs::last_write_time(run.path); });
    for (const ConformanceFile& run : conformance_files_) {
      read_json(run.path, [&](const Json& json) { add_conformance(run, json); });
    }
    std::vector<Subject> subjects;
    subjects.reserve(subjects_.size());
    for (auto& [name, subject] : subjects_) {
      subjects.push_back(std::move(subject));
    }
    // Linux first, since its ports are those that run.
    std::ranges::sort(subjects, {}, [](const Subject& subject) {
      return std::tuple(!subject.port.starts_with("linux-"), subject.port, subject.name);
    });
    return subjects;
  }

 private:
  struct ConformanceFile {
    fs::path path;
    Subject* subject;  ///< Null if only the file can tell.
  };

  Subject& subject_named(const std::string& name) {
    const auto [entry, is_new] = subjects_.try_emplace(name, Subject{name, name, ""});
    size_t longest = 0;
    for (const Port& port : ports_) {
      if (is_new && (name + '-').starts_with(port.name + '-') && port.name.size() > longest) {
        longest = port.name.size();
        entry->second.port = port.name;
        entry->second.execution = port.execution;
      }
    }
    return entry->second;
  }

  /// The build's own descriptions know best how its programs run.
  Subject& subject_in(const fs::path& folder) {
    files_read_++;
    Subject& subject = subject_named(folder.filename());
    for (const auto& [key, value] :
         parse_key_values(read_file(folder / "landfall-image") + read_file(folder / "landfall-board"))) {
      if (key == "port") {
        subject.port = value;
      } else if (key == "sysroot") {
        subject.execution = Execution::Emulated;
      } else if (key == "remote") {
        subject.board = value;
        subject.execution = Execution::Native;
      }
    }
    return subject;
  }

  void add_ladder(const fs::path& folder, const Json& json) {
    Subject& subject = subject_in(folder);
    subject.ladder = ladder_of(json, time_of(folder / "ladder.json"));
    if (json.value("execution", "") == "emulated") {
      subject.execution = Execution::Emulated;
    }
  }

  void add_benchmarks(const fs::path& folder, const Json& json) {
    Subject& subject = subject_in(folder);
    subject.benchmark_time = time_of(folder / "bench/results.json");
    subject.benchmarks.clear();
    for (const Json& entry : json.at("benchmarks")) {
      BenchmarkRun run{entry.at("group"), entry.at("name"), figure_of(entry), {}};
      for (const auto& [peer, figure] : entry.at("peers").items()) {
        run.peers[peer] = figure_of(figure);
      }
      subject.benchmarks.push_back(std::move(run));
    }
  }

  void add_conformance(const ConformanceFile& run, const Json& json) {
    Subject& subject = run.subject != nullptr ? *run.subject : subject_named(json.at("port"));
    if (json.at("emulated")) {
      subject.execution = Execution::Emulated;
    } else if (subject.execution == Execution::Emulated && subject.name != subject.port) {
      subject.execution = Execution::Native;
    }
    const std::string name = json.at("suite");
    SuiteRuns& suite = subject.suites[name];
    // A run of the whole suite replaces all before it, and with them the tests that no longer exist.
    if (run.subject != nullptr && run.path.parent_path().filename() == name) {
      suite = {.tests = {}, .has_whole_run = true};
    }
    suite.runs++;
    suite.time = time_of(run.path);
    for (const Json& test : json.at("tests")) {
      suite.tests[test.at("name")] = {test.at("verdict"),     test.at("unexpected"), test.at("reason"),
                                      test.at("known_cause"), test.at("details"),    test.at("repeat")};
    }
  }

  const std::vector<Port>& ports_;
  std::map<std::string, Subject> subjects_;
  std::vector<ConformanceFile> conformance_files_;
  size_t files_read_ = 0;
};

}  // namespace

size_t SuiteRuns::count(std::string_view verdict) const {
  return std::ranges::count_if(tests, [&](const auto& test) { return test.second.verdict == verdict; });
}

size_t SuiteRuns::count_unexpected() const {
  return std::ranges::count_if(tests, [](const auto& test) { return test.second.is_unexpected; });
}

std::vector<Subject> gather_results(const fs::path& root, const std::vector<Port>& ports, const Words& more_folders) {
  Gatherer gatherer(ports);
  for (const fs::path& folder : folders_in(root / "build")) {
    gatherer.add(folder);
  }
  for (const std::string& folder : more_folders) {
    if (!fs::is_directory(folder) || !gatherer.add(fs::canonical(folder))) {
      throw UsageError("'{}' is not a folder with results of `port check`, `conformance` or `bench`", folder);
    }
  }
  return gatherer.finish();
}

}  // namespace landfall::tool::report
