#include "tools/landfall/board.hpp"

#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstdint>
#include <cstdlib>
#include <cstring>

#include "tools/landfall/error.hpp"
#include "tools/landfall/process.hpp"

namespace landfall::tool {
namespace {

bool is_tcp_port(std::string_view text) {
  uint16_t number = 0;
  return std::from_chars(text.begin(), text.end(), number).ptr == text.end() && number != 0;
}

bool is_plain_name(std::string_view name) {
  const auto is_plain = [](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || std::strchr("%+-.:@_", letter) != nullptr;
  };
  return !name.empty() && !name.starts_with('-') && std::ranges::all_of(name, is_plain);
}

}  // namespace

Board::Board(std::string_view address) {
  constexpr std::string_view kScheme = "ssh://";
  const std::string_view text = address.substr(address.starts_with(kScheme) ? kScheme.size() : 0);
  const size_t host_start = text.rfind('@') + 1;
  std::string_view host = text.substr(host_start);
  // An IPv6 address has colons of its own, so a port follows it only after a bracket.
  const bool has_port = std::ranges::count(host, ':') == 1 || host.find("]:") != std::string_view::npos;
  if (has_port) {
    port_ = host.substr(host.rfind(':') + 1);
    host.remove_suffix(port_.size() + 1);
  }
  if (host.starts_with('[') && host.ends_with(']')) {
    host = host.substr(1, host.size() - 2);
  }
  destination_ = fmt::format("{}{}", text.substr(0, host_start), host);
  if (host_start == 1 || !is_plain_name(host) || !is_plain_name(destination_) || (has_port && !is_tcp_port(port_))) {
    throw UsageError("'{}' is not the address of a board: write [USER@]HOST[:PORT]", address);
  }
}

Words Board::ssh(const Words& options) const {
  Words command{"ssh"};
  if (const std::string own = environment_variable(kSshVariable); !own.empty()) {
    command = {"/bin/sh", "-c", "exec " + own + R"( "$@")", "ssh"};
  }
  // What the user configures for a login must not touch the data, or take a local port once for each program.
  append(command, {"-T", "-x", "-a", "-oRemoteCommand=none", "-oClearAllForwardings=yes"});
  if (!port_.empty()) {
    append(command, {"-p", port_});
  }
  append(command, options);
  command.push_back(destination_);
  return command;
}

Words Board::session_command(const std::string& command) const {
  const std::string socket = environment_variable(kSocketVariable);
  // The socket's name is the board's, so a program for another board does not take this connection.
  const bool is_shared = fs::path(socket).filename() == short_hash(destination_ + ' ' + port_);
  Words words = ssh(is_shared ? Words{"-S", socket, "-oControlMaster=no"} : Words{});
  words.push_back(command);
  return words;
}

void Board::share_connection() const {
  const std::string name = short_hash(destination_ + ' ' + port_);
  if (const fs::path open = environment_variable(kSocketVariable); open.filename() == name && fs::exists(open)) {
    return;
  }
  // Not under TMPDIR: the path of a socket must be short.
  std::string folder = "/tmp/landfall-ssh-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) {
    throw Error("cannot make {}: {}", folder, std::strerror(errno));
  }
  const std::string socket = fs::path(folder) / name;
  Words closing{"/bin/sh", "-c", R"(read -r _; "$@"; rm -rf "$0")", folder};
  append(closing, ssh({"-S", socket, "-O", "exit"}));
  start_with_lifeline(closing);

  // The hour of persistence matters only if the closing program is killed.
  Words options{"-S", socket, "-oControlMaster=yes", "-oControlPersist=1h"};
  // By itself ssh waits for minutes on a board that is off, and for ever on one that has hung.
  const std::string settings = capture(ssh({"-G"})).output;
  if (settings.find("\nconnecttimeout none\n") != std::string::npos) {
    options.emplace_back("-oConnectTimeout=20");
  }
  if (settings.find("\nserveraliveinterval 0\n") != std::string::npos) {
    options.emplace_back("-oServerAliveInterval=30");
  }
  Words opening = ssh(options);
  opening.emplace_back("true");
  if (const Outcome outcome = capture(opening); outcome.status != 0) {
    throw Error("cannot reach {}: {}", destination_, on_one_line(outcome.errors));
  }
  setenv(kSocketVariable, socket.c_str(), 1);
}

Outcome capture_with_own_cost(const Words& command) {
  const std::string socket = environment_variable(kSocketVariable);
  if (socket.empty()) {
    return capture(command);
  }
  const std::string file = fmt::format("{}.cost-{}", socket, getpid());
  Words measured{"env", fmt::format("{}={}", kCostFileVariable, file)};
  append(measured, command);
  Outcome outcome = capture(measured);
  if (const Words cost = split(read_file(file), " \n"); cost.size() == 2) {
    outcome.seconds = std::stod(cost[0]);
    outcome.peak_megabytes = std::stod(cost[1]) / 1024;
  }
  fs::remove(file);
  return outcome;
}

std::string on_one_line(std::string_view text) {
  return fmt::to_string(fmt::join(split(text, "\r\n"), "; "));
}

}  // namespace landfall::tool
