#pragma once

#include <cstdint>

#include "share/code/code.hpp"

namespace landfall {

// A method is translated to register code on its first call, quickly, with counters and receiver profiles. When a
// counter runs out it is translated again: by then the constant pool entries that it uses are resolved, so constants
// can be folded and small callees inlined. No translation ever becomes wrong: each guess has a guard.

inline constexpr uint8_t kLastGeneration = 6;

/// What a Count instruction starts from.
uint32_t initial_count(Tier tier = Tier::Interpreted);
/// And a CountHot, at a method's entry or in a loop.
uint32_t initial_heat(Tier tier, Origin origin);

struct TranslationPlan {
  Tier tier = Tier::Interpreted;
  bool is_profiled = false;
  /// Only where no higher tier exists: a frame cannot move up in an inlined loop, and its method would never get hot.
  bool inlines_loops = true;
};

/// Translates a method that has bytecode, and makes that its entry. `previous` is its newest code, or null.
/// Reaches a safepoint only to throw VerifyError, which verified bytecode never causes.
Code* translate(Method* method, const Code* previous, TranslationPlan plan = {});

/// Translates the method of `newest` for Tier::Fallback, inlining by the profiles. Its entry stays as it is.
Code* translate_for_optimizer(Code& newest);

/// Makes code known to Code::containing(), but not the newest.
void add_behind_newest(Code& code);

/// Stack walks read the arguments of executePrivileged and of Thread.runWith, and reachabilityFence exists to be passed
/// one. Closing an arena reads that of a scoped method that may take long. These are neither inlined nor optimized.
bool needs_own_frame(const Method& method);

/// Notes that an instruction of `code` ran for the first time. Enough of those in retranslated code mean that the
/// program has moved on to other paths, and make the method count towards another translation.
void note_quickening(Code& code);

}  // namespace landfall
