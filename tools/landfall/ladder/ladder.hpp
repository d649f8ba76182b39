#pragma once

#include <functional>

#include "tools/landfall/ladder/steps.hpp"

namespace landfall::tool {

struct StepResult {
  const Step* step = nullptr;
  std::optional<CheckVerdict> verdict{};  ///< None if the step was not run.
  std::string reason{};
  CheckResults checks{};
  double seconds = 0;

  bool has_failed() const { return verdict == CheckVerdict::Failed; }

  /// The first check that failed. The step must have one.
  const CheckResult& first_failure() const;
};

struct NextAction {
  std::string action;
  std::string file;
};

struct Climb {
  /// The lowest step that failed, or null.
  const StepResult* first_failure() const;

  Port port;
  fs::path folder;  ///< The port's build folder.
  std::vector<StepResult> steps;
  NextAction next;
};

struct ClimbRequest {
  fs::path root;
  Configuration configuration;
  Words port_options;  ///< The words that gave `configuration`.
  std::vector<const Step*> steps;
  bool stops_at_failure = false;
  bool without_vm = false;
};

/// Runs the steps, and reports each as it ends. Where one fails because of another, that other is added.
Climb climb_ladder(const ClimbRequest& request, const std::function<void(const StepResult&)>& report);

/// What to do after a climb in which nothing failed and no header is still generic.
NextAction action_on_sound_port(const ClimbRequest& request, const Climb& climb);

/// The steps from the bottom up to and including `last`.
std::vector<const Step*> steps_until(const Step& last);

/// A step's result from those of its checks.
StepResult sum_up_step(const Step& step, CheckResults checks, bool is_generic);

}  // namespace landfall::tool
