// Running other programs. A command is a list of words and never passes through a shell. An exit status is the
// shell's: 128 plus the signal for a program that was killed.
#pragma once

#include <sys/types.h>

#include <functional>
#include <string>

#include "tools/landfall/text.hpp"

namespace landfall::tool {

/// What a finished program wrote, and what it cost.
struct Outcome {
  int status = 0;
  std::string output;
  std::string errors;
  double seconds = 0;
  double peak_megabytes = 0;
};

/// Runs a program with no input and collects what it writes.
Outcome capture(const Words& command);

/// Runs a program with no input; all that it writes goes to standard error.
int run_showing_progress(const Words& command);

/// Runs a program with no input and hands over each line of its output and errors as it appears.
int run_reading_lines(const Words& command, const std::function<void(const std::string&)>& on_line);

/// Runs a program on this terminal, and leaves Ctrl-C to it.
int run_interactively(const Words& command);

/// Replaces this process, so that signals and the exit status belong to the program.
[[noreturn]] void become(const Words& command);

/// Starts a silent program that Ctrl-C does not reach, and that outlives this process. Its input ends when this
/// process and all that it starts or becomes from now on have ended.
void start_with_lifeline(const Words& command);

/// A program with no input that Ctrl-C does not reach. It is killed if it outlives this object.
class BackgroundProcess {
 public:
  explicit BackgroundProcess(const Words& command);
  BackgroundProcess(const BackgroundProcess&) = delete;
  BackgroundProcess& operator=(const BackgroundProcess&) = delete;
  ~BackgroundProcess();

  bool is_running();

 private:
  pid_t pid_;
  bool running_ = true;
};

}  // namespace landfall::tool
