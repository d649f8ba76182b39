// The commands that build a configuration and then hand over: java, home, build, package and test.
#include <fmt/ranges.h>

#include <algorithm>
#include <thread>

#include "tools/landfall/build.hpp"
#include "tools/landfall/commands.hpp"
#include "tools/landfall/debugger.hpp"
#include "tools/landfall/error.hpp"
#include "tools/landfall/process.hpp"

namespace landfall::tool {
namespace {

constexpr Option kGdbOption{"--gdb", "", "run under gdb, stopped where the VM starts"};

int run_java(const fs::path& root, const Arguments& arguments) {
  if (arguments.has(kGdbOption) && arguments.has(kRemoteOption)) {
    throw UsageError("--gdb works on this machine and under QEMU, not with --remote");
  }
  const Image image = Build(root, Configuration::from(root, arguments)).image();
  if (arguments.has(kGdbOption)) {
    return debug_java(root, image, arguments.rest());
  }
  Words command{image.java()};
  append(command, arguments.rest());
  become(command);
}

int run_home(const fs::path& root, const Arguments& arguments) {
  fmt::print("{}\n", Build(root, Configuration::from(root, arguments)).proven_image().home.string());
  return 0;
}

int run_build(const fs::path& root, const Arguments& arguments) {
  const Configuration configuration = Configuration::from(root, arguments);
  const Build build(root, configuration);
  build.library();
  report_progress(fmt::format("{}: libjvm built, not run, in {}", configuration.port, build.folder().string()));
  return 0;
}

int run_package(const fs::path& root, const Arguments& arguments) {
  if (arguments.has(kSanitizeOption) || arguments.has(kRemoteOption)) {
    throw UsageError("a package is built without --sanitize and --remote");
  }
  fmt::print("{}\n", fmt::join(Build(root, Configuration::from(root, arguments)).packages(), "\n"));
  return 0;
}

int run_test(const fs::path& root, const Arguments& arguments) {
  const Build build(root, Configuration::from(root, arguments));
  const Image image = build.with_tests("all");
  if (image.is_remote()) {
    // Copies the JDK once, where each of the first tests would.
    image.prove_landfall();
  }
  const std::string jobs = std::to_string(std::max(1U, std::thread::hardware_concurrency()));
  Words command{"ctest", "--test-dir", build.folder(), "--parallel", jobs, "--output-on-failure", "--no-tests=error"};
  if (image.is_emulated()) {
    // Rarely, a guest's fork leaves the child waiting for one of QEMU's own locks. A wrong result is never retried.
    append(command, {"--repeat", "after-timeout:2"});
  }
  append(command, arguments.rest());
  become(command);
}

}  // namespace

Command java_command() {
  return {.name = "java",
          .operands = "JAVA-ARGUMENTS...",
          .summary = "Build what is missing, then run java on Landfall, under QEMU or on a board for a foreign port.",
          .takes_port_options = true,
          .options = {kGdbOption},
          .run = run_java};
}

Command home_command() {
  return {.name = "home",
          .operands = "",
          .summary = "Build what is missing, then print a JAVA_HOME whose VM is Landfall.",
          .takes_port_options = true,
          .options = {},
          .run = run_home};
}

Command build_command() {
  return {.name = "build",
          .operands = "",
          .summary = "Compile and link libjvm, also for a port that cannot run here.",
          .takes_port_options = true,
          .options = {},
          .run = run_build};
}

Command package_command() {
  return {.name = "package",
          .operands = "",
          .summary = "Build a Debian package and a tarball, and print their paths.",
          .takes_port_options = true,
          .options = {},
          .run = run_package};
}

Command test_command() {
  return {.name = "test",
          .operands = "[CTEST-ARGUMENTS...]",
          .summary = "Run the project's tests through CTest; -L LABEL and -R REGEX choose among them.",
          .takes_port_options = true,
          .options = {},
          .run = run_test};
}

}  // namespace landfall::tool
