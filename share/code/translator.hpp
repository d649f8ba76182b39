#pragma once

#include <cstdint>

#include "share/code/code.hpp"

namespace landfall {

// A method is translated to register code on its first call, quickly, with counters and receiver profiles. When a
// counter runs out it is translated again: by then the constant pool entries that it uses are resolved, so constants
// can be folded and small callees inlined. No translation ever becomes wrong, so there is no deoptimization.

inline constexpr uint8_t kLastGeneration = 6;

/// What a Count instruction starts from.
uint32_t initial_count(Tier tier = Tier::Interpreted);

/// Translates a method that has bytecode, and makes that its entry. `previous` is its newest code, or null.
/// Reaches a safepoint only to throw VerifyError, which verified bytecode never causes.
Code* translate(Method* method, const Code* previous, Tier tier = Tier::Interpreted);

/// Notes that an instruction of `code` ran for the first time. Enough of those in retranslated code mean that the
/// program has moved on to other paths, and make the method count towards another translation.
void note_quickening(Code& code);

}  // namespace landfall
