#pragma once

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "tools/landfall/error.hpp"
#include "tools/landfall/text.hpp"

namespace landfall::tool {

/// Children inherit the lock, so a build that outlives a killed tool still holds it.
class FolderLock {
 public:
  explicit FolderLock(const fs::path& folder) {
    fs::create_directories(folder);
    descriptor_ = open((folder / "landfall-lock").c_str(), O_RDWR | O_CREAT, 0666);
    if (descriptor_ < 0) {
      throw Error("cannot write in {}: {}", folder.string(), std::strerror(errno));
    }
    if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0) {
      report_progress("waiting for another build in " + folder.string());
      flock(descriptor_, LOCK_EX);
    }
  }
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock() { close(descriptor_); }

 private:
  int descriptor_;
};

}  // namespace landfall::tool
