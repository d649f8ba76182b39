#include "share/compiler/templates/native_stubs.hpp"

#include <algorithm>

#include "share/code/instruction.hpp"
#include "share/code/intrinsics.hpp"
#include "share/compiler/templates/frame_layout.hpp"
#include "share/compiler/templates/single_handlers.hpp"
#include "share/prims/method_handles.hpp"
#include "share/runtime/java_thread.hpp"

namespace landfall {
namespace {

uintptr_t run_leaf(Slot* frame) {
  return intrinsic_if_found(FrameHeader::of(frame).method.get())->leaf(frame) ? 1 : 0;
}

/// Like a leaf, but it may reach a safepoint, since the stub holds nothing in registers. If it answers zero, the
/// thread's NativeState has the exit.
uintptr_t run_native(Slot* frame) {
  JavaThread& thread = JavaThread::current();
  NativeState& state = thread.native();
  if (thread.stack().needs_attention(frame)) [[unlikely]] {
    state.frame = frame;
    state.position = static_cast<uintptr_t>(NativeExit::Entered);
    return 0;
  }
  // The method was bound before its `native_entry` led here.
  OrderAccess::acquire();
  FramePosition& top = thread.stack().top();
  top = {frame, AtomicAccess::load(&FrameHeader::of(frame).method->entry).get()};
  if (run_native_method(thread)) [[likely]] {
    return 1;
  }
  state.frame = top.frame;
  state.position = reinterpret_cast<uintptr_t>(top.pc) | static_cast<uintptr_t>(NativeExit::Plain);
  return 0;
}

/// Returns the `native_entry` of the method that the frame has become, or zero if it is left to the zero engine.
template <auto kFindMethod>
uintptr_t follow_linker(Slot* frame) {
  Method* const method = kFindMethod(frame);
  if (method == nullptr) {
    return 0;
  }
  FrameHeader::of(frame).method = Narrow(method);
  return AtomicAccess::load(&method->native_entry);
}

/// Every `native_entry` starts with the MethodEntry that has been done here, so the jump goes past it.
uint32_t emit_linker(Emitter& emitter, const ThreadLayout& thread, Operand follow) {
  const RegisterRoles& roles = emitter.roles();
  const Operand entry = roles.result.general();
  const auto start = static_cast<uint32_t>(emitter.assembler().size());
  emitter.emit(Operation::MethodEntry);
  const auto entry_bytes = static_cast<int64_t>(emitter.assembler().size() - start);
  emitter.copy(kWord, roles.arguments.general(), roles.frame.general());
  emitter.emit(Operation::CallC, entry, follow);
  emitter.emit({Operation::Add, kWord}, entry, entry, thread.code_base);
  emitter.emit({Operation::Add, kWord}, entry, entry, Operand::immediate(entry_bytes));
  emitter.emit(Operation::JumpTo, entry);
  return start;
}

void load_result(Emitter& emitter, Operand address) {
  for (uint32_t word = 0; word < kWordsInSlot; ++word) {
    emitter.copy(kWord, emitter.roles().result.general(word), displaced(address, word * sizeof(void*)));
  }
}

uint32_t emit_entry(Emitter& emitter, const ThreadLayout& thread, Operation transfer) {
  const RegisterRoles& roles = emitter.roles();
  const auto start = static_cast<uint32_t>(emitter.assembler().size());
  emitter.emit(Operation::EnterFromC);
  emitter.copy(kWord, roles.thread.general(), roles.arguments.general());
  emitter.copy(kWord, roles.frame.general(), thread.frame);
  load_result(emitter, thread.result);
  emitter.emit(transfer, thread.position);
  return start;
}

/// Returns from the frame if `run` has done its method.
void emit_c_method(Emitter& emitter, const ThreadLayout& thread, uintptr_t (*run)(Slot*), Operand otherwise,
                   Operand leave) {
  const RegisterRoles& roles = emitter.roles();
  emitter.copy(kWord, roles.arguments.general(), roles.frame.general());
  emitter.emit(Operation::CallC, roles.result.general(), address_immediate(run));
  emitter.emit({Operation::IfEqual, kWord}, roles.result.general(), Operand::immediate(0), otherwise);
  load_result(emitter, slot_address(roles.frame.general(), 0));
  emit_return(emitter, thread, true, leave);
}

}  // namespace

ThreadLayout::ThreadLayout(const RegisterRoles& roles) {
  JavaThread& thread = JavaThread::current();
  const auto address_of = [&](const void* member) {
    return Operand::at(roles.thread.general(),
                       static_cast<const uint8_t*>(member) - reinterpret_cast<const uint8_t*>(&thread));
  };
  poll_limit = address_of(&thread.stack().poll_limit_);
  stack_base = address_of(&thread.stack().base_);
  lock_owner = address_of(&thread.lock_owner_);
  lock_top = address_of(&thread.locks().top_);
  lock_limit = address_of(&thread.locks().limit_);
  mounted_thread = address_of(&thread.mounted_thread_);
  pending_exception = address_of(&thread.pending_exception_);
  tlab_top = address_of(&thread.tlab().top);
  tlab_end = address_of(&thread.tlab().end);
  code_base = address_of(&thread.native().code_base);
  card_base = address_of(&thread.native().card_base);
  frame = address_of(&thread.native().frame);
  position = address_of(&thread.native().position);
  result = address_of(&thread.native().result);
}

void emit_return(Emitter& emitter, const ThreadLayout& thread, bool has_result, Operand leave) {
  const RegisterRoles& roles = emitter.roles();
  const auto is_free = [&](uint8_t number) { return std::ranges::count(roles.result.all(), number) == 0; };
  const Operand resume = Operand::general(*std::ranges::find_if(roles.allocatable.all(), is_free));
  const Operand frame = roles.frame.general();
  const Operand is_interpreted = emitter.assembler().new_label(Assembler::kNear);
  const Operand native_head = int_immediate(Instruction::make_head(Opcode::ResumeNative, 0));
  emitter.copy(kWord, resume, header_address(frame, 0, offsetof(FrameHeader, resume)));
  emitter.emit({Operation::IfNotEqual, ValueType::I32}, Operand::at(resume, 0), native_head, is_interpreted);
  emitter.emit({Operation::Load, kUnsigned32}, resume, Operand::at(resume, info_of(Opcode::ResumeNative).offsets[1]));
  emitter.emit({Operation::Add, kWord}, resume, resume, thread.code_base);
  emitter.emit(Operation::ReturnJava, resume);

  emitter.assembler().bind(is_interpreted);
  for (uint32_t word = 0; word < kWordsInSlot && has_result; ++word) {
    emitter.emit({Operation::Store, kWord}, Operand::at(frame, word * sizeof(void*)), roles.result.general(word));
  }
  emitter.copy(kWord, NativeStubs::exit_register(roles), word_immediate(static_cast<uintptr_t>(NativeExit::Returning)));
  emitter.emit(Operation::Jump, leave);
}

NativeStubs NativeStubs::emit(Emitter& emitter) {
  const RegisterRoles& roles = emitter.roles();
  const ThreadLayout& thread = ThreadLayout::of(roles);
  NativeStubs stubs{};

  const Operand leave = emitter.assembler().new_label(Assembler::kNear);
  const Operand return_to_c = emitter.assembler().new_label(Assembler::kNear);
  const Operand call_native = emitter.assembler().new_label(Assembler::kNear);
  emitter.emit(Operation::MethodEntry);
  emitter.copy(kWord, exit_register(roles), word_immediate(static_cast<uintptr_t>(NativeExit::Entered)));
  emitter.assembler().bind(leave);
  stubs.leave = static_cast<uint32_t>(emitter.assembler().size());
  emitter.emit({Operation::Store, kWord}, thread.position, exit_register(roles));
  emitter.emit({Operation::Store, kWord}, thread.frame, roles.frame.general());
  emitter.assembler().bind(return_to_c);
  emitter.emit(Operation::ReturnToC);

  stubs.enter = emit_entry(emitter, thread, Operation::JumpTo);
  // A return, so that the CPU's stack of predicted returns keeps its depth across an interpreted callee.
  stubs.resume = emit_entry(emitter, thread, Operation::ReturnJava);

  stubs.call_native = static_cast<uint32_t>(emitter.assembler().size());
  emitter.emit(Operation::MethodEntry);
  emitter.assembler().bind(call_native);
  emit_c_method(emitter, thread, run_native, return_to_c, leave);

  stubs.try_leaf = static_cast<uint32_t>(emitter.assembler().size());
  emitter.emit(Operation::MethodEntry);
  emit_c_method(emitter, thread, run_leaf, call_native, leave);

  stubs.invoke_basic =
      emit_linker(emitter, thread, address_immediate(follow_linker<MethodHandles::behind_invoke_basic>));
  stubs.link_to_member =
      emit_linker(emitter, thread, address_immediate(follow_linker<MethodHandles::behind_link_to_member>));
  return stubs;
}

}  // namespace landfall
