#include "share/compiler/template_engine.hpp"

#include <new>

#include "share/classfile/class_loader_data.hpp"
#include "share/code/intrinsics.hpp"
#include "share/compiler/code_cache.hpp"
#include "share/compiler/compilation_log.hpp"
#include "share/compiler/native_engine.hpp"
#include "share/compiler/templates/template_compiler.hpp"
#include "share/compiler/tiers.hpp"
#include "share/objects/class.hpp"
#include "share/runtime/java_thread.hpp"
#include "share/utilities/flags.hpp"

namespace landfall {
namespace {

/// A method with more register code than this takes long to compile, and seldom repays it.
constexpr uint32_t kLargestCode = 256 * kKilobyte;

/// Zero if the method needs the zero engine, or has yet to be prepared.
uint32_t stub_for(const Method& method) {
  const NativeStubs& stubs = NativeEngine::stubs();
  switch (AtomicAccess::load(&method.entry)->opcode()) {
    case Opcode::InvokeBasic:
      return stubs.invoke_basic;
    case Opcode::LinkToMember:
      return stubs.link_to_member;
    case Opcode::CallJni:
    case Opcode::CallVmNative: {
      const Intrinsic* const intrinsic = intrinsic_if_found(&method);
      return intrinsic != nullptr && intrinsic->leaf != nullptr ? stubs.try_leaf : stubs.call_native;
    }
    default:
      return 0;
  }
}

/// For a callee that native code has had to leave to the zero engine.
void lead_to_stub(Method& callee) {
  const uint32_t stub = stub_for(callee);
  if (stub != 0 && AtomicAccess::load(&callee.native_entry) == 0) {
    AtomicAccess::release_store(&callee.native_entry, stub);
  }
}

bool compile_with(const NativeEngine& engine, Code& code, uint32_t number) {
  const CodeFlow flow(code);
  TemplateCompiler::Plan plan{std::vector<bool>(flow.steps().size()), Reach::guess(code.size)};
  while (true) {
    Assembler assembler = engine.new_assembler();
    Emitter emitter(assembler, engine.patterns());
    TemplateCompiler compiler(code, flow, emitter, NativeEngine::leave_stub(), plan);
    const TemplateCompiler::Outcome outcome = compiler.compile();
    CompilationLog::note_missing(code, compiler.missing());
    if (outcome == TemplateCompiler::Outcome::PlanChanged) {
      continue;
    }
    if (outcome == TemplateCompiler::Outcome::Impossible) {
      return false;
    }
    if (!assembler.finish()) {
      if (!plan.reach.lengthen(assembler.size())) {
        return false;
      }
      continue;
    }
    const std::optional<uint32_t> offset = CodeCache::add(assembler.bytes(), *code.method()->holder->loader_data);
    if (offset) {
      CompilationLog::note_compiled(code, number, assembler, CodeCache::base() + *offset);
      compiler.links().resolve(assembler, *offset);
      AtomicAccess::release_store(&code.native_entry, *offset);
      AtomicAccess::release_store(&code.method()->native_entry, *offset);
      compiler.links().open();
    }
    return offset.has_value();
  }
}

}  // namespace

bool TemplateEngine::is_available() {
  return NativeEngine::is_available();
}

std::string_view TemplateEngine::execution_mode() {
  if (!is_available()) {
    return "interpreted mode";
  }
  return flags().mode == ExecutionMode::Compiled ? "compiled mode" : "mixed mode";
}

bool TemplateEngine::compile(Code& code) {
  const CompilationLog::Timer timer;
  try {
    const NativeEngine* const engine = code.size <= kLargestCode ? NativeEngine::get() : nullptr;
    const std::optional<uint32_t> number = engine != nullptr ? NativeEngine::number_compilation() : std::nullopt;
    return number && compile_with(*engine, code, *number);
  } catch (const std::bad_alloc&) {
    return false;
  }
}

NativeExit TemplateEngine::run(JavaThread& thread, Slot* frame, const Instruction* entrance) {
  constexpr OpcodeInfo kLayout = info_of(Opcode::ResumeNative);
  // The head was published after the offset.
  OrderAccess::loadload();
  const uint32_t callee_offset = entrance->word(kLayout.offsets[2]);
  const NativeStubs& stubs = NativeEngine::stubs();
  NativeState& state = thread.native();
  state.code_base = CodeCache::base();
  state.card_base = CardTable::biased_base();
  state.position = state.code_base + entrance->word(kLayout.offsets[1]);
  state.frame = frame + callee_offset;
  if (callee_offset != 0) {
    state.result = frame[entrance->result_register()];
  }
  reinterpret_cast<void (*)(JavaThread*)>(state.code_base + (callee_offset != 0 ? stubs.resume : stubs.enter))(&thread);

  const auto reason = static_cast<NativeExit>(state.position & kNativeExitMask);
  state.position &= ~kNativeExitMask;
  if (reason == NativeExit::Unresolved) {
    Tiers::note_unresolved_exit(FrameHeader::of(state.frame).method.get(),
                                reinterpret_cast<const Instruction*>(state.position));
  } else if (reason == NativeExit::Entered) {
    lead_to_stub(*FrameHeader::of(state.frame).method.get());
  }
  return reason;
}

}  // namespace landfall
