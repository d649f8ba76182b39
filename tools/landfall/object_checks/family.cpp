#include "tools/landfall/object_checks/family.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <iomanip>
#include <map>
#include <sstream>

#include "tools/landfall/error.hpp"

namespace landfall::tool::object_checks {
namespace {

template <typename T>
T meaning_of(const std::map<std::string, T>& meanings, const std::string& word, std::string_view what) {
  const auto found = meanings.find(word);
  if (found == meanings.end()) {
    throw Error("{} is no {}", word, what);
  }
  return found->second;
}

Kind kind_named(const std::string& word) {
  static const std::map<std::string, Kind> kKinds{{"unknown", Kind::Unknown},
                                                  {"nothing", Kind::Nothing},
                                                  {"compute", Kind::Compute},
                                                  {"compare", Kind::Compare},
                                                  {"move", Kind::Move},
                                                  {"add", Kind::Add},
                                                  {"subtract", Kind::Subtract},
                                                  {"and", Kind::And},
                                                  {"or", Kind::Or},
                                                  {"invert", Kind::Invert},

                                                  {"literal", Kind::Literal},
                                                  {"push", Kind::Push},
                                                  {"pop", Kind::Pop},
                                                  {"link", Kind::Link},
                                                  {"load", Kind::Load},
                                                  {"store", Kind::Store},
                                                  {"load-linked", Kind::LoadLinked},
                                                  {"store-conditional", Kind::StoreConditional},
                                                  {"update", Kind::Update},
                                                  {"compare-exchange", Kind::CompareExchange},
                                                  {"bulk", Kind::Bulk},
                                                  {"barrier", Kind::Barrier},
                                                  {"branch", Kind::Branch},
                                                  {"branch-if-equal", Kind::BranchIfEqual},
                                                  {"branch-if-unequal", Kind::BranchIfUnequal},
                                                  {"jump", Kind::Jump},
                                                  {"call", Kind::Call},
                                                  {"return", Kind::Return},
                                                  {"stop", Kind::Stop}};
  return meaning_of(kKinds, word, "keyword");
}

Pairs pairs_named(const Words& words) {
  static const std::map<std::string, Pairs> kPairs{{"rr", kLoadLoad},   {"rw", kLoadStore}, {"wr", kStoreLoad},
                                                   {"ww", kStoreStore}, {"all", kAllPairs}, {"none", 0}};
  Pairs pairs = 0;
  for (const std::string& word : words) {
    pairs |= meaning_of(kPairs, word, "pair of accesses: write rr, rw, wr, ww, all or none");
  }
  return pairs;
}

int integer_in(const std::string& word) {
  int number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error != std::errc() || end != word.data() + word.size()) {
    throw Error("{} is no number", word);
  }
  return number;
}

/// A line's words, which quotes may join, and what follows its arrow.
struct FamilyLine {
  explicit FamilyLine(const std::string& text) {
    constexpr char kNoEscape = '\0';
    std::istringstream stream(text);
    for (std::string word; stream >> std::quoted(word, '"', kNoEscape) && word != "#";) {
      if (word == "=>") {
        std::getline(stream >> std::ws, spelling);
        break;
      }
      words.push_back(word);
    }
  }

  std::string take() {
    if (words.empty()) {
      throw Error("the line ends too soon");
    }
    std::string word = words.front();
    words.erase(words.begin());
    return word;
  }

  Words take_rest() { return std::exchange(words, {}); }

  Words words;
  std::string spelling;
};

void set_attribute(Rule& rule, const std::string& attribute) {
  const size_t equals = attribute.find('=');
  const std::string key = attribute.substr(0, equals);
  const std::string value = equals == std::string::npos ? "" : attribute.substr(equals + 1);
  const std::map<std::string, Words*> lists{
      {"reads", &rule.reads}, {"writes", &rule.writes}, {"renames", &rule.renames}, {"arguments", &rule.arguments}};
  const std::map<std::string, bool*> flags{{"acquire", &rule.ordering.acquire},
                                           {"release", &rule.ordering.release},
                                           {"sequential", &rule.ordering.sequential},
                                           {"fence-before", &rule.ordering.fence_before},
                                           {"fence-after", &rule.ordering.fence_after},
                                           {"fences-if-stored", &rule.ordering.fences_if_stored},
                                           {"after-branch", &rule.after_branch},
                                           {"status-follows-load", &rule.status_follows_load},
                                           {"writeback", &rule.writeback},
                                           {"may-skip", &rule.may_skip},
                                           {"conditional", &rule.is_conditional},
                                           {"suggested", &rule.suggested}};
  if (lists.contains(key)) {
    *lists.at(key) = split(value, ",:");
  } else if (key == "size") {
    rule.size = integer_in(value);
  } else if (key == "orders") {
    rule.orders = pairs_named(split(value, ","));
  } else if (key == "slot") {
    rule.slot = meaning_of<DelaySlot>({{"always", DelaySlot::Always},
                                       {"taken", DelaySlot::IfTaken},
                                       {"by-direction", DelaySlot::IfBackwardTakenOrForwardNot}},
                                      value, "kind of delay slot");
  } else if (key == "fences") {
    rule.ordering.fence_before = true;
    rule.ordering.fence_after = true;
  } else if (key.find_first_not_of("dsxDSXAt+-,") == std::string::npos) {
    rule.roles = replace_each(key, ",", "");
  } else {
    *meaning_of(flags, attribute, "attribute") = true;
  }
}

Rule parse_rule(const std::string& kind, FamilyLine& line) {
  Rule rule;
  rule.kind = kind_named(kind);
  rule.pattern = Pattern(line.take());
  rule.herd = line.spelling;
  for (const std::string& attribute : line.take_rest()) {
    set_attribute(rule, attribute);
  }
  if (rule.renames.size() % 2 != 0) {
    throw Error("renames takes pairs, as in o0:i0,o1:i1");
  }
  return rule;
}

Width parse_width(FamilyLine& line) {
  Width width;
  width.bytes = integer_in(line.take());
  width.pattern = Pattern(line.take());
  if (!line.words.empty() && line.words.front().starts_with("keeps=")) {
    for (const std::string& size : split(line.take().substr(std::string_view("keeps=").size()), ",")) {
      width.keeps.push_back(integer_in(size));
    }
  }
  return width;
}

/// Takes the lines that set one member to their words.
bool parse_plain_setting(Family& family, const std::string& keyword, FamilyLine& line) {
  const std::map<std::string, Pattern*> patterns{{"prefixes", &family.prefixes},
                                                 {"ignored-suffixes", &family.ignored_suffixes},
                                                 {"conditions", &family.conditions},
                                                 {"memory-operands", &family.memory_operands},
                                                 {"zero-registers", &family.zero_registers}};
  const std::map<std::string, Words*> lists{{"compile-flags", &family.compile_flags},
                                            {"global-pointers", &family.global_pointers},
                                            {"argument-registers", &family.argument_registers},
                                            {"result-registers", &family.result_registers}};
  const std::map<std::string, bool*> flags{{"aligned-pairs", &family.aligned_pairs},
                                           {"calls-push", &family.calls_push},
                                           {"restarts-on-negative-stack", &family.restarts_on_negative_stack}};
  const std::map<std::string, std::string*> spellings{{"herd-load", &family.herd.load},
                                                      {"herd-store", &family.herd.store},
                                                      {"herd-fence", &family.herd.fence},
                                                      {"herd-branch", &family.herd.branch}};
  if (patterns.contains(keyword)) {
    *patterns.at(keyword) = Pattern(line.take());
  } else if (lists.contains(keyword)) {
    *lists.at(keyword) = line.take_rest();
  } else if (flags.contains(keyword)) {
    *flags.at(keyword) = true;
  } else if (spellings.contains(keyword)) {
    *spellings.at(keyword) = line.spelling;
  } else {
    return false;
  }
  return true;
}

void parse_line(Family& family, const std::string& keyword, FamilyLine& line) {
  if (keyword == "disassembler") {
    family.gnu_disassembler = meaning_of<bool>({{"gnu", true}, {"llvm", false}}, line.take(), "disassembler");
    family.disassembler_flags = line.take_rest();
  } else if (keyword == "radix") {
    family.radix = meaning_of<int>({{"10", 10}, {"16", 16}}, line.take(), "radix");
  } else if (keyword == "register") {
    family.registers.push_back({.pattern = Pattern(line.take()), .name = line.spelling});
  } else if (keyword == "stack-pointer") {
    family.stack_pointer = line.take();
  } else if (keyword == "stack-arguments") {
    family.stack_arguments = integer_in(line.take());
    family.stack_argument_step = line.words.empty() ? family.word : integer_in(line.take());
  } else if (keyword == "flag-setters") {
    family.flag_clobbers = split(line.take(), ",");
    family.flag_setters = Pattern(line.take());
  } else if (keyword == "keeps") {
    family.keeps = pairs_named(line.take_rest());
  } else if (keyword == "herd") {
    family.herd.architecture = line.take();
    family.herd.model = line.take();
    family.herd.partial = !line.words.empty() && meaning_of<bool>({{"partial", true}}, line.take(), "attribute");
  } else if (keyword == "herd-registers") {
    family.herd.register_prefix = line.take();
    family.herd.first_register = integer_in(line.take());
  } else if (keyword == "width") {
    family.widths.push_back(parse_width(line));
  } else if (keyword == "routine") {
    family.routines.push_back(parse_rule(line.take(), line));
  } else if (!parse_plain_setting(family, keyword, line)) {
    family.instructions.push_back(parse_rule(keyword, line));
  }
  if (!line.words.empty()) {
    throw Error("{} is one word too many", line.words.front());
  }
}

/// Calls `action(keyword, line)` for each line of a family's file that applies to the word size.
template <typename Action>
void for_each_family_line(const fs::path& file, int word, Action action) {
  std::istringstream text(replace_each(replace_each(read_file(file), "\r", ""), "\xEF\xBB\xBF", ""));
  int number = 0;
  for (std::string written; std::getline(text, written);) {
    number++;
    try {
      FamilyLine line(written.starts_with('#') ? "" : written);
      const bool conditional = !line.words.empty() && (line.words.front() == "32:" || line.words.front() == "64:");
      if (!line.words.empty() && (!conditional || line.take() == fmt::format("{}:", 8 * word))) {
        action(line.take(), line);
      }
    } catch (const Error& error) {
      throw Error("{}:{}: {}", file.string(), number, error.what());
    }
  }
}

void read_family_file(Family& family, const fs::path& folder, const std::string& name) {
  const fs::path file = folder / (name + ".isa");
  if (!fs::exists(file)) {
    throw Error("{} does not exist", file.string());
  }
  if (std::ranges::count(family.included, name) != 0) {
    throw Error("{} is included twice", name);
  }
  family.included.push_back(name);
  for_each_family_line(file, family.word, [&](const std::string& keyword, FamilyLine& line) {
    if (keyword == "include") {
      read_family_file(family, folder, line.take());
    } else if (keyword != "triples") {
      parse_line(family, keyword, line);
    }
  });
}

}  // namespace

Family Family::read(const fs::path& folder, const std::string& name, int word) {
  Family family;
  family.name = name;
  family.word = word;
  family.stack_argument_step = word;
  read_family_file(family, folder, name);
  return family;
}

std::optional<Family> Family::for_triple(const fs::path& folder, const std::string& triple, int word) {
  Words claimants;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() == ".isa") {
      for_each_family_line(entry.path(), word, [&](const std::string& keyword, FamilyLine& line) {
        if (keyword == "triples" && Pattern(line.take()).matches(triple)) {
          claimants.push_back(entry.path().stem());
        }
      });
    }
  }
  std::ranges::sort(claimants);
  for (const std::string& claimant : claimants) {
    Family family = read(folder, claimant, word);
    std::ranges::sort(family.included);
    if (std::ranges::includes(family.included, claimants)) {
      return family;
    }
  }
  if (!claimants.empty()) {
    throw Error("{} of {} all claim {}: one must include the others", fmt::join(claimants, ", "), folder.string(),
                triple);
  }
  return std::nullopt;
}

const Rule* Family::instruction(const std::string& mnemonic, const std::string& text) const {
  for (const Rule& rule : instructions) {
    const bool names_operands = rule.pattern.expression().find(' ') != std::string::npos;
    if (rule.pattern.matches(names_operands ? text : mnemonic)) {
      return &rule;
    }
  }
  return nullptr;
}

const Rule* Family::routine(const std::string& symbol) const {
  const auto found = std::ranges::find_if(routines, [&](const Rule& rule) { return rule.pattern.matches(symbol); });
  return found == routines.end() ? nullptr : &*found;
}

}  // namespace landfall::tool::object_checks
