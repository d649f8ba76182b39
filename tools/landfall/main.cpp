// The landfall tool. The entry script starts it as: landfall_tool CHECKOUT COMMAND ARGUMENTS...
#include "tools/landfall/commands.hpp"

int main(int argc, char** argv) {
  using namespace landfall::tool;
  if (argc < 2) {
    report_progress("start the tool through the script `landfall` at the top of the checkout");
    return 2;
  }
  return dispatch(argv[1], Words(argv + 2, argv + argc));
}
