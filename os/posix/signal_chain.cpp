#include "os/posix/signal_chain.hpp"

#include <dlfcn.h>
#include <pthread.h>

#include <array>

namespace landfall::os {
namespace {

std::array<struct sigaction, NSIG> displaced;

/// libjsig interposes sigaction(). It keeps to itself what others set for the signals that a VM has claimed.
struct sigaction* (*interposed_action)(int signal) = nullptr;

void call_if_present(const char* name) {
  if (void* const function = dlsym(RTLD_DEFAULT, name)) {
    reinterpret_cast<void (*)()>(function)();
  }
}

}  // namespace

void install_ahead_of_others(std::span<const int> signals, const struct sigaction& action) {
  interposed_action = reinterpret_cast<decltype(interposed_action)>(dlsym(RTLD_DEFAULT, "JVM_get_signal_action"));
  call_if_present("JVM_begin_signal_setting");
  for (const int signal : signals) {
    sigaction(signal, &action, &displaced[signal]);
  }
  call_if_present("JVM_end_signal_setting");
}

bool call_chained_handler(int signal, siginfo_t* info, void* context) {
  struct sigaction* const interposed = interposed_action != nullptr ? interposed_action(signal) : nullptr;
  struct sigaction& kept = interposed != nullptr ? *interposed : displaced[signal];
  const struct sigaction action = kept;
  // An ignored fault would only happen again.
  if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN) {
    return false;
  }
  if ((action.sa_flags & SA_RESETHAND) != 0) {
    kept.sa_handler = SIG_DFL;
  }
  sigset_t blocked = action.sa_mask;
  if ((action.sa_flags & SA_NODEFER) == 0) {
    sigaddset(&blocked, signal);
  }
  // The return from the outer handler restores the mask.
  pthread_sigmask(SIG_BLOCK, &blocked, nullptr);
  if ((action.sa_flags & SA_SIGINFO) != 0) {
    action.sa_sigaction(signal, info, context);
  } else {
    action.sa_handler(signal);
  }
  return true;
}

}  // namespace landfall::os
