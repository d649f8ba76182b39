#include "tools/landfall/object_checks/herd_text.hpp"

#include <fmt/ranges.h>

#include <bit>
#include <set>

#include "tools/landfall/error.hpp"

namespace landfall::tool::object_checks {
namespace {

/// The width in which herd7 knows every access.
constexpr int kHerdWord = 4;

/// What a compare-and-exchange expects in order to fail: no test stores it.
constexpr int kNeverStored = 9;

const std::string& spelling_of(const HerdDialect& dialect, const Event& event) {
  if (event.kind == Kind::Branch) {
    return dialect.branch;
  }
  if (event.rule->herd.empty() && event.routine == nullptr && event.ordering.is_plain()) {
    if (event.kind == Kind::Load || event.kind == Kind::Store) {
      return event.kind == Kind::Load ? dialect.load : dialect.store;
    }
  }
  return event.rule->herd;
}

/// A barrier that orders nothing needs no spelling, and leaving out a branch can only allow more.
bool needs_spelling(const Event& event) {
  return event.is_access() || (event.kind == Kind::Barrier && event.rule->orders != 0);
}

bool has_choice_of_width(const std::string& spelling) {
  static const Pattern kChoice(R"(.*\{[^{}]*,[^{}]*\}.*)");
  return kChoice.matches(spelling);
}

/// The width of the subjects' accesses, if they have one and the model knows them in it.
std::optional<int> width_for(const HerdDialect& dialect, const LitmusTest& test) {
  std::set<int> widths;
  for (const LitmusThread& thread : test.threads) {
    for (const LitmusStep& step : thread) {
      for (size_t index = 0; step.subject != nullptr && index < step.subject->events.size(); index++) {
        const Event& event = step.subject->events[index];
        const std::string& spelling = spelling_of(dialect, event);
        if (spelling.empty() && needs_spelling(event)) {
          return std::nullopt;
        }
        if (event.is_access() && event.place == Place::Target) {
          widths.insert(event.size <= 8 && has_choice_of_width(spelling) ? event.size : kHerdWord);
        }
      }
    }
  }
  return widths.size() == 1 ? *widths.begin() : kHerdWord;
}

class HerdWriter {
 public:
  HerdWriter(const HerdDialect& dialect, int width) : dialect_(dialect), width_(width) {}

  std::string write(const LitmusTest& test) {
    for (const LitmusThread& thread : test.threads) {
      columns_.push_back({fmt::format("P{}", columns_.size())});
      next_register_ = dialect_.first_register;
      for (const LitmusStep& step : thread) {
        write_step(step);
      }
    }
    for (const auto& [location, value] : test.final_values()) {
      conditions_.push_back(fmt::format("{}={}", location, value));
    }

    std::string text = "{";
    for (const std::string& location : locations_) {
      text += fmt::format(" {} {};", type_of_size(width_), location);
    }
    text += fmt::format("{} }}\n", fmt::join(initial_, ""));
    std::vector<Words> rows(std::ranges::max(columns_, {}, &Words::size).size());
    for (size_t row = 0; row < rows.size(); row++) {
      for (const Words& column : columns_) {
        append(rows[row], {row < column.size() ? column[row] : "", &column == &columns_.back() ? ";" : "|"});
      }
    }
    return fmt::format("{}{}exists ({})\n", text, format_table(rows), fmt::join(conditions_, " /\\ "));
  }

 private:
  /// The location and the registers that the instructions of one access share.
  struct Access {
    std::string location;
    std::optional<int> loads{};
    std::optional<int> stores{};
    std::map<std::string, std::string> registers{};
  };

  void write_step(const LitmusStep& step) {
    Access access{.location = {step.location}, .loads = step.loads, .stores = step.stores};
    if (step.subject == nullptr) {
      write_instructions(step.loads ? dialect_.load : step.stores ? dialect_.store : dialect_.fence, access, "");
      return;
    }
    for (const Event& event : step.subject->events) {
      Access aside{.location = fmt::format("own{}", columns_.size() - 1)};
      const bool is_aside = event.is_access() && event.place != Place::Target;
      write_instructions(spelling_of(dialect_, event), is_aside ? aside : access, event.text());
    }
  }

  void write_instructions(const std::string& spelling, Access& access, const std::string& text) {
    const std::string label = fmt::format("L{}", labels_++);
    std::string written;
    for (size_t at = 0; at < spelling.size(); at++) {
      const size_t end = spelling[at] == '{' ? spelling.find('}', at) : std::string::npos;
      if (end == std::string::npos) {
        written += spelling[at];
        continue;
      }
      const std::string field = spelling.substr(at + 1, end - at - 1);
      written += field == "text" ? text : field == "label" ? label : fill(field, access);
      at = end;
    }
    for (const std::string& instruction : split(written, ";")) {
      columns_.back().push_back(instruction.substr(instruction.find_first_not_of(' ')));
    }
  }

  std::string fill(const std::string& field, Access& access) {
    if (field.find(',') != std::string::npos) {
      // The spaces keep an empty choice from being dropped.
      const Words choices = split(' ' + replace_each(field, ",", ", "), ",");
      return choices.at(std::countr_zero(static_cast<unsigned>(width_))).substr(1);
    }
    if (field == "expected") {
      return std::to_string(access.stores ? access.loads.value_or(0) : kNeverStored);
    }
    locations_.insert(access.location);
    if (field == "location") {
      return access.location;
    }
    const auto [entry, is_new] = access.registers.try_emplace(field, std::to_string(next_register_));
    if (is_new) {
      next_register_++;
      introduce(field, fmt::format("{}:{}{}", columns_.size() - 1, dialect_.register_prefix, entry->second), access);
    }
    return entry->second;
  }

  void introduce(const std::string& field, const std::string& name, const Access& access) {
    if (field == "address") {
      initial_.push_back(fmt::format(" {}={};", name, access.location));
    } else if (field == "value") {
      initial_.push_back(fmt::format(" {}={};", name, access.stores.value_or(kNeverStored)));
    } else if (field == "status") {
      conditions_.push_back(name + "=0");
    } else if (field != "result") {
      throw Error("a spelling for herd7 has the unknown field {{{}}}", field);
    } else if (access.loads) {
      conditions_.push_back(fmt::format("{}={}", name, *access.loads));
    }
  }

  const HerdDialect& dialect_;
  int width_;
  std::vector<Words> columns_;
  std::set<std::string> locations_;
  Words initial_;
  Words conditions_;
  int next_register_ = 0;
  int labels_ = 0;
};

}  // namespace

std::optional<std::string> herd_text(const Family& family, const LitmusTest& test) {
  const std::optional<int> width = family.herd.architecture.empty() ? std::nullopt : width_for(family.herd, test);
  return width ? std::optional(HerdWriter(family.herd, *width).write(test)) : std::nullopt;
}

}  // namespace landfall::tool::object_checks
