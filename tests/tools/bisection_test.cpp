#include "tools/landfall/bisect/bisection.hpp"

#include <gmock/gmock.h>

#include <algorithm>

namespace landfall::tool {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

bool has(const Words& words, const std::string& word) {
  return std::ranges::count(words, word) != 0;
}

TEST(Bisection, ReadsListingsAmidTheProgramsOutput) {
  const CompiledCode code = CompiledCode::parse(
      "so far (1)      12     3  1  A$$Lambda$1/0x01::run (9 bytes), generation 2, 64 bytes of code\n"
      "  ; AddInt r1, r2, r3\n"
      "  0x10  03f7  add esi, edi  ; Add.i32 (x.cpu:12)\n"
      "  0x12  7402  je .+4  ; 0x16  ; IfEqual.i32 (x.cpu:30)\n"
      "  ; Truncate (x.cpu:7)\n"
      "  0x14  03f7  add esi, edi  ; Add.i32 (x.cpu:12)\n"
      "      13     4  1  b.C::<init> (5 bytes), generation 0, 32 bytes of code\n");
  EXPECT_THAT(code.methods, ElementsAre("A$$Lambda$1*::run", "b.C::<init>"));
  EXPECT_THAT(code.patterns, ElementsAre("Add.i32 (x.cpu:12)", "IfEqual.i32 (x.cpu:30)", "Truncate (x.cpu:7)"));
}

TEST(Bisection, FindsMethodsThatFailOnlyTogether) {
  const Words methods{"a", "b", "c", "d", "e", "f", "g"};
  BisectedProgram program;
  for (const std::string& culprit : methods) {
    program.fails = [&](const EngineLimits& limits) { return has(limits.methods, culprit); };
    EXPECT_THAT(bisect_methods(program, methods), ElementsAre(culprit));
  }
  program.fails = [](const EngineLimits& limits) { return has(limits.methods, "b") && has(limits.methods, "f"); };
  EXPECT_THAT(bisect_methods(program, methods), UnorderedElementsAre("b", "f"));
  program.fails = [](const EngineLimits& /*limits*/) { return false; };
  EXPECT_THAT(bisect_methods(program, methods), IsEmpty());
}

/// Or is wrong in both its patterns, and is emitted only after Move. Nothing is compiled without Jump.
TEST(Bisection, BlamesNeitherAPatternThatOnlyLeadsToTheFaultNorAnIndispensableOne) {
  BisectedProgram program;
  program.compiled_code = [](const EngineLimits& limits) -> CompiledCode {
    if (has(limits.disabled, "Jump") || has(limits.disabled, "Jump:1")) {
      return {};
    }
    CompiledCode code{.methods = {"m"}, .patterns = {"Jump (x.cpu:1)"}};
    if (!has(limits.disabled, "Move:2") && !has(limits.disabled, "Move")) {
      code.patterns.emplace_back("Move (x.cpu:2)");
      if (!has(limits.disabled, "Or")) {
        code.patterns.emplace_back(has(limits.disabled, "Or:3") ? "Or (x.cpu:4)" : "Or (x.cpu:3)");
      }
    }
    return code;
  };
  program.fails = [&](const EngineLimits& limits) { return program.compiled_code(limits).patterns.size() == 3; };
  const PatternSuspects suspects = bisect_patterns(program, {"m"});
  EXPECT_THAT(suspects.patterns, ElementsAre("Or (x.cpu:3)"));
  EXPECT_THAT(suspects.indispensable, ElementsAre("Jump (x.cpu:1)"));
}

}  // namespace
}  // namespace landfall::tool
