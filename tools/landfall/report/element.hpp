#pragma once

#include <pugixml.hpp>
#include <string_view>

#include "tools/landfall/report/results.hpp"

namespace landfall::tool::report {

/// An element of the page. Text enters only through these methods, so none of it can become markup.
class Element {
 public:
  explicit Element(pugi::xml_node node) : node_(node) {}

  /// Appends a child and returns it. `tag` may end in classes, as "span.mark.passed".
  Element add(std::string_view tag, std::string_view text = "") const;

  /// These return this element.
  Element write(std::string_view text) const;
  Element set(const char* attribute, std::string_view value) const;

 private:
  pugi::xml_node node_;
};

/// A table that scrolls sideways if it must. Returns its body.
Element add_table(Element parent, std::string_view kind, const Words& headings);

/// A subject's name and, unless it simply ran here, how it ran.
void add_subject(Element parent, const Subject& subject);

/// Names the ports of which no subject `has_results`.
void add_ports_never_run(Element parent, const std::vector<Subject>& subjects, bool (*has_results)(const Subject&));

std::string format_time(time_t time);

/// 12,345
std::string format_count(size_t count);

void add_ladder_section(Element section, const std::vector<Subject>& subjects);
void add_conformance_section(Element section, const std::vector<Subject>& subjects);
void add_size_section(Element section, const fs::path& root, const std::vector<Port>& ports);
void add_benchmark_section(Element section, const std::vector<Subject>& subjects);

}  // namespace landfall::tool::report
