#include "zero/detours.hpp"

#include <fmt/core.h>

#include "share/classfile/resolution.hpp"
#include "share/compiler/templates/single_handlers.hpp"
#include "share/gc/finalizers.hpp"
#include "share/objects/boxing.hpp"
#include "share/runtime/java_frames.hpp"
#include "share/runtime/safepoint.hpp"
#include "share/utilities/debug.hpp"
#include "zero/activation.hpp"

namespace landfall::zero {
namespace {

void fail_element_access(const Activation& at) {
  const Array* const array = as_array(at.reference());
  const auto index = at.input('v').as<int32_t>();
  if (array == nullptr) {
    at.raise(errors::kNullPointerException);
  } else if (index < 0 || index >= array->length) {
    at.raise(errors::kArrayIndexOutOfBoundsException,
             fmt::format("Index {} out of bounds for length {}", index, array->length));
  } else {
    at.raise(errors::kArrayStoreException, at.reference(1)->klass()->external_name());
  }
}

void throw_operand(const Activation& at) {
  if (at.reference() == nullptr) {
    at.raise(errors::kNullPointerException);
  } else {
    at.thread().set_pending_exception(at.reference());
  }
}

/// What the `invokevirtual` that led to this frame resolved to. After any other kind of call, the frame's own method.
const Method* method_named_by_caller(const Activation& at) {
  JavaFrames frames(at.thread());
  frames.next();
  const uint8_t* const call =
      frames.done() || frames.code() == nullptr ? nullptr : frames.method()->bytecode + frames.bci();
  if (call == nullptr || Bytecode{*call} != Bytecode::Invokevirtual) {
    return at.method();
  }
  Class* const from = frames.method()->holder;
  const uint16_t index = read_u2(call + 1);
  const std::optional<CallTarget> target =
      is_signature_polymorphic(from, index) ? std::nullopt : call_if_resolved(from, index, InvokeKind::Virtual);
  return target && target->method->name == at.method()->name ? target->method : at.method();
}

/// For a frame that does not fit. Its method has not started, so its handlers do not apply.
void overflow(JavaThread& thread) {
  try {
    throw_stack_overflow();
  } catch (...) {
    make_caught_exception_pending();
  }
  pop_frame(thread);
}

void dispatch_detour(const Activation& at) {
  switch (info_of(at.pc()->opcode()).detour) {
    case Detour::Null:
      // Otherwise another thread has just quickened the instruction.
      if (at.reference() == nullptr) {
        at.raise(errors::kNullPointerException);
      }
      return;
    case Detour::Element:
      return fail_element_access(at);
    case Detour::Divide:
      return at.raise(errors::kArithmeticException, "/ by zero");
    case Detour::Root:
      return load_root(at);
    case Detour::Unbox:
      return at.finish_with(unbox(at.reference()).value().value);
    case Detour::Field:
      return access_field(at);
    case Detour::New:
      return allocate_instance(at);
    case Detour::NewArray:
      return allocate_array(at);
    case Detour::NewMultiArray:
      return allocate_multi_array(at);
    case Detour::TypeCheck:
      return check_type(at);
    case Detour::Finalizer:
      register_finalizer(Handle(&at.input('r').reference));
      return at.finish();
    case Detour::Throw:
      return throw_operand(at);
    case Detour::MonitorEnter:
      return enter_monitor(at);
    case Detour::MonitorExit:
      return exit_monitor(at);
    case Detour::UnlockMethod:
      return at.raise(errors::kIllegalMonitorStateException);
    case Detour::Call:
      return complete_call(at);
    case Detour::Count:
      return retranslate(at);
    case Detour::CountHot:
      return note_heat(at);
    case Detour::Deoptimize:
      deoptimize_or_pop(at.thread(), nullptr);
      return;
    case Detour::CheckStack:
      return overflow(at.thread());
    case Detour::Prepare:
      return prepare_method(at);
    case Detour::Native:
      if (call_native(at)) {
        at.return_with(at.frame()[0]);
      }
      return;
    case Detour::Abstract:
      throw_abstract_method_error(at.frame()[0].reference->klass(), method_named_by_caller(at), at.method());
    case Detour::Linker:
      return complete_linker(at);
    case Detour::Reflect:
      return call_reflectively(at);
    case Detour::None:
      break;
  }
  unreachable();
}

template <typename Action>
void run_and_unwind(JavaThread& thread, const Action& action) {
  try {
    action();
  } catch (const JavaException&) {
    assert(thread.pending_exception() != nullptr);
  } catch (...) {
    make_caught_exception_pending();
  }
  if (thread.pending_exception() != nullptr) {
    unwind(thread);
  }
}

}  // namespace

void take_detour(JavaThread& thread) {
  // Whatever quickening published before the word that led here is visible from now on.
  OrderAccess::acquire();
  run_and_unwind(thread, [&] { dispatch_detour(Activation(thread)); });
}

void answer_poll(JavaThread& thread) {
  run_and_unwind(thread, [&] {
    if (exceeds_stack(thread, thread.stack().top().frame)) {
      overflow(thread);
    } else {
      Safepoint::process(thread);
    }
  });
}

}  // namespace landfall::zero

bool landfall::run_native_method(JavaThread& thread) {
  bool has_returned = false;
  zero::run_and_unwind(thread, [&] { has_returned = zero::call_native(zero::Activation(thread)); });
  return has_returned;
}
