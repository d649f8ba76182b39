#include "share/compiler/optimizer/values/value_numbering.hpp"

#include <gtest/gtest.h>

#include <map>

#include "share/compiler/optimizer/graph/graph_text.hpp"
#include "share/compiler/optimizer/values/evaluation.hpp"
#include "tests/compiler/sample_values.hpp"

namespace landfall::optimizer {
namespace {

class ValueNumberingTest : public testing::Test {
 protected:
  Node* parameter(Type type) { return graph.pinned(Kind::Parameter, type); }
  Node* make(Kind kind, Node* first, Node* second = nullptr) {
    return numbering.make(kind, first->type, first, second);
  }

  Graph graph;
  ValueNumbering numbering{graph};
};

TEST_F(ValueNumberingTest, DropsARepeatedExtremeOfAnyType) {
  for (const Type type : {Type::Int, Type::Long, Type::Float, Type::Double}) {
    Node* const one = parameter(type);
    Node* const inner = make(Kind::Maximum, parameter(type), one);
    EXPECT_EQ(make(Kind::Maximum, one, inner), inner);
    EXPECT_EQ(make(Kind::Maximum, inner, one), inner);
  }
}

TEST_F(ValueNumberingTest, AbsorbsOnlyWhereThereIsNoNan) {
  for (const Type type : {Type::Int, Type::Long, Type::Float, Type::Double}) {
    Node* const one = parameter(type);
    EXPECT_EQ(make(Kind::Maximum, one, make(Kind::Minimum, one, parameter(type))) == one, is_integer(type));
  }
}

TEST_F(ValueNumberingTest, DropsARepeatedExtremeOfHalfFloats) {
  const auto half_maximum = [&](Node* left, Node* right) {
    return make(Kind::FloatToHalf, make(Kind::Maximum, make(Kind::HalfToFloat, left), make(Kind::HalfToFloat, right)));
  };
  Node* const one = parameter(Type::Int);
  Node* const inner = half_maximum(one, parameter(Type::Int));
  EXPECT_EQ(half_maximum(one, inner), inner);
}

TEST_F(ValueNumberingTest, RevisitsAUserTwoLevelsAboveAChange) {
  Node* const value = parameter(Type::Int);
  Node* const distance = parameter(Type::Int);
  Node* const same_distance = parameter(Type::Int);
  Node* const rotation = make(Kind::Or, make(Kind::ShiftLeft, value, distance),
                              make(Kind::ShiftRightUnsigned, value, make(Kind::Negate, same_distance)));
  ASSERT_EQ(rotation->kind, Kind::Or);
  numbering.replace(same_distance, distance);
  EXPECT_EQ(rotation->current()->kind, Kind::RotateLeft);
}

TEST_F(ValueNumberingTest, RevisitsAStoreCheckWhenItsElementTurnsOutToBeTheArraysOwn) {
  Node* const array = parameter(Type::Reference);
  Node* const same_array = parameter(Type::Reference);
  Node* const element = graph.pinned(Kind::Load, Type::Reference, {same_array, parameter(Type::Int)});
  element->access.target = Access::Target::Element;
  Node* const check = make(Kind::HoldsReference, array, element);
  ASSERT_FALSE(check->is_constant());
  numbering.replace(same_array, array);
  EXPECT_EQ(check->current(), graph.constant(Type::Int, 1));
}

TEST_F(ValueNumberingTest, FindsWhatTheWorklistHasMissed) {
  Node* const one = parameter(Type::Int);
  Node* const other = parameter(Type::Int);
  Node* const outer = make(Kind::Maximum, one, make(Kind::Maximum, other, parameter(Type::Int)));
  EXPECT_EQ(numbering.find_unfinished(), nullptr);
  graph.replace(other, one);
  while (graph.dequeue() != nullptr) {
  }
  Node* const missed = numbering.find_unfinished();
  EXPECT_TRUE(missed == outer || missed == outer->input(1));
}

/// Random expressions, in which inputs are replaced afterwards, as other passes do.
class RandomExpressions {
 public:
  RandomExpressions(SampleValues& samples, Type type) : samples_(samples), type_(type) {
    for (int count = 0; count < 3; ++count) {
      for (const Type each : {type, Type::Int}) {
        nodes_.push_back(graph_.pinned(Kind::Parameter, each));
        values_[nodes_.back()] = samples.next(each);
      }
    }
  }

  void check() {
    while (nodes_.size() < 40) {
      add_node();
    }
    numbering_.run();
    for (Node* const node : nodes_) {
      if (node->kind == Kind::Parameter && samples_.below(2) == 0) {
        numbering_.replace(node, twin_of(node));
      }
    }
    const Node* const missed = numbering_.find_unfinished();
    ASSERT_EQ(missed, nullptr) << describe(*missed);
    for (Node* const node : nodes_) {
      ASSERT_EQ(with_one_nan(node->type, value_of(node->current())), with_one_nan(node->type, values_.at(node)));
      ASSERT_TRUE(is_float(node->type) || node->current()->range.contains(values_.at(node)));
    }
  }

 private:
  Node* twin_of(const Node* parameter) { return graph_.constant(parameter->type, values_.at(parameter)); }

  Node* pick(Type type) {
    if (samples_.below(4) == 0) {
      Node* const constant = graph_.constant(type, samples_.next(type));
      values_[constant] = constant->value;
      return constant;
    }
    while (true) {
      if (Node* const node = nodes_[samples_.below(nodes_.size())]; node->type == type) {
        return node;
      }
    }
  }

  void add_node() {
    const Kind kind = Kind::Add + static_cast<int>(samples_.below(Kind::Absolute - Kind::Add + 1));
    if (is_float(type_) && kind > Kind::Remainder && (kind < Kind::Minimum || kind == Kind::Absolute)) {
      return;
    }
    Node* const first = pick(type_);
    Node* const second = info_of(kind).input_count() == 2 ? pick(info_of(kind).input_type(1, type_)) : nullptr;
    nodes_.push_back(graph_.floating(kind, type_, first, second));
    values_[nodes_.back()] = evaluate(kind, type_, values_.at(first), second != nullptr ? values_.at(second) : 0);
  }

  int64_t value_of(const Node* node) {
    if (!node->is_floating() || node->is_constant()) {
      return node->is_constant() ? node->value : values_.at(node);
    }
    if (!results_.contains(node)) {
      results_[node] = evaluate(node->kind, node->domain, value_of(node->input(0)), value_of(node->inputs.back()));
    }
    return results_[node];
  }

  SampleValues& samples_;
  const Type type_;
  Graph graph_;
  ValueNumbering numbering_{graph_};
  std::vector<Node*> nodes_;
  /// As the nodes were made, and as they are in the end.
  std::map<const Node*, int64_t> values_;
  std::map<const Node*, int64_t> results_;
};

TEST(ValueNumberingOfRandomExpressions, KeepsTheirValuesAndEndsAtAFixedPoint) {
  SampleValues samples;
  for (int round = 0; round < 1000 && !HasFatalFailure(); ++round) {
    RandomExpressions(samples, std::array{Type::Int, Type::Long, Type::Float, Type::Double}.at(round % 4)).check();
  }
}

}  // namespace
}  // namespace landfall::optimizer
