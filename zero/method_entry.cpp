#include <algorithm>
#include <iterator>
#include <new>
#include <vector>

#include "share/code/intrinsics.hpp"
#include "share/code/reference_map.hpp"
#include "share/code/stubs.hpp"
#include "share/code/translator.hpp"
#include "share/compiler/optimizer/optimizer.hpp"
#include "share/compiler/tiers.hpp"
#include "share/prims/foreign/linker_natives.hpp"
#include "share/prims/jni_call.hpp"
#include "share/prims/method_handles.hpp"
#include "share/prims/reflective_call.hpp"
#include "share/prims/shortcuts/handle_accessors.hpp"
#include "share/prims/vm_native.hpp"
#include "zero/activation.hpp"
#include "zero/detours.hpp"

namespace landfall::zero {
namespace {

/// Long enough that trying again, as while the metaspace stays full, costs little.
constexpr uint32_t kCountAfterFailure = 1'000'000;

Stub bind_stub(Method* method) {
  if (method->access.is_abstract()) {
    return Stub::ThrowAbstractMethodError;
  }
  if (method->linker != Linker::None) {
    return method->linker == Linker::InvokeBasic ? Stub::InvokeBasic : Stub::LinkToMember;
  }
  if (ReflectiveCall::is_accessor(method)) {
    return Stub::Reflect;
  }
  if (const VmNative::Function function = find_vm_native(method)) {
    AtomicAccess::store(&method->native_binding, reinterpret_cast<void*>(function));
    find_intrinsic(method);
    return Stub::CallVmNative;
  }
  return Stub::CallJni;
}

/// The locals that the new code takes for references, and that the old has let go stale. A method's frames may move at
/// the same loop in every call, so the maps are the remembered ones.
std::vector<Register> revived_locals(const Activation& at, Code& newest, const Instruction* header) {
  std::vector<Register> new_scratch;
  std::vector<Register> old_scratch;
  std::vector<Register> revived;
  std::ranges::set_difference(live_references(newest, header, new_scratch),
                              live_references(at.code(), at.pc(), old_scratch), std::back_inserter(revived));
  return revived;
}

void restart_count(const Activation& at, uint32_t count) {
  AtomicAccess::store(at.pc()->mutable_word(at.pc()->offset_of('i')), count);
}

/// Moves a frame at a loop header to the same loop in newer code.
bool replace_on_stack(const Activation& at, Code& newest) {
  const Instruction* const header = newest.entry_point(EntryPoint::Kind::Loop, at.source().bci);
  if (header == nullptr || at.thread().stack().overflows(at.frame() + newest.register_count)) {
    return false;
  }
  if (at.code().generation > 0) {
    // The old code may have inlined a method that ignores an argument, where the new code passes it.
    if (!revived_locals(at, newest, header).empty()) {
      restart_count(at, INT32_MAX);
      return false;
    }
  } else if (at.method()->exception_range_count() != 0) {
    // The new code may poll in a `try` where the old could not throw.
    for (const Register reg : revived_locals(at, newest, header)) {
      at.frame()[reg].set(nullptr);
    }
  }
  at.continue_at(header);
  return true;
}

}  // namespace

void prepare_method(const Activation& at) {
  Method* const method = at.method();
  if (method->bytecode == nullptr || HandleAccessors::replaces(method) || ForeignLinker::replaces(method)) {
    AtomicAccess::release_store(&method->entry, stub_entry(bind_stub(method)));
  } else if (AtomicAccess::load(&method->entry).get() == at.pc()) {
    Tiers::start(method);
  }
  at.continue_at(AtomicAccess::load_acquire(&method->entry).get());
}

bool call_native(const Activation& at) {
  Method* const method = at.method();
  if (method->access.is_synchronized()) {
    lock_for_frame(at, method->is_static() ? method->holder->mirror() : at.frame()[0].reference);
  }
  const Slot result =
      at.pc()->opcode() == Opcode::CallJni
          ? call_jni(method, at.frame())
          : reinterpret_cast<VmNative::Function>(AtomicAccess::load(&method->native_binding))(at.frame());
  if (at.thread().pending_exception() != nullptr || at.thread().stack().top().frame != at.frame()) [[unlikely]] {
    return false;
  }
  if (method->access.is_synchronized()) {
    release_frame_locks(at.thread());
  }
  at.frame()[0] = result;
  return true;
}

void complete_linker(const Activation& at) {
  if (at.frame()[0].reference == nullptr) {
    return at.raise(errors::kNullPointerException);
  }
  const CallTarget target = MethodHandles::member_target(at.frame()[at.method()->argument_count - 1].reference);
  select_method(at.frame()[0].reference->klass(), target.selector);
}

void call_reflectively(const Activation& at) {
  if (at.pc()->opcode() == Opcode::FinishReflect) {
    return at.return_with(Slot::of(ReflectiveCall::finish(at.method(), at.frame(), at.frame()[kStubResultRegister])));
  }
  constexpr uint32_t kCallerOffset = kStubResultRegister + 1 + FrameHeader::kSlots;
  Method* const callee = ReflectiveCall::begin(at.method(), at.frame(), at.frame() + kCallerOffset);
  at.call(callee, kCallerOffset, stub_entry(Stub::FinishReflect).get());
}

void retranslate(const Activation& at) {
  Code& code = at.code();
  Code* newest = AtomicAccess::load_acquire(&at.method()->code).get();
  if (newest == &code) {
    try {
      Code* const newer = Tiers::advance(code);
      newest = newer != nullptr ? newer : &code;
    } catch (const std::bad_alloc&) {
      // The present code will do, and the program has asked for no memory.
      restart_count(at, kCountAfterFailure);
      return at.finish();
    }
  }
  restart_count(at, AtomicAccess::load(&code.tier) == Tier::Warming ? initial_count(Tier::Warming) : initial_count());
  if (at.pc() == code.begin()) {
    at.continue_at(newest->uncounted_entry());
  } else if (newest == &code || !replace_on_stack(at, *newest)) {
    at.finish();
  }
}

void note_heat(const Activation& at) {
  Code& code = at.code();
  restart_count(at, initial_heat(code.tier, code.origin_at(at.pc())));
  if (Code* const better = Optimizer::better_code_for_loop(code, at.pc())) {
    if (replace_on_stack(at, *better)) {
      return;
    }
    restart_count(at, kCountAfterFailure);
  }
  Tiers::note_heat(code, at.pc());
  at.finish();
}

}  // namespace landfall::zero
