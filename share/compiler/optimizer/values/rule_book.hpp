#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "share/compiler/optimizer/graph/graph.hpp"

namespace landfall::optimizer {

// A rule of `rules.inc` is written in terms, and stands once for each of its domains:
//
//     (Add x y)    a node; its domain follows from where it stands, or is the rule's, or is given as in `Less.int`
//     x  y  z      any node           #a  #b    any constant           1  -0.0  top    that constant
//
// The inputs of a commutative node match in either order. The rule's condition is a list of terms, of which each must
// be proved true by the ranges of the variables, or false if it starts with `!`.

struct Term {
  enum class Form : uint8_t { Node, Variable, Literal };

  static constexpr uint16_t kNone = UINT16_MAX;
  /// `x`, `y`, `z`, and then those that only match constants.
  static constexpr size_t kVariableCount = 5;
  static constexpr size_t kFirstConstantVariable = 3;

  Form form;
  Kind kind;
  Type type;
  Type domain;
  std::array<uint16_t, 2> inputs{kNone, kNone};
  /// The number of a variable, or the bits of a literal.
  int64_t value = 0;
};

struct Rule {
  struct Condition {
    uint16_t term;
    bool expected;
  };

  std::string_view text;
  uint16_t pattern;
  uint16_t replacement;
  std::vector<Condition> conditions;
};

/// The rules, parsed, with one for each domain and each order of commutative inputs.
class RuleBook {
 public:
  using Bindings = std::array<Node*, Term::kVariableCount>;

  static const RuleBook& get();

  const Term& term(uint16_t number) const { return terms_[number]; }
  std::span<const Rule> rules_for(Kind kind) const { return rules_[static_cast<size_t>(kind)]; }

  /// How many levels below its root any pattern has a node of this kind. When such a node changes, a rule may newly
  /// apply to a user that many levels above it.
  uint32_t depth_of(Kind kind) const { return depths_[static_cast<size_t>(kind)]; }

  /// The first rule that applies to the node, or null.
  const Rule* find(Node* node, Bindings& bindings) const;
  /// Makes the nodes of a term, which are not numbered yet.
  Node* build(Graph& graph, uint16_t number, const Bindings& bindings) const;

 private:
  RuleBook();

  void add(Type domain, std::string_view pattern, std::string_view replacement, std::string_view conditions);
  uint16_t parse(std::string_view& text, Type expected, Type domain);
  uint16_t add_term(const Term& term);
  std::vector<uint16_t> commuted(uint16_t number);
  void note_depths(uint16_t number, uint32_t depth);

  bool matches(uint16_t number, Node* node, Bindings& bindings) const;
  Range range_of(uint16_t number, const Bindings& bindings) const;

  std::vector<Term> terms_;
  std::array<std::vector<Rule>, kKindCount> rules_;
  std::array<uint32_t, kKindCount> depths_{};
};

}  // namespace landfall::optimizer
