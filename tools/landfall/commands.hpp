#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/landfall/arguments.hpp"

namespace landfall::tool {

/// One command of the tool. Parsing, --help and shell completion all follow from this.
struct Command {
  std::string_view name;      ///< One word, or two as in "port list".
  std::string_view operands;  ///< How --help names what may follow the options; empty if nothing may.
  std::string_view summary;
  bool takes_port_options;
  std::vector<Option> options;
  int (*run)(const fs::path& root, const Arguments& arguments);
  OptionPlace option_place = OptionPlace::First;
};

Command java_command();
Command home_command();
Command build_command();
Command report_command();
Command package_command();
Command test_command();
Command conformance_command();
Command bench_command();
Command diverge_command();
Command bisect_command();
Command port_list_command();
Command port_new_command();
Command port_scaffold_command();
Command port_check_command();
Command port_faults_command();
Command completion_command();

/// The table of commands: that of commands.cpp in a checkout, and that of tools/installed once installed.
std::vector<Command> all_commands();

/// All that `command` takes, with the port options and --help.
std::vector<Option> options_of(const Command& command);

/// The command that `words` begin with, or null.
const Command* find_command(const std::vector<Command>& commands, std::span<const std::string> words);

/// Runs the command line `words` for the checkout or installation at `root`. Reports any error, and returns the
/// exit status.
int dispatch(const fs::path& root, std::span<const std::string> words);

}  // namespace landfall::tool
