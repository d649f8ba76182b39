#include "tools/landfall/debugger.hpp"

#include <fmt/ranges.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <thread>

#include "tools/landfall/build.hpp"
#include "tools/landfall/error.hpp"
#include "tools/landfall/private_folder.hpp"
#include "tools/landfall/process.hpp"

namespace landfall::tool {
namespace {

Words gdb_command(const std::string& program, const Words& setup, const std::string& start) {
  Words steps = setup;
  append(steps, {"set breakpoint pending on", "tbreak JNI_CreateJavaVM", start});
  Words command{program, "--quiet"};
  for (const std::string& step : steps) {
    append(command, {"-ex", step});
  }
  return command;
}

int debug_natively(const Image& image, const Words& java_arguments) {
  // gdb follows the wrapper of a sanitized image through to the launcher.
  Words command = gdb_command("gdb", {}, "run");
  append(command, {"--args", image.java()});
  append(command, java_arguments);
  become(command);
}

int debug_under_qemu(const Image& image, const Words& java_arguments) {
  // Whoever reaches the stub controls the process, so it gets no TCP port.
  const PrivateFolder folder;
  const std::string socket = folder.path() + "/stub";
  Words guest = image.prefix;
  append(guest, {"-g", socket, image.launcher()});
  append(guest, java_arguments);
  BackgroundProcess qemu(guest);
  while (!fs::exists(socket)) {
    if (!qemu.is_running()) {
      throw Error("{} ended before gdb could attach", guest.front());
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }

  // The image and the JDK's libraries are known to the guest by their paths on the host, not in the sysroot.
  const Words libraries{image.home / "lib/server", image.home / "lib", image.jdk / "lib"};
  const Words setup{"set sysroot " + image.sysroot.string(),
                    fmt::format("set solib-search-path {}", fmt::join(libraries, ":")), "target remote " + socket};
  Words command = gdb_command("gdb-multiarch", setup, "continue");
  command.push_back(image.launcher());
  return run_interactively(command);
}

}  // namespace

int debug_java(const fs::path& root, const Image& image, const Words& java_arguments) {
  install_packages(root, {image.is_emulated() ? "gdb-multiarch" : "gdb"});
  return image.is_emulated() ? debug_under_qemu(image, java_arguments) : debug_natively(image, java_arguments);
}

}  // namespace landfall::tool
