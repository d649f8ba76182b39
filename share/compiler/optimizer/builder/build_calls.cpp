// Calls, and the leaves that become nodes of their own.

#include "share/code/intrinsics.hpp"
#include "share/compiler/optimizer/builder/graph_builder.hpp"
#include "share/objects/class.hpp"

namespace landfall::optimizer {
namespace {

struct NumericLeaf {
  std::string_view name;
  std::string_view descriptor;
  Kind kind;
  Type domain;
};

constexpr NumericLeaf kNumericLeaves[] = {
    {"abs", "(F)F", Kind::Absolute, Type::Float},
    {"abs", "(D)D", Kind::Absolute, Type::Double},
    {"floor", "(D)D", Kind::RoundDown, Type::Double},
    {"ceil", "(D)D", Kind::RoundUp, Type::Double},
    {"rint", "(D)D", Kind::RoundToEven, Type::Double},
    {"min", "(FF)F", Kind::Minimum, Type::Float},
    {"max", "(FF)F", Kind::Maximum, Type::Float},
    {"min", "(DD)D", Kind::Minimum, Type::Double},
    {"max", "(DD)D", Kind::Maximum, Type::Double},
    {"float16ToFloat", "(S)F", Kind::HalfToFloat, Type::None},
    {"floatToFloat16", "(F)S", Kind::FloatToHalf, Type::None},
};

/// The leaves of these classes that take only primitives are functions of them.
bool is_pure(const Method& method) {
  constexpr std::string_view kClasses[] = {"java/lang/Math", "java/lang/StrictMath", "java/lang/Integer",
                                           "java/lang/Long", "java/lang/Float"};
  return std::ranges::count(kClasses, method.holder->name->view()) != 0 &&
         method.descriptor->view().find_first_of("L[") == std::string_view::npos;
}

}  // namespace

void GraphBuilder::add_arguments(Node* node) {
  const std::span<const uint32_t> arguments = code_.list_of(*step_);
  const LivenessTable::Live live = liveness_.before(step_number());
  for (const uint32_t reg : arguments) {
    graph_.add_input(node, read_any(reg, live.is_reference(reg)));
  }
}

void GraphBuilder::call(Kind kind, Node* method, const Intrinsic* leaf) {
  Node* const node = graph_.pinned(kind, Type::None, {method});
  node->pointer = leaf;
  add_arguments(node);
  if (kind == Kind::LeafCall) {
    graph_.add_input(node, checkpoint());
    write_if_live(append(node));
  } else {
    append_stop(node);
  }
}

bool GraphBuilder::build_class_query(std::string_view name) {
  const Node* const mirror = argument(0, Type::Reference);
  const Class* const klass = mirror->kind == Kind::Root ? mirror->as<const KnownObject>()->represented : nullptr;
  if (klass == nullptr || klass->is_primitive() || (name != "cast" && name != "isInstance")) {
    return false;
  }
  const uint32_t object = code_.list_of(*step_)[1];
  if (name == "cast") {
    guard(test_of_type(Kind::Fits, object, Narrow(klass).bits()));
    write(read(object, Type::Reference));
  } else {
    write_outcome(test_of_type(Kind::IsInstance, object, Narrow(klass).bits()));
  }
  return true;
}

bool GraphBuilder::build_known_leaf(const Method& method) {
  const std::string_view name = method.name->view();
  if (const MemoryAccess& how = intrinsic_if_found(&method)->access; how.kind != MemoryAccess::Kind::None) {
    return build_unsafe_access(how);
  }
  if (method.holder->name->view() == "java/lang/Class") {
    return build_class_query(name);
  }
  if (method.holder->name->view() == "java/lang/Thread" && name == "currentThread") {
    write(append(graph_.pinned(Kind::CurrentThread, Type::Reference)));
    return true;
  }
  const NumericLeaf* const leaf = std::ranges::find_if(kNumericLeaves, [&](const NumericLeaf& each) {
    return each.name == name && each.descriptor == method.descriptor->view();
  });
  if (leaf == std::end(kNumericLeaves) || !is_pure(method)) {
    return false;
  }
  const KindInfo& info = info_of(leaf->kind);
  Node* const first = argument(0, info.input_type(0, leaf->domain));
  compute(leaf->kind, leaf->domain, first, info.input_count() == 2 ? argument(1, leaf->domain) : nullptr);
  return true;
}

bool GraphBuilder::build_call() {
  if (step_->opcode == Opcode::CallLinkedMany) {
    // It has been linked since the translation, and the next one will call its target.
    exit(Reason::Unresolved);
    return true;
  }
  if (!is_in_call_family(step_->opcode)) {
    return false;
  }
  const CallFamily family = call_family(step_->opcode);
  const uint32_t pointer = input(1);
  const Method* const method = family <= CallFamily::Leaf ? Narrow<Method>::from_bits(pointer).get() : nullptr;
  const bool has_receiver = family == CallFamily::Leaf ? !method->is_static() : family != CallFamily::Static;
  Node* const receiver = has_receiver ? non_null(argument(0, Type::Reference)) : nullptr;
  if (method == nullptr) {
    const bool is_virtual = family == CallFamily::Vtable;
    Node* const selection =
        graph_.pinned(is_virtual ? Kind::SelectVirtual : Kind::SelectInterface, Type::Long, {receiver});
    selection->value = pointer;
    if (!is_virtual) {
      graph_.add_input(selection, checkpoint());
    }
    call(Kind::Call, append(selection), nullptr);
  } else if (family != CallFamily::Leaf) {
    call(Kind::Call, graph_.constant(Type::Long, pointer), nullptr);
  } else if (!build_known_leaf(*method)) {
    const Kind kind = is_pure(*method) ? Kind::PureCall : Kind::Call;
    call(method->access.is_abstract() ? Kind::LeafCall : kind, graph_.constant(Type::Long, pointer),
         intrinsic_if_found(method));
  }
  return true;
}

}  // namespace landfall::optimizer
