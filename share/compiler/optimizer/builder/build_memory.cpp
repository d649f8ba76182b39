// Fields, elements, strings, allocation, type checks and locks.

#include "share/code/method_profile.hpp"
#include "share/compiler/opcode_families.hpp"
#include "share/compiler/optimizer/builder/graph_builder.hpp"
#include "share/objects/class.hpp"

namespace landfall::optimizer {
namespace {

using enum ValueType;
using namespace opcode_families;

Range range_of_loaded(ValueType type) {
  switch (type) {
    case I8:
      return {INT8_MIN, INT8_MAX};
    case U8:
      return {0, UINT8_MAX};
    case I16:
      return {INT16_MIN, INT16_MAX};
    case U16:
      return {0, UINT16_MAX};
    default:
      return Range::of(type_of_value(type));
  }
}

Access element_access(ValueType type) {
  return {.type = type,
          .target = Access::Target::Element,
          .scale = static_cast<uint8_t>(std::countr_zero(size_of(type))),
          .has_index = true};
}

/// The collector clears referents, and another thread's closing of an arena takes effect, at any safepoint.
bool may_change_at_safepoints(const Code& code, const Instruction* load) {
  const Scope* scope = &code.scopes[code.origin_at(load).scope];
  if (scope->method->holder->name->view() == "java/lang/ref/Reference") {
    return true;
  }
  while (!scope->method->is_scoped && scope != code.scopes.data()) {
    scope = &code.scopes[scope->parent];
  }
  return scope->method->is_scoped;
}

}  // namespace

Node* GraphBuilder::non_null(Node* object) {
  if (object->range.contains(0)) {
    guard(opposite_of(is_null(object)));
  }
  return object;
}

void GraphBuilder::check_index(Node* array, Node* index) {
  guard({graph_.floating(Kind::Below, Type::Int, index, append(graph_.length_of(array))), true});
}

Node* GraphBuilder::access(Kind kind, Access how, int64_t offset, std::initializer_list<Node*> inputs) {
  const bool is_store = kind == Kind::Store || kind == Kind::StoreOutside;
  Node* const node = graph_.pinned(kind, is_store ? Type::None : type_of_value(how.type), inputs);
  node->access = how;
  node->value = offset;
  node->range = range_of_loaded(how.type);
  return append(node);
}

Node* GraphBuilder::field(ValueType type, Node* object, int64_t offset) {
  return access(Kind::Load, {.type = type}, offset, {object});
}

Node* GraphBuilder::element(ValueType type, Node* array, Node* index) {
  return access(Kind::Load, element_access(type), Array::kDataOffset, {array, index});
}

void GraphBuilder::build_field_access() {
  const bool is_load = step_->opcode < Opcode::PutBooleanField;
  const int position = step_->opcode - (is_load ? Opcode::GetByteField : Opcode::PutBooleanField);
  Access how{.type = (is_load ? kLoadedTypes : kFieldStoreTypes)[position % kFieldKinds]};
  if (position >= kFieldKinds) {
    how.order = Access::Order::Volatile;
  } else if (is_load && may_change_at_safepoints(task_.source(), step_->pc)) {
    how.order = Access::Order::Opaque;
  }
  Node* const object = non_null(read(input(1), Type::Reference));
  if (is_load) {
    return write(access(Kind::Load, how, input(0), {object}));
  }
  Node* value = read(input(2), type_of_value(how.type));
  if (position % kFieldKinds == 0) {
    value = graph_.floating(Kind::And, Type::Int, value, integer(1));
  }
  access(Kind::Store, how, input(0), {object, value});
}

void GraphBuilder::build_element_access() {
  Node* const array = non_null(read(input(0), Type::Reference));
  Node* const index = read(input(1), Type::Int);
  check_index(array, index);
  if (step_->opcode <= Opcode::LoadReference) {
    return write(element(kLoadedTypes[step_->opcode - Opcode::LoadByte], array, index));
  }
  const ValueType type = kElementStoreTypes[step_->opcode - Opcode::StoreByte];
  Node* const value = read(input(2), type_of_value(type));
  if (type == I8 || type == U32) {
    guard({graph_.floating(type == I8 ? Kind::HoldsByte : Kind::HoldsReference, Type::None, array, value), true});
  }
  access(Kind::Store, element_access(type), Array::kDataOffset, {array, index, value});
}

void GraphBuilder::build_string_access() {
  Node* const string = non_null(argument(0, Type::Reference));
  Node* const bytes = non_null(field(U32, string, task_.string_value_offset()));
  Node* const coder = field(I8, string, task_.string_coder_offset());
  const ProfileCell& blame = MethodProfile::of(task_.source().method()).blame_of_strings;
  const Test is_latin1{graph_.floating(Kind::Equal, Type::Int, coder, integer(0)), true};
  const bool assumes_latin1 = task_.speculates() && blame.load() == 0;
  Node* length = append(graph_.length_of(bytes));
  if (assumes_latin1) {
    guard(is_latin1, Reason::Speculation, &blame.count);
  } else {
    length = graph_.floating(Kind::ShiftRight, Type::Int, length, coder);
  }
  if (step_->opcode == Opcode::StringLength) {
    return write(length);
  }
  Node* const index = argument(1, Type::Int);
  guard({graph_.floating(Kind::Below, Type::Int, index, length), true});
  if (assumes_latin1) {
    return write(element(U8, bytes, index));
  }
  const auto [narrow, wide] = fork(is_latin1, 1, 1);
  Block* const join = graph_.new_block();
  Node* const character = graph_.phi(join, Type::Int);
  for (Block* const block : {narrow, wide}) {
    block_ = block;
    Access how = element_access(block == narrow ? U8 : U16);
    // Two bytes at once would count as an element of another kind of array.
    how.order = block == narrow ? Access::Order::Plain : Access::Order::Opaque;
    graph_.add_input(character, access(Kind::Load, how, Array::kDataOffset, {bytes, index}));
    graph_.set_end(block, graph_.pinned(Kind::Goto, Type::None));
    Graph::link(block, join);
  }
  block_ = join;
  write(character);
}

bool GraphBuilder::build_memory() {
  const Opcode opcode = step_->opcode;
  if (opcode >= Opcode::GetByteField && opcode <= Opcode::PutVolatileReferenceField) {
    build_field_access();
  } else if (opcode == Opcode::ArrayLength) {
    write(append(graph_.length_of(non_null(read(input(0), Type::Reference)))));
  } else if (opcode >= Opcode::LoadByte && opcode <= Opcode::StoreReference) {
    build_element_access();
  } else if (opcode == Opcode::StringCharAt || opcode == Opcode::StringLength) {
    build_string_access();
  } else if (opcode == Opcode::CheckIndex) {
    Node* const index = argument(0, Type::Int);
    Node* const length = argument(1, Type::Int);
    guard({graph_.floating(Kind::Less, Type::Int, length, integer(0)), false});
    // The mask changes nothing now, but tells the rules that the length is not negative.
    Node* const bound = graph_.floating(Kind::And, Type::Int, length, integer(INT32_MAX));
    guard({graph_.floating(Kind::Below, Type::Int, index, bound), true});
    write(index);
  } else {
    return false;
  }
  return true;
}

void GraphBuilder::build_lock(Kind kind, Node* object) {
  append_stop(graph_.pinned(kind, Type::None, {non_null(object)}));
  state_.lock_depth += kind == Kind::MonitorEnter ? 1 : -1;
}

bool GraphBuilder::build_object() {
  const auto allocate = [this](Kind kind, uint32_t klass) {
    Node* const node = graph_.pinned(kind, Type::Reference);
    node->pointer = Narrow<Class>::from_bits(klass).get();
    node->range = Range::non_null();
    return node;
  };
  switch (step_->opcode) {
    case Opcode::New:
      append_stop(allocate(Kind::New, input(0)));
      return true;
    case Opcode::NewArray: {
      Node* const array = allocate(Kind::NewArray, input(1));
      graph_.add_input(array, read(input(0), Type::Int));
      append_stop(array);
      return true;
    }
    case Opcode::NewMultiArray: {
      Node* const array = allocate(Kind::NewMultiArray, 0);
      add_arguments(array);
      append_stop(array);
      return true;
    }
    case Opcode::CheckCast:
      guard(test_of_type(Kind::Fits, input(0), input(1)));
      return true;
    case Opcode::InstanceOf:
      write_outcome(test_of_type(Kind::IsInstance, input(0), input(1)));
      return true;
    case Opcode::NullCheck:
      non_null(read(input(0), Type::Reference));
      return true;
    case Opcode::RegisterFinalizer:
      guard(opposite_of(test_of_type(Kind::HasFinalizer, input(0), 0)));
      return true;
    case Opcode::GetClass:
      write(append(graph_.pinned(Kind::ClassOf, Type::Reference, {non_null(read(input(0), Type::Reference))})));
      state_.registers[step_->result]->range = Range::non_null();
      return true;
    case Opcode::StoreStoreBarrier:
      append(graph_.pinned(Kind::Publish, Type::None));
      return true;
    case Opcode::MonitorEnter:
      if (method_lock_ == nullptr && task_.source().method()->access.is_synchronized() && !task_.enters_loop()) {
        method_lock_ = read(input(0), Type::Reference);
      }
      build_lock(Kind::MonitorEnter, read(input(0), Type::Reference));
      return true;
    case Opcode::MonitorExit:
      build_lock(Kind::MonitorExit, read(input(0), Type::Reference));
      return true;
    case Opcode::UnlockMethod:
    case Opcode::CheckUnlocked:
      // A frame that came in through a loop may hold any locks.
      if (task_.enters_loop() || state_.lock_depth != (method_lock_ != nullptr ? 1 : 0)) {
        exit(Reason::Exception);
      } else if (method_lock_ != nullptr) {
        build_lock(Kind::MonitorExit, method_lock_);
      }
      return true;
    default:
      return false;
  }
}

}  // namespace landfall::optimizer
