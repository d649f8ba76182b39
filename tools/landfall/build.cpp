#include "tools/landfall/build.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "tools/landfall/board.hpp"
#include "tools/landfall/error.hpp"
#include "tools/landfall/fingerprint.hpp"
#include "tools/landfall/folder_lock.hpp"
#include "tools/landfall/process.hpp"

namespace landfall::tool {
namespace {

// What the tool keeps in a build folder. Each file is written only after its step has succeeded.
constexpr std::string_view kToolchainStamp = "landfall-toolchain";
constexpr std::string_view kOptionsStamp = "landfall-options";
constexpr std::string_view kBuiltStamp = "landfall-built";
constexpr std::string_view kProvenStamp = "landfall-proven";

/// The lines of a configure run that tell of downloads; the rest goes only to the log.
bool is_download_progress(std::string_view line) {
  return line.starts_with("-- Making ") || line.starts_with("-- Waiting ") || line.starts_with("I: ") ||
         line.starts_with("E: ");
}

}  // namespace

void install_packages(const fs::path& root, const Words& groups) {
  Words command{root / "tools/install-packages"};
  append(command, groups);
  if (run_showing_progress(command) != 0) {
    throw ReportedError();
  }
}

std::string first_cmake_error(std::string_view output) {
  const size_t heading = output.find("CMake Error");
  if (heading == std::string_view::npos) {
    return "";
  }
  // The message is indented under its heading, unless the heading's line holds it all.
  const Words lines = split(output.substr(heading), "\n");
  Words message;
  for (size_t index = 1; index < lines.size() && lines[index].starts_with("  "); index++) {
    if (lines[index].starts_with("  It fails with the following output")) {
      break;
    }
    append(message, split(lines[index], " "));
  }
  return message.empty() ? lines.front() : fmt::format("{}", fmt::join(message, " "));
}

Build::Build(fs::path root, Configuration configuration)
    : root_(std::move(root)),
      configuration_(std::move(configuration)),
      folder_(root_ / "build" / configuration_.folder_name()) {
  // Now, because what keeps the connection would inherit a build's lock.
  if (!configuration_.remote.empty()) {
    Board(configuration_.remote).share_connection();
  }
}

Image Build::image() const {
  if (read_file(folder_ / kBuiltStamp) != source_fingerprint() + image_fingerprint()) {
    make(runnable_port(), "image", false);
  }
  return current_image();
}

Image Build::proven_image() const {
  Image built = image();
  const std::string state = image_fingerprint();
  if (read_file(folder_ / kProvenStamp) != state) {
    built.prove_landfall();
    write_file(folder_ / kProvenStamp, state);
  }
  return built;
}

Image Build::with_tests(const std::string& target) const {
  make(runnable_port(), target, true);
  return current_image();
}

void Build::library() const {
  make(describe_port(root_, configuration_.port), "jvm", false);
}

Words Build::packages() const {
  const Port port = describe_port(root_, configuration_.port);
  if (port.os != "linux") {
    throw Error("only Linux ports are packaged; `landfall build --port {}` compiles and links this one", port.name);
  }
  install_packages(root_, {"package"});
  make(port, "installable", false);

  const FolderLock lock(folder_);
  const fs::path output = folder_ / "packages";
  fs::remove_all(output);
  const bool has_dpkg = capture({"env", "dpkg", "--version"}).status == 0;
  if (run_showing_progress({"cpack", "--config", folder_ / "CPackConfig.cmake", "-G", has_dpkg ? "TGZ;DEB" : "TGZ"}) !=
      0) {
    throw Error("CPack failed in {}", folder_.string());
  }
  fs::remove_all(output / "_CPack_Packages");
  Words files;
  for (const fs::directory_entry& entry : fs::directory_iterator(output)) {
    files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

Port Build::runnable_port() const {
  Port port = describe_port(root_, configuration_.port);
  if (port.execution == Execution::None && (configuration_.remote.empty() || port.os != "linux")) {
    throw Error("nothing here can run {0}; `landfall build --port {0}` compiles and links it", port.name);
  }
  return port;
}

std::optional<Build> Build::library_builder() const {
  if (configuration_.jdk.empty() || configuration_.is_cross()) {
    return std::nullopt;
  }
  Configuration with_default_jdk = configuration_;
  with_default_jdk.jdk.clear();
  with_default_jdk.remote.clear();
  const Build builder(root_, with_default_jdk);
  // Whoever names a folder may have no other JDK.
  return configuration_.names_jdk_folder() && !fs::exists(builder.folder_ / kOptionsStamp) ? std::nullopt
                                                                                           : std::optional(builder);
}

/// Finds a board of the wrong kind in seconds, before the long build.
void Build::check_board() const {
  if (configuration_.remote.empty() || has_checked_board_) {
    return;
  }
  if (const Outcome built = capture({"cmake", "--build", folder_, "--target", "remote_tools"}); built.status != 0) {
    fmt::print(stderr, "{}{}", built.output, built.errors);
    throw Error("the build in {} failed", folder_.string());
  }
  if (run_showing_progress({folder_ / "host/landfall_remote", folder_ / "landfall-board"}) != 0) {
    throw ReportedError();
  }
  has_checked_board_ = true;
}

PortBuild Build::configured() const {
  // Ninja configures again if a source has changed what CMake would find.
  if (const Outcome outcome = attempt("build.ninja", true); outcome.status != 0) {
    throw Error("configuring {} failed: {}", folder_.string(), first_cmake_error(outcome.output + outcome.errors));
  }
  return port_build();
}

Outcome Build::attempt(const std::string& target, bool tests) const {
  const FolderLock lock(folder_);
  if (!has_needs_) {
    install_needs(describe_port(root_, configuration_.port), tests);
    has_needs_ = true;
  }
  configure(tests);
  check_board();
  if (const std::optional<Build> builder = library_builder(); builder && target == "image") {
    if (Outcome library = builder->attempt("jvm", false); library.status != 0) {
      return library;
    }
  }
  return capture({"cmake", "--build", folder_, "--target", target});
}

PortBuild Build::port_build() const {
  PortBuild found;
  for (const auto& [key, value] : parse_key_values(read_file(folder_ / "landfall-port"))) {
    if (key == "obstacle") {
      found.obstacle = value;
    } else if (key == "link") {
      found.link.push_back(value);
    } else if (key == "emulator") {
      found.emulator.push_back(value);
    }
  }
  return found;
}

void Build::install_needs(const Port& port, bool tests) const {
  Words groups{"build"};
  if (!configuration_.names_jdk_folder() || configuration_.is_cross()) {
    groups.emplace_back("jdk");
  }
  if (configuration_.is_cross()) {
    groups.emplace_back(port.os == "linux" ? "cross" : "bsd");
  }
  if (configuration_.is_cross() && is_cross_gcc_name(port.compiler)) {
    groups.push_back(port.compiler);
  }
  if (tests) {
    groups.emplace_back("test");
  }
  install_packages(root_, groups);
}

void Build::make(const Port& port, const std::string& target, bool tests) const {
  const FolderLock lock(folder_);
  install_needs(port, tests);

  // Taken first: a file that is edited during the build must count as changed.
  const std::string sources = source_fingerprint();
  configure(tests);
  check_board();
  if (const std::optional<Build> builder = library_builder()) {
    builder->library();
    if (target == "jvm") {
      return;
    }
  }
  const std::string obstacle = port_build().obstacle;
  if (!obstacle.empty()) {
    if (target != "all") {
      throw Error("{0} has no VM, because {1}; `landfall port check {0}` checks its port layer", port.name, obstacle);
    }
    report_progress("only the port layer is built, because " + obstacle);
  }
  if (run_showing_progress({"cmake", "--build", folder_, "--target", target}) != 0) {
    throw Error("the build in {} failed", folder_.string());
  }
  if (obstacle.empty() && (target == "image" || target == "all")) {
    write_file(folder_ / kBuiltStamp, sources + image_fingerprint());
  }
}

void Build::configure(bool tests) const {
  // CMake fixes these when it first configures a folder, so it must start afresh if one changes.
  std::string toolchain = root_;
  if (configuration_.is_cross()) {
    toolchain += read_file(toolchain_file(root_, configuration_.port)) + read_file(root_ / "cmake/debian.cmake") +
                 read_file(root_ / "tools/readdir_shim/readdir.cpp") + environment_variable("LANDFALL_CACHE");
  }
  const bool fresh = read_file(folder_ / kToolchainStamp) != toolchain;

  // Running Java needs no test library, but once the tests are configured they stay.
  const std::string previous = read_file(folder_ / kOptionsStamp);
  const std::string with_tests = "-DBUILD_TESTING=ON";
  const bool warnings_are_errors = !environment_variable("LANDFALL_WERROR").empty();
  Words options = configuration_.cmake_options(root_);
  options.push_back(tests || previous.find(with_tests) != std::string::npos ? with_tests : "-DBUILD_TESTING=OFF");
  options.push_back(fmt::format("-DLANDFALL_WERROR={}", warnings_are_errors ? "ON" : "OFF"));
  const std::optional<Build> builder = library_builder();
  options.push_back("-DLANDFALL_PREBUILT_JVM=" + (builder ? (builder->folder_ / "libjvm.so").string() : ""));
  options.push_back("-DLANDFALL_JAVA_TEST_CLASSES=" + (root_ / "build/java-tests").string());
  const std::string wanted = fmt::format("{}", fmt::join(options, "\n"));

  // Configuring also fetches again whatever has been deleted from the cache.
  const Image image = current_image();
  const bool cache_was_emptied = image.is_cross() && !(fs::exists(image.sysroot) && fs::exists(image.prefix.at(0)));
  if (!fresh && wanted == previous && !cache_was_emptied && fs::exists(folder_ / "build.ninja")) {
    return;
  }
  if (fresh) {
    options.emplace_back("--fresh");
  }
  fs::remove(folder_ / kOptionsStamp);
  run_cmake_configure(options);
  write_file(folder_ / kToolchainStamp, toolchain);
  write_file(folder_ / kOptionsStamp, wanted);
}

void Build::run_cmake_configure(const Words& options) const {
  report_progress("configuring " + folder_.string());
  Words command{"cmake", "-S", root_, "-B", folder_, "-G", "Ninja"};
  append(command, options);
  std::string log;
  const int status = run_reading_lines(command, [&](const std::string& line) {
    log += line + '\n';
    if (is_download_progress(line)) {
      fmt::print(stderr, "{}\n", line);
    }
  });
  const fs::path log_file = folder_ / "configure.log";
  write_file(log_file, log);
  if (status != 0) {
    const std::string cause = first_cmake_error(log);
    throw Error("{} (see {})", cause.empty() ? "CMake was stopped" : cause, log_file.string());
  }
}

std::string Build::source_fingerprint() const {
  std::vector<fs::path> inputs;
  for (const char* name : {"CMakeLists.txt", "cmake", "toolchains", "share", "zero", "cpu", "os", "os_cpu",
                           "tools/launch_wrapper", "tools/make-image", "tools/remote"}) {
    inputs.push_back(root_ / name);
  }
  return fingerprint(inputs);
}

std::string Build::image_fingerprint() const {
  const Image image = current_image();
  std::vector<fs::path> parts{image.home / "bin", image.home / "lib/server", image.home / "lib/jvm.cfg",
                              image.home / "lib/libjli.so", image.jdk / "release"};
  if (!image.prefix.empty()) {
    parts.emplace_back(image.prefix.front());
  }
  return fingerprint(parts);
}

}  // namespace landfall::tool
