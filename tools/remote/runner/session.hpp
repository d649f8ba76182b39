#pragma once

#include <sys/types.h>

#include <cstdio>
#include <string>

#include "tools/landfall/board.hpp"
#include "tools/remote/channel.hpp"

namespace landfall::remote {

/// An ssh session with the agent at its other end.
class Session {
 public:
  /// Copies `agent`, a program for `port`, if the board lacks it.
  Session(const tool::Board& board, const std::string& agent, const std::string& port);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() { end(); }

  const Channel& channel() const { return channel_; }

  /// Ends the session, and returns what ssh and the board's shell complained of, on one line.
  std::string end();

 private:
  void start_ssh(const tool::Words& command);
  std::string read_line() const;

  Pipe to_board_;
  Pipe from_board_;
  Channel channel_{from_board_.reader, to_board_.writer};
  FILE* complaints_ = std::tmpfile();
  pid_t ssh_ = 0;
};

}  // namespace landfall::remote
