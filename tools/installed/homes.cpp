#include "tools/installed/homes.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>

#include "tools/landfall/error.hpp"
#include "tools/landfall/fingerprint.hpp"
#include "tools/landfall/image.hpp"
#include "tools/landfall/process.hpp"

namespace landfall::tool {
namespace {

bool can_write_in(fs::path folder) {
  while (access(folder.c_str(), F_OK) != 0) {
    folder = folder.parent_path();
  }
  return access(folder.c_str(), W_OK) == 0;
}

/// Empty for a user who has no cache.
fs::path cached_homes(const Installation& installation) {
  for (const auto& [variable, below] :
       {std::pair{"LANDFALL_CACHE", ""}, {"XDG_CACHE_HOME", "landfall"}, {"HOME", ".cache/landfall"}}) {
    if (const fs::path folder = environment_variable(variable); folder.is_absolute()) {
      return folder / below / "homes" / short_hash(installation.root.native());
    }
  }
  return {};
}

/// landfall-17 for the release's JDK in /usr/lib/jvm or its like; any other adds a hash of its path.
std::string home_name(const Installation& installation, const StockJdk& jdk) {
  std::string name = "landfall-" + jdk.release;
  const fs::path folder = jdk.home.parent_path();
  const bool is_preferred = (folder == installation.jvm_folder() || folder == "/usr/lib/jvm") &&
                            StockJdk::find(installation, jdk.release).home == jdk.home;
  return is_preferred ? name : name + '-' + short_hash(jdk.home.native());
}

std::string description_of(const Installation& installation, const StockJdk& jdk) {
  // A JRE becomes a JDK by gaining programs.
  const std::string state =
      fingerprint({installation.libjvm(), jdk.home / "release", jdk.home / "lib/modules", jdk.home / "bin"});
  return fmt::format("port {}\njdk {}\ninstallation {}\nstate {}\n", LANDFALL_PORT_NAME, jdk.home.string(),
                     installation.root.string(), state);
}

void lay_out(const Installation& installation, const StockJdk& jdk, const fs::path& home) {
  if (run_showing_progress({installation.root / "tools/make-image", jdk.home, home}) != 0) {
    throw Error("cannot make {}", home.string());
  }
  fs::create_symlink(installation.libjvm(), home / "lib/server/libjvm.so");
  write_file(home / "landfall-image", description_of(installation, jdk));
  Image::read(home).prove_landfall();
  installation.make_snapshot({home / "bin/java"});
}

/// The new home is swapped in whole, so programs that start meanwhile find the old one or the new.
void make_home(const Installation& installation, const StockJdk& jdk, const fs::path& home) {
  if (fs::exists(home) && !fs::exists(home / "landfall-image")) {
    throw Error("{} is in the way: it is not a JAVA_HOME of Landfall", home.string());
  }
  fs::create_directories(home.parent_path());
  const fs::path staged = home.parent_path() / fmt::format(".{}.{}", home.filename().string(), getpid());
  fs::remove_all(staged);
  try {
    lay_out(installation, jdk, staged);
    if (std::rename(staged.c_str(), home.c_str()) != 0 &&
        renameat2(AT_FDCWD, staged.c_str(), AT_FDCWD, home.c_str(), RENAME_EXCHANGE) != 0) {
      fs::remove_all(home);
      fs::rename(staged, home);
    }
  } catch (const std::exception&) {
    fs::remove_all(staged);
    throw;
  }
  fs::remove_all(staged);
}

}  // namespace

fs::path current_home(const Installation& installation, const StockJdk& jdk) {
  const std::string name = home_name(installation, jdk);
  const auto is_current = [description = description_of(installation, jdk)](const fs::path& home) {
    return read_file(home / "landfall-image") == description;
  };
  fs::path home = installation.jvm_folder() / name;
  if (!is_current(home) && !can_write_in(installation.jvm_folder())) {
    home = cached_homes(installation) / name;
    if (home.is_relative() || !can_write_in(home)) {
      throw Error("there is nowhere to make a JAVA_HOME: run `landfall refresh` as root, or set LANDFALL_CACHE");
    }
  }
  if (!is_current(home)) {
    const mode_t mask = umask(S_IWGRP | S_IWOTH);
    make_home(installation, jdk, home);
    umask(mask);
  }
  return home;
}

std::vector<fs::path> made_homes(const Installation& installation) {
  const std::string mark = fmt::format("\ninstallation {}\n", installation.root.string());
  std::vector<fs::path> homes;
  for (const fs::path& folder : {installation.jvm_folder(), cached_homes(installation)}) {
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
      if (!entry.is_symlink() && read_file(entry.path() / "landfall-image").find(mark) != std::string::npos &&
          can_write_in(folder)) {
        homes.push_back(entry.path());
      }
    }
  }
  return homes;
}

}  // namespace landfall::tool
