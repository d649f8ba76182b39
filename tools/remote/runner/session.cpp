#include "tools/remote/runner/session.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/landfall/error.hpp"

namespace landfall::remote {
namespace {

constexpr std::string_view kSendAgent = "landfall-send";
constexpr std::string_view kCannotRun = "landfall-cannot-run ";

/// One line in single quotes, which every login shell passes on unchanged. The agent's name follows its contents.
std::string bootstrap_command(const std::string& agent) {
  return fmt::format(
      R"(sh -c 'b=${{LANDFALL_BOARD_FOLDER:-${{XDG_CACHE_HOME:-$HOME/.cache}}/landfall/board}}; )"
      R"(a=$b/store/agent-{}; test -x "$a" || {{ umask 077 && mkdir -p "$b/store" && echo && echo {} && )"
      R"(head -c {} >"$a.$$" && test $(wc -c <"$a.$$") -eq {} && chmod +x "$a.$$" && mv "$a.$$" "$a"; }} || exit; )"
      R"("$a" "$b" || {{ echo; echo {}$(uname -sm); }}')",
      tool::short_hash(agent), kSendAgent, agent.size(), agent.size(), kCannotRun);
}

}  // namespace

Session::Session(const tool::Board& board, const std::string& agent, const std::string& port) {
  checked(complaints_ == nullptr ? -1 : 0, "cannot open a temporary file");
  const std::string program = tool::read_file(agent);
  if (program.empty()) {
    throw tool::Error("{} has not been built", agent);
  }
  start_ssh(board.session_command(bootstrap_command(program)));
  try {
    for (std::string line; line != kGreeting; line = read_line()) {
      if (line == kSendAgent) {
        write_all(to_board_.writer, program);
      } else if (line.starts_with(kCannotRun)) {
        throw tool::Error("this {} machine cannot run programs for {}; check --port and --sysroot ({})",
                          line.substr(kCannotRun.size()), port, end());
      }
    }
  } catch (const Disconnected&) {
    throw tool::Error("cannot start a program there: {}", end());
  }
}

void Session::start_ssh(const tool::Words& command) {
  std::vector<char*> words;
  for (const std::string& word : command) {
    words.push_back(const_cast<char*>(word.c_str()));
  }
  words.push_back(nullptr);
  ssh_ = checked(fork(), "cannot start ssh");
  if (ssh_ == 0) {
    // Ctrl-C is for the program, whose shutdown needs the connection. ssh stays in the terminal's group, where it
    // can ask for a password.
    const sigset_t signals = forwarded_signals();
    sigprocmask(SIG_BLOCK, &signals, nullptr);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(to_board_.reader, STDIN_FILENO);
    dup2(from_board_.writer, STDOUT_FILENO);
    dup2(fileno(complaints_), STDERR_FILENO);
    execvp(words.front(), words.data());
    std::perror(words.front());
    _exit(EXIT_FAILURE);
  }
  close(to_board_.reader);
  close(from_board_.writer);
}

std::string Session::read_line() const {
  std::string line;
  for (char next = 0; read(from_board_.reader, &next, 1) == 1; line += next) {
    if (next == '\n') {
      return line;
    }
  }
  throw Disconnected();
}

std::string Session::end() {
  if (ssh_ == 0) {
    return "";
  }
  close(to_board_.writer);
  close(from_board_.reader);
  waitpid(std::exchange(ssh_, 0), nullptr, 0);
  lseek(fileno(complaints_), 0, SEEK_SET);
  return tool::on_one_line(read_some(fileno(complaints_)));
}

}  // namespace landfall::remote
