// From a command line to a command, or to the help that the table of commands gives.
#include <fmt/ranges.h>

#include <algorithm>

#include "tools/landfall/commands.hpp"
#include "tools/landfall/completion.hpp"
#include "tools/landfall/configuration.hpp"
#include "tools/landfall/error.hpp"

namespace landfall::tool {
namespace {

constexpr Option kHelpOption{"--help", "", "show this help"};

std::string format_options(std::span<const Option> options) {
  std::vector<Words> rows;
  for (const Option& option : options) {
    rows.push_back({fmt::format("  {} {}", option.name, option.value_name), std::string(option.help)});
  }
  return format_table(rows);
}

std::string format_commands(const std::vector<Command>& commands, const std::string& prefix = "") {
  std::vector<Words> rows;
  for (const Command& command : commands) {
    if (command.name.starts_with(prefix)) {
      rows.push_back({fmt::format("  {}", command.name), std::string(command.summary)});
    }
  }
  return format_table(rows);
}

void print_overview(const std::vector<Command>& commands) {
  fmt::print("Landfall, a JVM made to be ported.\n\n");
  fmt::print("Usage: landfall COMMAND [OPTIONS] [ARGUMENTS]\n       landfall --help | --version\n\n");
  fmt::print("Commands:\n{}\n", format_commands(commands));
  const bool is_checkout = std::ranges::any_of(commands, &Command::takes_port_options);
  if (is_checkout) {
    fmt::print("Port options:\n{}\n", format_options(kPortOptions));
  }
  fmt::print("Where a command passes arguments on, its options come first and end at any other word or `--`.\n");
  fmt::print("`landfall COMMAND --help` describes one command; {} has the rest.\n",
             is_checkout ? "docs/commands.md" : "`man landfall`");
}

void print_help(const Command& command) {
  fmt::print("Usage: landfall {} [OPTIONS]{}{}\n\n{}\n\nOptions:\n{}", command.name,
             command.operands.empty() ? "" : " ", command.operands, command.summary,
             format_options(options_of(command)));
}

int run_command(const Command& command, const fs::path& root, std::span<const std::string> words) {
  const std::vector<Option> options = options_of(command);
  const Arguments arguments(options, words, command.option_place);
  if (arguments.has(kHelpOption)) {
    print_help(command);
    return 0;
  }
  if (command.operands.empty() && !arguments.rest().empty()) {
    throw UsageError("`{0}` does not take '{1}'; see `landfall {0} --help`", command.name, arguments.rest().front());
  }
  return command.run(root, arguments);
}

bool asks_for_help(const std::string& word) {
  return word == kHelpOption.name || word == "-h" || word == "help";
}

int run_command_line(const fs::path& root, std::span<const std::string> words) {
  const std::vector<Command> commands = all_commands();
  const bool wants_help = !words.empty() && asks_for_help(words[0]);
  words = words.subspan(wants_help ? 1 : 0);
  if (words.empty()) {
    print_overview(commands);
  } else if (words[0] == "--version") {
    fmt::print("landfall {}\n", LANDFALL_VERSION);
  } else if (words[0] == "--complete") {
    fmt::print("{}", complete(root, commands, words.subspan(1)));
  } else if (const Command* const command = find_command(commands, words)) {
    if (!wants_help) {
      return run_command(*command, root, words.subspan(split(command->name, " ").size()));
    }
    print_help(*command);
  } else if (const std::string group = format_commands(commands, words[0] + ' ');
             !group.empty() && (words.size() == 1 || asks_for_help(words[1]))) {
    fmt::print("Commands:\n{}", group);
  } else {
    Words names;
    std::ranges::transform(commands, std::back_inserter(names),
                           [](const Command& known) { return std::string(known.name); });
    throw UsageError("'{}' is not a command; the commands are {}",
                     fmt::join(words.first(std::min<size_t>(words.size(), 2)), " "), fmt::join(names, ", "));
  }
  return 0;
}

}  // namespace

std::vector<Option> options_of(const Command& command) {
  std::vector<Option> options = command.options;
  if (command.takes_port_options) {
    options.insert(options.begin(), kPortOptions.begin(), kPortOptions.end());
  }
  options.push_back(kHelpOption);
  return options;
}

const Command* find_command(const std::vector<Command>& commands, std::span<const std::string> words) {
  for (const Command& command : commands) {
    const Words name = split(command.name, " ");
    if (words.size() >= name.size() && std::ranges::equal(name, words.first(name.size()))) {
      return &command;
    }
  }
  return nullptr;
}

int dispatch(const fs::path& root, std::span<const std::string> words) {
  try {
    return run_command_line(root, words);
  } catch (const ReportedError&) {
    return 1;
  } catch (const UsageError& error) {
    report_progress(error.what());
    return 2;
  } catch (const std::exception& error) {
    report_progress(error.what());
    return 1;
  }
}

}  // namespace landfall::tool
