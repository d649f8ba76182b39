#pragma once

#include <ctime>
#include <filesystem>
#include <map>
#include <string>

#include "tools/remote/channel.hpp"
#include "tools/remote/file_state.hpp"

namespace landfall::remote {

/// One run's files on the board: a private root, filled with hard links into a store that outlives the run.
class Workspace {
 public:
  /// Takes the first root under `base` that no other run holds, so that paths are the same from run to run.
  explicit Workspace(const std::filesystem::path& base);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  const std::string& root() const { return root_; }

  /// Reads the runner's list, and asks for the files that the store lacks.
  void fill(const Channel& channel);

  /// Sends what differs from the state after fill().
  void send_changes(const Channel& channel) const;

 private:
  using Listing = std::map<std::string, FileState>;

  bool link_from_store(const Message& file) const;
  void receive_file(const Channel& channel, const Message& file) const;
  Listing list() const;
  void clear() const;
  void prune_store() const;

  std::filesystem::path store_;
  std::string root_;
  Listing before_;
  time_t started_ = std::time(nullptr);
};

}  // namespace landfall::remote
