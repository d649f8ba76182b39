#pragma once

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <string>

#include "tools/landfall/error.hpp"
#include "tools/landfall/text.hpp"

namespace landfall::tool {

/// A temporary folder that only this user can enter.
class PrivateFolder {
 public:
  PrivateFolder() : path_(fs::temp_directory_path() / "landfall-XXXXXX") {
    if (mkdtemp(path_.data()) == nullptr) {
      throw Error("cannot make {}: {}", path_, std::strerror(errno));
    }
  }
  PrivateFolder(const PrivateFolder&) = delete;
  PrivateFolder& operator=(const PrivateFolder&) = delete;
  ~PrivateFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

}  // namespace landfall::tool
