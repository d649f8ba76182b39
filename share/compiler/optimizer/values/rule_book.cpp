#include "share/compiler/optimizer/values/rule_book.hpp"

#include <bit>
#include <cassert>
#include <charconv>

#include "share/compiler/optimizer/values/evaluation.hpp"

namespace landfall::optimizer {
namespace {

constexpr uint32_t set_of(Type type) {
  return 1U << static_cast<uint32_t>(type);
}

constexpr uint32_t kInt = set_of(Type::Int);
constexpr uint32_t kLong = set_of(Type::Long);
constexpr uint32_t kFloat = set_of(Type::Float);
constexpr uint32_t kDouble = set_of(Type::Double);
constexpr uint32_t kReference = set_of(Type::Reference);
constexpr uint32_t kIntegers = kInt | kLong;
constexpr uint32_t kFloats = kFloat | kDouble;
constexpr uint32_t kNumbers = kIntegers | kFloats;

/// Arrays and not pointers, which every start of the VM would have to relocate.
struct RuleText {
  uint32_t domains;
  char pattern[72];
  char replacement[84];
  char conditions[64];
};

constexpr RuleText kRules[] = {
#define RULE(domains, pattern, replacement, conditions) {domains, pattern, replacement, conditions},
#include "share/compiler/optimizer/values/rules.inc"
#undef RULE
};

bool take(std::string_view& text, char wanted) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  const bool is_there = text.starts_with(wanted);
  text.remove_prefix(is_there ? 1 : 0);
  return is_there;
}

std::string_view take_word(std::string_view& text, std::string_view ends) {
  const std::string_view word = text.substr(0, text.find_first_of(ends));
  text.remove_prefix(word.size());
  return word;
}

int64_t integer_of(std::string_view digits) {
  int64_t value = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), value);
  return value;
}

/// Not strtod(), which follows the locale. The rules have only numbers that a float holds exactly.
double decimal_of(std::string_view word) {
  const bool is_negative = take(word, '-');
  const auto whole = static_cast<double>(integer_of(take_word(word, ".")));
  take(word, '.');
  auto fraction = static_cast<double>(integer_of(word));
  for (size_t digits = word.size(); digits > 0; --digits) {
    fraction /= 10;
  }
  return is_negative ? -(whole + fraction) : whole + fraction;
}

int64_t bits_of_literal(std::string_view word, Type type, Type domain) {
  if (word == "top") {
    return width_of(domain) - 1;
  }
  if (type == Type::Float) {
    return std::bit_cast<int32_t>(static_cast<float>(decimal_of(word)));
  }
  return type == Type::Double ? std::bit_cast<int64_t>(decimal_of(word)) : integer_of(word);
}

}  // namespace

const RuleBook& RuleBook::get() {
  // Never destroyed: the compiler's thread outlives static destructors.
  static const RuleBook* const kBook = new RuleBook;
  return *kBook;
}

RuleBook::RuleBook() {
  for (const RuleText& rule : kRules) {
    for (const Type domain : {Type::Int, Type::Long, Type::Float, Type::Double, Type::Reference}) {
      if ((rule.domains & set_of(domain)) != 0) {
        add(domain, rule.pattern, rule.replacement, rule.conditions);
      }
    }
  }
}

void RuleBook::add(Type domain, std::string_view pattern, std::string_view replacement, std::string_view conditions) {
  Rule rule{.text = pattern, .pattern = parse(pattern, Type::None, domain), .replacement = 0, .conditions = {}};
  rule.replacement = parse(replacement, terms_[rule.pattern].type, domain);
  while (!conditions.empty()) {
    const bool expected = !take(conditions, '!');
    rule.conditions.push_back({parse(conditions, Type::Int, domain), expected});
  }
  note_depths(rule.pattern, 0);
  for (const uint16_t variant : commuted(rule.pattern)) {
    rule.pattern = variant;
    rules_[static_cast<size_t>(terms_[variant].kind)].push_back(rule);
  }
}

uint16_t RuleBook::add_term(const Term& term) {
  terms_.push_back(term);
  return static_cast<uint16_t>(terms_.size() - 1);
}

uint16_t RuleBook::parse(std::string_view& text, Type expected, Type domain) {
  if (!take(text, '(')) {
    const std::string_view word = take_word(text, " )");
    const size_t variable = std::string_view("xyzab").find(word.back());
    return add_term(variable != std::string_view::npos ? Term{.form = Term::Form::Variable,
                                                              .kind = Kind::Dead,
                                                              .type = expected,
                                                              .domain = Type::None,
                                                              .value = static_cast<int64_t>(variable)}
                                                       : Term{.form = Term::Form::Literal,
                                                              .kind = Kind::Constant,
                                                              .type = expected,
                                                              .domain = Type::None,
                                                              .value = bits_of_literal(word, expected, domain)});
  }
  Term term{.form = Term::Form::Node, .kind = kind_named(take_word(text, ". ")), .type = Type::None, .domain = domain};
  const KindInfo& info = info_of(term.kind);
  if (take(text, '.')) {
    term.domain = static_cast<Type>(std::ranges::find(kTypeNames, take_word(text, " ")) - std::begin(kTypeNames));
  } else if (info.signature[0] == 'T' && expected != Type::None) {
    term.domain = expected;
  }
  term.domain = info.has_domain() ? term.domain : Type::None;
  term.type = info.result_type(term.domain);
  for (size_t input = 0; input < info.input_count(); ++input) {
    term.inputs[input] = parse(text, info.input_type(input, term.domain), domain);
  }
  [[maybe_unused]] const bool is_closed = take(text, ')');
  assert(is_closed && (expected == Type::None || expected == term.type));
  return add_term(term);
}

std::vector<uint16_t> RuleBook::commuted(uint16_t number) {
  if (number == Term::kNone || terms_[number].form != Term::Form::Node) {
    return {number};
  }
  Term term = terms_[number];
  std::vector<uint16_t> variants;
  const std::vector<uint16_t> seconds = commuted(term.inputs[1]);
  for (const uint16_t first : commuted(term.inputs[0])) {
    for (const uint16_t second : seconds) {
      term.inputs = {first, second};
      variants.push_back(add_term(term));
      if (info_of(term.kind).has(KindInfo::kCommutative)) {
        term.inputs = {second, first};
        variants.push_back(add_term(term));
      }
    }
  }
  return variants;
}

void RuleBook::note_depths(uint16_t number, uint32_t depth) {
  if (number != Term::kNone && terms_[number].form == Term::Form::Node) {
    uint32_t& deepest = depths_[static_cast<size_t>(terms_[number].kind)];
    deepest = std::max(deepest, depth);
    for (const uint16_t input : terms_[number].inputs) {
      note_depths(input, depth + 1);
    }
  }
}

bool RuleBook::matches(uint16_t number, Node* node, Bindings& bindings) const {
  const Term& term = terms_[number];
  if (term.form == Term::Form::Variable) {
    const auto variable = static_cast<size_t>(term.value);
    Node*& bound = bindings[variable];
    bound = bound == nullptr && (variable < Term::kFirstConstantVariable || node->is_constant()) ? node : bound;
    return bound == node;
  }
  if (node->kind != term.kind) {
    return false;
  }
  if (term.form == Term::Form::Literal) {
    return node->value == term.value;
  }
  return node->domain == term.domain && matches(term.inputs[0], node->input(0), bindings) &&
         (term.inputs[1] == Term::kNone || matches(term.inputs[1], node->input(1), bindings));
}

Range RuleBook::range_of(uint16_t number, const Bindings& bindings) const {
  if (number == Term::kNone) {
    return {};
  }
  const Term& term = terms_[number];
  if (term.form == Term::Form::Node) {
    return evaluate(term.kind, term.domain, range_of(term.inputs[0], bindings), range_of(term.inputs[1], bindings));
  }
  return term.form == Term::Form::Literal ? Range::exactly(term.value)
                                          : bindings[static_cast<size_t>(term.value)]->range;
}

const Rule* RuleBook::find(Node* node, Bindings& bindings) const {
  const auto holds = [&](const Rule::Condition& condition) {
    return range_of(condition.term, bindings) == Range::exactly(condition.expected ? 1 : 0);
  };
  for (const Rule& rule : rules_for(node->kind)) {
    bindings = {};
    if (matches(rule.pattern, node, bindings) && std::ranges::all_of(rule.conditions, holds)) {
      return &rule;
    }
  }
  return nullptr;
}

Node* RuleBook::build(Graph& graph, uint16_t number, const Bindings& bindings) const {
  if (number == Term::kNone) {
    return nullptr;
  }
  const Term& term = terms_[number];
  if (term.form == Term::Form::Node) {
    Node* const first = build(graph, term.inputs[0], bindings);
    return graph.floating(term.kind, term.domain, first, build(graph, term.inputs[1], bindings));
  }
  return term.form == Term::Form::Literal ? graph.constant(term.type, term.value)
                                          : bindings[static_cast<size_t>(term.value)];
}

}  // namespace landfall::optimizer
