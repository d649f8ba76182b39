#include "share/compiler/tiers.hpp"

#include <algorithm>
#include <functional>
#include <memory>

#include "share/classfile/class_loader_data.hpp"
#include "share/code/compile_commands.hpp"
#include "share/code/translator.hpp"
#include "share/compiler/code_links.hpp"
#include "share/compiler/native_engine.hpp"
#include "share/compiler/optimizer/compiler_thread.hpp"
#include "share/compiler/optimizer/optimizer.hpp"
#include "share/compiler/template_engine.hpp"
#include "share/compiler/templates/code_flow.hpp"
#include "share/objects/class.hpp"
#include "share/utilities/flags.hpp"

namespace landfall {
namespace {

/// A large method finds new paths for a long time.
constexpr uint8_t kLastNativeGeneration = 14;

Tier next_tier(const Method& method, const Code* previous) {
  if (!TemplateEngine::is_available() || !CompileCommands::allow_compiling(method)) {
    return Tier::Interpreted;
  }
  if (flags().mode == ExecutionMode::Compiled) {
    return Tier::Native;
  }
  return previous == nullptr ? Tier::Interpreted : Tier::Native;
}

TranslationPlan plan_for(const Method& method, Tier tier) {
  const bool is_highest =
      tier == Tier::Native ? flags().tiered_stop_at_level < Optimizer::kLevel : !TemplateEngine::is_available();
  return {.tier = tier,
          .is_profiled = tier == Tier::Native && Optimizer::wants_profile(method),
          .inlines_loops = is_highest};
}

/// Frames in the code go on in the zero engine, from their next exit or return. The method's next call or loop replaces
/// it.
void retire(Code& code) {
  if (code.generation >= kLastNativeGeneration ||
      AtomicAccess::cmpxchg(&code.tier, Tier::Native, Tier::Retired) != Tier::Native) {
    return;
  }
  Method* const method = code.method();
  if (AtomicAccess::load(&method->code).get() == &code) {
    AtomicAccess::store(&method->native_entry, 0);
    AtomicAccess::release_store(&method->entry, Narrow(code.begin()));
  }
  for (const Instruction* pc = code.begin(); pc != code.end(); pc = pc->next()) {
    if (pc->opcode() == Opcode::Count) {
      AtomicAccess::release_store(pc->mutable_word(pc->offset_of('i')), 1);
    }
    CodeLinks::close(pc);
  }
}

/// The zero engine runs the code meanwhile. If the compilation fails, the next one is made by a Java thread, which can
/// translate the method for the zero engine instead.
bool compile_in_background(Code& code, const Code* previous) {
  const bool has_failed = previous != nullptr && AtomicAccess::load(&previous->tier) == Tier::Retired &&
                          AtomicAccess::load(&previous->native_entry) == 0;
  if (has_failed || NativeEngine::get() == nullptr) {
    return false;
  }
  ClassLoaderData* const owner = code.method()->holder->loader_data;
  owner->pin();
  const std::shared_ptr<ClassLoaderData> pinned(owner, std::mem_fn(&ClassLoaderData::unpin));
  return optimizer::CompilerThread::try_errand([&code, pinned] {
    const Metaspace::OptimizerScope scope;
    if (AtomicAccess::load(&code.tier) == Tier::Native && !TemplateEngine::compile(code)) {
      retire(code);
    }
  });
}

Code* translate_next(Method* method, const Code* previous) {
  const Tier tier = next_tier(*method, previous);
  Code* const code = translate(method, previous, plan_for(*method, tier));
  if (tier != Tier::Native || compile_in_background(*code, previous) || TemplateEngine::compile(*code)) {
    return code;
  }
  return translate(method, code, plan_for(*method, Tier::Interpreted));
}

/// The exits that cost about as much as a compilation. It doubles, so that no method is compiled again and again.
uint32_t exits_before_retirement(const Code& code) {
  const uint32_t first =
      flags().mode == ExecutionMode::Compiled ? 1 : std::min(flags().compile_threshold / 4 + 1, 1U << 16U);
  return first << code.generation;
}

}  // namespace

Code* Tiers::start(Method* method) {
  return translate_next(method, nullptr);
}

Code* Tiers::advance(Code& newest) {
  // A translation with inlining would cost more than it saves until the method is compiled.
  if (newest.generation == 0 && next_tier(*newest.method(), &newest) == Tier::Native &&
      AtomicAccess::cmpxchg(&newest.tier, Tier::Interpreted, Tier::Warming) == Tier::Interpreted) {
    return nullptr;
  }
  const bool is_last =
      newest.generation >=
      (AtomicAccess::load(&newest.tier) == Tier::Interpreted ? kLastGeneration : kLastNativeGeneration);
  if (is_last || AtomicAccess::xchg(&newest.is_being_replaced, true, MemoryOrder::Relaxed)) {
    return nullptr;
  }
  try {
    return translate_next(newest.method(), &newest);
  } catch (...) {
    AtomicAccess::store(&newest.is_being_replaced, false);
    throw;
  }
}

void Tiers::note_heat(Code& code, const Instruction* pc) {
  if (Optimizer::wants_profile(*code.method())) {
    Optimizer::note_heat(code, pc);
  } else {
    retire(code);
  }
}

void Tiers::note_unresolved_exit(Method* method, const Instruction* pc) {
  Code& code = *Code::containing(method, pc);
  // What stays unresolved, as during a class's initialization, would do so in new code too.
  if (is_unresolved(pc)) {
    return;
  }
  const uint32_t exits = AtomicAccess::load(&code.unresolved_exits) + 1;
  AtomicAccess::store(&code.unresolved_exits, exits);
  if (exits >= exits_before_retirement(code)) {
    retire(code);
  }
}

}  // namespace landfall
