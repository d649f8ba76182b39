#include "share/classfile/resolution.hpp"
#include "share/classfile/throwable_text.hpp"
#include "share/code/code.hpp"
#include "share/code/stubs.hpp"
#include "share/prims/reflective_call.hpp"
#include "share/runtime/continuations.hpp"
#include "share/runtime/exceptions.hpp"
#include "share/runtime/java_frames.hpp"
#include "share/runtime/java_thread.hpp"
#include "share/runtime/stack_trace.hpp"
#include "share/utilities/log.hpp"
#include "zero/detours.hpp"

namespace landfall::zero {
namespace {

/// Runs `action` with the pending exception set aside. What it returns, or throws, is pending afterwards.
template <typename Action>
void replace_pending(JavaThread& thread, const Action& action) {
  const Local exception(thread.take_pending_exception());
  try {
    thread.set_pending_exception(action(exception));
  } catch (...) {
    make_caught_exception_pending();
  }
}

/// If the catch type cannot be resolved, that error takes the exception's place.
bool catches(JavaThread& thread, Class* holder, uint16_t catch_type_index) {
  if (catch_type_index == 0) {
    return true;
  }
  const Class* type = class_if_resolved(holder, catch_type_index);
  if (type == nullptr) {
    replace_pending(thread, [&](Handle exception) {
      type = resolve_class(holder, catch_type_index);
      return exception.get();
    });
  }
  return type != nullptr && is_instance_of(thread.pending_exception(), type);
}

/// Inlined methods have no handlers, so only the frame's own method is asked.
const Instruction* find_handler(JavaThread& thread, Method* method, const Instruction* pc) {
  const Code* const code =
      method->bytecode != nullptr && method->exception_range_count() != 0 ? Code::containing(method, pc) : nullptr;
  if (code == nullptr) {
    return nullptr;
  }
  const uint16_t bci = code->outermost_bci(code->origin_at(pc));
  for (uint16_t index = 0, count = method->exception_range_count(); index < count; ++index) {
    const ExceptionRange range = method->exception_range(index);
    if (bci >= range.start_bci && bci < range.end_bci && catches(thread, method->holder, range.catch_type_index)) {
      return code->entry_point(EntryPoint::Kind::Handler, range.handler_bci);
    }
  }
  return nullptr;
}

/// One line for each frame that the exception meets.
void log_exception(JavaThread& thread) {
  Object* const exception = thread.pending_exception();
  const JavaFrames frame(thread);
  const std::optional<std::string> message = message_of_throwable(exception);
  log_message(LogTag::Exceptions, LogLevel::Info, "Exception <a '{}'{}{}> thrown in {}",
              exception->klass()->name->view(), message ? ": " : "", message.value_or(""),
              describe_frame({frame.method(), frame.bci()}));
}

}  // namespace

void pop_frame(JavaThread& thread) {
  thread.stack().top() = caller_of(thread.stack().top().frame);
}

void unwind(JavaThread& thread) {
  FramePosition& top = thread.stack().top();
  const Instruction* const in_reflective_call = within_call(stub_entry(Stub::FinishReflect).get());
  const Instruction* const in_continuation = within_call(stub_entry(Stub::ReturnToContinuation).get());
  const bool is_logged = log_enabled(LogTag::Exceptions, LogLevel::Info);
  for (; FrameHeader::of(top.frame).method; pop_frame(thread)) {
    if (top.pc == in_continuation && !Continuations::thaw_for_unwinding(thread)) {
      continue;
    }
    if (is_logged) [[unlikely]] {
      log_exception(thread);
    }
    Method* const method = FrameHeader::of(top.frame).method.get();
    if (const Instruction* const handler = find_handler(thread, method, top.pc)) {
      top.pc = handler;
      return;
    }
    if (top.pc == in_reflective_call && ReflectiveCall::wraps_exceptions(method)) {
      replace_pending(thread, ReflectiveCall::wrap);
    } else if (release_frame_locks(thread) > (method->access.is_synchronized() ? 1U : 0U)) {
      replace_pending(thread, [](Handle) { return new_throwable(errors::kIllegalMonitorStateException); });
    }
  }
  top.pc = stub_entry(Stub::ReturnToNative).get();
}

}  // namespace landfall::zero
