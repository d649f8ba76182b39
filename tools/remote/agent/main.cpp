// Runs on a board, for one program: landfall_agent FOLDER. The runner copies it there and starts it through ssh.
//
// It needs only the C library, so a board needs no rsync or other tool. It also lets a benchmark be timed on the
// board, without the network.
#include <unistd.h>

#include <cstdlib>

#include "tools/remote/agent/program.hpp"
#include "tools/remote/agent/workspace.hpp"

namespace landfall::remote {
namespace {

void add_copied_libraries(const Workspace& workspace) {
  const std::string folder = workspace.root() + std::string(kLibraryFolder);
  if (!std::filesystem::is_empty(folder)) {
    const char* const path = std::getenv("LD_LIBRARY_PATH");
    setenv("LD_LIBRARY_PATH", (path == nullptr ? folder : path + (":" + folder)).c_str(), 1);
  }
}

Message serve(const Channel& channel, const char* base) {
  Workspace workspace(base);
  channel.send({Kind::Hello, {workspace.root()}});
  workspace.fill(channel);
  Message message = channel.receive();
  for (; message.kind == Kind::Variable; message = channel.receive()) {
    setenv(message.text(0).c_str(), message.text(1).c_str(), 1);
  }
  add_copied_libraries(workspace);
  Message exit = run_program(channel, message);
  workspace.send_changes(channel);
  return exit;
}

}  // namespace
}  // namespace landfall::remote

int main(int argc, char** argv) {
  using namespace landfall::remote;
  std::signal(SIGPIPE, SIG_IGN);
  write_all(STDOUT_FILENO, '\n' + std::string(kGreeting) + '\n');
  const Channel channel(STDIN_FILENO, STDOUT_FILENO);
  try {
    try {
      channel.send(serve(channel, argv[argc - 1]));
    } catch (const std::exception& error) {
      channel.send({Kind::Failure, {error.what()}});
    }
  } catch (const Disconnected&) {
    return EXIT_FAILURE;
  }
  return EXIT_SUCCESS;
}
