#include "tools/landfall/ladder/output.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "tools/landfall/error.hpp"

namespace landfall::tool {
namespace {

using OrderedJson = nlohmann::ordered_json;

std::string word_for(std::optional<CheckVerdict> verdict) {
  constexpr std::array kWords{"passed", "generic", "not checkable", "failed", "not implemented"};
  return verdict ? kWords.at(static_cast<size_t>(*verdict)) : "not run";
}

std::string phrase_for(std::optional<CheckVerdict> verdict) {
  constexpr std::array kPhrases{"passed", "using the generic code", "not checkable here", "FAILED", "not implemented"};
  return verdict ? kPhrases.at(static_cast<size_t>(*verdict)) : "not run";
}

OrderedJson json_of_step(const StepResult& result) {
  OrderedJson checks = OrderedJson::array();
  for (const CheckResult& check : result.checks) {
    checks.push_back({{"name", check.name},
                      {"verdict", word_for(check.verdict)},
                      {"reason", check.reason},
                      {"details", check.details},
                      {"hints", check.hints},
                      {"file", check.file}});
  }
  return {{"name", result.step->name},
          {"title", result.step->title},
          {"verdict", word_for(result.verdict)},
          {"reason", result.reason},
          {"seconds", std::round(result.seconds * 10) / 10},
          {"checks", checks}};
}

OrderedJson json_of_climb(const Climb& climb) {
  constexpr std::array kExecutions{"native", "emulated", "none"};
  OrderedJson steps = OrderedJson::array();
  for (const Step& step : ladder_steps()) {
    if (const auto result = std::ranges::find(climb.steps, &step, &StepResult::step); result != climb.steps.end()) {
      steps.push_back(json_of_step(*result));
    }
  }
  return {{"port", climb.port.name},
          {"triple", climb.port.triple},
          {"execution", kExecutions.at(static_cast<size_t>(climb.port.execution))},
          {"verdict", climb.first_failure() == nullptr ? "passed" : "failed"},
          {"steps", steps},
          {"next", {{"action", climb.next.action}, {"file", climb.next.file}}}};
}

/// A test may write any bytes; those that are not UTF-8 become U+FFFD.
std::string text_of_json(const OrderedJson& json) {
  return json.dump(1, ' ', false, OrderedJson::error_handler_t::replace) + '\n';
}

std::optional<OrderedJson> step_in(const OrderedJson& climb, const std::string& name) {
  for (const OrderedJson& step :
       climb.is_object() ? climb.value("steps", OrderedJson::array()) : OrderedJson::array()) {
    if (step.is_object() && step.value("name", "") == name) {
      return std::make_optional(step);
    }
  }
  return std::nullopt;
}

}  // namespace

std::string format_step(const StepResult& result, bool verbose) {
  std::string text = fmt::format("{:<23} {:<23} {}\n", result.step->title, phrase_for(result.verdict), result.reason);
  for (const CheckResult& check : result.checks) {
    const bool has_failed = check.verdict == CheckVerdict::Failed;
    const bool is_unknown = !check.was_made() && check.reason != result.reason;
    if (verbose || has_failed || is_unknown) {
      text += fmt::format("    {}, {}: {}\n", check.name, word_for(check.verdict), check.reason);
      for (const std::string& line : check.details) {
        text += fmt::format("        {}\n", line);
      }
    }
    for (const std::string& hint : check.hints) {
      text += fmt::format("    hint: {}\n", hint);
    }
  }
  return text;
}

std::string format_next_action(const NextAction& next) {
  return fmt::format("\nNext: {}\n{}", next.action, next.file.empty() ? "" : fmt::format("File: {}\n", next.file));
}

std::string climb_as_json(const Climb& climb) {
  return text_of_json(json_of_climb(climb));
}

std::string merged_climb_json(const Climb& climb, const std::string& earlier) {
  const OrderedJson before = OrderedJson::parse(earlier, nullptr, false);
  const OrderedJson now = json_of_climb(climb);
  OrderedJson merged = now;
  merged["steps"].clear();
  for (const Step& step : ladder_steps()) {
    const OrderedJson never_run = json_of_step({.step = &step});
    const OrderedJson latest = step_in(now, step.name).value_or(step_in(before, step.name).value_or(never_run));
    merged["steps"].push_back(latest);
    if (latest.value("verdict", "") == "failed" && merged["verdict"] == "passed") {
      merged["verdict"] = "failed";
      merged["next"] = {{"action", fmt::format("Mend the step \"{}\", which failed when it last ran.", step.title)},
                        {"file", ""}};
    }
  }
  return text_of_json(merged);
}

}  // namespace landfall::tool
