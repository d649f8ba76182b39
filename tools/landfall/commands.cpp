#include "tools/landfall/commands.hpp"

#include <algorithm>

#include "tools/landfall/configuration.hpp"
#include "tools/landfall/error.hpp"

namespace landfall::tool {
namespace {

constexpr Option kHelpOption{"--help", "", "show this help"};

std::vector<Command> all_commands() {
  return {java_command(),        home_command(),          build_command(),      test_command(),
          conformance_command(), bench_command(),         diverge_command(),    port_list_command(),
          port_new_command(),    port_scaffold_command(), port_check_command(), port_faults_command()};
}

std::vector<Option> options_of(const Command& command) {
  std::vector<Option> options = command.options;
  if (command.takes_port_options) {
    options.insert(options.begin(), kPortOptions.begin(), kPortOptions.end());
  }
  options.push_back(kHelpOption);
  return options;
}

std::string format_options(std::span<const Option> options) {
  std::vector<Words> rows;
  for (const Option& option : options) {
    rows.push_back({fmt::format("  {} {}", option.name, option.value_name), std::string(option.help)});
  }
  return format_table(rows);
}

void print_overview(const std::vector<Command>& commands) {
  std::vector<Words> rows;
  rows.reserve(commands.size());
  for (const Command& command : commands) {
    rows.push_back({fmt::format("  {}", command.name), std::string(command.summary)});
  }
  fmt::print("Landfall, a JVM made to be ported.\n\nUsage: landfall COMMAND [OPTIONS] [ARGUMENTS]\n\n");
  fmt::print("Commands:\n{}\nPort options:\n{}\n", format_table(rows), format_options(kPortOptions));
  fmt::print("`landfall COMMAND --help` describes one command; docs/commands.md has the rest.\n");
}

int run_command(const Command& command, const fs::path& root, std::span<const std::string> words) {
  const std::vector<Option> options = options_of(command);
  const Arguments arguments(options, words, command.option_place);
  if (arguments.has(kHelpOption)) {
    fmt::print("Usage: landfall {} [OPTIONS] {}\n\n{}\n\nOptions:\n{}", command.name, command.operands, command.summary,
               format_options(options));
    return 0;
  }
  if (command.operands.empty() && !arguments.rest().empty()) {
    throw UsageError("`{0}` does not take '{1}'; see `landfall {0} --help`", command.name, arguments.rest().front());
  }
  return command.run(root, arguments);
}

}  // namespace

int dispatch(const fs::path& root, std::span<const std::string> words) {
  const std::vector<Command> commands = all_commands();
  if (words.empty() || words[0] == kHelpOption.name || words[0] == "-h" || words[0] == "help") {
    print_overview(commands);
    return 0;
  }
  Words names;
  for (const Command& command : commands) {
    const Words name = split(command.name, " ");
    if (words.size() >= name.size() && std::ranges::equal(name, words.first(name.size()))) {
      return run_command(command, root, words.subspan(name.size()));
    }
    names.emplace_back(command.name);
  }
  throw UsageError("'{}' is not a command; the commands are {}",
                   fmt::join(words.first(std::min<size_t>(words.size(), 2)), " "), fmt::join(names, ", "));
}

}  // namespace landfall::tool
