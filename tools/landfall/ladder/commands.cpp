// `landfall port check` and `landfall port faults`.
#include "tools/landfall/commands.hpp"

#include <algorithm>
#include <cstdio>

#include "tools/landfall/error.hpp"
#include "tools/landfall/ladder/faults.hpp"
#include "tools/landfall/ladder/output.hpp"

namespace landfall::tool {
namespace {

constexpr Option kStepOption{"--step", "NAMES", "run only these steps, separated by commas"};
constexpr Option kUntilOption{"--until", "NAME", "stop after this step"};
constexpr Option kWithoutVmOption{"--without-vm", "", "leave out the checks that build and run the VM"};
constexpr Option kClimbJsonOption{"--json", "", "print the results as JSON"};
constexpr Option kEvidenceOption{"--verbose", "", "show the evidence of every check"};
constexpr Option kFaultListOption{"--list", "FILE", "take the faults from this file, not tests/ladder/faults.txt"};
constexpr Option kShowFaultsOption{"--show", "", "print the chosen faults and plant none"};

std::vector<const Step*> chosen_steps(const Arguments& arguments) {
  if (arguments.has(kStepOption) && arguments.has(kUntilOption)) {
    throw UsageError("give --step or --until, not both");
  }
  if (!arguments.has(kStepOption)) {
    return steps_until(arguments.has(kUntilOption) ? find_step(arguments.value(kUntilOption)) : ladder_steps().back());
  }
  std::vector<const Step*> steps;
  const Words names = split(arguments.value(kStepOption), ",");
  for (const std::string& name : names.empty() ? Words{""} : names) {
    steps.push_back(&find_step(name));
  }
  return steps;
}

/// The port options as words again, with the operand as --port.
Words port_options_of(const fs::path& root, const Arguments& arguments) {
  if (arguments.has(kDebugOption) || arguments.has(kSanitizeOption)) {
    throw UsageError("the ladder checks the code of a release; `landfall test` takes --debug and --sanitize");
  }
  if (arguments.has(kPortOption) && !arguments.rest().empty()) {
    throw UsageError("give the port's name once");
  }
  Words words;
  if (!arguments.rest().empty()) {
    words = {std::string(kPortOption.name), resolve_port_operand(root, arguments)};
  }
  for (const Option& option : kPortOptions) {
    if (arguments.has(option)) {
      words.emplace_back(option.name);
      append(words, option.value_name.empty() ? Words{} : Words{arguments.value(option)});
    }
  }
  return words;
}

int run_port_check(const fs::path& root, const Arguments& arguments) {
  const Words port_options = port_options_of(root, arguments);
  const ClimbRequest request{.root = root,
                             .configuration = Configuration::from(root, Arguments(kPortOptions, port_options)),
                             .port_options = port_options,
                             .steps = chosen_steps(arguments),
                             .without_vm = arguments.has(kWithoutVmOption)};
  FILE* const table = arguments.has(kClimbJsonOption) ? stderr : stdout;
  const Climb climb = climb_ladder(request, [&](const StepResult& result) {
    fmt::print(table, "{}", format_step(result, arguments.has(kEvidenceOption)));
    std::fflush(table);
  });
  fmt::print("{}", arguments.has(kClimbJsonOption) ? climb_as_json(climb) : format_next_action(climb.next));

  const fs::path saved = climb.folder / "ladder.json";
  fs::create_directories(climb.folder);
  write_file(saved, merged_climb_json(climb, read_file(saved)));
  return climb.first_failure() == nullptr ? 0 : 1;
}

std::vector<PlantedFault> chosen_faults(const fs::path& root, const Arguments& arguments) {
  const fs::path list =
      arguments.has(kFaultListOption) ? fs::path(arguments.value(kFaultListOption)) : root / "tests/ladder/faults.txt";
  if (!fs::is_regular_file(list)) {
    throw UsageError("there is no file {}", list.string());
  }
  std::vector<PlantedFault> faults = parse_faults(read_file(list), list);
  if (faults.empty()) {
    throw Error("{} has no fault", list.string());
  }
  for (PlantedFault& fault : faults) {
    fault.port = resolve_port_name(root, fault.port);
  }
  const auto matches = [](const PlantedFault& fault, const std::string& word) {
    return word == fault.name || word == fault.port || word == fault.step;
  };
  const Words& words = arguments.rest();
  for (const std::string& word : words) {
    if (std::ranges::none_of(faults, [&](const PlantedFault& fault) { return matches(fault, word); })) {
      throw UsageError("no fault has the name, port or step '{}'; --show lists them", word);
    }
  }
  std::erase_if(faults, [&](const PlantedFault& fault) {
    return !words.empty() && std::ranges::none_of(words, [&](const std::string& word) { return matches(fault, word); });
  });
  for (const PlantedFault& fault : faults) {
    for (const PlantedFault::Edit& edit : fault.edits) {
      fault.apply(edit, read_file(root / edit.file));  // One that no longer fits is refused before any build.
    }
  }
  return faults;
}

int run_port_faults(const fs::path& root, const Arguments& arguments) {
  const std::vector<PlantedFault> faults = chosen_faults(root, arguments);
  if (arguments.has(kShowFaultsOption)) {
    std::vector<Words> rows{{"FAULT", "PORT", "STEP", "FILE"}};
    for (const PlantedFault& fault : faults) {
      rows.push_back({fault.name, fault.port, fault.step, fault.edits.front().file});
    }
    fmt::print("{}", format_table(rows));
    return 0;
  }
  const int missed = try_faults(root, faults, arguments.has(kEvidenceOption));
  fmt::print("{} of {} faults were caught at the right step\n", faults.size() - missed, faults.size());
  return missed == 0 ? 0 : 1;
}

}  // namespace

Command port_check_command() {
  return {.name = "port check",
          .operands = "[NAME]",
          .summary = "Climb a port's ladder, from its toolchain to native code, and say what to do next.",
          .takes_port_options = true,
          .options = {kStepOption, kUntilOption, kWithoutVmOption, kClimbJsonOption, kEvidenceOption},
          .run = run_port_check,
          .option_place = OptionPlace::Anywhere};
}

Command port_faults_command() {
  return {.name = "port faults",
          .operands = "[FAULTS-PORTS-OR-STEPS...]",
          .summary = "Plant known faults in a copy of the checkout, and show that the ladder catches each.",
          .takes_port_options = false,
          .options = {kFaultListOption, kShowFaultsOption, kEvidenceOption},
          .run = run_port_faults,
          .option_place = OptionPlace::Anywhere};
}

}  // namespace landfall::tool
