// From instructions to litmus tests, and the table's verdicts on them. The planted faults of the ladder run herd7.
#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/tools/object_code.hpp"
#include "tools/landfall/object_checks/herd_text.hpp"
#include "tools/landfall/object_checks/order_table.hpp"

namespace landfall::tool::object_checks {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// The shapes whose forbidden outcome the table allows.
std::set<std::string> shapes_allowed(ObjectCode&& code, const std::string& probe) {
  std::set<std::string> shapes;
  const Implementation implementation = code.as(probe);
  EXPECT_THAT(implementation.obligations, Not(IsEmpty())) << implementation.fault;
  for (const Obligation& obligation : implementation.obligations) {
    for (const LitmusCase& litmus : cases_for(obligation.promise, obligation.sequence, false)) {
      if (!table_forbids(code.family(), litmus.test)) {
        shapes.insert(litmus.test.shape);
      }
    }
  }
  return shapes;
}

/// The test of that index for the first way through the code, with single spaces.
std::string test_for_herd(ObjectCode&& code, const std::string& probe, size_t index) {
  const Obligation obligation = code.as(probe).obligations.at(0);
  const LitmusTest test = cases_for(obligation.promise, obligation.sequence, false).at(index).test;
  return fmt::format("{}", fmt::join(split(herd_text(code.family(), test).value_or("none"), " "), " "));
}

TEST(HerdText, HoldsThePrimitivesInstructionsInTheirWidth) {
  EXPECT_EQ(test_for_herd({"aarch64", 8, "dmb ishst; stlrh w1, [x0]; ret"}, "release_store_2", 0),
            "{ uint16_t x; uint16_t y; 0:X0=1; 0:X1=x; 0:X2=1; 0:X3=y; 1:X1=y; 1:X3=x; }\n"
            "P0 | P1 ;\n"
            "STRH W0,[X1] | LDRH W0,[X1] ;\n"
            "DMB ISHST | DMB SY ;\n"
            "STLRH W2,[X3] | LDRH W2,[X3] ;\n"
            "exists (1:X0=1 /\\ 1:X2=0)\n");
}

TEST(HerdText, KeepsABranchOnlyIfItDependsOnTheLoad) {
  const auto test_with = [](const std::string& compare) {
    return test_for_herd({"power", 8, "lwz r3, 0(r3); " + compare + "; bne- cr7, 0xc; isync; blr"}, "load_acquire_4",
                         0);
  };
  EXPECT_THAT(test_with("cmpw cr7, r3, r3"), HasSubstr("bne"));
  EXPECT_THAT(test_with("cmpw cr7, r4, r4"), Not(HasSubstr("bne")));
  EXPECT_THAT(test_with("cmpw cr6, r3, r3"), Not(HasSubstr("bne")));
}

TEST(HerdText, AnUpdateIntoTheZeroRegisterIsObservedThroughMemory) {
  const std::string test =
      test_for_herd({"aarch64", 8, "ldadda w1, wzr, [x0]; ret"}, "fetch_then_add_Acquire_4_unused", 0);
  EXPECT_THAT(test, HasSubstr("SWPA W0,WZR,[X1]"));
  EXPECT_THAT(test, HasSubstr("exists (1:X2=0 /\\ y=2)"));
}

TEST(HerdText, ThereIsNoneForWhatTheModelLacks) {
  EXPECT_EQ(test_for_herd({"mips", 8, "sync 0x13; jr $ra; nop"}, "loadload", 0), "none");
  EXPECT_EQ(test_for_herd({"arm", 4, "b 0x0; R_ARM_JUMP24 __sync_synchronize"}, "fence", 0), "none");
}

TEST(OrderTable, ABarrierMustOrderEachPairThatIsPromised) {
  EXPECT_THAT(shapes_allowed({"loongarch", 8, "dbar 16; ret"}, "fence"), IsEmpty());
  EXPECT_THAT(shapes_allowed({"loongarch", 8, "dbar 20; dbar 18; ret"}, "fence"), ElementsAre("SB"));
  EXPECT_THAT(shapes_allowed({"loongarch", 8, "dbar 26; ret"}, "release"), ElementsAre("LB"));
  EXPECT_THAT(shapes_allowed({"s390", 8, "br %r14"}, "release"), IsEmpty());
  EXPECT_THAT(shapes_allowed({"s390", 8, "br %r14"}, "fence"), ElementsAre("SB"));
}

TEST(OrderTable, ABarrierMustBeOnTheRightSideAndOnEveryPath) {
  EXPECT_THAT(shapes_allowed({"alpha", 8, "mb; stl a1,0(a0); ret"}, "release_store_4"), IsEmpty());
  EXPECT_THAT(shapes_allowed({"alpha", 8, "stl a1,0(a0); mb; ret"}, "release_store_4"), ElementsAre("LB", "MP"));
  EXPECT_THAT(shapes_allowed({"alpha", 8, "beq a1,8 <f+0x8>; mb; stl a1,0(a0); ret"}, "release_store_4"),
              ElementsAre("LB", "MP"));
}

TEST(OrderTable, AnUpdateWithoutItsLockPrefixLosesStores) {
  EXPECT_THAT(shapes_allowed({"x86", 8, "lock xadd dword ptr [rdi], esi; ret"}, "fetch_then_add_Relaxed_4"), IsEmpty());
  EXPECT_THAT(shapes_allowed({"x86", 8, "xadd dword ptr [rdi], esi; ret"}, "fetch_then_add_Relaxed_4"),
              ElementsAre("RMW"));
}

TEST(OrderTable, ALibraryCallIsAsStrongAsTheOrderThatItIsGiven) {
  const auto calling_with = [](int order) {
    return shapes_allowed(
        {"arm", 4,
         fmt::format("push {{r11, lr}}; sub sp, sp, #8; mov r1, #{}; str r1, [sp]; bl 0x10; R_ARM_CALL "
                     "__atomic_store_8; add sp, sp, #8; pop {{r11, pc}}",
                     order)},
        "release_store_8");
  };
  EXPECT_THAT(calling_with(__ATOMIC_RELEASE), IsEmpty());
  EXPECT_THAT(calling_with(__ATOMIC_RELAXED), ElementsAre("LB", "MP"));
}

TEST(OrderTable, AKernelHelperIsKnownByItsAddress) {
  EXPECT_THAT(shapes_allowed({"arm", 4, "mvn r3, #61440; sub r3, r3, #95; bx r3"}, "fence"), IsEmpty());
  EXPECT_THAT(shapes_allowed({"arm", 4, "ldr r3, [pc] @ 0x8 <f+0x8>; bx r3; a0 0f ff ff .word 0xffff0fa0"}, "fence"),
              IsEmpty());
}

TEST(OrderTable, EveryControlIsAllowedOnACpuThatKeepsNoOrder) {
  ObjectCode code("loongarch", 8, "amswap_db.w $a2, $a1, $a0; ret");
  const Obligation obligation = code.as("xchg_Conservative_4").obligations.at(0);
  std::set<std::string> shapes;
  for (const LitmusCase& litmus : cases_for(obligation.promise, obligation.sequence, true)) {
    shapes.insert(litmus.test.shape);
    EXPECT_TRUE(table_forbids(code.family(), litmus.test));
    EXPECT_FALSE(litmus.control && table_forbids(code.family(), *litmus.control));
  }
  EXPECT_THAT(shapes, ElementsAre("2+2W", "IRIW", "LB", "MP", "R", "RMW", "S", "SB", "WRC"));
}

TEST(OrderTable, SuggestsTheLightestBarrierThatWouldDo) {
  ObjectCode code("riscv", 8, "fence rw, rw; ret");
  const Sequence fence = code.as("fence").obligations.at(0).sequence;
  EXPECT_EQ(lighter_barrier(code.family(), kLoadLoad, fence), "`fence r,r`");
  EXPECT_EQ(lighter_barrier(code.family(), kAllPairs, fence), "");
}

}  // namespace
}  // namespace landfall::tool::object_checks
