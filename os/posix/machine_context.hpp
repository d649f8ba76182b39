#pragma once

#include <signal.h>
#include <sys/ucontext.h>

#include <cstdint>

namespace landfall::os {

/// The saved registers behind the third argument of a SA_SIGINFO handler.
inline const mcontext_t& machine_context(const void* context) {
  return static_cast<const ucontext_t*>(context)->uc_mcontext;
}

/// What is written here is what the thread goes on with, once the handler returns.
inline mcontext_t& machine_context(void* context) {
  return static_cast<ucontext_t*>(context)->uc_mcontext;
}

template <typename Register>
void set_register(Register& saved, uintptr_t value) {
  saved = static_cast<Register>(value);
}

}  // namespace landfall::os
