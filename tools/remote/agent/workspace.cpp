#include "tools/remote/agent/workspace.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <ranges>

namespace landfall::remote {
namespace {

namespace fs = std::filesystem;

constexpr time_t kSecondsPerDay = 24 * 60 * 60;
constexpr int kDaysInStore = 7;

/// Some file systems keep only whole seconds.
bool is_version(const std::optional<FileState>& found, FileState wanted) {
  if (found == wanted) {
    return true;
  }
  wanted.modified -= wanted.modified % kNanosecondsPerSecond;
  return found == wanted;
}

bool board_has_library(const fs::path& path) {
  return dlopen(path.filename().c_str(), RTLD_LAZY) != nullptr;
}

/// Making or removing a hard link counts, so for a file of the store this is the time since its last use.
time_t seconds_since_change(const fs::path& path) {
  struct stat status{};
  stat(path.c_str(), &status);
  return std::abs(std::time(nullptr) - status.st_ctime);
}

}  // namespace

Workspace::Workspace(const fs::path& base) : store_(base / "store") {
  for (int slot = 0; root_.empty(); slot++) {
    const std::string root = fs::canonical(base) / std::to_string(slot);
    // The lock is held until this process ends.
    const int lock = checked(open((root + ".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600), root + ".lock");
    if (flock(lock, LOCK_EX | LOCK_NB) == 0) {
      root_ = root;
    } else {
      checked(errno == EWOULDBLOCK ? close(lock) : -1, "cannot lock " + root);
    }
  }
  clear();
  fs::create_directories(root_ + std::string(kLibraryFolder));
  prune_store();
}

Workspace::~Workspace() {
  try {
    clear();
  } catch (const fs::filesystem_error&) {  // NOLINT(bugprone-empty-catch): the next run here reports it.
  }
}

void Workspace::fill(const Channel& channel) {
  std::vector<Message> wanted;
  for (Message entry = channel.receive(); entry.kind != Kind::End; entry = channel.receive()) {
    const fs::path path = root_ + entry.text(0);
    fs::create_directories(entry.kind == Kind::Folder ? path : path.parent_path());
    const bool is_needed = entry.kind == Kind::File || (entry.kind == Kind::Library && !board_has_library(path));
    if (is_needed && !link_from_store(entry)) {
      wanted.push_back(std::move(entry));
    }
  }
  for (const Message& file : wanted) {
    channel.send({Kind::Wanted, {file.text(0)}});
  }
  channel.send({Kind::End});
  for (const Message& file : wanted) {
    receive_file(channel, file);
  }
  before_ = list();
}

bool Workspace::link_from_store(const Message& file) const {
  // The link is checked, not the store, which another run may be changing.
  const std::string path = root_ + file.text(0);
  if (link((store_ / file.text(4)).c_str(), path.c_str()) == 0 &&
      is_version(FileState::of(path), FileState::in(file))) {
    return true;
  }
  fs::remove(path);
  return false;
}

void Workspace::receive_file(const Channel& channel, const Message& file) const {
  const std::string path = root_ + file.text(0);
  channel.receive_contents(path);
  FileState::in(file).give_to(path);

  const std::string staged = root_ + ".new";
  fs::remove(staged);
  fs::create_hard_link(path, staged);
  fs::rename(staged, store_ / file.text(4));
}

void Workspace::send_changes(const Channel& channel) const {
  const Listing after = fs::exists(root_) ? list() : Listing();
  // Otherwise, emptying the board's cache during a run would delete the user's own files.
  if (!after.contains(std::string(kLibraryFolder))) {
    throw std::runtime_error(root_ + " was removed while the program ran");
  }
  for (const auto& [path, state] : before_ | std::views::reverse) {
    if (!after.contains(path) || after.at(path).is_folder() != state.is_folder()) {
      channel.send({Kind::Deleted, {path}});
    }
  }
  for (const auto& [path, state] : after) {
    if (before_.contains(path) && before_.at(path) == state) {
      continue;
    }
    // A board's clock may be far off, so only a time that the program has set, or kept in a move, is worth having.
    const bool has_own_time = state.modified / kNanosecondsPerSecond < started_ - 1;
    channel.send({state.is_folder() ? Kind::Folder : Kind::File,
                  {path, std::to_string(state.mode), std::to_string(state.size),
                   std::to_string(has_own_time ? state.modified : 0)}});
    if (state.is_file()) {
      fs::permissions(root_ + path, fs::perms::owner_read, fs::perm_options::add);
      channel.send_contents(root_ + path);
    }
  }
}

/// Also opens up the folders that the program has closed.
Workspace::Listing Workspace::list() const {
  Listing listing;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root_)) {
    const std::optional<FileState> state = entry.is_symlink() ? std::nullopt : FileState::of(entry.path());
    if (state && state->is_folder()) {
      fs::permissions(entry.path(), fs::perms::owner_all, fs::perm_options::add);
    }
    if (state && (state->is_folder() || state->is_file())) {
      listing.emplace(entry.path().native().substr(root_.size()), *state);
    }
  }
  return listing;
}

void Workspace::clear() const {
  std::error_code closed_folder;
  fs::remove_all(root_, closed_folder);
  if (closed_folder) {
    list();
    fs::remove_all(root_);
  }
}

void Workspace::prune_store() const {
  const fs::path stamp = store_ / "pruned";
  if (seconds_since_change(stamp) < kSecondsPerDay) {
    return;
  }
  std::ofstream(stamp) << '\n';
  for (const fs::directory_entry& entry : fs::directory_iterator(store_)) {
    if (seconds_since_change(entry.path()) > kDaysInStore * kSecondsPerDay) {
      fs::remove(entry.path());
    }
  }
}

}  // namespace landfall::remote
