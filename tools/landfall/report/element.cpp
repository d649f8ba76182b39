#include "tools/landfall/report/element.hpp"

#include <fmt/chrono.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace landfall::tool::report {
namespace {

/// HTML has no way to write a control character.
std::string printable(std::string_view bytes) {
  std::string text(bytes);
  std::ranges::replace_if(text, [](unsigned char byte) { return byte < ' ' && byte != '\n' && byte != '\t'; }, ' ');
  return text;
}

}  // namespace

Element Element::add(std::string_view tag, std::string_view text) const {
  const Words names = split(tag, ".");
  const Element child(pugi::xml_node(node_).append_child(names.front().c_str()));
  if (names.size() > 1) {
    child.set("class", fmt::to_string(fmt::join(names.begin() + 1, names.end(), " ")));
  }
  return child.write(text);
}

Element Element::write(std::string_view text) const {
  pugi::xml_node(node_).append_child(pugi::node_pcdata).set_value(printable(text).c_str());
  return *this;
}

Element Element::set(const char* attribute, std::string_view value) const {
  pugi::xml_node(node_).append_attribute(attribute) = printable(value).c_str();
  return *this;
}

Element add_table(Element parent, std::string_view kind, const Words& headings) {
  const Element table = parent.add("div.scroller").set("tabindex", "0").add(fmt::format("table.{}", kind));
  const Element row = table.add("thead").add("tr");
  for (const std::string& heading : headings) {
    row.add("th").set("scope", "col").add("span", heading);
  }
  return table.add("tbody");
}

void add_subject(Element parent, const Subject& subject) {
  // The hash of a board's address says less than the address.
  const size_t end = subject.board.empty() ? std::string::npos : subject.name.rfind("-remote-");
  parent.add("span.subject", subject.name.substr(0, end));
  if (!subject.board.empty()) {
    parent.write(" ").add("span.tag.board", "on " + subject.board);
  } else if (subject.execution == Execution::Emulated) {
    parent.write(" ").add("span.tag.emulated", "under emulation");
  } else if (subject.execution == Execution::None) {
    parent.write(" ").add("span.tag", "cannot run here");
  }
}

void add_ports_never_run(Element parent, const std::vector<Subject>& subjects, bool (*has_results)(const Subject&)) {
  std::set<std::string> run;
  for (const Subject& subject : subjects) {
    if (has_results(subject)) {
      run.insert(subject.port);
    }
  }
  Words never;
  for (const Subject& subject : subjects) {
    if (run.insert(subject.port).second) {
      never.push_back(subject.port);
    }
  }
  if (!never.empty()) {
    const Element line = parent.add("p.note.never");
    line.add("strong", "Never run:");
    for (const std::string& port : never) {
      line.write(" ").add("span", port + (port == never.back() ? "." : ","));
    }
  }
}

std::string format_time(time_t time) {
  return fmt::format("{:%Y-%m-%d %H:%M} UTC", fmt::gmtime(time));
}

std::string format_count(size_t count) {
  return count < 1000 ? std::to_string(count) : fmt::format("{},{:03}", format_count(count / 1000), count % 1000);
}

}  // namespace landfall::tool::report
