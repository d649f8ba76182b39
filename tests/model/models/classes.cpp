// Two threads run the same code, through the real interpreter, while it is quickened and its classes are initialized.

#include "share/classfile/initialization.hpp"
#include "share/code/draft.hpp"
#include "share/runtime/java_calls.hpp"
#include "tests/model/models/java_threads.hpp"
#include "tests/model/models/models.hpp"
#include "tests/model/models/program.hpp"

namespace landfall::model {
namespace {

constexpr uint32_t kAnswer = 42;
constexpr uint32_t kUnresolved = 0;
/// Slots from a frame to that of its callee.
constexpr uint32_t kCalleeOffset = 6;

/// Makes `klass` into `class C { static { Other.answer += 42; } }`.
void add_initializer(Class* klass, const Class* other) {
  Method* const initializer = make_method(klass, {
                                                     {Opcode::LoadRoot, {0, pointer_operand(other->mirror_cell)}},
                                                     {Opcode::GetIntField, {kFieldOffset, 1, 0}},
                                                     {Opcode::AddIntLiteral, {1, 1, kAnswer}},
                                                     {Opcode::PutIntField, {kFieldOffset, 0, 1}},
                                                     {Opcode::ReturnVoid, {}},
                                                 });
  klass->methods = {initializer, 1};
}

/// A scenario with an initializer needs `java_thread`, because the world is stopped after it.
Scenario both_get_the_answer(Method* method, decltype(java_thread)* thread = running_java_thread) {
  const auto run = [method] { require(call_java(method).as<uint32_t>() == kAnswer, "the method returns its answer"); };
  return {{thread(run), thread(run)}};
}

Scenario both_initialize(Class* klass, decltype(java_thread)* thread) {
  const auto use = [klass] {
    initialize_class(klass);
    require(*klass->mirror()->address_of<uint32_t>(kFieldOffset) == kAnswer, "the field has been set, once");
  };
  return {{thread(use), thread(use)}};
}

}  // namespace

Scenario class_initialization() {
  Class* const klass = make_class();
  add_initializer(klass, klass);
  return both_initialize(klass, java_thread);
}

Scenario class_without_initializer() {
  return both_initialize(make_class_with_constant(kAnswer), running_java_thread);
}

/// Each thread loads a class for the same entry, unless it finds one there.
Scenario constant_pool_entry() {
  const ConstantPool* const pool = make_constant_pool();
  auto* const found = new Class*[2]{};
  const auto resolver = [=](int thread) {
    return [=] {
      Class* const known = pool->resolved<Class>(0);
      found[thread] = known != nullptr ? known : pool->publish(0, make_class());
      require(found[thread]->is_subtype_of(found[thread]) && found[thread]->mirror() != nullptr, "the class is whole");
    };
  };
  return {{resolver(0), resolver(1)}, [=] { require(found[0] == found[1], "an entry names one class"); }};
}

/// `return C.answer;`
Scenario quickened_static_field() {
  auto* const field = new Field{};
  field->holder = make_class_with_constant(kAnswer);
  field->offset = kFieldOffset;
  field->type = BasicType::Int;
  resolve_fields_to(field);
  return both_get_the_answer(make_method(make_class(), {
                                                           {Opcode::LoadRoot, {0, kUnresolved}, Bytecode::Getstatic},
                                                           {Opcode::GetFieldUnresolved, {0, 1, 0}, Bytecode::Getstatic},
                                                           {Opcode::Return, {1}},
                                                       }));
}

/// `return C.get_answer();`
Scenario quickened_static_call() {
  Class* const klass = make_class_with_constant(kAnswer);
  const Line load_mirror{Opcode::LoadRoot, {0, pointer_operand(klass->mirror_cell)}};
  resolve_calls_to(
      make_method(klass, {load_mirror, {Opcode::GetIntField, {kFieldOffset, 1, 0}}, {Opcode::Return, {1}}}));
  const Line call{Opcode::CallUnresolved1, {kCalleeOffset, kUnresolved, 0, 1}, Bytecode::Invokestatic};
  return both_get_the_answer(make_method(make_class(), {call, {Opcode::Return, {1}}}));
}

/// `C.do_nothing(); return Other.answer;`, where no dependency leads from the call to what C's initializer wrote.
Scenario initializer_that_writes_elsewhere() {
  Class* const klass = make_class();
  const Class* const other = make_class();
  add_initializer(klass, other);
  resolve_calls_to(make_method(klass, {{Opcode::ReturnVoid, {}}}));
  const Line call{Opcode::CallUnresolved1, {kCalleeOffset, kUnresolved, 0, 1}, Bytecode::Invokestatic};
  const Line load_mirror{Opcode::LoadRoot, {0, pointer_operand(other->mirror_cell)}};
  const Line get_answer{Opcode::GetIntField, {kFieldOffset, 1, 0}};
  return both_get_the_answer(make_method(make_class(), {call, load_mirror, get_answer, {Opcode::Return, {1}}}),
                             java_thread);
}

/// `return receiver.get_answer();`, which also makes a Selector and a Dispatch.
Scenario quickened_interface_call() {
  Class* const klass = make_class();
  Method* const callee = make_method(klass, {{Opcode::ReturnConstant, {kAnswer}}});
  callee->access = {AccessFlags::kPublic};
  klass->vtable()[callee->vtable_index] = Narrow(callee);
  resolve_calls_to(callee);
  auto* const receiver = new RootCell{new Object{LockWord::unlocked(), Narrow(klass)}};
  const Line load_receiver{Opcode::LoadRoot, {0, pointer_operand(receiver)}};
  const Line call{Opcode::CallUnresolved1, {kCalleeOffset, kUnresolved, 0, 1}, Bytecode::Invokeinterface};
  return both_get_the_answer(make_method(make_class(), {load_receiver, call, {Opcode::Return, {1}}}));
}

}  // namespace landfall::model
