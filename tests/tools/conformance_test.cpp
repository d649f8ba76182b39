#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <set>

#include "tools/landfall/conformance/jtreg_output.hpp"
#include "tools/landfall/conformance/jtreg_problems.hpp"
#include "tools/landfall/conformance/selection.hpp"
#include "tools/landfall/error.hpp"

namespace landfall::tool {
namespace {

using testing::ElementsAre;

Words numbered(int count) {
  Words tests;
  for (int number = 0; number < count; number++) {
    tests.push_back(fmt::format("area/Test{:02}", number));
  }
  return tests;
}

TEST(Selection, ShardsOfASampleAreDisjointAndCoverIt) {
  const Words sample = Selection{.sample_size = 20, .seed = 5}.apply(numbered(90));
  std::multiset<std::string> shared_out;
  for (size_t number = 1; number <= 3; number++) {
    const Words share = Selection{.sample_size = 20, .seed = 5, .shard = {number, 3}}.apply(numbered(90));
    shared_out.insert(share.begin(), share.end());
  }
  EXPECT_EQ(Words(shared_out.begin(), shared_out.end()), sample);
  EXPECT_EQ(sample.size(), 20U);
  EXPECT_NE(sample, (Selection{.sample_size = 20, .seed = 6}.apply(numbered(90))));
}

TEST(Selection, EachFilterMustMatch) {
  EXPECT_THAT((Selection{.filters = {"test03", "a/*11"}}.apply(numbered(20))),
              ElementsAre("area/Test03", "area/Test11"));
  EXPECT_THROW((Selection{.filters = {"Test03", "Tset"}}.apply(numbered(20))), Error);
}

TEST(Selection, RefusesShardsThatCannotBe) {
  for (const char* text : {"0/2", "3/2", "2", "1/", "a/b", "1/2/3", "-1/2"}) {
    EXPECT_THROW(Shard::parse(text), UsageError) << text;
  }
}

TEST(JtregOutput, FindsTheResultFileOfASummaryLine) {
  EXPECT_EQ(finished_test("Passed: java/lang/A.java")->result_file(), "java/lang/A.jtr");
  EXPECT_EQ(finished_test("Error:  runtime/B.sh#id1")->result_file(), "runtime/B_id1.jtr");
  EXPECT_FALSE(finished_test("Error: Some tests failed or other problems occurred."));
}

TEST(JtregOutput, OnlyAPassIsAPass) {
  const TestResult passed =
      parse_jtreg_result("#\nelapsed=1500 0\\:00\\:01.500\nexecStatus=Passed. Execution successful\n");
  EXPECT_EQ(passed.verdict, Verdict::Passed);
  EXPECT_EQ(passed.seconds, 1.5);
  EXPECT_EQ(parse_jtreg_result("\nexecStatus=Passed. Skipped\\: no such flag\n").verdict, Verdict::Skipped);
  EXPECT_EQ(parse_jtreg_result("\nexecStatus=Error. Timed out\\: main\n").reason, "Error. Timed out: main");
  EXPECT_EQ(parse_jtreg_result("").verdict, Verdict::Failed);
}

TEST(JtregProblems, HoldForWholeFilesOnEveryCpuOfTheSystem) {
  const fs::path tests = fs::temp_directory_path() / fmt::format("landfall problems {}", getpid());
  fs::create_directories(tests / "jdk");
  write_file(tests / "jdk/ProblemList.txt",
             "# a/Comment.java 1 generic-all\n"
             "a/Everywhere.java   2,3  generic-all  A remark\n"
             "a/Linux.java 4 windows-all,linux-all\n"
             "a/Mac.java 5 macosx-all\n"
             "a/OneCpu.java 6 linux-x64\n"
             "a/OneDescription.java#id1 7 generic-all\n");
  const auto on_linux = read_problem_list(tests, "jdk/", "linux-x86_64");
  const auto on_macos = read_problem_list(tests, "jdk/", "macos-aarch64");
  fs::remove_all(tests);

  const auto flaky = [](const char* test, const char* bugs) {
    return testing::FieldsAre(KnownFailure::Kind::Flaky, test, testing::EndsWith(bugs));
  };
  EXPECT_THAT(on_linux, ElementsAre(flaky("jdk/a/Everywhere.java", " 2,3"), flaky("jdk/a/Linux.java", " 4")));
  EXPECT_THAT(on_macos, ElementsAre(flaky("jdk/a/Everywhere.java", " 2,3"), flaky("jdk/a/Mac.java", " 5")));
}

TEST(JtregOutput, AFileFailsIfAnyOfItsDescriptionsDoes) {
  TestResult file{"", Verdict::Skipped};
  merge_result(file, {"", Verdict::Passed});
  merge_result(file, {"", Verdict::Skipped});
  EXPECT_EQ(file.verdict, Verdict::Passed);
  merge_result(file, {"", Verdict::Failed});
  merge_result(file, {"", Verdict::Passed});
  EXPECT_EQ(file.verdict, Verdict::Failed);
}

}  // namespace
}  // namespace landfall::tool
