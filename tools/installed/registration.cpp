#include "tools/installed/registration.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include "tools/landfall/error.hpp"
#include "tools/landfall/image.hpp"

namespace landfall::tool {
namespace {

constexpr std::string_view kVmLine = "-landfall KNOWN\n";

fs::path vm_folder(const fs::path& home) {
  return home / "lib/landfall";
}

/// Where the JDK's own lib/jvm.cfg waits, if it was a link that has been replaced.
fs::path replaced_link(const fs::path& home) {
  return home / "lib/jvm.cfg.before-landfall";
}

/// A distribution's JDK links jvm.cfg to a file in /etc, which is there to be edited and outlasts updates. A copy of
/// that JDK has the same link, but the file is not its own.
fs::path list_of_vms(const fs::path& home) {
  const fs::path list = home / "lib/jvm.cfg";
  return home.parent_path() == "/usr/lib/jvm" && fs::exists(list) ? fs::canonical(list) : list;
}

void require_permission(const fs::path& home) {
  for (const fs::path& folder : {home / "lib", list_of_vms(home).parent_path()}) {
    if (access(folder.c_str(), W_OK) != 0) {
      throw Error("cannot change {}: run this as its owner, with sudo for example", folder.string());
    }
  }
}

/// Every start of the JDK reads this file, so it is never seen half written.
void replace_list(const fs::path& list, const std::string& text) {
  const fs::path staged = list.string() + ".landfall-new";
  write_file(staged, text);
  fs::permissions(staged, fs::exists(list) ? fs::status(list).permissions() : fs::perms(0644));
  fs::rename(staged, list);
}

void add_to_list(const fs::path& home) {
  const fs::path list = list_of_vms(home);
  std::string text = read_file(fs::exists(list) ? list : home / "lib/jvm.cfg-default");
  if (text.find(kVmLine) != std::string::npos) {
    return;
  }
  if (text.empty()) {
    throw Error("{} is missing or empty", list.string());
  }
  if (fs::is_symlink(list)) {
    fs::remove(replaced_link(home));
    fs::copy_symlink(list, replaced_link(home));
  }
  replace_list(list, fmt::format("{}{}{}", text, text.ends_with('\n') ? "" : "\n", kVmLine));
}

}  // namespace

bool is_registered(const Installation& installation, const fs::path& home) {
  std::error_code no_link;
  return fs::read_symlink(vm_folder(home) / "libjvm.so", no_link) == installation.libjvm();
}

void register_vm(const Installation& installation, const fs::path& home) {
  require_permission(home);
  umask(S_IWGRP | S_IWOTH);
  try {
    fs::create_directory(vm_folder(home));
    if (!is_registered(installation, home)) {
      fs::remove(vm_folder(home) / "libjvm.so");
      fs::create_symlink(installation.libjvm(), vm_folder(home) / "libjvm.so");
    }
    add_to_list(home);
    Image::read(home).prove_landfall({"-landfall"});
  } catch (const std::exception&) {
    unregister_vm(home);
    throw;
  }
  installation.make_snapshot({home / "bin/java", "-landfall"});
}

void unregister_vm(const fs::path& home) {
  require_permission(home);
  const fs::path list = list_of_vms(home);
  std::string text = read_file(list);
  if (fs::is_symlink(replaced_link(home))) {
    fs::rename(replaced_link(home), home / "lib/jvm.cfg");
  } else if (const size_t line = text.find(kVmLine); line != std::string::npos && !fs::is_symlink(list)) {
    replace_list(list, text.erase(line, kVmLine.size()));
  }
  fs::remove_all(vm_folder(home));
}

}  // namespace landfall::tool
