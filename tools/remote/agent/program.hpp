#pragma once

#include "tools/remote/channel.hpp"

namespace landfall::remote {

/// Runs what the Start message `start` describes, with its streams and signals on `channel`, and returns the Exit
/// message. Neither the program nor any process that it started outlives this call, even if the connection is lost.
Message run_program(const Channel& channel, const Message& start);

}  // namespace landfall::remote
