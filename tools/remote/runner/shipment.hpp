#pragma once

#include <map>
#include <set>

#include "tools/landfall/text.hpp"
#include "tools/remote/channel.hpp"
#include "tools/remote/file_state.hpp"

namespace landfall::remote {

namespace fs = std::filesystem;

bool is_within(const fs::path& path, const fs::path& folder);

/// The files of this machine that one run needs on the board, and the way back for those that it changes.
/// Every path is absolute and lexically normal.
class Shipment {
 public:
  /// `jdks` are needed whole if any part is: the image and the stock JDK.
  explicit Shipment(std::vector<fs::path> jdks) : jdks_(std::move(jdks)) {}

  /// Adds a file or folder that the program may read, or else the folder in which it may make `path`. Returns false
  /// for a path that means the board's own, such as /dev/null, /bin/sh or /tmp.
  bool add(const fs::path& path);

  /// Adds a folder without its files. New ones come back.
  void add_empty_folder(const fs::path& folder) { inboxes_.insert(folder); }

  /// Adds shared libraries for `program` and the JDKs added so far. The board leaves out those that it has.
  void add_libraries(const std::vector<fs::path>& files, const fs::path& program);

  void send(const Channel& channel) const;

  /// Applies the agent's Folder, File or Deleted message. What has changed here meanwhile is never lost.
  void apply(const Channel& channel, const Message& change) const;

 private:
  struct Entry {
    Kind kind;
    fs::path source;
    FileState state;
    /// The board gets the target of a link as a copy; deleting inside the copy must not delete the original.
    bool is_behind_link;
  };

  void add_tree(const fs::path& path, bool is_jdk);
  void walk(const fs::path& path, const fs::path& source, bool is_jdk, std::vector<fs::path>& ancestors);
  bool may_return(const fs::path& path) const;
  bool is_as_sent(const fs::path& path) const;
  void receive_file(const Channel& channel, const fs::path& path, const FileState& state) const;

  std::vector<fs::path> jdks_;
  std::map<fs::path, Entry> entries_;
  std::set<fs::path> trees_;
  std::set<fs::path> inboxes_;  ///< Folders that are not copied, but whose new files come back.
  int64_t bytes_ = 0;
};

}  // namespace landfall::remote
