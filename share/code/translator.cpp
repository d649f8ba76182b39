#include "share/code/translator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "share/code/code_printer.hpp"
#include "share/code/method_translator.hpp"
#include "share/runtime/exceptions.hpp"
#include "share/utilities/flags.hpp"

namespace landfall {
namespace {

constexpr uint8_t kQuickeningsBeforeRecount = 4;

void install(Method* method, Code* code) {
  do {
    code->older = AtomicAccess::load(&method->code);
  } while (AtomicAccess::cmpxchg(&method->code, code->older, Narrow(code)) != code->older);
  const bool is_counted = code->tier == Tier::Interpreted && code->generation == 0;
  const Instruction* const entry = is_counted ? code->begin() : code->uncounted_entry();
  AtomicAccess::store(&method->native_entry, 0);
  AtomicAccess::release_store(&method->entry, Narrow(entry));
}

Code* make_code(Method* method, const Code* previous, TranslationPlan plan) {
  try {
    Translation translation(method, previous, plan);
    MethodTranslator(translation).translate_method();
    Code* const code = translation.finish();
    if (flags().print_register_code) {
      std::fputs(describe(*code).c_str(), stdout);
    }
    return code;
  } catch (const MalformedBytecode& error) {
    throw_new(errors::kVerifyError, fmt::format("{} in method {}", error.reason, method->external_name()));
  }
}

}  // namespace

uint32_t initial_count(Tier tier) {
  if (tier == Tier::Native) {
    return INT32_MAX;
  }
  return std::clamp<uint32_t>(tier == Tier::Warming ? flags().compile_threshold : flags().retranslate_threshold, 1,
                              INT32_MAX);
}

uint32_t initial_heat(Tier tier, Origin origin) {
  // A frame that has deoptimized soon goes back to the templates, which it can only do in a loop of its own method.
  constexpr uint32_t kIterationsAfterDeoptimizing = 64;
  constexpr uint32_t kCallsWhenCompilingAll = 2;
  const uint32_t iterations = std::clamp<uint32_t>(flags().optimize_loop_threshold, 1, INT32_MAX);
  if (origin.bci == Origin::kPrologue) {
    const uint32_t calls = std::clamp<uint32_t>(flags().optimize_threshold, 1, INT32_MAX);
    return flags().mode == ExecutionMode::Compiled ? std::min(calls, kCallsWhenCompilingAll) : calls;
  }
  return tier == Tier::Fallback && origin.scope == 0 ? std::min(iterations, kIterationsAfterDeoptimizing) : iterations;
}

Code* translate(Method* method, const Code* previous, TranslationPlan plan) {
  Code* const code = make_code(method, previous, plan);
  install(method, code);
  return code;
}

Code* translate_for_optimizer(Code& newest) {
  Code* const code = make_code(newest.method(), &newest, {.tier = Tier::Fallback, .is_profiled = true});
  add_behind_newest(*code);
  return code;
}

void add_behind_newest(Code& code) {
  Code& newest = *AtomicAccess::load_acquire(&code.method()->code).get();
  do {
    code.older = AtomicAccess::load_acquire(&newest.older);
  } while (AtomicAccess::cmpxchg(&newest.older, code.older, Narrow(&code)) != code.older);
}

bool needs_own_frame(const Method& method) {
  const std::string_view holder = method.holder->name->view();
  const std::string_view name = method.name->view();
  return (method.is_scoped && !name.starts_with("get") && !name.starts_with("put")) || name == "reachabilityFence" ||
         (holder == "java/security/AccessController" && name == "executePrivileged") ||
         (holder == "java/lang/Thread" && name == "runWith");
}

void note_quickening(Code& code) {
  const uint8_t count = AtomicAccess::load(&code.quickened);
  const bool can_recount = AtomicAccess::load(&code.tier) == Tier::Interpreted && code.generation < kLastGeneration;
  if (code.generation == 0 || !can_recount || count >= kQuickeningsBeforeRecount) {
    return;
  }
  AtomicAccess::store(&code.quickened, static_cast<uint8_t>(count + 1));
  if (count + 1 == kQuickeningsBeforeRecount) {
    AtomicAccess::cmpxchg(&code.method()->entry, Narrow(code.uncounted_entry()), Narrow(code.begin()));
  }
}

}  // namespace landfall
