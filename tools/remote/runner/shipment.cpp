#include "tools/remote/runner/shipment.hpp"

#include <pwd.h>
#include <unistd.h>

#include <algorithm>

#include "tools/landfall/error.hpp"

namespace landfall::remote {
namespace {

constexpr size_t kMostFiles = 100'000;
constexpr int64_t kMostGigabytes = 2;

bool is_system_path(const fs::path& path) {
  constexpr std::array kFolders{"/bin",  "/boot", "/dev",     "/etc",     "/lib",       "/lib64",   "/proc",
                                "/sbin", "/sys",  "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/sbin"};
  return std::ranges::any_of(kFolders, [&](const char* folder) { return is_within(path, folder); });
}

/// Whether a folder holds the user's home, all temporary files or all programs, which nobody means to copy.
bool is_too_general(const fs::path& folder) {
  static const std::vector<fs::path> places = [] {
    const passwd* const user = getpwuid(getuid());
    std::vector<fs::path> found;
    for (const std::string& place :
         tool::Words{"/tmp", "/var/tmp", "/usr/share", user == nullptr ? "" : user->pw_dir,
                     tool::environment_variable("HOME"), tool::environment_variable("TMPDIR")}) {
      std::error_code missing;
      found.push_back(fs::canonical(place, missing));
    }
    return found;
  }();
  const fs::path real = fs::weakly_canonical(folder);
  return std::ranges::any_of(places, [&](const fs::path& place) { return is_within(place, real); });
}

bool is_hidden(const fs::path& name) {
  return name.native().starts_with('.');
}

/// Version control, keys and build trees are copied only if they are named.
bool is_left_out(const fs::path& folder) {
  return is_hidden(folder.filename()) || folder.filename() == "CMakeFiles" ||
         FileState::of(folder / "CMakeCache.txt") || is_too_general(folder);
}

fs::path wrapped_program(const fs::path& path) {
  return path.parent_path() / ('.' + path.filename().string() + ".wrapped");
}

}  // namespace

bool is_within(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

bool Shipment::add(const fs::path& path) {
  for (const fs::path& jdk : jdks_) {
    if (is_within(path, jdk)) {
      add_tree(jdk, true);
      return true;
    }
  }
  if (is_system_path(path)) {
    return false;
  }
  fs::path existing = path;
  while (!FileState::of(existing)) {
    existing = existing.parent_path();
  }
  if (existing == existing.root_path() || (existing == path && is_too_general(path))) {
    return false;
  }
  if (existing == path || !fs::is_directory(existing)) {
    add_tree(existing, false);
  } else {
    add_empty_folder(existing);
  }
  return true;
}

void Shipment::add_libraries(const std::vector<fs::path>& files, const fs::path& program) {
  // A launcher searches its JDK's lib/, so a child JVM finds them whatever its environment is.
  std::vector<fs::path> folders;
  for (const fs::path& jdk : jdks_) {
    if (trees_.contains(jdk)) {
      folders.push_back(jdk / "lib");
    }
  }
  if (std::ranges::none_of(jdks_, [&](const fs::path& jdk) { return is_within(program, jdk); })) {
    folders.emplace_back(kLibraryFolder);
  }
  for (const fs::path& folder : folders) {
    for (const fs::path& file : files) {
      if (const std::optional<FileState> state = FileState::of(file)) {
        entries_.try_emplace(folder / file.filename(), Entry{Kind::Library, file, *state, true});
      }
    }
  }
}

void Shipment::add_tree(const fs::path& path, bool is_jdk) {
  if (trees_.insert(path).second) {
    std::vector<fs::path> ancestors;
    walk(path, path, is_jdk, ancestors);
  }
}

/// `ancestors` are the real paths of the folders above, up to the one that was named.
void Shipment::walk(const fs::path& path, const fs::path& source, bool is_jdk, std::vector<fs::path>& ancestors) {
  const std::optional<FileState> state = FileState::of(source);
  if (!state || !(state->is_file() || state->is_folder()) || access(source.c_str(), R_OK) != 0) {
    return;
  }
  std::error_code vanished;
  const fs::path real = fs::canonical(source, vanished);
  if (state->is_folder() && !ancestors.empty() &&
      (std::ranges::count(ancestors, real) > 0 || (!is_jdk && (is_left_out(path) || is_system_path(real))))) {
    return;
  }
  const auto parent = entries_.find(path.parent_path());
  const bool is_behind_link =
      parent != entries_.end() && (parent->second.is_behind_link || fs::is_symlink(parent->first, vanished));
  const Entry entry{state->is_folder() ? Kind::Folder : Kind::File, real, *state, is_behind_link};
  // A JDK's own entries win over those of a folder that happens to hold it.
  bytes_ += entries_.contains(path) ? 0 : state->size;
  if (is_jdk || !entries_.contains(path)) {
    entries_[path] = entry;
  }
  if (entries_.size() > kMostFiles || bytes_ > kMostGigabytes << 30) {
    throw tool::Error("with {}, more than {} files or {} GB would be copied; run from a smaller folder",
                      (ancestors.empty() ? path : ancestors.front()).string(), kMostFiles, kMostGigabytes);
  }
  if (state->is_file()) {
    return;
  }
  ancestors.push_back(real);
  for (const fs::directory_entry& child : fs::directory_iterator(path, vanished)) {
    // The board runs the image's programs as they are, without their wrappers.
    const fs::path wrapped = wrapped_program(child.path());
    if (!is_jdk || child.path().extension() != ".wrapped") {
      walk(child.path(), is_jdk && FileState::of(wrapped) ? wrapped : child.path(), is_jdk, ancestors);
    }
  }
  ancestors.pop_back();
}

void Shipment::send(const Channel& channel) const {
  for (const fs::path& folder : inboxes_) {
    channel.send({Kind::Folder, {folder}});
  }
  for (const auto& [path, entry] : entries_) {
    const std::string key = fmt::format("{:x}", std::hash<std::string>{}(entry.source));
    const auto [mode, size, modified] = entry.state;
    // A time of 0 would be taken for none.
    const std::string time = std::to_string(modified == 0 ? kNanosecondsPerSecond : modified);
    channel.send({entry.kind, {path, std::to_string(mode), std::to_string(size), time, key}});
  }
  channel.send({Kind::End});

  std::vector<fs::path> wanted;
  for (Message message = channel.receive(); message.kind == Kind::Wanted; message = channel.receive()) {
    wanted.push_back(entries_.at(message.text(0)).source);
  }
  for (const fs::path& source : wanted) {
    channel.send_contents(source);
  }
}

bool Shipment::may_return(const fs::path& path) const {
  const auto is_in_inbox = [&](const fs::path& inbox) {
    return is_within(path, inbox) && !(is_too_general(inbox) && is_hidden(path.lexically_relative(inbox)));
  };
  return path == path.lexically_normal() && !is_system_path(path) &&
         (std::ranges::any_of(trees_, [&](const fs::path& tree) { return is_within(path, tree); }) ||
          std::ranges::any_of(inboxes_, is_in_inbox));
}

bool Shipment::is_as_sent(const fs::path& path) const {
  const auto sent = entries_.find(path);
  return FileState::of(path) == (sent == entries_.end() ? std::nullopt : std::optional(sent->second.state));
}

void Shipment::apply(const Channel& channel, const Message& change) const {
  const fs::path path = change.text(0);
  if (!may_return(path)) {
    if (change.kind == Kind::File) {
      channel.receive_contents("/dev/null");
      tool::report_progress(fmt::format("{} is not brought back: no argument names it or its folder", path.string()));
    }
  } else if (change.kind == Kind::Folder) {
    fs::create_directories(path);
  } else if (change.kind == Kind::File) {
    receive_file(channel, path, FileState::in(change));
  } else if (entries_.contains(path) && !entries_.at(path).is_behind_link && is_as_sent(path)) {
    std::error_code holds_other_files;
    fs::remove(path, holds_other_files);
  }
}

void Shipment::receive_file(const Channel& channel, const fs::path& path, const FileState& state) const {
  std::string target = fs::weakly_canonical(path);
  const std::string partial = fs::path(target).replace_filename(fmt::format(".landfall-{}.partial", getpid()));
  try {
    channel.receive_contents(partial);
  } catch (const std::exception&) {
    fs::remove(partial);
    throw;
  }
  if (fs::exists(path) && !is_as_sent(path) && tool::read_file(path) != tool::read_file(partial)) {
    do {
      target += ".from-board";
    } while (fs::exists(target));
    tool::report_progress(fmt::format("{} differs here too, so the board's is {}", path.string(), target));
  }
  state.give_to(partial);
  fs::rename(partial, target);
}

}  // namespace landfall::remote
