#include "share/runtime/java_frames.hpp"

#include <vector>

#include "share/code/code.hpp"
#include "share/code/reference_map.hpp"
#include "share/code/stubs.hpp"
#include "share/objects/descriptor.hpp"
#include "share/runtime/java_thread.hpp"
#include "share/runtime/parked_stack.hpp"

namespace landfall {
namespace {

void visit_arguments(const Method& method, Slot* argument, RootVisitor& visitor) {
  if (!method.is_static()) {
    visitor.visit(&argument++->reference);
  }
  for (const TypeDescriptor parameter : MethodDescriptor(method.descriptor->view())) {
    if (parameter.type() == BasicType::Reference) {
      visitor.visit(&argument->reference);
    }
    ++argument;
  }
}

bool is_continuation_base(FramePosition position) {
  return FrameHeader::of(position.frame).method->access.is_native() &&
         past_call(position.pc) == stub_entry(Stub::ReturnToContinuation).get();
}

}  // namespace

FramePosition caller_of(Slot* frame) {
  const FrameHeader& header = FrameHeader::of(frame);
  if (header.caller_offset == 0) {
    return {};
  }
  return {frame - header.caller_offset, header.method ? within_call(header.resume) : header.resume};
}

JavaFrames::JavaFrames(JavaThread& thread)
    : JavaFrames(thread.stack().top(), thread.continuations().virtual_thread_base()) {}

JavaFrames JavaFrames::of_carrier(JavaThread& thread) {
  Slot* const base = thread.continuations().virtual_thread_base();
  return {base != nullptr ? caller_of(base) : thread.stack().top(), nullptr};
}

JavaFrames JavaFrames::on_stack(JavaThread& thread) {
  JavaFrames frames;
  frames.thaws_ = false;
  frames.enter(thread.stack().top());
  return frames;
}

void JavaFrames::next() {
  if (scope_ == 0) {
    return enter(caller_of(frame_));
  }
  const Scope& inlined = code_->scopes[scope_];
  scope_ = inlined.parent;
  bci_ = inlined.call_bci;
  method_ = code_->scopes[scope_].method.get();
}

void JavaFrames::enter(FramePosition position) {
  while (position.frame != nullptr && !FrameHeader::of(position.frame).method) {
    position = caller_of(position.frame);
  }
  // The frame of enterSpecial is not shown. What is still parked belongs between it and the frame just left.
  if (position.frame != nullptr && is_continuation_base(position)) [[unlikely]] {
    ParkedStack parked(position.frame[0].reference);
    if (thaws_ && !parked.is_empty()) {
      position = parked.thaw(position.frame, SIZE_MAX, frame_);
    } else {
      return enter(position.frame == floor_ ? FramePosition{} : caller_of(position.frame));
    }
  }
  frame_ = position.frame;
  pc_ = position.pc;
  method_ = frame_ != nullptr ? FrameHeader::of(frame_).method.get() : nullptr;
  code_ = method_ != nullptr ? Code::containing(method_, position.pc) : nullptr;
  scope_ = 0;
  bci_ = 0;
  if (code_ != nullptr) {
    const Origin origin = code_->origin_at(position.pc);
    scope_ = origin.scope;
    bci_ = origin.bci == Origin::kPrologue ? 0 : origin.bci;
    method_ = code_->scopes[scope_].method.get();
  }
}

bool exceeds_stack(JavaThread& thread, const Slot* frame) {
  constexpr ptrdiff_t kReserve = JavaStack::kReservedSlots;
  const JavaStack& stack = thread.stack();
  if (!stack.overflows(frame)) {
    return false;
  }
  if (stack.slots_past_limit(frame) >= kReserve) {
    return true;
  }
  // Critical sections are short, so the search can stop early, and the cost of an overflow is bounded.
  for (JavaFrames frames(thread); !frames.done() && stack.slots_past_limit(frames.frame()) > -kReserve; frames.next()) {
    if (frames.method()->may_use_reserved_stack) {
      return false;
    }
  }
  return true;
}

void visit_frame_roots(JavaThread& thread, RootVisitor& visitor) {
  std::vector<Register> scratch;
  for (FramePosition at = thread.stack().top(); at.frame != nullptr; at = caller_of(at.frame)) {
    const Method* const method = FrameHeader::of(at.frame).method.get();
    if (method == nullptr) {
      continue;
    }
    if (Code* const code = Code::containing(method, at.pc)) {
      for (const Register reg : live_references(*code, at.pc, scratch)) {
        visitor.visit(&at.frame[reg].reference);
      }
    } else {
      visit_arguments(*method, at.frame, visitor);
    }
  }
}

}  // namespace landfall
