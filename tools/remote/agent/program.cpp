#include "tools/remote/agent/program.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <optional>
#include <sstream>

namespace landfall::remote {
namespace {

enum StartField : size_t { kFolder, kUmask, kLimitValues, kErrorsJoinOutput, kIgnoredSignals, kFirstWord };

constexpr int kCannotStart = 127;
constexpr int kKilledBySignal = 128;

void close_stream(int& descriptor) {
  if (descriptor >= 0) {
    close(descriptor);
  }
  descriptor = -1;
}

void set_limits(const std::string& text) {
  std::istringstream values(text);
  for (const auto resource : kLimits) {
    if (std::string value; values >> value && value != "none") {
      // A 32-bit board cannot express every limit of the runner's.
      const auto bytes = static_cast<rlim_t>(std::min<uint64_t>(std::stoull(value), RLIM_INFINITY));
      const rlimit limit{bytes, bytes};
      setrlimit(resource, &limit);
    }
  }
}

/// In the child: takes on what a local program would have inherited from the runner.
[[noreturn]] void execute(const Message& start) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  umask(start.number(kUmask));
  set_limits(start.text(kLimitValues));
  for (const NamedSignal& signal : kSignals) {
    std::signal(signal.number, SIG_DFL);
  }
  std::istringstream ignored(start.text(kIgnoredSignals));
  for (std::string name; ignored >> name;) {
    std::signal(signal_number(name), SIG_IGN);
  }
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);

  std::vector<char*> words;
  for (size_t field = kFirstWord; field < start.fields.size(); field++) {
    words.push_back(const_cast<char*>(start.text(field).c_str()));
  }
  words.push_back(nullptr);
  if (chdir(start.text(kFolder).c_str()) == 0) {
    execvp(words.front(), words.data());
  }
  std::fprintf(stderr, "landfall: the board cannot run %s: %s\n", words.front(), std::strerror(errno));
  _exit(kCannotStart);
}

class Program {
 public:
  Program(const Channel& channel, const Message& start) : channel_(channel) {
    sigset_t watched = forwarded_signals();
    sigaddset(&watched, SIGCHLD);
    signals_ = watch_signals(watched);
    // Orphans become this process's children, so that it can end them.
    prctl(PR_SET_CHILD_SUBREAPER, 1);

    const Pipe input;
    const Pipe output;
    const Pipe errors;
    started_ = std::chrono::steady_clock::now();
    pid_ = checked(fork(), "cannot start a process");
    if (pid_ == 0) {
      dup2(input.reader, STDIN_FILENO);
      dup2(output.writer, STDOUT_FILENO);
      dup2(start.number(kErrorsJoinOutput) != 0 ? output.writer : errors.writer, STDERR_FILENO);
      execute(start);
    }
    for (const int end : {input.reader, output.writer, errors.writer}) {
      close(end);
    }
    streams_ = {input.writer, output.reader, errors.reader};
    for (const int stream : streams_) {
      fcntl(stream, F_SETFL, O_NONBLOCK);
    }
  }
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program() { end_descendants(); }

  Message finish() {
    while (!exit_) {
      serve();
    }
    end_descendants();
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
      while (streams_[stream] >= 0) {
        pass_output(stream);
      }
    }
    return *exit_;
  }

 private:
  void serve() {
    std::array<pollfd, 5> ready{{{input_.empty() ? -1 : streams_[STDIN_FILENO], POLLOUT, 0},
                                 {streams_[STDOUT_FILENO], POLLIN, 0},
                                 {streams_[STDERR_FILENO], POLLIN, 0},
                                 {channel_.descriptor(), POLLIN, 0},
                                 {signals_, POLLIN, 0}}};
    poll(ready.data(), ready.size(), -1);
    const auto& [input, output, errors, message, signal] = ready;
    if (input.revents != 0) {
      pass_input();
    }
    if (output.revents != 0) {
      pass_output(STDOUT_FILENO);
    }
    if (errors.revents != 0) {
      pass_output(STDERR_FILENO);
    }
    if (message.revents != 0) {
      obey(channel_.receive());
    }
    if (signal.revents != 0) {
      if (next_signal(signals_) != SIGCHLD) {
        throw std::runtime_error("the run was stopped on the board");
      }
      reap();
    }
  }

  void obey(const Message& message) {
    if (message.kind == Kind::Signal) {
      kill(pid_, signal_number(message.text(0)));
    } else if (message.kind == Kind::CloseOutput) {
      close_stream(streams_.at(message.number(0)));
    } else if (message.text(0).empty()) {
      close_stream(streams_[STDIN_FILENO]);
    } else {
      input_ = message.text(0);
    }
  }

  void pass_input() {
    const ssize_t count = write(streams_[STDIN_FILENO], input_.data(), input_.size());
    if (count < 0 && errno != EAGAIN) {
      close_stream(streams_[STDIN_FILENO]);
    } else if (count > 0 && input_.erase(0, count).empty()) {
      channel_.send({Kind::InputTaken});
    }
  }

  void pass_output(int stream) {
    const std::string bytes = read_some(streams_[stream]);
    if (bytes.empty()) {
      close_stream(streams_[stream]);
    } else {
      channel_.send({Kind::Output, {std::to_string(stream), bytes}});
    }
  }

  void reap() {
    int status = 0;
    rusage usage{};
    for (pid_t ended = 0; (ended = wait4(-1, &status, WNOHANG, &usage)) > 0;) {
      if (ended == pid_) {
        const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - started_;
        const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
        exit_ = {Kind::Exit,
                 {std::to_string(signal == 0 ? WEXITSTATUS(status) : kKilledBySignal + signal), signal_name(signal),
                  std::to_string(elapsed.count()), std::to_string(usage.ru_maxrss)}};
      }
    }
  }

  /// The group takes most. The list of children, which not every kernel has, takes those that left the group.
  void end_descendants() {
    if (pid_ == 0) {
      return;
    }
    kill(-pid_, SIGKILL);
    pid_ = 0;
    for (bool found = true; found;) {
      found = false;
      std::ifstream children("/proc/thread-self/children");
      for (pid_t child = 0; children >> child;) {
        found = (kill(child, SIGKILL) == 0 && waitpid(child, nullptr, 0) == child) || found;
      }
    }
  }

  const Channel& channel_;
  pid_t pid_ = 0;
  int signals_ = -1;
  std::array<int, 3> streams_{};  ///< This end of each standard stream; -1 once closed.
  std::string input_;             ///< What the program has yet to take.
  std::chrono::steady_clock::time_point started_;
  std::optional<Message> exit_;
};

}  // namespace

Message run_program(const Channel& channel, const Message& start) {
  return Program(channel, start).finish();
}

}  // namespace landfall::remote
