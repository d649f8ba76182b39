#include "tools/remote/runner/relay.hpp"

#include <poll.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>

namespace landfall::remote {
namespace {

/// As after 2>&1, where the order of the two streams must be kept.
bool errors_join_output() {
  struct stat output{};
  struct stat errors{};
  return fstat(STDOUT_FILENO, &output) == 0 && fstat(STDERR_FILENO, &errors) == 0 && output.st_dev == errors.st_dev &&
         output.st_ino == errors.st_ino;
}

std::string limits() {
  std::string values;
  for (const auto resource : kLimits) {
    rlimit limit{};
    getrlimit(resource, &limit);
    values += (limit.rlim_cur == RLIM_INFINITY ? "none" : std::to_string(limit.rlim_cur)) + ' ';
  }
  return values;
}

std::string ignored_signals() {
  std::string names;
  for (const NamedSignal& signal : kSignals) {
    struct sigaction action{};
    if (signal.is_forwarded && sigaction(signal.number, nullptr, &action) == 0 && action.sa_handler == SIG_IGN) {
      names += std::string(signal.name) + ' ';
    }
  }
  return names;
}

/// Reading the terminal would stop a job in the background, although its program may never read.
bool may_read_input() {
  const pid_t foreground = tcgetpgrp(STDIN_FILENO);
  return foreground < 0 || foreground == getpgrp();
}

}  // namespace

Message start_message(const std::string& working_folder, const std::vector<std::string>& words) {
  const mode_t mask = umask(0);
  umask(mask);
  Message start{Kind::Start,
                {working_folder, std::to_string(mask), limits(), errors_join_output() ? "1" : "0", ignored_signals()}};
  start.fields.insert(start.fields.end(), words.begin(), words.end());
  return start;
}

Message relay(const Channel& channel) {
  const int signals = watch_signals(forwarded_signals());
  bool wants_input = true;
  // The program may end at any moment, and then nothing is read; what the agent sent before must still be.
  const auto offer = [&](const Message& message) {
    try {
      channel.send(message);
    } catch (const Disconnected&) {
      wants_input = false;
    }
  };
  while (true) {
    std::array<pollfd, 3> ready{{{wants_input && may_read_input() ? STDIN_FILENO : -1, POLLIN, 0},
                                 {signals, POLLIN, 0},
                                 {channel.descriptor(), POLLIN, 0}}};
    constexpr int kMillisecondsBetweenTerminalChecks = 500;
    poll(ready.data(), ready.size(), kMillisecondsBetweenTerminalChecks);
    const auto& [input, signal, from_agent] = ready;
    if (input.revents != 0 && may_read_input()) {
      wants_input = false;
      offer({Kind::Input, {read_some(STDIN_FILENO)}});
    }
    if (signal.revents != 0) {
      offer({Kind::Signal, {signal_name(next_signal(signals))}});
    }
    if (from_agent.revents == 0) {
      continue;
    }
    Message message = channel.receive();
    if (message.kind == Kind::InputTaken) {
      wants_input = true;
    } else if (message.kind != Kind::Output) {
      return message;
    } else if (!write_all(message.number(0) == STDOUT_FILENO ? STDOUT_FILENO : STDERR_FILENO, message.text(1))) {
      offer({Kind::CloseOutput, {message.text(0)}});
    }
  }
}

void exit_like(const Message& exit) {
  if (const int signal = signal_number(exit.text(1)); signal != 0) {
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    std::signal(signal, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    raise(signal);
  }
  std::exit(exit.number(0));
}

}  // namespace landfall::remote
