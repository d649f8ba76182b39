#include "tools/check_patterns/c_boundary.hpp"

#include <setjmp.h>
#include <signal.h>
#include <sys/time.h>

#include <array>
#include <cstddef>
#include <utility>

#include "os_cpu_signal_context.hpp"
#include "share/port/os_signals.hpp"

namespace landfall::check_patterns {
namespace {

/// More than any CPU has registers of one kind.
constexpr size_t kHeldValues = 34;

struct HeldValues {
  HeldValues() {
    for (size_t index = 0; index < kHeldValues; ++index) {
      words[index] = 0x9E37'79B9 * (index + 1);
      floats[index] = 1.1 * static_cast<double>(index + 1);
    }
  }

  volatile uintptr_t words[kHeldValues];
  volatile double floats[kHeldValues];
} held_values;

/// Whether values that are live during `action` are the same afterwards.
template <typename Action, size_t... kIndex>
[[gnu::noinline]] bool keeps_values(const Action& action, std::index_sequence<kIndex...> /*indexes*/) {
  const uintptr_t words[] = {held_values.words[kIndex]...};
  const double floats[] = {held_values.floats[kIndex]...};
  action();
  return ((words[kIndex] == held_values.words[kIndex]) && ...) &&
         ((floats[kIndex] == held_values.floats[kIndex]) && ...);
}

enum Phase : sig_atomic_t { kOutside, kRunning, kRunningSinceLastTick };

volatile sig_atomic_t phase = kOutside;
sigjmp_buf abandoned;
Ending abnormal_ending;

void handle_signal(int number, siginfo_t* /*info*/, void* context) {
  if (number == SIGPROF && phase != kRunningSinceLastTick) {
    phase = phase == kRunning ? kRunningSinceLastTick : kOutside;
    return;
  }
  if (phase == kOutside) {
    os::set_signal_action(number, {});
    raise(number);
    return;
  }
  abnormal_ending = {number == SIGPROF ? Ending::Kind::Hung : Ending::Kind::Crashed, os::signal_name(number),
                     os::SignalContext::pc(context)};
  phase = kOutside;
  siglongjmp(abandoned, 1);
}

/// The handler blocks nothing, so that leaving it takes no system call. It has a stack of its own, since a pattern may
/// lose the thread's.
bool install_handlers() {
  static std::array<char, size_t{256} * 1024> memory;
  stack_t stack{};
  stack.ss_sp = memory.data();
  stack.ss_size = memory.size();
  sigaltstack(&stack, nullptr);

  struct sigaction action{};
  action.sa_sigaction = handle_signal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART;
  for (const int number : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGSYS, SIGPROF}) {
    sigaction(number, &action, nullptr);
  }
  // It counts the processor's time, so a busy machine makes no hang.
  const itimerval tick{.it_interval = {0, 500'000}, .it_value = {0, 500'000}};
  return setitimer(ITIMER_PROF, &tick, nullptr) == 0;
}

}  // namespace

Ending call_generated_code(uintptr_t code, void* argument) {
  [[maybe_unused]] static const bool kIsInstalled = install_handlers();
  if (sigsetjmp(abandoned, 0) != 0) {
    return abnormal_ending;
  }
  phase = kRunning;
  const bool is_kept =
      keeps_values([&] { reinterpret_cast<void (*)(void*)>(code)(argument); }, std::make_index_sequence<kHeldValues>());
  phase = kOutside;
  return {is_kept ? Ending::Kind::Returned : Ending::Kind::ChangedCallersRegister};
}

uintptr_t called_function(uintptr_t first, uintptr_t second) {
  alignas(std::max_align_t) volatile char local = 0;
  const volatile auto address = reinterpret_cast<uintptr_t>(&local);
  const bool is_sound = keeps_values([] {}, std::make_index_sequence<kHeldValues>());
  return is_sound && address % alignof(std::max_align_t) == 0 ? answer_of(first, second) : kMisalignedStack;
}

}  // namespace landfall::check_patterns
