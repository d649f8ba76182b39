#include "tools/landfall/ladder/ladder.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>
#include <set>

#include "tools/landfall/error.hpp"
#include "tools/landfall/new_port/scaffold.hpp"

namespace landfall::tool {
namespace {

/// Runs each step at most once, whoever asks for it.
class Climber {
 public:
  Climber(const ClimbRequest& request, Workbench& bench) : request_(request), bench_(bench) {}

  /// What the step's own checks say.
  const StepResult& result_of(const Step& step) {
    if (!results_.contains(&step)) {
      const auto start = std::chrono::steady_clock::now();
      const bool generic = !step.headers.empty() && std::ranges::all_of(step.headers, [&](const std::string& header) {
        return is_generic_header(request_.root, context().header(header));
      });
      StepResult result = sum_up_step(step, run_checks(step), generic);
      result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
      results_[&step] = result;
    }
    return results_.at(&step);
  }

  /// Another step that fails in its own file and so explains the failure of `failed`; null if there is none.
  const Step* cause_of(const StepResult& failed) {
    const CheckResult& failure = failed.first_failure();
    if (owns(*failed.step, failure.file) && failure.name == "build") {
      return nullptr;
    }
    for (const Step& other : ladder_steps()) {
      const bool is_suspect = owns(other, failure.file) || std::ranges::count(failed.step->rests_on, other.name) > 0;
      if (&other != failed.step && is_suspect && result_of(other).has_failed() &&
          owns(other, result_of(other).first_failure().file)) {
        return &other;
      }
    }
    return nullptr;
  }

 private:
  const CheckContext& context() const { return bench_.context(); }

  /// The description is the lowest step's that reads it.
  bool owns(const Step& step, const std::string& file) const {
    if (file.ends_with(".cpu")) {
      return &step == &*std::ranges::find_if(ladder_steps(), &Step::reads_description);
    }
    return std::ranges::any_of(step.headers,
                               [&](const std::string& header) { return context().header(header) == file; });
  }

  CheckResults run_checks(const Step& step) {
    try {
      return step.run(bench_);
    } catch (const Error& error) {
      CheckResult failure{.name = step.name, .verdict = CheckVerdict::Failed, .reason = error.what()};
      if (!step.headers.empty()) {
        failure.file = context().header(step.headers.front());
      } else if (&step == &ladder_steps().front()) {
        failure.file = toolchain_file("", context().port.name);
      }
      return {failure};
    }
  }

  const ClimbRequest& request_;
  Workbench& bench_;
  std::map<const Step*, StepResult> results_;
};

NextAction action_after_failure(const Port& port, const StepResult& failed) {
  const CheckResult& failure = failed.first_failure();
  if (failure.file.starts_with("zero/port/defaults/") && failure.name != "build") {
    return {fmt::format("The generic code fails here: {}. Run `./landfall port scaffold {}` and write the CPU's own.",
                        failure.reason, port.name),
            scaffold_path(port, fs::path(failure.file).filename())};
  }
  return {fmt::format("Mend the step \"{}\": {}.", failed.step->title, failure.reason), failure.file};
}

bool is_whole(const Climb& climb) {
  return climb.steps.size() == ladder_steps().size();
}

/// A command on the port that was climbed, with all of its options.
std::string command_on_port(const ClimbRequest& request, Words command, const Words& last = {}) {
  command.insert(command.begin(), "./landfall");
  append(command, request.port_options);
  append(command, last);
  return as_shell_command(command);
}

NextAction action_after_success(const ClimbRequest& request, const Workbench& bench, const Climb& climb) {
  const Port& port = climb.port;
  // In the order in which they build on each other.
  const std::array<std::pair<const char*, const char*>, 4> primitives{
      {{kSignalContextHeader, "read the pc and the registers, so that crash reports have them"},
       {kBarriersHeader, "write the barriers as the CPU's instructions"},
       {kAtomicsHeader, "write the atomics as the CPU's instructions"},
       {kCopyHeader, "write a copy routine for the CPU"}}};
  for (const auto& [header, task] : primitives) {
    const auto covers = [&, header = header](const StepResult& result) {
      return std::ranges::count(result.step->headers, header) > 0;
    };
    const std::string file = scaffold_path(port, header);
    if (!request.configuration.zero && std::ranges::any_of(climb.steps, covers) &&
        is_generic_header(request.root, bench.context().header(header))) {
      const std::string scaffold = fmt::format("run `./landfall port scaffold {}`, then ", port.name);
      return {fmt::format("Nothing fails. To go beyond the generic code, {}{}.",
                          fs::exists(request.root / file) ? "" : scaffold, task),
              file};
    }
  }
  if (is_whole(climb) && !bench.port_build().obstacle.empty()) {
    return {fmt::format("Nothing fails, but {}. Name a fuller one, to run Java.", bench.port_build().obstacle),
            toolchain_file("", port.name)};
  }
  if (is_whole(climb) && !bench.reason_not_to_run().empty()) {
    return {"Nothing fails, but nothing was run. Run the ladder on such a machine, or name an emulator.",
            toolchain_file("", port.name)};
  }
  return action_on_sound_port(request, climb);
}

}  // namespace

const CheckResult& StepResult::first_failure() const {
  return *std::ranges::find(checks, CheckVerdict::Failed, &CheckResult::verdict);
}

const StepResult* Climb::first_failure() const {
  const auto failed = std::ranges::find_if(steps, &StepResult::has_failed);
  return failed == steps.end() ? nullptr : &*failed;
}

NextAction action_on_sound_port(const ClimbRequest& request, const Climb& climb) {
  const bool is_finished = is_whole(climb) && !request.without_vm;
  const std::string onward =
      is_finished ? " Try real programs: " + command_on_port(request, {"conformance"}, {"--suite", "apps"})
                  : " Climb the whole ladder: " + command_on_port(request, {"port", "check"});
  for (const StepResult& step : climb.steps) {
    for (const CheckResult& check : step.checks) {
      if (!check.next.empty()) {
        return {fmt::format("Nothing fails. {}{}", check.next, is_finished ? onward : ""), check.file};
      }
    }
  }
  return {"Nothing fails." + onward, ""};
}

std::vector<const Step*> steps_until(const Step& last) {
  std::vector<const Step*> steps;
  for (const Step* step = ladder_steps().data(); step <= &last; step++) {
    steps.push_back(step);
  }
  return steps;
}

StepResult sum_up_step(const Step& step, CheckResults checks, bool is_generic) {
  StepResult result{.step = &step, .verdict = CheckVerdict::Passed, .checks = std::move(checks)};
  const auto first = [&](CheckVerdict verdict) {
    return std::ranges::find(result.checks, verdict, &CheckResult::verdict);
  };
  if (first(CheckVerdict::Failed) != result.checks.end()) {
    result.verdict = CheckVerdict::Failed;
    result.reason = result.first_failure().reason;
    return result;
  }
  Words passed;
  for (const CheckResult& check : result.checks) {
    if (check.was_made()) {
      passed.push_back(check.name);
    }
  }
  // A step is no more certain than the least of its checks.
  const auto absent = first(CheckVerdict::NotImplemented);
  if (const auto unknown = absent != result.checks.end() ? absent : first(CheckVerdict::NotCheckable);
      unknown != result.checks.end()) {
    result.verdict = is_generic && !passed.empty() ? CheckVerdict::Generic : unknown->verdict;
    result.reason = passed.empty() ? unknown->reason : fmt::format("in part; passed: {}", fmt::join(passed, ", "));
    return result;
  }
  result.verdict = is_generic ? CheckVerdict::Generic : CheckVerdict::Passed;
  result.reason = passed.size() == 1 ? result.checks.front().reason : fmt::to_string(fmt::join(passed, ", "));
  return result;
}

Climb climb_ladder(const ClimbRequest& request, const std::function<void(const StepResult&)>& report) {
  Climb climb;
  climb.port.name = request.configuration.port;
  climb.folder = Build(request.root, request.configuration).folder();
  const auto record = [&](const StepResult& result) { report(climb.steps.emplace_back(result)); };
  const Step& bottom = ladder_steps().front();

  std::optional<Workbench> bench;
  try {
    climb.port = describe_port(request.root, request.configuration.port);
    if (!request.configuration.remote.empty()) {
      climb.port.execution = Execution::Native;
    }
    bench.emplace(request.root, request.configuration, request.port_options, request.without_vm);
  } catch (const Error& error) {
    const std::string file = toolchain_file("", climb.port.name);
    record(sum_up_step(
        bottom, {{.name = "configuration", .verdict = CheckVerdict::Failed, .reason = error.what(), .file = file}},
        false));
  }

  std::optional<Climber> climber;
  if (bench) {
    climber.emplace(request, *bench);
  }
  std::set<const Step*> waiting(request.steps.begin(), request.steps.end());
  while (!waiting.empty() && !(request.stops_at_failure && climb.first_failure() != nullptr)) {
    const Step* const step = waiting.extract(waiting.begin()).value();
    if (std::ranges::count(climb.steps, step, &StepResult::step) > 0) {
      continue;
    }
    const StepResult* const failed = climb.first_failure();
    if (failed != nullptr && (step->needs_vm || failed->step == &bottom)) {
      record({.step = step, .reason = fmt::format("\"{}\" must pass first", failed->step->title)});
      continue;
    }
    const StepResult& result = climber->result_of(*step);
    if (const Step* const cause = result.has_failed() ? climber->cause_of(result) : nullptr) {
      waiting.insert(cause);
      record({.step = step,
              .verdict = CheckVerdict::NotCheckable,
              .reason = fmt::format("it fails, but so does \"{}\", which it uses", cause->title),
              .seconds = result.seconds});
    } else {
      record(result);
    }
  }

  const StepResult* const failed = climb.first_failure();
  climb.next =
      failed != nullptr ? action_after_failure(climb.port, *failed) : action_after_success(request, *bench, climb);
  return climb;
}

}  // namespace landfall::tool
