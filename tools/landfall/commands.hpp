#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/landfall/arguments.hpp"

namespace landfall::tool {

/// One command of the tool. Parsing and --help both follow from this.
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
Command test_command();
Command conformance_command();
Command bench_command();
Command diverge_command();
Command port_list_command();
Command port_new_command();
Command port_scaffold_command();
Command port_check_command();
Command port_faults_command();

/// Runs the command line `words` for the checkout at `root`, and returns the exit status.
int dispatch(const fs::path& root, std::span<const std::string> words);

}  // namespace landfall::tool
