#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>

#include "share/port/os_files.hpp"

namespace landfall::os {
namespace {

/// Reads to the end, since pipes and the files of /proc do not know their size.
std::optional<std::string> read_all(int descriptor) {
  std::string contents;
  std::array<char, 8192> buffer;
  while (true) {
    const ssize_t count = read(descriptor, buffer.data(), buffer.size());
    if (count > 0) {
      contents.append(buffer.data(), static_cast<size_t>(count));
    } else if (count == 0) {
      return contents;
    } else if (errno != EINTR) {
      return std::nullopt;
    }
  }
}

bool write_all(int descriptor, std::string_view contents) {
  while (!contents.empty()) {
    const ssize_t count = write(descriptor, contents.data(), contents.size());
    if (count < 0 && errno != EINTR) {
      return false;
    }
    contents.remove_prefix(count < 0 ? 0 : static_cast<size_t>(count));
  }
  return true;
}

bool set_times(int descriptor, int64_t seconds) {
  std::array<timespec, 2> times{};
  times[0].tv_sec = times[1].tv_sec = static_cast<time_t>(seconds);
  return futimens(descriptor, times.data()) == 0;
}

FileStamp to_stamp(const struct stat& status) {
  return {static_cast<uint64_t>(status.st_size), status.st_mtime};
}

}  // namespace

std::optional<std::string> read_file(const std::string& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) {
    return std::nullopt;
  }
  std::optional<std::string> contents = read_all(descriptor);
  const int cause = errno;
  close(descriptor);
  errno = cause;
  return contents;
}

bool replace_file(const std::string& path, std::string_view contents, std::optional<int64_t> modified_seconds) {
  constexpr mode_t kReadableByAll = 0644;
  std::string draft = path + ".XXXXXX";
  const int descriptor = mkstemp(draft.data());
  if (descriptor < 0) {
    return false;
  }
  const bool is_done = fchmod(descriptor, kReadableByAll) == 0 && write_all(descriptor, contents) &&
                       (!modified_seconds || set_times(descriptor, *modified_seconds)) && fsync(descriptor) == 0 &&
                       std::rename(draft.c_str(), path.c_str()) == 0;
  const int cause = errno;
  close(descriptor);
  if (!is_done) {
    unlink(draft.c_str());
  }
  errno = cause;
  return is_done;
}

std::optional<FileStamp> stamp_of(const std::string& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 ? std::optional(to_stamp(status)) : std::nullopt;
}

std::optional<FileStamp> map_file(const std::string& path, void* address, size_t room) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) {
    return std::nullopt;
  }
  struct stat status{};
  const bool is_mapped = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) && to_stamp(status).size <= room &&
                         mmap(address, static_cast<size_t>(status.st_size), PROT_READ | PROT_WRITE,
                              MAP_PRIVATE | MAP_FIXED, descriptor, 0) == address;
  close(descriptor);
  return is_mapped ? std::optional(to_stamp(status)) : std::nullopt;
}

bool exists(const std::string& path) {
  return access(path.c_str(), F_OK) == 0;
}

bool is_directory(const std::string& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode);
}

std::optional<std::string> real_path(const std::string& path) {
  std::array<char, PATH_MAX> resolved;
  if (realpath(path.c_str(), resolved.data()) == nullptr) {
    return std::nullopt;
  }
  return resolved.data();
}

/// Not TMPDIR: the JDK's tools must find the same directory from another process.
std::string temp_directory() {
  return "/tmp";
}

}  // namespace landfall::os
