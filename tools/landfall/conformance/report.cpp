#include "tools/landfall/conformance/report.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>
#include <sstream>

#include "tools/landfall/error.hpp"

namespace landfall::tool {
namespace {

using Json = nlohmann::json;

/// A test may write any bytes; those that are not UTF-8 become U+FFFD.
std::string serialize(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

Json to_json(const TestResult& result) {
  return {{"name", result.name},
          {"verdict", name_of(result.verdict)},
          {"seconds", result.seconds},
          {"reason", result.reason},
          {"details", result.details}};
}

TestResult from_json(const Json& json) {
  const auto verdict = std::ranges::find(kVerdictNames, json.at("verdict").get<std::string>()) - kVerdictNames.begin();
  return {json.at("name"), static_cast<Verdict>(verdict), json.at("seconds"), json.at("reason"), json.at("details")};
}

/// XML has no way to write most control characters, U+FFFE or U+FFFF.
std::string xml_text(const std::string& bytes) {
  auto text = Json::parse(serialize(bytes)).get<std::string>();
  std::ranges::replace_if(text, [](unsigned char byte) { return byte < ' ' && byte != '\n' && byte != '\t'; }, '?');
  for (const std::string_view forbidden : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"}) {
    for (size_t at = text.find(forbidden); at != std::string::npos; at = text.find(forbidden, at)) {
      text.replace(at, forbidden.size(), "\xEF\xBF\xBD");
    }
  }
  return text;
}

std::string describe(const JudgedResult& result) {
  if (result.verdict == Verdict::Passed) {
    return fmt::format("it passes, but is listed as failing ({})", result.known_cause);
  }
  return result.known_cause.empty() ? result.reason : "known failure: " + result.known_cause;
}

std::string to_json_text(const Report& report) {
  Json json{{"suite", report.suite}, {"port", report.port}, {"emulated", report.is_emulated}};
  for (const Verdict verdict : {Verdict::Passed, Verdict::Failed, Verdict::Skipped, Verdict::Excluded}) {
    json["counts"][std::string(name_of(verdict))] = report.count(verdict);
  }
  json["counts"]["unexpected"] = report.count_unexpected();
  for (const JudgedResult& result : report.results) {
    Json& test = json["tests"].emplace_back(to_json(result));
    test["unexpected"] = result.is_unexpected;
    test["known_cause"] = result.known_cause;
    test["repeat"] = report.repeat_command(result.name);
  }
  return serialize(json, 1) + '\n';
}

/// Only unexpected results count as failures, so that a CI server's verdict is the tool's.
std::string to_junit_text(const Report& report) {
  pugi::xml_document document;
  pugi::xml_node suite = document.append_child("testsuites").append_child("testsuite");
  const std::string suite_name = report.port + "." + report.suite;
  size_t skipped = 0;
  double seconds = 0;
  for (const JudgedResult& result : report.results) {
    pugi::xml_node test = suite.append_child("testcase");
    test.append_attribute("classname") = suite_name.c_str();
    test.append_attribute("name") = xml_text(result.name).c_str();
    test.append_attribute("time") = fmt::format("{:.3f}", result.seconds).c_str();
    seconds += result.seconds;
    if (result.is_unexpected) {
      pugi::xml_node failure = test.append_child("failure");
      failure.append_attribute("message") = xml_text(describe(result)).c_str();
      failure.text() = xml_text(report.repeat_command(result.name) + '\n' + result.details).c_str();
    } else if (result.verdict != Verdict::Passed) {
      test.append_child("skipped").append_attribute("message") = xml_text(describe(result)).c_str();
      skipped++;
    }
  }
  suite.append_attribute("name") = suite_name.c_str();
  suite.append_attribute("tests") = report.results.size();
  suite.append_attribute("failures") = report.count_unexpected();
  suite.append_attribute("errors") = 0;
  suite.append_attribute("skipped") = skipped;
  suite.append_attribute("time") = fmt::format("{:.3f}", seconds).c_str();
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace

JudgedResult::JudgedResult(TestResult result, const KnownFailure* known)
    : TestResult(std::move(result)),
      is_unexpected(known == nullptr ? verdict == Verdict::Failed
                                     : verdict == Verdict::Passed && known->kind == KnownFailure::Kind::Fails),
      known_cause(known == nullptr || verdict == Verdict::Excluded ? "" : known->cause) {}

size_t Report::count(Verdict verdict) const {
  return std::ranges::count(results, verdict, &TestResult::verdict);
}

size_t Report::count_unexpected() const {
  return std::ranges::count(results, true, &JudgedResult::is_unexpected);
}

std::string Report::repeat_command(const std::string& test) const {
  Words words = command;
  words.push_back(test);
  return as_shell_command(words);
}

std::string Report::summary() const {
  std::string text;
  size_t known = 0;
  for (const JudgedResult& result : results) {
    if (result.is_unexpected) {
      text += fmt::format("{} {}: {}\n    {}\n", result.verdict == Verdict::Passed ? "NOW PASSES" : "FAILED",
                          result.name, describe(result), repeat_command(result.name));
    } else if (result.verdict == Verdict::Failed) {
      known++;
    }
  }
  return text + fmt::format("{} on {}{}: {} passed, {} failed ({} known), {} excluded, {} skipped; {} unexpected\n",
                            suite, port, is_emulated ? ", under emulation" : "", count(Verdict::Passed),
                            count(Verdict::Failed), known, count(Verdict::Excluded), count(Verdict::Skipped),
                            count_unexpected());
}

void Report::write(const fs::path& folder) const {
  std::string failed;
  for (const JudgedResult& result : results) {
    if (result.verdict == Verdict::Failed) {
      failed += result.name + '\n';
    }
  }
  write_file(folder / "failed.txt", failed);
  write_file(folder / "results.json", to_json_text(*this));
  write_file(folder / "junit.xml", to_junit_text(*this));
}

Journal::Journal(fs::path file, const std::string& subject, bool resume) : file_(std::move(file)) {
  const std::string heading = serialize(subject);
  const Words lines = resume ? split(read_file(file_), "\n") : Words();
  if (lines.empty() || lines.front() != heading) {
    if (resume) {
      report_progress("there are no results of this VM with these options to resume, so every test is run");
    }
    write_file(file_, heading);
    return;
  }
  for (const std::string& line : lines) {
    // A run that was killed may have left half a line.
    if (const Json json = Json::parse(line, nullptr, false); json.is_object()) {
      results_[json.at("name")] = from_json(json);
    }
  }
}

void Journal::add(const TestResult& result) {
  results_[result.name] = result;
  if (!(std::ofstream(file_, std::ios::app) << '\n' << serialize(to_json(result))).flush()) {
    throw Error("cannot write {}", file_.string());
  }
}

}  // namespace landfall::tool
