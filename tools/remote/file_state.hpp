#pragma once

#include <fcntl.h>
#include <sys/stat.h>

#include <cstdint>
#include <optional>
#include <string>

#include "tools/remote/channel.hpp"

namespace landfall::remote {

inline constexpr int64_t kNanosecondsPerSecond = 1'000'000'000;

/// What tells one version of a file from another without reading it.
struct FileState {
  /// Follows links. Nothing if there is no such file.
  static std::optional<FileState> of(const std::string& path) {
    struct stat status{};
    if (stat(path.c_str(), &status) != 0) {
      return std::nullopt;
    }
    if (S_ISDIR(status.st_mode)) {
      return FileState{S_IFDIR, 0, 0};
    }
    return FileState{status.st_mode & (S_IFMT | ACCESSPERMS), status.st_size,
                     status.st_mtim.tv_sec * kNanosecondsPerSecond + status.st_mtim.tv_nsec};
  }

  static FileState in(const Message& file) { return {file.number(1), file.number(2), file.number(3)}; }

  /// Sets a file's permissions and, unless it is 0 here, its time.
  void give_to(const std::string& path) const {
    checked(chmod(path.c_str(), mode & ACCESSPERMS), path);
    if (modified != 0) {
      timespec time{};
      time.tv_sec = modified / kNanosecondsPerSecond;
      time.tv_nsec = modified % kNanosecondsPerSecond;
      utimensat(AT_FDCWD, path.c_str(), std::array{time, time}.data(), 0);
    }
  }

  bool is_folder() const { return S_ISDIR(mode); }
  bool is_file() const { return S_ISREG(mode); }
  bool operator==(const FileState&) const = default;

  int64_t mode;
  int64_t size;
  int64_t modified;  ///< In nanoseconds.
};

}  // namespace landfall::remote
