#include "share/classfile/resolution.hpp"
#include "share/classfile/throwable_text.hpp"
#include "share/code/code.hpp"
#include "share/code/stubs.hpp"
#include "share/compiler/optimizer/deoptimization.hpp"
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

/// Only the optimizer's code has handlers in inlined methods.
const Instruction* find_handler(JavaThread& thread, const Code& code, const Instruction* pc) {
  const Code& owner = code.tier == Tier::Optimized ? *code.fallback.get() : code;
  if (owner.entry_points.empty()) {
    return nullptr;
  }
  const auto accepts = [&](Class* holder, uint16_t type, const Instruction* /*handler*/) {
    return catches(thread, holder, type);
  };
  for (Origin origin = code.origin_at(pc);; origin = code.call_of(origin.scope)) {
    if (const Instruction* const handler = owner.find_handler(origin, accepts);
        handler != nullptr || origin.scope == 0) {
      return handler;
    }
  }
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

bool deoptimize_or_pop(JavaThread& thread, const Instruction* handler) {
  bool is_done = false;
  replace_pending(thread, [&](Handle exception) {
    deoptimize(thread, handler);
    is_done = true;
    return exception.get();
  });
  if (!is_done) {
    release_frame_locks(thread);
    pop_frame(thread);
  }
  return is_done;
}

void unwind(JavaThread& thread) {
  FramePosition& top = thread.stack().top();
  const Instruction* const in_reflective_call = within_call(stub_entry(Stub::FinishReflect).get());
  const Instruction* const in_continuation = within_call(stub_entry(Stub::ReturnToContinuation).get());
  const bool is_logged = log_enabled(LogTag::Exceptions, LogLevel::Info);
  while (FrameHeader::of(top.frame).method) {
    if (top.pc == in_continuation && !Continuations::thaw_for_unwinding(thread)) {
      pop_frame(thread);
      continue;
    }
    if (is_logged) [[unlikely]] {
      log_exception(thread);
    }
    Method* const method = FrameHeader::of(top.frame).method.get();
    const Code* const code = Code::containing(method, top.pc);
    if (const Instruction* const handler = code != nullptr ? find_handler(thread, *code, top.pc) : nullptr) {
      if (code->tier == Tier::Optimized && !deoptimize_or_pop(thread, handler)) {
        continue;
      }
      top.pc = handler;
      return;
    }
    if (top.pc == in_reflective_call && ReflectiveCall::wraps_exceptions(method)) {
      replace_pending(thread, ReflectiveCall::wrap);
    } else if (release_frame_locks(thread) > (method->access.is_synchronized() ? 1U : 0U)) {
      replace_pending(thread, [](Handle) { return new_throwable(errors::kIllegalMonitorStateException); });
    }
    pop_frame(thread);
  }
  top.pc = stub_entry(Stub::ReturnToNative).get();
}

}  // namespace landfall::zero
