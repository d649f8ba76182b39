// What the runner on this machine and the agent on a board say to each other, over one ssh session.
//
//   agent   Hello
//   runner  Folder, File and Library in any number, then End
//   agent   Wanted for each file that it lacks, then End
//   runner  the contents of each; Variable in any number; Start
//   both    Input, InputTaken, Output, CloseOutput and Signal, while the program runs
//   agent   Folder, File with its contents, and Deleted for what the program changed; Exit
//
// The two ends may differ in word size, byte order and signal numbers, so numbers are text and signals have names.
#pragma once

#include <sys/resource.h>

#include <array>
#include <csignal>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace landfall::remote {

/// The agent's first line. Whatever the board's login scripts print comes before it.
inline constexpr std::string_view kGreeting = "landfall-agent";

/// The folder below the root that joins LD_LIBRARY_PATH if it holds anything.
inline constexpr std::string_view kLibraryFolder = "/.landfall-libraries";

/// The limits that a program takes along. Start has their values in this order, or `none`.
inline constexpr std::array kLimits{RLIMIT_AS, RLIMIT_FSIZE};

inline constexpr size_t kChunkSize = 64 << 10;

/// A path is that of the runner's machine; the agent puts its root in front.
enum class Kind : uint8_t {
  Hello,        ///< root
  Folder,       ///< path
  File,         ///< path, mode, size, time of modification, key in the store. On return, a time of 0 means now.
  Library,      ///< The same, for a shared library that is needed only if the board has none of that name.
  Wanted,       ///< path
  Data,         ///< A piece of a file; End follows the last.
  End,          ///< No fields.
  Variable,     ///< name, value
  Start,        ///< working folder, umask, limits, whether errors join output, ignored signals, words...
  Input,        ///< A piece of standard input, or nothing at its end. The next waits for InputTaken.
  InputTaken,   ///< No fields.
  Output,       ///< 1 or 2, bytes
  CloseOutput,  ///< 1 or 2: nobody reads it any more.
  Signal,       ///< name
  Deleted,      ///< path
  Exit,         ///< status, name of the fatal signal if any, seconds, peak kilobytes
  Failure,      ///< message; may come from the agent at any time
};

struct Message {
  const std::string& text(size_t field) const { return fields.at(field); }
  int64_t number(size_t field) const { return std::stoll(text(field)); }

  Kind kind;
  std::vector<std::string> fields{};
};

class Disconnected : public std::runtime_error {
 public:
  Disconnected() : std::runtime_error("the connection was lost") {}
};

class Channel {
 public:
  Channel(int input, int output) : input_(input), output_(output) {}

  /// Nothing is buffered, so this is readable whenever a message is due.
  int descriptor() const { return input_; }

  void send(const Message& message) const;

  /// Throws the text of a Failure.
  Message receive() const;

  void send_contents(const std::string& file) const;
  void receive_contents(const std::string& file) const;

 private:
  std::string read_exactly(size_t size) const;

  int input_;
  int output_;
};

/// Returns false if the descriptor takes no more.
bool write_all(int descriptor, std::string_view bytes);

/// What one read gives; empty at the end.
std::string read_some(int descriptor);

/// Throws the system's error if `result` is negative.
int checked(int result, const std::string& what);

/// A pipe whose ends no other program inherits.
struct Pipe {
  Pipe();

  int reader;
  int writer;
};

struct NamedSignal {
  std::string_view name;
  int number;
  bool is_forwarded;
};

inline constexpr std::array<NamedSignal, 16> kSignals{{{"HUP", SIGHUP, true},
                                                       {"INT", SIGINT, true},
                                                       {"QUIT", SIGQUIT, true},
                                                       {"TERM", SIGTERM, true},
                                                       {"USR1", SIGUSR1, true},
                                                       {"USR2", SIGUSR2, true},
                                                       {"ILL", SIGILL, false},
                                                       {"TRAP", SIGTRAP, false},
                                                       {"ABRT", SIGABRT, false},
                                                       {"BUS", SIGBUS, false},
                                                       {"FPE", SIGFPE, false},
                                                       {"KILL", SIGKILL, false},
                                                       {"SEGV", SIGSEGV, false},
                                                       {"PIPE", SIGPIPE, false},
                                                       {"ALRM", SIGALRM, false},
                                                       {"SYS", SIGSYS, false}}};

/// Empty and zero for a signal that kSignals lacks.
std::string signal_name(int number);
int signal_number(std::string_view name);

/// The forwarded signals.
sigset_t forwarded_signals();

/// Blocks `signals`, and returns a descriptor from which next_signal() reads them.
int watch_signals(const sigset_t& signals);
int next_signal(int descriptor);

}  // namespace landfall::remote
