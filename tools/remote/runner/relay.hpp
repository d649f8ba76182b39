#pragma once

#include "tools/remote/channel.hpp"

namespace landfall::remote {

/// The Start message for `words`, with the limits and ignored signals that a local program would inherit.
Message start_message(const std::string& working_folder, const std::vector<std::string>& words);

/// Passes this process's standard streams and signals to and from the running program. Returns the agent's first
/// message after the program's end.
Message relay(const Channel& channel);

/// Ends this process as the Exit message says that the program ended.
[[noreturn]] void exit_like(const Message& exit);

}  // namespace landfall::remote
