#include "share/runtime/options.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "share/runtime/flag_table.hpp"
#include "share/runtime/option_sources.hpp"

namespace landfall {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct Parsed {
  explicit Parsed(const std::vector<std::string>& arguments, bool ignore_unknown = false)
      : options(parse_options(arguments, ignore_unknown, flags)) {}

  Flags flags;
  Options options;
};

std::string refusal_of(const std::vector<std::string>& arguments, bool ignore_unknown = false) {
  try {
    const Parsed parsed(arguments, ignore_unknown);
    return "accepted";
  } catch (const OptionError& error) {
    return error.what();
  }
}

TEST(Options, SizesTakeUnitsAndTheLastWins) {
  const Flags flags = Parsed({"-Xmx1m", "-Xmx5G", "-Xms0x10k", "-Xmn2048", "-XX:ThreadStackSize=512"}).flags;
  EXPECT_EQ(flags.max_heap_size, uint64_t{5} << 30U);
  EXPECT_EQ(flags.initial_heap_size, 16384U);
  EXPECT_EQ(flags.young_size, 2048U);
  EXPECT_EQ(flags.thread_stack_size, 512U * 1024);
}

TEST(Options, MaxRamScalesTheHeapUnlessItsSizeIsGiven) {
  EXPECT_EQ(Parsed({"-XX:MaxRAM=1g", "-XX:MaxRAMPercentage=12.5"}).flags.max_heap_size, 128U << 20U);
  EXPECT_EQ(Parsed({"-XX:MaxRAM=1g", "-Xmx64m"}).flags.max_heap_size, 64U << 20U);
}

TEST(Options, ModuleOptionsAreNumberedByKind) {
  const Parsed parsed({"--add-opens=a/b=c", "--add-modules=m", "--add-opens=d/e=f", "--module-path=p", "-Dx"});
  EXPECT_THAT(
      parsed.options.properties,
      ElementsAre(Property{"jdk.module.addopens.0", "a/b=c"}, Property{"jdk.module.addmods.0", "m"},
                  Property{"jdk.module.addopens.1", "d/e=f"}, Property{"jdk.module.path", "p"}, Property{"x", ""}));
}

TEST(Options, ModulePropertiesCannotBeForged) {
  EXPECT_THAT(Parsed({"-Djdk.module.addopens.0=a/b=c", "-Djdk.module.main=m"}).options.properties,
              ElementsAre(Property{"jdk.module.main", "m"}));
}

TEST(Options, InputArgumentsLeaveOutWhatTheLauncherAdds) {
  EXPECT_THAT(Parsed({"-Djava.class.path=.", "-ea", "-Dsun.java.command=Main"}).options.input_arguments,
              ElementsAre("-ea"));
}

TEST(Options, RefusalsNameTheCause) {
  const std::pair<std::string, std::string> cases[] = {
      {"-Xmx", "Invalid maximum heap size: -Xmx"},
      {"-Xmx1gb", "Invalid maximum heap size: -Xmx1gb"},
      {"-Xmx99999999999t", "Invalid maximum heap size"},
      {"-Xms-1", "Invalid initial heap size"},
      {"-Xss1k", "too small. Specify at least 136k"},
      {"-XX:ThreadStackSize=1", "too small"},
      {"-Xss2g", "exceeds the maximum"},
      {"-XX:+UseG1gc", "Unrecognized VM option 'UseG1gc'\nDid you mean '(+/-)UseG1GC'?"},
      {"-XX:MaxHeapSiez=1", "Unrecognized VM option 'MaxHeapSiez=1'\nDid you mean 'MaxHeapSize=<value>'?"},
      {"-XX:ContendedPaddingWidth=9",
       "ContendedPaddingWidth (9) must be a multiple of 8\nImproperly specified VM option 'ContendedPaddingWidth=9'"},
      {"-Djava.ext.dirs=a", "-Djava.ext.dirs=a is not supported. Use the class path or --upgrade-module-path instead."},
      {"-XX:UseG1GC", "Missing +/- setting for VM option 'UseG1GC'"},
      {"-XX:+MaxHeapSize", "Unexpected +/- setting in VM option 'MaxHeapSize'"},
      {"-XX:+StressGC=1", "Improperly specified VM option 'StressGC=1'"},
      {"-XX:NewRatio", "Improperly specified VM option 'NewRatio'"},
      {"-XX:NewRatio=many", "Improperly specified VM option 'NewRatio=many'"},
      {"-XX:StressGCInterval=0", "outside the allowed range"},
      {"-XX:MaxRAMPercentage=101", "outside the allowed range"},
      {"-XX:Wrong=1", "Unrecognized VM option 'Wrong=1'"},
      {"-XX:", "Unrecognized VM option ''"},
      {"", "Unrecognized option: "},
      {"-Xverify:some", "Unrecognized verification option"},
      {"-Xbootclasspath/p:x", "-Xbootclasspath/p is no longer a supported option"},
      {"--patch-module=java.base", "Missing '=' after module name"},
      {"-agentlib:jdwp=server=y", "agents or debuggers"},
  };
  for (const auto& [option, message] : cases) {
    EXPECT_THAT(refusal_of({option}), HasSubstr(message)) << option;
  }
}

TEST(Options, IgnoringUnknownOnesDoesNotHideMistakes) {
  EXPECT_EQ(refusal_of({"-wrong", "-XX:+Wrong", "-XX:+IgnoreUnrecognizedVMOptions"}), "accepted");
  EXPECT_THAT(refusal_of({"-XX:+IgnoreUnrecognizedVMOptions", "-Xmxbig"}), HasSubstr("Invalid"));
  EXPECT_EQ(refusal_of({"-Xwrong", "_wrong"}, true), "accepted");
  EXPECT_THAT(refusal_of({"-wrong"}, true), HasSubstr("Unrecognized"));
}

TEST(Options, EveryPrintedFlagCanBeSetToItsValue) {
  for (const FlagValue& flag : flag_values(Flags{})) {
    const std::string name(flag.name);
    const std::string sign = flag.value == "true" ? "+" : "-";
    Flags flags;
    ASSERT_TRUE(set_flag(flags, flag.type == FlagType::Boolean ? sign + name : name + "=" + flag.value));
    EXPECT_EQ(find_flag(flags, name).value_or(FlagValue{}).value, flag.value) << name;
  }
}

TEST(Options, TheMostSpecificAssertionRuleWins) {
  const AssertionStatus status =
      Parsed({"-ea", "-da:a...", "-ea:a.b...", "-ea:a.b.C", "-da:a.b.C", "-da:..."}).options.assertions;
  EXPECT_FALSE(status.is_enabled("a.X", false));
  EXPECT_TRUE(status.is_enabled("a.b.c.X", false));
  EXPECT_FALSE(status.is_enabled("a.b.C", false));
  EXPECT_FALSE(status.is_enabled("Unnamed", false));
  EXPECT_TRUE(status.is_enabled("ab.X", false));
  EXPECT_FALSE(status.is_enabled("ab.X", true));
}

TEST(Options, QuotesKeepSpaces) {
  EXPECT_THAT(split_options(" a\t-Db='c \"d'e \"\"\r\n", "test"), ElementsAre("a", "-Db=c \"de", ""));
  EXPECT_THROW(split_options("'a", "test"), OptionError);
}

}  // namespace
}  // namespace landfall
