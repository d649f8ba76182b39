// `landfall bisect`: the method and the pattern with which a program goes wrong in generated code.
#include <fmt/ranges.h>

#include <algorithm>

#include "tools/landfall/bisect/bisection.hpp"
#include "tools/landfall/build.hpp"
#include "tools/landfall/commands.hpp"
#include "tools/landfall/error.hpp"

namespace landfall::tool {
namespace {

constexpr Option kBisectedHomeOption{"--home", "DIR", "run this image, and build nothing"};
constexpr Option kHangOption{"--timeout", "SECONDS",
                             "when a run counts as hung (default: 20 times an interpreted one)"};

/// As those of `diverge`.
enum class BisectStatus { Passes = 0, Fails = 3, NotDeterministic = 4 };

constexpr int kLeastSecondsForRun = 10;
constexpr int kHangFactor = 20;
constexpr int kStatusOfHang = 124;

Words limiting_options(const EngineLimits& limits) {
  Words options;
  for (const std::string& method : limits.methods.empty() ? Words{"no.such::method"} : limits.methods) {
    options.push_back("-XX:CompileCommand=compileonly," + method);
  }
  if (!limits.disabled.empty()) {
    options.push_back(fmt::format("-XX:DisablePatterns={}", fmt::join(limits.disabled, ",")));
  }
  return options;
}

/// A Java command line, which passes if it ends and prints as it does with no method compiled.
class BisectedCommand {
 public:
  BisectedCommand(Image image, Words java_arguments)
      : image_(std::move(image)), java_arguments_(std::move(java_arguments)) {}

  /// False if two such runs differ.
  bool learn_reference(int seconds) {
    reference_ = run(limiting_options({}));
    seconds_ =
        seconds != 0 ? seconds : std::max(kLeastSecondsForRun, static_cast<int>(kHangFactor * reference_.seconds));
    return difference(limiting_options({})).empty();
  }

  /// With compilations in the background, it would differ from run to run when generated code takes over.
  Words command(const Words& options) const {
    Words words{image_.java(), "-Xbatch"};
    append(words, options);
    append(words, java_arguments_);
    return words;
  }

  Outcome run(const Words& options) {
    run_count_++;
    Words words{"timeout", "--foreground", "--kill-after=2", std::to_string(seconds_)};
    append(words, command(options));
    return capture(words);
  }

  /// Empty if the run passes.
  std::string difference(const Words& options) {
    const Outcome outcome = run(options);
    if (outcome.status != reference_.status) {
      return outcome.status == kStatusOfHang || outcome.seconds >= seconds_
                 ? fmt::format("does not end within {} seconds", seconds_)
                 : fmt::format("ends with exit status {} and not {}", outcome.status, reference_.status);
    }
    return outcome.output == reference_.output ? "" : "prints something else";
  }

  int run_count() const { return run_count_; }

 private:
  Image image_;
  Words java_arguments_;
  Outcome reference_;
  /// Zero is no limit.
  int seconds_ = 0;
  int run_count_ = 0;
};

Words with_option(Words options, const std::string& option) {
  options.push_back(option);
  return options;
}

void print_culprits(BisectedCommand& program, const Words& methods, const PatternSuspects& suspects) {
  std::vector<Words> rows;
  for (const std::string& method : methods) {
    rows.push_back({method == methods.front() ? "Method:" : "and:", method});
  }
  for (const std::string& pattern : suspects.patterns) {
    rows.push_back({pattern == suspects.patterns.front() ? "Pattern:" : "or:", pattern});
  }
  fmt::print("{}", format_table(rows));
  if (suspects.patterns.empty()) {
    fmt::print(
        "It fails without any one pattern too. The fault is in the shared code, or in one of these, which cannot "
        "be switched off:\n  {}\n",
        fmt::join(suspects.indispensable, "\n  "));
  }
  fmt::print(
      "That took {} runs. To see the code: {}\n", program.run_count(),
      as_shell_command(program.command(with_option(limiting_options({.methods = methods}), "-XX:+PrintAssembly"))));
}

BisectStatus bisect(BisectedCommand& program, int seconds) {
  if (!program.learn_reference(seconds)) {
    fmt::print("The program is not deterministic: two runs on the zero engine differ in their output or status.\n");
    return BisectStatus::NotDeterministic;
  }
  const std::string difference = program.difference({});
  if (difference.empty()) {
    fmt::print("The program's output and exit status do not depend on the engine.\n");
    return BisectStatus::Passes;
  }
  fmt::print("With generated code, the program {}.\n", difference);

  const BisectedProgram runs{
      .fails = [&](const EngineLimits& limits) { return !program.difference(limiting_options(limits)).empty(); },
      .compiled_code =
          [&](const EngineLimits& limits) {
            return CompiledCode::parse(program.run(with_option(limiting_options(limits), "-XX:+PrintAssembly")).output);
          }};
  const Words candidates = CompiledCode::parse(program.run({"-XX:+PrintCompilation"}).output).methods;
  report_progress(fmt::format("bisecting {} compiled methods", candidates.size()));
  const Words methods = bisect_methods(runs, candidates);
  if (methods.empty()) {
    fmt::print("The failure is not deterministic: it comes and goes with the same methods compiled.\n");
    return BisectStatus::NotDeterministic;
  }
  report_progress(fmt::format("switching off each pattern of {}", fmt::join(methods, " and ")));
  print_culprits(program, methods, bisect_patterns(runs, methods));
  return BisectStatus::Fails;
}

/// It is proven on the zero engine, since its generated code may be too faulty to boot.
Image image_to_bisect(const fs::path& root, const Arguments& arguments) {
  if (arguments.has(kBisectedHomeOption)) {
    return Image::proven(arguments.value(kBisectedHomeOption), {"-Xint"});
  }
  Image image = Build(root, Configuration::from(root, arguments)).image();
  image.prove_landfall({"-Xint"});
  return image;
}

int run_bisect(const fs::path& root, const Arguments& arguments) {
  if (arguments.rest().empty()) {
    throw UsageError("`bisect` needs a program to run, as in `landfall bisect -Xcomp -cp classes Main`");
  }
  for (const std::string& word : arguments.rest()) {
    if (lower_case(word).starts_with("-xx:compilecommand=compileonly") || word.starts_with("-XX:DisablePatterns=")) {
      throw UsageError("`bisect` chooses the methods and patterns itself; leave out {}", word);
    }
  }
  const int seconds = arguments.count(kHangOption, 0);
  BisectedCommand program(image_to_bisect(root, arguments), arguments.rest());
  return static_cast<int>(bisect(program, seconds));
}

}  // namespace

Command bisect_command() {
  return {.name = "bisect",
          .operands = "JAVA-ARGUMENTS...",
          .summary = "Find the method and the pattern with which a program goes wrong in generated code.",
          .takes_port_options = true,
          .options = {kBisectedHomeOption, kHangOption},
          .run = run_bisect};
}

}  // namespace landfall::tool
