#include "tools/landfall/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <memory>

#include "tools/landfall/error.hpp"

extern "C" char** environ;  // NOLINT(readability-redundant-declaration): only some systems declare it.

namespace landfall::tool {
namespace {

struct FileCloser {
  void operator()(FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<FILE, FileCloser>;

struct SpawnOptions {
  bool keep_input = false;
  int input = STDIN_FILENO;
  bool own_process_group = false;
  int output = STDOUT_FILENO;
  int errors = STDERR_FILENO;
};

File checked(FILE* file) {
  if (file == nullptr) {
    throw Error("cannot open a temporary file: {}", std::strerror(errno));
  }
  return File(file);
}

std::array<int, 2> make_pipe() {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) {
    throw Error("cannot make a pipe: {}", std::strerror(errno));
  }
  return ends;
}

std::vector<char*> to_argv(const Words& command) {
  std::vector<char*> argv;
  for (const std::string& word : command) {
    argv.push_back(const_cast<char*>(word.c_str()));
  }
  argv.push_back(nullptr);
  return argv;
}

[[noreturn]] void fail_to_start(const Words& command, int error) {
  if (error == ENOENT) {
    throw Error("{} is missing: install it", command.front());
  }
  throw Error("cannot run {}: {}", command.front(), std::strerror(error));
}

pid_t spawn(const Words& command, const SpawnOptions& options) {
  std::fflush(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (options.keep_input) {
    posix_spawn_file_actions_adddup2(&actions, options.input, STDIN_FILENO);
  } else {
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  }
  posix_spawn_file_actions_adddup2(&actions, options.output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, options.errors, STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  if (options.own_process_group) {
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  }

  pid_t pid = 0;
  const int error =
      posix_spawnp(&pid, command.front().c_str(), &actions, &attributes, to_argv(command).data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    fail_to_start(command, error);
  }
  return pid;
}

int wait_for(pid_t pid, rusage* usage = nullptr) {
  constexpr int kKilledBySignal = 128;
  int status = 0;
  while (wait4(pid, &status, 0, usage) < 0) {
    if (errno != EINTR) {
      throw Error("cannot wait for process {}: {}", pid, std::strerror(errno));
    }
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : kKilledBySignal + WTERMSIG(status);
}

std::string read_from_start(FILE* file) {
  std::fseek(file, 0, SEEK_END);
  std::string contents(std::ftell(file), '\0');
  std::fseek(file, 0, SEEK_SET);
  contents.resize(std::fread(contents.data(), 1, contents.size(), file));
  return contents;
}

}  // namespace

Outcome capture(const Words& command) {
  const File output = checked(std::tmpfile());
  const File errors = checked(std::tmpfile());
  rusage usage{};
  const auto start = std::chrono::steady_clock::now();
  const int status = wait_for(spawn(command, {.output = fileno(output.get()), .errors = fileno(errors.get())}), &usage);
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  return {.status = status,
          .output = read_from_start(output.get()),
          .errors = read_from_start(errors.get()),
          .seconds = elapsed.count(),
          .peak_megabytes = static_cast<double>(usage.ru_maxrss) / 1024};
}

int run_showing_progress(const Words& command) {
  return wait_for(spawn(command, {.output = STDERR_FILENO}));
}

int run_reading_lines(const Words& command, const std::function<void(const std::string&)>& on_line) {
  const std::array<int, 2> ends = make_pipe();
  const File reader = checked(fdopen(ends[0], "r"));
  File writer = checked(fdopen(ends[1], "w"));
  const pid_t pid = spawn(command, {.output = ends[1], .errors = ends[1]});
  writer.reset();

  std::string line;
  for (int next = std::getc(reader.get()); next != EOF; next = std::getc(reader.get())) {
    if (next == '\n') {
      on_line(std::exchange(line, ""));
    } else {
      line += static_cast<char>(next);
    }
  }
  if (!line.empty()) {
    on_line(line);
  }
  return wait_for(pid);
}

int run_interactively(const Words& command) {
  const pid_t pid = spawn(command, {.keep_input = true});
  const auto handler = std::signal(SIGINT, SIG_IGN);
  const int status = wait_for(pid);
  std::signal(SIGINT, handler);
  return status;
}

void become(const Words& command) {
  std::fflush(nullptr);
  execvp(command.front().c_str(), to_argv(command).data());
  fail_to_start(command, errno);
}

void start_with_lifeline(const Words& command) {
  const std::array<int, 2> ends = make_pipe();
  const File reader = checked(fdopen(ends[0], "r"));
  const File nowhere = checked(std::fopen("/dev/null", "w"));
  const int silence = fileno(nowhere.get());
  fcntl(ends[1], F_SETFD, FD_CLOEXEC);
  spawn(command,
        {.keep_input = true, .input = ends[0], .own_process_group = true, .output = silence, .errors = silence});
  fcntl(ends[1], F_SETFD, 0);
}

BackgroundProcess::BackgroundProcess(const Words& command) : pid_(spawn(command, {.own_process_group = true})) {}

BackgroundProcess::~BackgroundProcess() {
  if (is_running()) {
    kill(pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
  }
}

bool BackgroundProcess::is_running() {
  running_ = running_ && waitpid(pid_, nullptr, WNOHANG) == 0;
  return running_;
}

}  // namespace landfall::tool
