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

}  // namespace

uint32_t initial_count(Tier tier) {
  if (tier == Tier::Native) {
    return INT32_MAX;
  }
  return std::clamp<uint32_t>(tier == Tier::Warming ? flags().compile_threshold : flags().retranslate_threshold, 1,
                              INT32_MAX);
}

Code* translate(Method* method, const Code* previous, Tier tier) {
  try {
    Translation translation(method, previous, tier);
    MethodTranslator(translation).translate_method();
    Code* const code = translation.finish();
    if (flags().print_register_code) {
      std::fputs(describe(*code).c_str(), stdout);
    }
    install(method, code);
    return code;
  } catch (const MalformedBytecode& error) {
    throw_new(errors::kVerifyError, fmt::format("{} in method {}", error.reason, method->external_name()));
  }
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
