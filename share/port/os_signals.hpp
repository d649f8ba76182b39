#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace landfall::os {

/// The number of "INT" or "SIGINT", or -1. Numbers differ between systems, and between CPUs on Linux.
int signal_number(std::string_view name);

/// Such as "SIGINT", or empty. Async-signal-safe.
std::string_view signal_name(int signal);

/// Every signal number is below this.
inline constexpr int kSignalLimit = 129;

using SignalHandler = void (*)(int signal);

/// What a signal does when it arrives.
struct SignalAction {
  enum class Kind { Default, Ignore, Handle };

  Kind kind = Kind::Default;
  SignalHandler handler = nullptr;  ///< Only for Kind::Handle.
};

/// Installs `action`, and reports the one that it replaces, which can be installed again later. A handled signal is
/// also unblocked in the calling thread. Returns false if the signal cannot be changed.
bool set_signal_action(int signal, SignalAction action, SignalAction* previous = nullptr);

/// True for a shutdown signal under nohup, for example.
bool is_signal_ignored(int signal);

/// Whether the signal reports a fault, and so belongs to the crash handler.
bool is_crash_signal(int signal);

bool raise_signal(int signal);

/// Makes SIGPIPE and SIGXFSZ harmless, so that the write fails with an error. Child processes get the defaults.
void ignore_io_signals();

struct Register {
  std::string_view name;
  uint64_t value = 0;
};

/// One frame of the C stack. The names are empty where they are unknown; symbols are mangled.
struct NativeFrame {
  uintptr_t pc = 0;
  std::string_view library;
  uintptr_t library_offset = 0;
  std::string_view symbol;
  uintptr_t symbol_offset = 0;
};

struct CrashReport {
  int signal = 0;
  std::string_view signal_name;
  int code = 0;                            ///< The signal's si_code.
  uintptr_t fault_address = 0;             ///< Zero if another process sent the signal.
  uintptr_t pc = 0;                        ///< Zero if it is unknown.
  std::span<const Register> registers;     ///< Empty on a port with no signal context of its own.
  std::span<const NativeFrame> backtrace;  ///< Innermost first.
};

/// Runs in the signal handler, on the thread that crashed, at most once in a process. When it returns or faults, the
/// process dies of the original signal.
using CrashHandler = void (*)(const CrashReport& report);

/// What becomes of the handlers that the rest of the process has for the signals of a crash: those from before, and
/// with the JDK's libjsig preloaded also later ones. A chained handler gets the signal in place of the CrashHandler.
enum class OtherHandlers : uint8_t { Replace, Chain };

void install_crash_handler(CrashHandler handler, OtherHandlers others = OtherHandlers::Replace);

/// Writes to standard error, unbuffered and async-signal-safe.
void write_error(std::string_view text);

}  // namespace landfall::os
