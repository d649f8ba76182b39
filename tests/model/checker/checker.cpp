#include "tests/model/checker/checker.hpp"

#include <fmt/core.h>

#include <csignal>
#include <stdexcept>

#include "tests/model/checker/execution.hpp"
#include "tests/model/checker/source_places.hpp"

namespace landfall::model {
namespace {

/// While it lives, a crash of the checked code is a fault of the execution.
class CrashHandler {
 public:
  CrashHandler() {
    struct sigaction action{};
    action.sa_handler = [](int /*signal*/) {
      const Execution::Entry execution;
      const SourcePlace place = find_source_places(std::array{execution->last_access()}).at(0);
      execution->scheduler().fail(fmt::format(
          "crash after {} ({}): a bad pointer, or a call into a file that tests/model/CMakeLists.txt does not list",
          place.function, place.line));
    };
    sigaction(SIGSEGV, &action, &previous_);
  }

  CrashHandler(const CrashHandler&) = delete;
  CrashHandler& operator=(const CrashHandler&) = delete;
  ~CrashHandler() { sigaction(SIGSEGV, &previous_, nullptr); }

 private:
  struct sigaction previous_{};
};

std::string run_alone(Execution& execution, const std::function<void()>& body) {
  Search no_choices(0);
  return execution.run({&body, 1}, no_choices);
}

}  // namespace

Outcome check(Model model, const Options& options) {
  const CrashHandler crash_handler;
  Execution execution(options);
  std::vector<Step> steps;

  const Scenario* scenario = nullptr;
  const std::string fault_in_model = run_alone(execution, [&] { scenario = new Scenario(model()); });
  execution.take_steps(steps);
  if (!fault_in_model.empty()) {
    throw std::logic_error("before the threads began: " + fault_in_model + "\n" + describe(steps));
  }

  const Sandbox::Mark start = execution.sandbox().mark();
  Outcome outcome;
  for (uint32_t depth = 0; depth <= options.depth && outcome.failure.empty(); depth++) {
    Search search(depth);
    outcome.executions = 0;
    do {
      execution.sandbox().roll_back(start);
      outcome.executions++;
      outcome.failure = execution.run(scenario->threads, search);
      if (outcome.failure.empty()) {
        outcome.failure = run_alone(execution, scenario->finally);
      }
      execution.take_steps(steps);
    } while (outcome.failure.empty() && search.advance());
  }

  if (options.weakening && !execution.has_weakened()) {
    throw std::logic_error(fmt::format("the model reaches no such operation in {}()", options.weakening->function));
  }
  if (!outcome.failure.empty()) {
    outcome.failure += "\n" + describe(steps);
  }
  return outcome;
}

void require(bool condition, const char* claim) {
  if (!condition) {
    const Execution::Entry execution;
    execution->scheduler().fail(fmt::format("wrong result: it must hold that {}", claim));
  }
}

void yield() {
  const Execution::Entry execution;
  execution->scheduler().yield();
}

}  // namespace landfall::model
