// Ports against the steps of the ladder, then each port's evidence.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "tools/landfall/report/element.hpp"

namespace landfall::tool::report {
namespace {

/// The symbol carries the meaning too, for a reader who cannot tell the colours apart.
struct Mark {
  std::string_view verdict;
  std::string_view style;
  std::string_view symbol;
  std::string_view meaning;
};

constexpr std::array kMarks{Mark{"passed", "passed", "✓", "passed"},
                            Mark{"generic", "generic", "G", "passed with the generic code"},
                            Mark{"failed", "failed", "✕", "failed"},
                            Mark{"not checkable", "unknown", "?", "not checkable here"},
                            Mark{"not implemented", "absent", "○", "not implemented"},
                            Mark{"not run", "absent", "–", "not run"}};

Element add_mark(Element parent, std::string_view verdict, const std::string& reason = "") {
  const auto* const found = std::ranges::find(kMarks, verdict, &Mark::verdict);
  const Mark& mark = found == kMarks.end() ? kMarks.back() : *found;
  const std::string text = fmt::format("{}{}{}", mark.meaning, reason.empty() ? "" : ": ", reason);
  return parent.add(fmt::format("span.mark.{}", mark.style), mark.symbol)
      .set("role", "img")
      .set("aria-label", text)
      .set("title", text);
}

Words step_names(const std::vector<Subject>& subjects) {
  Words names;
  for (const Subject& subject : subjects) {
    size_t place = 0;
    for (const Rung& step : subject.ladder ? subject.ladder->steps : std::vector<Rung>()) {
      auto known = std::ranges::find(names, step.name);
      if (known == names.end()) {
        known = names.insert(names.begin() + static_cast<ptrdiff_t>(place), step.name);
      }
      place = known - names.begin() + 1;
    }
  }
  return names;
}

void add_matrix_row(Element row, const Subject& subject, const Words& names) {
  const Element heading = row.add("th").set("scope", "row");
  if (!subject.ladder) {
    heading.add("span.subject", subject.name);
    row.add("td.never", subject.execution == Execution::None ? "never checked; cannot run here" : "never checked")
        .set("colspan", std::to_string(names.size()));
    return;
  }
  add_subject(heading, subject);
  for (const std::string& name : names) {
    const auto step = std::ranges::find(subject.ladder->steps, name, &Rung::name);
    if (step == subject.ladder->steps.end()) {
      add_mark(row.add("td"), "not run");
    } else {
      const std::string target = fmt::format("#{}", short_hash(subject.name + ' ' + name));
      add_mark(row.add("td").add("a").set("href", target), step->verdict, step->reason);
    }
  }
}

void add_rung(Element item, const Rung& rung) {
  add_mark(item, rung.verdict);
  const Element body = item.add("div");
  body.add("strong", rung.title.empty() ? rung.name : rung.title);
  body.add("span.quiet", rung.reason.empty() ? "" : ": " + rung.reason);
  if (!rung.file.empty() && rung.verdict == "failed") {
    body.write(" ").add("code", rung.file);
  }
  if (!rung.evidence.empty()) {
    const Element evidence = rung.verdict == "failed" ? body : body.add("details.evidence");
    if (rung.verdict != "failed") {
      evidence.add("summary", "evidence");
    }
    evidence.add("pre", fmt::to_string(fmt::join(rung.evidence, "\n")));
  }
  for (const Rung& check : rung.checks) {
    add_rung(body.add("div.rung"), check);
  }
}

void add_evidence(Element parent, const Subject& subject) {
  const LadderRun& ladder = *subject.ladder;
  const Element card = parent.add("details.card");
  const Element summary = card.add("summary");
  add_subject(summary, subject);
  if (const auto failed = std::ranges::find(ladder.steps, "failed", &Rung::verdict); failed != ladder.steps.end()) {
    summary.write(" ").add("span.bad", "fails at " + failed->name);
  }
  summary.write(" ").add("span.when", format_time(ladder.time));
  if (!ladder.next_action.empty()) {
    const Element next = card.add("p.next");
    next.add("strong", "Next: ");
    next.write(ladder.next_action + ' ').add("code", ladder.next_file);
  }
  for (const Rung& step : ladder.steps) {
    add_rung(card.add("div.rung").set("id", short_hash(subject.name + ' ' + step.name)), step);
  }
}

}  // namespace

void add_ladder_section(Element section, const std::vector<Subject>& subjects) {
  const Words names = step_names(subjects);
  if (names.empty()) {
    add_ports_never_run(section, subjects, [](const Subject&) { return false; });
    return;
  }
  const Element legend = section.add("p.legend");
  for (const Mark& mark : kMarks) {
    const Element item = legend.add("span");
    add_mark(item, mark.verdict);
    item.write(mark.meaning);
  }
  Words headings{"port"};
  append(headings, names);
  const Element body = add_table(section, "ladder", headings);
  for (const Subject& subject : subjects) {
    if (subject.ladder || subject.name == subject.port) {
      add_matrix_row(body.add("tr"), subject, names);
    }
  }
  for (const Subject& subject : subjects) {
    if (subject.ladder) {
      add_evidence(section, subject);
    }
  }
}

}  // namespace landfall::tool::report
