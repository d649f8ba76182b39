#pragma once

#include <signal.h>

#include <span>

namespace landfall::os {

/// Installs `action` for each signal, and remembers the handlers that it displaces. Call it once.
void install_ahead_of_others(std::span<const int> signals, const struct sigaction& action);

/// From a signal handler: runs the displaced handler. False if there is none.
bool call_chained_handler(int signal, siginfo_t* info, void* context);

}  // namespace landfall::os
