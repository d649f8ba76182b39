#include <dlfcn.h>
#include <setjmp.h>
#include <signal.h>
#include <unistd.h>
#include <unwind.h>

#include <algorithm>
#include <array>
#include <memory>
#include <new>

#include "os/posix/signal_chain.hpp"
#include "os/posix/system.hpp"
#include "os_cpu_signal_context.hpp"
#include "share/port/atomic_access.hpp"
#include "share/port/os_faults.hpp"
#include "share/port/os_signals.hpp"
#include "share/port/os_threads.hpp"

namespace landfall::os {
namespace {

static_assert(SignalContextPrimitives<SignalContext>);

/// SIGTRAP is what __builtin_trap raises on several CPUs.
constexpr std::array kCrashSignals = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT};

/// A report that takes longer has met a lock that the crashed thread holds.
constexpr unsigned kReportTimeoutSeconds = 30;

class SignalStack {
 public:
  SignalStack() {
    stack_t stack{};
    if (sigaltstack(nullptr, &stack) != 0 || (stack.ss_flags & SS_DISABLE) == 0) {
      return;  // The embedding program, or a sanitizer, has given the thread one.
    }
    // SIGSTKSZ covers the kernel's frame, which grows with the vector registers. Untouched pages cost nothing.
    stack.ss_size = static_cast<size_t>(SIGSTKSZ) + kHandlerBytes;
    stack.ss_flags = 0;
    memory_.reset(new (std::nothrow) char[stack.ss_size]);
    if (memory_ == nullptr) {
      return;  // Only the report of an overflow of the C stack is lost.
    }
    stack.ss_sp = memory_.get();
    sigaltstack(&stack, nullptr);
  }

  ~SignalStack() {
    if (memory_ != nullptr) {
      stack_t stack{};
      stack.ss_flags = SS_DISABLE;
      stack.ss_size = kHandlerBytes;  // macOS checks the size even here.
      sigaltstack(&stack, nullptr);
    }
  }

  SignalStack(const SignalStack&) = delete;
  SignalStack& operator=(const SignalStack&) = delete;

 private:
  static constexpr size_t kHandlerBytes = size_t{64} * 1024;

  std::unique_ptr<char[]> memory_;
};

/// Only the first thread to crash makes a report, so its working memory is static and spares the signal stack.
struct Crash {
  CrashHandler handler = nullptr;
  int32_t reporting_thread = 0;
  int signal = 0;
  volatile sig_atomic_t unwinding = 0;
  volatile sig_atomic_t dying = 0;
  sigjmp_buf unwinding_failed = {};
  RegisterList registers;
  std::array<NativeFrame, 96> frames;
  size_t frame_count = 0;
} crash;

_Unwind_Reason_Code record_frame(_Unwind_Context* context, void* /*argument*/) {
  const auto pc = static_cast<uintptr_t>(_Unwind_GetIP(context));
  if (pc == 0 || crash.frame_count == crash.frames.size()) {
    return _URC_END_OF_STACK;
  }
  crash.frames[crash.frame_count++].pc = pc;
  return _URC_NO_REASON;
}

/// The unwinder may itself fault on a broken stack. The frames found until then are kept.
void unwind_stack() {
  if (sigsetjmp(crash.unwinding_failed, 1) == 0) {
    crash.unwinding = 1;
    _Unwind_Backtrace(record_frame, nullptr);
  }
  crash.unwinding = 0;
}

void name_frame(NativeFrame& frame) {
  Dl_info info{};
  if (dladdr(reinterpret_cast<void*>(frame.pc), &info) == 0) {
    return;
  }
  if (info.dli_fname != nullptr) {
    frame.library = info.dli_fname;
    frame.library_offset = frame.pc - reinterpret_cast<uintptr_t>(info.dli_fbase);
  }
  if (info.dli_sname != nullptr) {
    frame.symbol = info.dli_sname;
    frame.symbol_offset = frame.pc - reinterpret_cast<uintptr_t>(info.dli_saddr);
  }
}

/// Starts at the faulting pc, if that is known. The handler's own frames stay only if the unwinder never reaches it.
std::span<const NativeFrame> capture_backtrace(uintptr_t pc) {
  crash.frame_count = 1;
  unwind_stack();
  std::span<NativeFrame> frames(crash.frames.data(), crash.frame_count);
  if (pc == 0) {
    frames = frames.subspan(1);
  } else {
    // Some unwinders step past the faulting instruction, to make it look like a return address.
    const auto faulting = std::ranges::find_if(frames, [pc](const NativeFrame& frame) { return frame.pc - pc <= 4; });
    if (faulting != frames.end()) {
      frames = {faulting, frames.end()};
    }
    frames.front().pc = pc;
  }
  std::ranges::for_each(frames, name_frame);
  return frames;
}

[[noreturn]] void die_of_original_signal(int /*signal*/ = 0) {
  // Under libjsig the action stays as it is, and the signal leads back here.
  if (crash.dying == 0) {
    crash.dying = 1;
    set_signal_action(crash.signal, {});
    raise(crash.signal);
  }
  _exit(128 + crash.signal);
}

/// For a signal sent by a process, the field of the address holds the sender's identity instead.
uintptr_t fault_address_of(const siginfo_t& info) {
  const bool sent =
      info.si_code <= 0 || info.si_code == SI_USER || info.si_code == SI_QUEUE || info.si_signo == SIGABRT;
  return sent ? 0 : reinterpret_cast<uintptr_t>(info.si_addr);
}

/// Returns only to the first thread that crashes, and only once.
void become_reporting_thread() {
  const auto self = static_cast<int32_t>(current_thread_id());
  const int32_t reporter = AtomicAccess::cmpxchg(&crash.reporting_thread, 0, self);
  if (reporter == 0) {
    return;
  }
  if (reporter == self) {
    if (crash.unwinding != 0) {
      siglongjmp(crash.unwinding_failed, 1);
    }
    die_of_original_signal();
  }
  while (true) {
    pause();
  }
}

/// Where a bus error resumes while this thread is in try_memory_access().
constinit thread_local sigjmp_buf* bus_error_exit = nullptr;
constinit BusErrorRedirection bus_error_redirection = nullptr;

template <typename Context>
bool try_to_redirect([[maybe_unused]] void* context) {
  if constexpr (SetsPc<Context>) {
    const BusErrorRedirection redirection = AtomicAccess::load_acquire(&bus_error_redirection);
    if (const uintptr_t target = redirection != nullptr ? redirection(Context::pc(context)) : 0) {
      Context::set_pc(context, target);
      return true;
    }
  }
  return false;
}

void on_crash(int signal, siginfo_t* info, void* context) {
  if (signal == SIGBUS && bus_error_exit != nullptr) {
    siglongjmp(*bus_error_exit, 1);
  }
  if (signal == SIGBUS && fault_address_of(*info) != 0 && try_to_redirect<SignalContext>(context)) {
    return;
  }
  if (AtomicAccess::load(&crash.reporting_thread) == 0 && call_chained_handler(signal, info, context)) {
    return;
  }
  become_reporting_thread();
  crash.signal = signal;
  set_signal_action(SIGALRM, {.kind = SignalAction::Kind::Handle, .handler = die_of_original_signal});
  alarm(kReportTimeoutSeconds);

  const uintptr_t pc = SignalContext::pc(context);
  SignalContext::list_registers(context, crash.registers);
  crash.handler({
      .signal = signal,
      .signal_name = signal_name(signal),
      .code = info->si_code,
      .fault_address = fault_address_of(*info),
      .pc = pc,
      .registers = crash.registers.registers(),
      .backtrace = capture_backtrace(pc),
  });
  die_of_original_signal();
}

}  // namespace

void ensure_signal_stack() {
  static thread_local const SignalStack kStack;
}

bool try_memory_access(void (*access)(void* context), void* context) {
  // With SA_NODEFER the handler leaves the signal mask alone, so no system call is needed to save it.
  sigjmp_buf exit;
  if (sigsetjmp(exit, 0) != 0) {
    bus_error_exit = nullptr;
    return false;
  }
  bus_error_exit = &exit;
  OrderAccess::compiler_barrier();
  access(context);
  OrderAccess::compiler_barrier();
  bus_error_exit = nullptr;
  return true;
}

bool redirect_bus_errors(BusErrorRedirection redirection) {
  AtomicAccess::release_store(&bus_error_redirection, redirection);
  return SetsPc<SignalContext>;
}

bool is_crash_signal(int signal) {
  return std::ranges::find(kCrashSignals, signal) != kCrashSignals.end();
}

void install_crash_handler(CrashHandler handler, OtherHandlers others) {
  crash.handler = handler;
  ensure_signal_stack();
  struct sigaction action{};
  action.sa_sigaction = on_crash;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  sigemptyset(&action.sa_mask);
  if (others == OtherHandlers::Chain) {
    return install_ahead_of_others(kCrashSignals, action);
  }
  for (const int signal : kCrashSignals) {
    sigaction(signal, &action, nullptr);
  }
}

}  // namespace landfall::os
