#pragma once

#include <string>

#include "tools/landfall/process.hpp"

namespace landfall::tool {

/// The command that stands for `ssh`, read by the shell as git reads GIT_SSH_COMMAND.
inline constexpr const char* kSshVariable = "LANDFALL_SSH";

/// The control socket of the connection that the tool keeps for the programs that it starts.
inline constexpr const char* kSocketVariable = "LANDFALL_SSH_SOCKET";

/// A file in which the runner leaves the seconds and peak kilobytes that the program took on the board.
inline constexpr const char* kCostFileVariable = "LANDFALL_REMOTE_COST";

/// A machine that runs a port's programs, reached through the user's ssh.
class Board {
 public:
  /// Takes [USER@]HOST[:PORT], where HOST may be an alias of ssh's configuration or an IPv6 address in brackets.
  explicit Board(std::string_view address);

  /// The command that has the board's shell run `command`, over the shared connection if there is one.
  Words session_command(const std::string& command) const;

  /// Opens one connection for all that this process and its children run there, or throws ssh's complaint. It closes
  /// when the last of them ends, however that happens.
  void share_connection() const;

 private:
  Words ssh(const Words& options) const;

  std::string destination_;
  std::string port_;
};

/// As capture(); but for a program that runs over the shared connection, the cost is that measured on the board.
Outcome capture_with_own_cost(const Words& command);

/// What a program complained of, as part of one message.
std::string on_one_line(std::string_view text);

}  // namespace landfall::tool
