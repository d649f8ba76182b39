#include "tools/landfall/object_checks/herd.hpp"

#include <fstream>
#include <future>
#include <thread>

#include "tools/landfall/build.hpp"
#include "tools/landfall/error.hpp"
#include "tools/landfall/process.hpp"

namespace landfall::tool::object_checks {

Herd::Herd(const fs::path& root, const fs::path& scratch, HerdDialect dialect)
    : dialect_(std::move(dialect)), folder_(scratch / "litmus"), unordered_model_(folder_ / "unordered.cat") {
  std::string output;
  const int status = run_reading_lines({"cmake", "-P", root / "cmake/herd.cmake"}, [&](const std::string& line) {
    if (line.starts_with("-- ")) {
      report_progress(line.substr(3));
    }
    output += line + '\n';
  });
  if (status != 0) {
    throw Error("herd7 could not be fetched: {}", first_cmake_error(output));
  }
  for (const auto& [key, value] : parse_key_values(output)) {
    if (key == "word") {
      command_.push_back(value);
    } else if (key == "folder") {
      answers_ = fs::path(value) / "answers";
    }
  }
  fs::create_directories(folder_);
  write_file(unordered_model_, "\"Nothing is ordered\"\ninclude \"cos.cat\"\n");
}

std::map<std::string, bool> Herd::allowed(const std::set<std::string>& tests) {
  return decide(tests, dialect_.model);
}

std::map<std::string, bool> Herd::reachable(const std::set<std::string>& tests) {
  return decide(tests, unordered_model_);
}

std::string Herd::name_of(const std::string& test) const {
  return fmt::format("T{:016x}", std::hash<std::string>{}(dialect_.architecture + test));
}

fs::path Herd::save(const std::string& test) const {
  const std::string name = name_of(test);
  fs::path file = folder_ / (name + ".litmus");
  write_file(file, fmt::format("{} {}\n{}", dialect_.architecture, name, test));
  return file;
}

/// Shares the files among the processors, and returns all that herd7 printed.
std::string Herd::run(const Words& files, const fs::path& model) const {
  const size_t shares = std::min<size_t>(files.size(), std::max(std::thread::hardware_concurrency(), 1U));
  std::vector<std::future<Outcome>> runs;
  for (size_t share = 0; share < shares; share++) {
    Words command = command_;
    append(command, {"-model", model, "-speedcheck", "fast", "-timeout", "60"});
    for (size_t index = share; index < files.size(); index += shares) {
      command.push_back(files[index]);
    }
    runs.push_back(std::async(std::launch::async, capture, command));
  }
  std::string printed;
  for (std::future<Outcome>& running : runs) {
    const Outcome outcome = running.get();
    printed = outcome.errors + printed + outcome.output;
  }
  return printed;
}

std::map<std::string, bool> Herd::decide(const std::set<std::string>& tests, const fs::path& model) {
  const std::string prefix = model.filename().string() + '/';
  std::map<std::string, std::string> answers;
  for (const auto& [key, answer] : parse_key_values(read_file(answers_))) {
    if (answer == "Never" || answer == "Sometimes" || answer == "Always") {
      answers[key] = answer;
    }
  }
  Words files;
  for (const std::string& test : tests) {
    if (!answers.contains(prefix + name_of(test))) {
      files.push_back(save(test));
    }
  }

  const Words lines = split(run(files, model), "\n");
  for (const std::string& line : lines) {
    if (const Words words = split(line, " "); words.size() > 2 && words[0] == "Observation") {
      answers[prefix + words[1]] = words[2];
      fs::remove(folder_ / (words[1] + ".litmus"));
      // Each line is one appending write, so checks that run at once do not mix theirs.
      std::ofstream(answers_, std::ios::app) << fmt::format("{}{} {}\n", prefix, words[1], words[2]);
    }
  }

  std::map<std::string, bool> allowed;
  for (const std::string& test : tests) {
    const auto answer = answers.find(prefix + name_of(test));
    if (answer == answers.end()) {
      throw Error("herd7 gave no answer for {}: {}", save(test).string(), lines.empty() ? "" : lines.front());
    }
    allowed[test] = answer->second != "Never";
  }
  return allowed;
}

}  // namespace landfall::tool::object_checks
