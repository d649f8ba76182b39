// Ports against suites, then each failure.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tools/landfall/conformance/suite.hpp"
#include "tools/landfall/report/element.hpp"

namespace landfall::tool::report {
namespace {

/// Keeps a page with many failures small enough to open.
constexpr size_t kMostLinesOfOutput = 200;

bool is_worth_listing(const TestRun& test) {
  return test.verdict == "failed" || test.is_unexpected;
}

std::string failures_id(const Subject& subject, const std::string& suite) {
  return short_hash(subject.name + " suite " + suite);
}

void add_counts(Element cell, const Subject& subject, const std::string& name) {
  const SuiteRuns& suite = subject.suites.at(name);
  const size_t passed = suite.count("passed");
  const size_t failed = suite.count("failed");
  cell.add("strong", format_count(passed));
  cell.write(fmt::format(" of {} passed", format_count(passed + failed)));
  const Element meter = cell.add("div.meter");
  for (const auto& [style, count] : {std::pair{"span.passed", passed}, {"span.failed", failed}}) {
    if (count > 0) {
      meter.add(style).set("style", fmt::format("flex:{}", count));
    }
  }
  if (const size_t unexpected = suite.count_unexpected(); failed + unexpected > 0) {
    cell.add(unexpected > 0 ? "a.bad" : "a.quiet",
             fmt::format("{} failed, {} unexpected", format_count(failed), format_count(unexpected)))
        .set("href", '#' + failures_id(subject, name));
  }
  Words notes;
  for (const char* verdict : {"excluded", "skipped"}) {
    if (suite.count(verdict) > 0) {
      notes.push_back(fmt::format("{} {}", format_count(suite.count(verdict)), verdict));
    }
  }
  notes.emplace_back(suite.has_whole_run ? "whole suite" : "chosen tests");
  if (suite.runs > 1) {
    notes.push_back(fmt::format("{} runs", suite.runs));
  }
  cell.add("div.note", fmt::to_string(fmt::join(notes, " · "))).set("title", format_time(suite.time));
}

std::string start_of(const std::string& output) {
  size_t end = 0;
  for (size_t line = 0; line < kMostLinesOfOutput && end != std::string::npos; line++) {
    end = output.find('\n', end + 1);
  }
  return end == std::string::npos ? output : output.substr(0, end) + "\n… (the rest is in results.json)";
}

void add_failure(Element list, const std::string& name, const TestRun& test) {
  const Element item = list.add("details.failure");
  const Element summary = item.add("summary");
  summary.add("code", name);
  if (test.verdict != "failed") {
    summary.write(" ").add("span.tag.emulated", "passes, but is listed as failing");
  } else if (!test.is_unexpected) {
    summary.write(" ").add("span.tag", "known");
  }
  summary.add("div.note", test.known_cause.empty() ? test.reason : test.known_cause);
  if (!test.known_cause.empty() && !test.reason.empty()) {
    item.add("pre", test.reason);
  }
  if (!test.output.empty()) {
    item.add("pre", start_of(test.output));
  }
  item.add("pre.command", test.repeat);
}

void add_failures(Element parent, const Subject& subject, const std::string& name, const SuiteRuns& suite) {
  const Element card = parent.add("details.card");
  const Element summary = card.add("summary");
  add_subject(summary, subject);
  summary.write(fmt::format(" {}: {} failed ", name, format_count(suite.count("failed"))));
  summary.add("span.when", format_time(suite.time));
  const Element list = card.add("div").set("id", failures_id(subject, name));
  for (const bool unexpected : {true, false}) {
    for (const auto& [test_name, test] : suite.tests) {
      if (is_worth_listing(test) && test.is_unexpected == unexpected) {
        add_failure(list, test_name, test);
      }
    }
  }
}

}  // namespace

void add_conformance_section(Element section, const std::vector<Subject>& subjects) {
  Words headings{"port"};
  headings.insert(headings.end(), kSuiteNames.begin(), kSuiteNames.end());
  std::optional<Element> body;
  for (const Subject& subject : subjects) {
    if (subject.suites.empty()) {
      continue;
    }
    body = body ? body : add_table(section, "suites", headings);
    const Element row = body->add("tr");
    add_subject(row.add("th").set("scope", "row"), subject);
    for (const std::string_view suite : kSuiteNames) {
      if (subject.suites.contains(std::string(suite))) {
        add_counts(row.add("td").set("data-suite", suite), subject, std::string(suite));
      } else {
        row.add("td.never", "never run").set("data-suite", suite);
      }
    }
  }
  add_ports_never_run(section, subjects, [](const Subject& subject) { return !subject.suites.empty(); });
  for (const Subject& subject : subjects) {
    for (const auto& [name, suite] : subject.suites) {
      if (suite.count("failed") + suite.count_unexpected() > 0) {
        add_failures(section, subject, name, suite);
      }
    }
  }
}

}  // namespace landfall::tool::report
