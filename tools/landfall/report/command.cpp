// `landfall report`: one HTML page of the results that other commands have saved. It builds and runs nothing.
#include <algorithm>
#include <sstream>

#include "tools/landfall/commands.hpp"
#include "tools/landfall/error.hpp"
#include "tools/landfall/report/element.hpp"

namespace landfall::tool {
namespace report {
namespace {

constexpr Option kPageOption{"--output", "FILE", "where to write the page (default: build/report.html)"};

/// The policy forbids scripts and requests, whatever a test's output holds.
constexpr std::string_view kPage = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Landfall port report</title>
<style>
{}</style>
</head>
{}
</html>
)";

void add_totals(Element parent, const std::vector<Subject>& subjects, size_t ports) {
  size_t ladders = 0;
  size_t failed_ladders = 0;
  size_t passed = 0;
  size_t failed = 0;
  size_t unexpected = 0;
  for (const Subject& subject : subjects) {
    if (subject.ladder) {
      ladders++;
      failed_ladders += std::ranges::count(subject.ladder->steps, "failed", &Rung::verdict) > 0 ? 1 : 0;
    }
    for (const auto& [name, suite] : subject.suites) {
      passed += suite.count("passed");
      failed += suite.count("failed");
      unexpected += suite.count_unexpected();
    }
  }
  const Element totals = parent.add("div.totals");
  const auto add = [&](bool is_known, bool is_bad, const std::string& figure, std::string_view label) {
    const Element tile = totals.add("div");
    tile.add(is_bad ? "strong.bad" : "strong", is_known ? figure : "never run");
    tile.add("span", label);
  };
  add(true, false, format_count(ports), "ports");
  add(ladders > 0, failed_ladders > 0, fmt::format("{} of {}", failed_ladders, ladders), "ladders with a failed step");
  add(passed + failed > 0, false, fmt::format("{} of {}", format_count(passed), format_count(passed + failed)),
      "conformance tests passed");
  add(passed + failed > 0, unexpected > 0, format_count(unexpected), "unexpected results");
}

void add_page(Element body, const fs::path& root, const Words& more_folders) {
  const std::vector<Port> ports = describe_ports(root);
  const std::vector<Subject> subjects = gather_results(root, ports, more_folders);

  const Element header = body.add("header");
  header.add("h1", "Landfall port report");
  header.add("p.quiet", fmt::format("Version {}, {}. Each result is as old as the time beside it.", LANDFALL_VERSION,
                                    format_time(std::time(nullptr))));
  const Element links = header.add("nav");
  const Element main = body.add("main");
  add_totals(main, subjects, ports.size());
  const auto section = [&](const char* id, const char* title, const char* explanation, const char* command) {
    links.add("a", title).set("href", fmt::format("#{}", id));
    const Element element = main.add("section").set("id", id);
    element.add("h2", title);
    const Element lead = element.add("p.quiet", explanation);
    lead.add("code", command);
    return element;
  };
  add_ladder_section(section("ladder", "Ladder", "Each step of each port, from ", "./landfall port check"), subjects);
  add_conformance_section(
      section("conformance", "Conformance", "The latest result of each test, from ", "./landfall conformance"),
      subjects);
  add_benchmark_section(section("benchmarks", "Benchmarks",
                                "Landfall's speed as a ratio to each peer's: right of 1× it is faster. Means are "
                                "geometric. Figures under emulation describe QEMU, not the hardware. From ",
                                "./landfall bench"),
                        subjects);
  add_size_section(section("size", "Lines of code",
                           "Without blank and comment lines. Ports of one CPU share its folder in ", "cpu/"),
                   root, ports);
}

int run_report(const fs::path& root, const Arguments& arguments) {
  pugi::xml_document document;
  add_page(Element(document).add("body"), root, arguments.rest());
  std::ostringstream body;
  document.first_child().print(body, "", pugi::format_raw | pugi::format_no_empty_element_tags);

  const fs::path page =
      arguments.has(kPageOption) ? fs::absolute(arguments.value(kPageOption)) : root / "build/report.html";
  fs::create_directories(page.parent_path());
  write_file(page, fmt::format(kPage, read_file(root / "tools/landfall/report/style.css"), body.str()));
  fmt::print("{}\n", page.string());
  return 0;
}

}  // namespace
}  // namespace report

Command report_command() {
  return {.name = "report",
          .operands = "[DIR...]",
          .summary = "Write one HTML page of the ladder, conformance and benchmark results in build/ and each DIR.",
          .takes_port_options = false,
          .options = {report::kPageOption},
          .run = report::run_report,
          .option_place = OptionPlace::Anywhere};
}

}  // namespace landfall::tool
