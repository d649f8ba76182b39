// The templates of allocation and type checks.

#include "share/compiler/templates/template_compiler.hpp"
#include "share/objects/class.hpp"

namespace landfall {
namespace {

using enum ValueType;

const Class& class_at(uint32_t narrow) {
  return *Narrow<Class>::from_bits(narrow).get();
}

}  // namespace

void TemplateCompiler::define_new(Operand object) {
  emit(Operation::StoreStoreBarrier);
  cache_.define(object, kWord);
  note_non_null(step_->result);
  cache_.state().young |= step_->writes;
}

void TemplateCompiler::new_instance() {
  const Operand object = cache_.temporary();
  const Operand end = cache_.temporary();
  sequences_.allocate_instance(object, class_at(input(0)), end, exit());
  define_new(object);
}

void TemplateCompiler::new_array() {
  const Operand value = cache_.value(input(0), I32);
  const bool is_constant = Sequences::is_fast_length(value);
  const Operand length = is_constant ? value : cache_.in_register(input(0), I32);
  const Operand array = cache_.temporary();
  const Operand end = cache_.temporary();
  const Operand bytes = is_constant ? Operand{} : cache_.temporary();
  sequences_.allocate_array(array, class_at(input(1)), length, end, bytes, exit());
  define_new(array);
}

/// For the class of the step. The object is not null, and `klass` is a temporary.
void TemplateCompiler::jump_unless_instance(Operand object, Operand klass, Operand otherwise, bool is_likely) {
  const Class& super = class_at(input(1));
  const Operand done = near_label();
  const Operand search =
      Sequences::needs_search(super)
          ? call_out_of_line(
                {.result = klass, .super = address_immediate(&super), .done = done, .otherwise = otherwise})
          : Operand{};
  sequences_.jump_unless_instance(object, super, klass, otherwise, search, is_likely);
  bind(done);
}

void TemplateCompiler::check_cast() {
  const Operand object = cache_.in_register(input(0), kWord);
  const Operand klass = cache_.temporary();
  const Operand done = near_label();
  if (!is_non_null(input(0))) {
    emit({Operation::IfEqual, kWord}, object, Operand::immediate(0), done);
  }
  jump_unless_instance(object, klass, exit(), true);
  bind(done);
}

void TemplateCompiler::instance_of() {
  const Operand object = cache_.in_register(input(0), kWord);
  const Operand result = cache_.temporary();
  const Operand is_other = near_label();
  const Operand done = near_label();
  if (!is_non_null(input(0))) {
    emit({Operation::IfEqual, kWord}, object, Operand::immediate(0), is_other);
  }
  jump_unless_instance(object, result, is_other, false);
  emitter_.copy(I32, result, Operand::immediate(1));
  jump(done);
  bind(is_other);
  emitter_.copy(I32, result, Operand::immediate(0));
  bind(done);
  cache_.define(result, I32);
}

void TemplateCompiler::branch_on_instance(bool if_instance) {
  poll_if_looping();
  const Operand object = cache_.in_register(input(0), kWord);
  const Operand klass = cache_.temporary();
  const Operand target = edge_to(step_->target);
  const Operand next = near_label();
  if (!is_non_null(input(0))) {
    emit({Operation::IfEqual, kWord}, object, Operand::immediate(0), if_instance ? next : target);
  }
  jump_unless_instance(object, klass, if_instance ? next : target, false);
  if (if_instance) {
    jump(target);
  } else {
    note_non_null(input(0));
  }
  bind(next);
}

/// The test of an `aastore`. Afterwards the template asks the cache for its operands again.
void TemplateCompiler::check_element_type() {
  if (cache_.value(input(2), kWord).is_immediate()) {
    return;
  }
  const Operand array = non_null(input(0));
  const Operand value = cache_.in_register(input(2), kWord);
  const Operand klass = cache_.temporary();
  const Operand component = cache_.temporary();
  const Operand listed = cache_.temporary();
  const Operand done = near_label();
  const Operand search = call_out_of_line({.result = klass, .super = component, .done = done, .otherwise = exit()});
  sequences_.check_element_type(array, value, !is_non_null(input(2)), klass, component, listed, search);
  bind(done);
  cache_.begin_step(*step_);
}

bool TemplateCompiler::compile_object() {
  const Opcode opcode = step_->opcode;
  if (step_->is_unresolved) {
    // A type check resolves its class only for an object, and may never have met one.
    const Operand object = cache_.value(input(0), kWord);
    emit({Operation::IfNotEqual, kWord}, object, Operand::immediate(0), exit(NativeExit::Unresolved));
    if (opcode == Opcode::InstanceOf) {
      cache_.define(Operand::immediate(0), I32);
    } else if (opcode == Opcode::IfNotInstance) {
      poll_if_looping();
      jump(edge_to(step_->target));
      is_reachable_ = false;
    }
    return true;
  }
  switch (opcode) {
    case Opcode::New:
      new_instance();
      return true;
    case Opcode::NewArray:
      new_array();
      return true;
    case Opcode::CheckCast:
      check_cast();
      return true;
    case Opcode::InstanceOf:
      instance_of();
      return true;
    case Opcode::IfInstance:
    case Opcode::IfNotInstance:
      branch_on_instance(opcode == Opcode::IfInstance);
      return true;
    case Opcode::NullCheck:
      if (!is_non_null(input(0))) {
        non_null(input(0));
      }
      return true;
    case Opcode::StoreStoreBarrier:
      emit(Operation::StoreStoreBarrier);
      return true;
    case Opcode::RegisterFinalizer: {
      const Operand object = cache_.in_register(input(0), kWord);
      const Operand flag = cache_.temporary();
      sequences_.load_narrow(flag, Sequences::class_word(object));
      load(U8, flag, Sequences::behind_narrow(flag, offsetof(Class, has_finalizer)));
      emit({Operation::IfNotEqual, I32}, flag, Operand::immediate(0), exit());
      return true;
    }
    case Opcode::GetClass: {
      const Operand object = non_null(input(0));
      const Operand mirror = cache_.result_register(kWord, object);
      sequences_.load_mirror(mirror, object);
      cache_.define(mirror, kWord);
      note_non_null(step_->result);
      return true;
    }
    default:
      return false;
  }
}

}  // namespace landfall
