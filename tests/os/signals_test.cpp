#include <gtest/gtest.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <unwind.h>

#include <algorithm>
#include <array>

#include "share/port/os.hpp"

namespace landfall::os {
namespace {

using testing::ExitedWithCode;
using testing::KilledBySignal;

TEST(SignalTest, NamesAndNumbersAreTheSystems) {
  EXPECT_EQ(signal_number("INT"), SIGINT);
  EXPECT_EQ(signal_number("SIGUSR2"), SIGUSR2);
  EXPECT_EQ(signal_number("BUS"), SIGBUS);
  EXPECT_EQ(signal_number("SIG"), -1);
  EXPECT_EQ(signal_number(""), -1);
  EXPECT_EQ(signal_name(SIGABRT), "SIGABRT");
  EXPECT_EQ(signal_name(0), "");
  EXPECT_LE(NSIG, kSignalLimit);
  EXPECT_TRUE(is_crash_signal(SIGSEGV));
  EXPECT_FALSE(is_crash_signal(SIGTERM));
}

TEST(SignalTest, HandlersAreInstalledAndRestored) {
  static Semaphore arrived;
  SignalAction original;
  ASSERT_TRUE(set_signal_action(SIGUSR1, {.kind = SignalAction::Kind::Ignore}, &original));
  EXPECT_TRUE(is_signal_ignored(SIGUSR1));

  const SignalAction handle = {.kind = SignalAction::Kind::Handle, .handler = [](int) { arrived.signal(); }};
  SignalAction previous;
  ASSERT_TRUE(set_signal_action(SIGUSR1, handle, &previous));
  EXPECT_EQ(previous.kind, SignalAction::Kind::Ignore);
  ASSERT_TRUE(raise_signal(SIGUSR1));
  EXPECT_TRUE(arrived.try_wait());

  ASSERT_TRUE(set_signal_action(SIGUSR1, original, &previous));
  EXPECT_EQ(previous.handler, handle.handler);
  EXPECT_FALSE(set_signal_action(SIGKILL, handle));
}

TEST(SignalTest, WriteToAClosedPipeFailsQuietly) {
  ignore_io_signals();
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  close(ends[0]);
  EXPECT_EQ(write(ends[1], "x", 1), -1);
  EXPECT_EQ(errno, EPIPE);
  close(ends[1]);
}

class CrashDeathTest : public testing::Test {
 protected:
  static void forbid_core_file() {
    const rlimit no_core_file{};
    setrlimit(RLIMIT_CORE, &no_core_file);
  }

  static void install(CrashHandler handler) {
    forbid_core_file();
    install_crash_handler(handler);
  }

  static void print_signal(const CrashReport& report) {
    write_error("caught ");
    write_error(report.signal_name);
    write_error(report.fault_address == 0 ? " without an address\n" : " at an address\n");
  }

  /// A label tells where its code is; on some ABIs a function's address is that of a descriptor.
  [[gnu::noinline]] static void touch_forbidden_page() {
    const volatile char local = 0;
    stack_address = reinterpret_cast<uintptr_t>(&local);
    return_address = reinterpret_cast<uintptr_t>(__builtin_return_address(0));
    code_address = reinterpret_cast<uintptr_t>(&&access);
  access:
    *forbidden = 1;
  }

  static bool is_near(uintptr_t address, uintptr_t other, uintptr_t bytes) {
    return address - other + bytes < 2 * bytes;
  }

  /// A port may leave out the registers, or those and the pc.
  static std::string_view judge_context(const CrashReport& report) {
    if (report.pc == 0) {
      return report.registers.empty() ? "context;" : "pc() gives nothing, though there are registers;";
    }
    if (!is_near(report.pc, code_address, 512) || (report.pc | 1) == (return_address | 1)) {
      return "pc() is not the address of the faulting instruction;";
    }
    if (report.backtrace.front().pc != report.pc) {
      return "the backtrace does not start at the pc;";
    }
    const auto is_stack_pointer = [](const Register& candidate) {
      return is_near(static_cast<uintptr_t>(candidate.value), stack_address, 8192);
    };
    const bool has_pc = std::ranges::count(report.registers, report.pc, &Register::value) > 0;
    const bool is_whole = has_pc && std::ranges::any_of(report.registers, is_stack_pointer);
    return is_whole || report.registers.empty() ? "context;" : "list_registers() lacks the pc or the stack pointer;";
  }

  static bool is_in_caller(uintptr_t pc) { return is_near(pc, return_address, 16); }

  /// Asks the unwinder itself, in a child. Under QEMU 10, that of several CPUs stops at the signal trampoline.
  static bool unwinder_passes_signal_frames() {
    const pid_t child = fork();
    if (child == 0) {
      static const _Unwind_Trace_Fn kLookForCaller = [](_Unwind_Context* context, void* /*argument*/) {
        if (is_in_caller(_Unwind_GetIP(context))) {
          _exit(0);
        }
        return _URC_NO_REASON;
      };
      struct sigaction action{};
      action.sa_flags = SA_SIGINFO | SA_RESETHAND;
      action.sa_sigaction = [](int, siginfo_t*, void*) {
        _Unwind_Backtrace(kLookForCaller, nullptr);
        _exit(1);
      };
      forbid_core_file();
      alarm(10);
      sigaction(SIGSEGV, &action, nullptr);
      touch_forbidden_page();
      _exit(1);
    }
    int status = 0;
    return waitpid(child, &status, 0) == child && status == 0;
  }

  static inline volatile uintptr_t return_address = 0;
  static inline volatile uintptr_t code_address = 0;
  static inline volatile uintptr_t stack_address = 0;
  static inline volatile char* const forbidden = static_cast<char*>(reserve_memory(1, 0)) + 24;
};

TEST_F(CrashDeathTest, AnEarlierHandlerIsChainedUntilItResetsItself) {
  const auto raise_twice = [] {
    const rlimit no_core_file{};
    setrlimit(RLIMIT_CORE, &no_core_file);
    struct sigaction earlier{};
    earlier.sa_handler = [](int) { write_error("chained; "); };
    earlier.sa_flags = SA_RESETHAND;
    sigaction(SIGFPE, &earlier, nullptr);
    install_crash_handler(print_signal, OtherHandlers::Chain);
    raise(SIGFPE);
    raise(SIGFPE);
  };
  EXPECT_EXIT(raise_twice(), KilledBySignal(SIGFPE), "chained; caught SIGFPE");
}

TEST_F(CrashDeathTest, FaultIsReportedWithItsAddressAndContext) {
  const CrashHandler describe = [](const CrashReport& report) {
    // s390x reports only the page.
    const bool same_page = report.fault_address / page_size() == reinterpret_cast<uintptr_t>(forbidden) / page_size();
    write_error(same_page ? "address;" : "wrong address;");
    write_error(judge_context(report));
  };
  EXPECT_EXIT((install(describe), touch_forbidden_page()), KilledBySignal(SIGSEGV), "^address;context;");
}

TEST_F(CrashDeathTest, BacktraceReachesTheCaller) {
  if (!unwinder_passes_signal_frames()) {
    GTEST_SKIP() << "the system's unwinder stops at a signal handler, so crash reports have short backtraces";
  }
  const CrashHandler describe = [](const CrashReport& report) {
    const auto is_caller = [](const NativeFrame& frame) { return is_in_caller(frame.pc) && !frame.library.empty(); };
    write_error(std::ranges::any_of(report.backtrace, is_caller) ? "backtrace;" : "short backtrace;");
  };
  EXPECT_EXIT((install(describe), touch_forbidden_page()), KilledBySignal(SIGSEGV), "^backtrace;");
}

TEST_F(CrashDeathTest, CallThroughABadPointerIsReported) {
  const auto bad_function = reinterpret_cast<void (*)()>(reinterpret_cast<uintptr_t>(forbidden));
  EXPECT_EXIT((install(print_signal), bad_function()), KilledBySignal(SIGSEGV), "caught SIGSEGV");
}

TEST_F(CrashDeathTest, SentSignalHasNoAddress) {
  EXPECT_EXIT((install(print_signal), raise(SIGBUS)), KilledBySignal(SIGBUS), "caught SIGBUS without an address");
}

TEST_F(CrashDeathTest, FaultInTheHandlerEndsWithTheFirstSignal) {
  const CrashHandler faulty = [](const CrashReport& report) {
    print_signal(report);
    touch_forbidden_page();
  };
  EXPECT_EXIT((install(faulty), raise(SIGILL)), KilledBySignal(SIGILL), "caught SIGILL");
}

void recurse(const volatile char* caller) {
  volatile char frame[256];
  frame[0] = *caller;
  if (frame[0] == 0) {
    recurse(frame);
  }
  frame[1] = 0;
}

TEST_F(CrashDeathTest, OverflowOfAThreadsStackIsReported) {
  const auto overflow = [] {
    install(print_signal);
    if (start_thread([](void*) { recurse(""); }, nullptr, 100'000)) {
      Parker().park();
    }
  };
  EXPECT_EXIT(overflow(), KilledBySignal(SIGSEGV), "caught SIGSEGV at an address");
}

TEST_F(CrashDeathTest, AbortBypassesTheHandler) {
  EXPECT_EXIT((install([](const CrashReport&) { _exit(1); }), os::abort()), KilledBySignal(SIGABRT), "");
}

TEST(ExitDeathTest, RunsNoHandlers) {
  EXPECT_EXIT((atexit([] { _exit(1); }), os::exit(42)), ExitedWithCode(42), "");
}

}  // namespace
}  // namespace landfall::os
