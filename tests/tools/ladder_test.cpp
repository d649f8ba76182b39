#include "tools/landfall/ladder/ladder.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tools/landfall/error.hpp"
#include "tools/landfall/ladder/faults.hpp"
#include "tools/landfall/ladder/output.hpp"
#include "tools/landfall/ladder/pattern_report.hpp"
#include "tools/landfall/new_port/port_plan.hpp"

namespace landfall::tool {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::ThrowsMessage;

CheckResult judge(int status, const std::string& output) {
  return judge_unit_tests({.status = status, .output = "[ RUN      ] A.a\n[       OK ] A.a\n" + output, .errors = ""});
}

TEST(LadderUnitTests, FailureCrashAndHangNameTheTest) {
  const CheckResult failure = judge(1, "[ RUN      ] A.b\nwhy\n[  FAILED  ] A.b\n[ RUN      ] A.c\n");
  EXPECT_EQ(failure.verdict, CheckVerdict::Failed);
  EXPECT_EQ(failure.reason, "A.b fails");
  EXPECT_THAT(failure.details, ElementsAre("why"));
  EXPECT_THAT(judge(139, "[ RUN      ] A.b\n").reason, HasSubstr("A.b crashes"));
  EXPECT_THAT(judge(124, "[ RUN      ] A.b\n").reason, HasSubstr("A.b does not end"));
}

TEST(LadderUnitTests, RunningNothingIsNoPass) {
  EXPECT_EQ(judge(0, "").verdict, CheckVerdict::Passed);
  EXPECT_EQ(judge_unit_tests({}).verdict, CheckVerdict::Failed);
  const Outcome skipped{.output = "[ RUN      ] A.a\nno FPU\n[  SKIPPED ] A.a\n", .errors = ""};
  EXPECT_EQ(judge_unit_tests(skipped).verdict, CheckVerdict::NotCheckable);
}

TEST(LadderSteps, AreFoundByNameOrTitle) {
  for (const Step& step : ladder_steps()) {
    EXPECT_EQ(&find_step(step.name), &step);
    EXPECT_EQ(&find_step(step.title), &step);
  }
  EXPECT_EQ(find_step("Copy-Routines").name, "copy");
  EXPECT_EQ(find_step("libffi").name, "abi");
  EXPECT_THROW(find_step("and"), UsageError);
}

TEST(LadderSteps, AreNoMoreCertainThanTheirChecks) {
  const auto verdict = [](CheckVerdict second, bool is_generic) {
    return sum_up_step(find_step("copy"), {{.name = "a"}, {.name = "b", .verdict = second}}, is_generic).verdict;
  };
  EXPECT_EQ(verdict(CheckVerdict::Passed, false), CheckVerdict::Passed);
  EXPECT_EQ(verdict(CheckVerdict::Passed, true), CheckVerdict::Generic);
  EXPECT_EQ(verdict(CheckVerdict::NotCheckable, false), CheckVerdict::NotCheckable);
  EXPECT_EQ(verdict(CheckVerdict::Failed, true), CheckVerdict::Failed);
}

TEST(LadderSteps, SayWhatIsNotImplemented) {
  const StepResult result = sum_up_step(
      find_step("templates"),
      {{.verdict = CheckVerdict::NotCheckable}, {.verdict = CheckVerdict::NotImplemented, .reason = "no roles"}},
      false);
  EXPECT_THAT(format_step(result, false), HasSubstr("not implemented         no roles"));
}

TEST(LadderNextAction, KeepsThePortOptions) {
  const ClimbRequest request{
      .root = {}, .configuration = {}, .port_options = {"--port", "p", "--remote", "me@board"}, .steps = {}};
  Climb climb;
  EXPECT_THAT(action_on_sound_port(request, climb).action, EndsWith("port check --port p --remote me@board"));
  climb.steps.resize(ladder_steps().size());
  EXPECT_THAT(action_on_sound_port(request, climb).action, EndsWith("--port p --remote me@board --suite apps"));
}

PatternReport report_of(int status, const std::string& output) {
  return {{.status = status, .output = output, .errors = ""}, "cpu/x/x.cpu"};
}

TEST(LadderPatterns, OnlyAWholeRunPasses) {
  EXPECT_EQ(report_of(0, "summary 2 of 2\n").values().verdict, CheckVerdict::Passed);
  EXPECT_EQ(report_of(0, "").values().verdict, CheckVerdict::Failed);
  EXPECT_EQ(report_of(139, "summary 2 of 2\n").values().verdict, CheckVerdict::Failed);
  EXPECT_EQ(report_of(77, "lacks roles\n").values().verdict, CheckVerdict::NotImplemented);
  EXPECT_EQ(report_of(0, "unchecked x.cpu:3: New\nsummary 1 of 2\n").values().verdict, CheckVerdict::NotCheckable);
  const CheckResult failure = report_of(1, "failed x.cpu:3: Add.i32 gives 1, not 2\nevidence r1 = 0\n").values();
  EXPECT_EQ(failure.reason, "cpu/x/x.cpu:3: Add.i32 gives 1, not 2");
  EXPECT_THAT(failure.details, ElementsAre("  r1 = 0"));
}

TEST(LadderPatterns, MissingOnesAreRankedByTheirWeight) {
  const PatternReport report = report_of(0, "missing New\nmissing And.i32\nmissing Xor.i32\n");
  const std::string weights = "# A remark.\nAnd.i64 9\nXor.i32 2\nAnd.i32 1\n";
  EXPECT_THAT(report.coverage(weights, true).details, ElementsAre("Xor.i32 2.00%", "And.i32 1.00%", "New 0.00%"));
  EXPECT_THAT(report.coverage(weights, false).next, HasSubstr("And.i32"));
  EXPECT_EQ(report_of(0, "essential Jump\n").coverage(weights, true).verdict, CheckVerdict::NotImplemented);
}

TEST(LadderJson, SavedRunKeepsTheStepsOfEarlierOnes) {
  const auto climb_of = [](const std::string& step, CheckVerdict verdict) {
    Climb climb;
    climb.steps.push_back(sum_up_step(find_step(step), {{.verdict = verdict, .reason = "\xff"}}, false));
    return climb;
  };
  const std::string first = merged_climb_json(climb_of("abi", CheckVerdict::Failed), "not JSON");
  const std::string second = merged_climb_json(climb_of("toolchain", CheckVerdict::Passed), first);
  const nlohmann::json saved = nlohmann::json::parse(second);
  EXPECT_EQ(saved["verdict"], "failed");
  EXPECT_EQ(saved["steps"][0]["verdict"], "passed");
  EXPECT_EQ(saved["steps"][1]["verdict"], "failed");
  EXPECT_EQ(saved["steps"][2]["verdict"], "not run");
  const std::string third = merged_climb_json(climb_of("abi", CheckVerdict::Passed), second);
  EXPECT_EQ(nlohmann::json::parse(third)["verdict"], "passed");
}

TEST(PlantedFaults, AreReadAsUsersSaveThem) {
  const std::vector<PlantedFault> faults = parse_faults(
      "\xEF\xBB\xBF# why\r\nFault  one\r\n\r\nport p\r\nstep Barriers\r\nfile a b\r\nold  x\r\nold y\r\nnew\r\n",
      "list");
  ASSERT_EQ(faults.size(), 1U);
  EXPECT_EQ(faults[0].name, "one");
  EXPECT_EQ(faults[0].step, "barriers");
  EXPECT_EQ(faults[0].edits.at(0).file, "a b");
  EXPECT_EQ(faults[0].apply(faults[0].edits[0], "w x\nyz"), "wz");
  EXPECT_THROW(faults[0].apply(faults[0].edits[0], " x\ny x\ny"), Error);
}

TEST(PlantedFaults, MistakesNameTheLine) {
  EXPECT_THAT([] { parse_faults("fault f\nfile a/../../b", "list"); }, ThrowsMessage<Error>(HasSubstr("list:2: ")));
  EXPECT_THAT([] { parse_faults("fault f\nport p", "list"); }, ThrowsMessage<Error>(HasSubstr("needs a port, a step")));
}

TEST(NewPort, FactsAreReadFromAMangledName) {
  const TargetFacts facts = TargetFacts::parse("\tjra _Z14landfall_factsILi32ELi1ELi2ELi7EEvv\n");
  EXPECT_EQ(facts.summary(), "32-bit, big-endian, longs aligned to 2, lock-free at 1 2 4 bytes");
  EXPECT_TRUE(facts.needs_libatomic());
  EXPECT_THROW(TargetFacts::parse("nothing"), Error);
}

TEST(NewPort, PathsStayText) {
  PortPlan plan;
  plan.sysroot = "/a b/${HOME}\")";
  EXPECT_THAT(plan.as_toolchain_file(), HasSubstr(R"x(SYSROOT "/a b/\${HOME}\")")x"));
  plan.sysroot = "/a;b";
  EXPECT_THROW(plan.as_toolchain_file(), UsageError);
}

}  // namespace
}  // namespace landfall::tool
