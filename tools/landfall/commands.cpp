#include "tools/landfall/commands.hpp"

namespace landfall::tool {

std::vector<Command> all_commands() {
  // One a line, in the order of --help.
  // clang-format off
  return {
      java_command(),
      home_command(),
      build_command(),
      test_command(),
      conformance_command(),
      bench_command(),
      diverge_command(),
      bisect_command(),
      port_list_command(),
      port_new_command(),
      port_scaffold_command(),
      port_check_command(),
      port_faults_command(),
      report_command(),
      package_command(),
      completion_command(),
  };
  // clang-format on
}

}  // namespace landfall::tool
