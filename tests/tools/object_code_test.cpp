// Reading the files of cpu/families, disassembly and the compilers' dumps.
#include "tests/tools/object_code.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include "tools/landfall/object_checks/compiler_check.hpp"

namespace landfall::tool::object_checks {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;
using testing::UnorderedElementsAre;

std::set<std::string> sequences_of(const Implementation& implementation) {
  std::set<std::string> texts;
  for (const Obligation& obligation : implementation.obligations) {
    texts.insert(obligation.sequence.text());
  }
  return texts;
}

class FamilyFolder : public testing::Test {
 protected:
  FamilyFolder() { fs::copy(families_folder(), folder); }
  ~FamilyFolder() override { fs::remove_all(folder); }

  const fs::path folder = fs::temp_directory_path() / fmt::format("landfall families {}", getpid());
};

TEST(Families, ANewPortGetsItsFamilyFromItsTriple) {
  const std::vector<std::pair<std::string, std::string>> families{
      {"arm-linux-gnueabi", "arm"},     {"aarch64-unknown-linux-musl", "aarch64"},
      {"powerpc64-linux-gnu", "power"}, {"mips-linux-gnu", "mips"},
      {"i686-linux-gnu", "x86"},        {"riscv32-linux-gnu", "riscv"},
      {"s390x-linux-gnu", "s390"},      {"loongarch64-linux-gnu", "loongarch"},
      {"alpha-linux-gnu", "alpha"},     {"hppa-linux-gnu", "parisc"},
      {"m68k-linux-gnu", "m68k"},       {"sh4-linux-gnu", "superh"},
      {"sparc64-linux-gnu", "sparc"}};
  for (const auto& [triple, name] : families) {
    for (const int word : {4, 8}) {
      EXPECT_EQ(Family::for_triple(families_folder(), triple, word).value().name, name);
    }
  }
  EXPECT_FALSE(Family::for_triple(families_folder(), "vax-linux-gnu", 4));
}

TEST_F(FamilyFolder, ANewFileExtendsAFamilyHoweverItWasSaved) {
  write_file(folder / "vendor.isa",
             "\xEF\xBB\xBFtriples riscv64-vendor-.*\r\n\r\nbarrier th\\.sync orders=all\r\ninclude riscv\r\n");
  const Family family = Family::for_triple(folder, "riscv64-vendor-linux", 8).value();
  EXPECT_EQ(family.instruction("th.sync", "th.sync")->orders, kAllPairs);
  EXPECT_EQ(family.herd.model, "riscv.cat");
  EXPECT_EQ(Family::for_triple(folder, "riscv64-linux-gnu", 8).value().name, "riscv");
}

TEST_F(FamilyFolder, MistakesNameTheirLine) {
  const auto reading = [&](const std::string& text) {
    write_file(folder / "new.isa", text);
    return [&] { Family::for_triple(folder, "mips-linux-gnu", 4); };
  };
  EXPECT_THAT(reading("triples mips-.*\nbarrier mb orders=xy\n"),
              ThrowsMessage<Error>(HasSubstr("new.isa:2: xy is no pair")));
  EXPECT_THAT(reading("triples mips-.*\nload (ld d,S\n"), ThrowsMessage<Error>(HasSubstr("no regular expression")));
  EXPECT_THAT(reading("triples mips-.*\ninclude new\n"), ThrowsMessage<Error>(HasSubstr("included twice")));
  EXPECT_THAT(reading("triples mips-.*\n"), ThrowsMessage<Error>(HasSubstr("one must include the others")));
}

TEST(Disassembly, PrefixesCommentsAndRelocationsAreRead) {
  const Family family = Family::read(families_folder(), "x86", 8);
  Listing listing(family);
  listing.add(R"(Disassembly of section .text.f:

0000000000000000 <f>:
       0:      	lock
       1:      	xadd	dword ptr [rdi], eax
       4:      	lea	rax, [rip]              # 0xb <f+0xb>
		0000000000000007:  R_X86_64_PC32	table-0x4
       b:      	jne	0x0 <f>
)");
  const std::vector<Instruction>& instructions = listing.find("f").value().section->instructions;
  ASSERT_EQ(instructions.size(), 3);
  EXPECT_EQ(instructions[0].text, "lock.xadd dword ptr [rdi],eax");
  EXPECT_EQ(instructions[1].text, "lea rax,[rip]");
  EXPECT_EQ(instructions[1].relocation.symbol, "table");
  EXPECT_EQ(instructions[1].relocation.addend, -4);
  EXPECT_EQ(instructions[2].target, instructions[0].address);
  EXPECT_FALSE(listing.find("g"));
}

TEST(Paths, ACompareAndExchangeSucceedsOrFails) {
  ObjectCode code(
      "loongarch", 8,
      "ll.w $a3, $a0, 0; bne $a3, $a2, 16 <f+0x14>; sc.w $a1, $a0, 0; beqz $a1, -12 <f>; ret; dbar 20; ret");
  EXPECT_THAT(sequences_of(code.as("cmpxchg_Acquire_4")),
              UnorderedElementsAre("ll.w $a3,$a0,0; bne $a3,$a2,16; dbar 20",
                                   "ll.w $a3,$a0,0; bne $a3,$a2,16; sc.w $a1,$a0,0"));
}

TEST(Paths, ABranchTellsWhetherAnInstructionExchanged) {
  ObjectCode code("aarch64", 8, "mov w8, w2; casal w8, w1, [x0]; cmp w8, w2; b.eq 0x14 <f+0x14>; dmb ish; ret");
  EXPECT_THAT(sequences_of(code.as("cmpxchg_Conservative_4")),
              UnorderedElementsAre("casal w8,w1,[x0]; b.eq 0x14", "casal w8,w1,[x0] (failing); b.eq 0x14; dmb ish"));
}

TEST(Paths, DelaySlotsRunAndStackArgumentsAreFollowed) {
  EXPECT_THAT(sequences_of(ObjectCode("mips", 4, "sync; jr $ra; sw $5, 0($4)").as("release_store_4")),
              ElementsAre("sync; sw $5,0($4)"));
  ObjectCode code("x86", 4, "push esi; mov eax, dword ptr [esp + 0x8]; mov eax, dword ptr [eax]; pop esi; ret");
  EXPECT_THAT(sequences_of(code.as("load_4")), ElementsAre("mov eax,dword ptr [eax]"));
}

TEST(Paths, WhatIsNotUnderstoodIsNeverSkipped) {
  const auto following = [](const std::string& instructions) {
    return [=] { ObjectCode("riscv", 8, instructions).as("store_4"); };
  };
  EXPECT_THAT(following("<unknown>; sw a1, 0(a0); ret"), ThrowsMessage<NotUnderstood>(HasSubstr("does not say what")));
  EXPECT_THAT(following("sw a1, 0(a1); ret"), ThrowsMessage<NotUnderstood>(HasSubstr("not known what")));
  EXPECT_THAT(following("jr a1"), ThrowsMessage<NotUnderstood>(HasSubstr("not known where")));
  EXPECT_THAT(following("sw a1, 0(a0)"), ThrowsMessage<NotUnderstood>(HasSubstr("past the end")));
  EXPECT_THAT(following("auipc ra, 0; R_RISCV_CALL_PLT mystery; jalr ra; ret"),
              ThrowsMessage<NotUnderstood>(HasSubstr("calls mystery")));
}

TEST(Atomicity, TornAndUnfinishedAccessesAreFaults) {
  const auto fault_of = [](const std::string& probe, const std::string& instructions) {
    return ObjectCode("arm", 4, instructions + "; bx lr").as(probe).fault;
  };
  EXPECT_EQ(fault_of("load_8", "ldrexd r2, r3, [r0]"), "");
  EXPECT_THAT(fault_of("load_8", "ldrd r2, r3, [r0]"), HasSubstr("can tear"));
  EXPECT_THAT(fault_of("store_1", "ldr r2, [r0]; bfi r2, r1, #0, #8; str r2, [r0]"), HasSubstr("neighbouring"));
  EXPECT_THAT(fault_of("store_8", "bl 0x0; R_ARM_CALL memcpy"), HasSubstr("in pieces"));
  EXPECT_EQ(fault_of("xchg_Relaxed_4", "ldrex r2, [r0]; strex r3, r1, [r0]; cmp r3, #0; bne 0x0"), "");
  EXPECT_THAT(fault_of("xchg_Relaxed_4", "ldrex r2, [r0]; strex r3, r1, [r0]"), HasSubstr("not tried again"));
  EXPECT_THAT(fault_of("xchg_Relaxed_4", "ldrex r2, [r0]; strex r3, r1, [r0]; cmp r2, #0; bne 0x0"),
              HasSubstr("not tried again"));
  EXPECT_THAT(fault_of("xchg_Relaxed_4", "ldr r2, [r0]; strex r3, r1, [r0]; cmp r3, #0; bne 0x0"),
              HasSubstr("no linked load"));
  EXPECT_THAT(fault_of("xchg_Relaxed_4", "ldr r0, [r0]"), HasSubstr("never stores"));
}

TEST(Atomicity, HalvesAreWholeBetweenTwoLoadsOfALockThatAreCompared) {
  const std::string halves =
      "lw $8, 0($gp); addu $8, $8, $4; lw $9, 0($8); sync; lw $2, 0($4); lw $3, 4($4); sync; lw $10, 0($8); ";
  const Implementation checked = ObjectCode("mips", 4, halves + "bne $9, $10, 0x8; nop; jr $ra; nop").as("load_8");
  EXPECT_EQ(checked.fault, "");
  EXPECT_EQ(checked.mechanism, Mechanism::Lock);
  EXPECT_THAT(ObjectCode("mips", 4, halves + "jr $ra; nop").as("load_8").fault, HasSubstr("can tear"));
}

TEST(Copies, EveryAccessOfALoopIsFoundWithWhatItKeepsWhole) {
  ObjectCode code("aarch64", 8, "ld1 { v0.4s }, [x0], #16; str q0, [x1], #16; subs x2, x2, #4; b.ne 0x0 <f>; ret");
  const std::vector<Event> accesses = code.machine().accesses("f", 2);
  ASSERT_EQ(accesses.size(), 2);
  EXPECT_TRUE(accesses[0].keeps_whole(4));
  EXPECT_FALSE(accesses[0].keeps_whole(8));
  EXPECT_FALSE(accesses[1].keeps_whole(4));
}

TEST(OptimizedCode, OneLlvmPathWithoutAClobberIsEnoughToFail) {
  const auto function_with = [](const std::string& clobber) {
    return parse_llvm_ir(R"(define void @f(ptr %0, i1 %1) {
  br i1 %1, label %3, label %4
3:                                                ; preds = %2
  call void asm sideeffect "swpal wzr, wzr, $0", "=*Q,~{memory}"(ptr elementtype(i32) %0)
  br label %5
4:                                                ; preds = %2
  call void asm sideeffect "1: ldaxr w1, $0\0Acmp w1, 0", "=*Q)" +
                         clobber + R"("(ptr elementtype(i32) %0)
  br label %5
5:                                                ; preds = %4, %3
  ret void
}
)")
        .at("f");
  };
  EXPECT_TRUE(stops_earlier_accesses(function_with(",~{memory}"), false));
  EXPECT_TRUE(stops_later_accesses(function_with(",~{memory}"), false));
  EXPECT_FALSE(stops_earlier_accesses(function_with(""), false));
  EXPECT_FALSE(stops_later_accesses(function_with(""), false));

  const auto flags_with = [&](const std::string& clobber) {
    Findings findings;
    check_assembly_statements(Family::read(families_folder(), "aarch64", 8), function_with(clobber), "f", findings);
    return findings.result("", "declared", "").reason;
  };
  EXPECT_EQ(flags_with(",~{cc}"), "declared");
  EXPECT_THAT(flags_with(""), HasSubstr("`cmp` sets the flags"));
}

TEST(OptimizedCode, AGimpleClobberCountsOnlyOnItsSideOfTheAccess) {
  const OptimizedCode code = parse_gimple(R"(;; Function f (f, funcdef_no=1)

void f (uint32_t * target, uint32_t value)
{
  <bb 2> [local count: 1073741824]:
  __asm__ __volatile__("dmb ishld
	dmb ishst" :  :  : "memory");

  <bb 3> [local count: 1073741824]:
  MEM[(volatile struct AtomicCell *)target_2(D)].bits ={v} value_3(D);
  return;

}
)");
  EXPECT_TRUE(stops_earlier_accesses(code.at("f"), false));
  EXPECT_FALSE(stops_later_accesses(code.at("f"), false));
}

}  // namespace
}  // namespace landfall::tool::object_checks
