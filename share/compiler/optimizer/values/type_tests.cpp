#include "share/compiler/optimizer/values/type_tests.hpp"

#include "share/objects/class.hpp"

namespace landfall::optimizer {
namespace {

std::optional<bool> is_subtype(const TypeFact& fact, const Class* super) {
  const bool is_object = super->super == nullptr && super->kind == ClassKind::Instance && !super->is_interface();
  if (is_object || (fact.klass != nullptr && fact.klass->is_subtype_of(super))) {
    return true;
  }
  return fact.is_exact ? std::optional(false) : std::nullopt;
}

/// For an object that is not null.
std::optional<bool> decide_for_object(const Node& test, const TypeFact& fact) {
  if (test.kind == Kind::IsInstance || test.kind == Kind::Fits) {
    return is_subtype(fact, test.as<const Class>());
  }
  if (!fact.is_exact) {
    return std::nullopt;
  }
  if (test.kind == Kind::HasClass) {
    return fact.klass == test.as<const Class>();
  }
  if (test.kind == Kind::HasFinalizer) {
    return fact.klass->has_finalizer;
  }
  // In code that never runs, the object may be of a class with a shorter table.
  const size_t index = (static_cast<size_t>(test.value) - sizeof(Class)) / sizeof(Narrow<Method>);
  return index < fact.klass->vtable_length &&
         const_cast<Class*>(fact.klass)->vtable()[index].get() == test.as<Method>();
}

std::optional<bool> decide_store(const Node& test, const TypeFact& array) {
  const Node* const value = test.input(1);
  const bool is_known = array.is_exact && array.klass->is_array();
  bool holds = false;
  if (test.kind == Kind::HoldsByte) {
    holds = Range{0, 1}.contains(value->range) || (is_known && array.klass->element_type == BasicType::Byte);
  } else {
    const bool is_own_element = value->kind == Kind::Load && value->access.target == Access::Target::Element &&
                                value->input(0) == test.input(0);
    holds = value->is_constant() || is_own_element ||
            (is_known && is_subtype(TypeFact::of(value), array.klass->component) == true);
  }
  return holds ? std::optional(true) : std::nullopt;
}

}  // namespace

bool are_distinct(const Node* one, const Node* other) {
  const auto is_older = [](const Node* node) { return node->kind == Kind::Root || node->kind == Kind::Parameter; };
  if (one->is_allocation() || other->is_allocation()) {
    return one != other && (one->is_allocation() || is_older(one)) && (other->is_allocation() || is_older(other));
  }
  return one != other && one->kind == Kind::Root && other->kind == Kind::Root;
}

std::optional<bool> decide_type_test(const Node& test, const TypeFact& fact) {
  if (test.kind == Kind::HoldsReference || test.kind == Kind::HoldsByte) {
    return decide_store(test, fact);
  }
  const bool if_null = test.kind == Kind::Fits;
  if (fact.range == Range::exactly(0)) {
    return if_null;
  }
  const std::optional<bool> if_object = decide_for_object(test, fact);
  return !fact.range.contains(0) || if_object == if_null ? if_object : std::nullopt;
}

}  // namespace landfall::optimizer
