#include "tools/landfall/configuration.hpp"

#include <fmt/ranges.h>

#include "tools/landfall/board.hpp"
#include "tools/landfall/error.hpp"
#include "tools/landfall/ports.hpp"

namespace landfall::tool {
namespace {

std::string existing_folder(const Arguments& arguments, const Option& option) {
  const std::string path = arguments.value(option);
  if (!fs::is_directory(path)) {
    throw UsageError("{} {}: there is no such folder", option.name, path);
  }
  return fs::canonical(path);
}

}  // namespace

Configuration Configuration::from(const fs::path& root, const Arguments& arguments) {
  Configuration configuration;
  configuration.port = host_port_name();
  if (arguments.has(kPortOption)) {
    configuration.port = resolve_port_name(root, arguments.value(kPortOption));
  }
  configuration.zero = arguments.has(kZeroOption);
  configuration.debug = arguments.has(kDebugOption) || arguments.has(kSanitizeOption);
  configuration.sanitizers = arguments.value(kSanitizeOption);

  configuration.jdk = arguments.value(kJdkOption);
  if (configuration.jdk.find_first_not_of("0123456789") != std::string::npos) {
    configuration.jdk = existing_folder(arguments, kJdkOption);
  } else if (configuration.jdk == LANDFALL_DEFAULT_JDK) {
    configuration.jdk.clear();
  }
  if (arguments.has(kSysrootOption)) {
    configuration.sysroot = existing_folder(arguments, kSysrootOption);
  }
  configuration.compiler = arguments.value(kCompilerOption);
  if (configuration.compiler.find('/') != std::string::npos) {
    configuration.compiler = fs::absolute(configuration.compiler);
  }
  if (!configuration.sanitizers.empty() && configuration.is_cross()) {
    throw UsageError("--sanitize works only for this machine's own port, {}", host_port_name());
  }
  configuration.remote = arguments.value(kRemoteOption);
  if (!configuration.remote.empty()) {
    const Board well_formed(configuration.remote);
    if (!configuration.sanitizers.empty()) {
      throw UsageError("--sanitize works only on this machine, not with --remote");
    }
  }
  return configuration;
}

bool Configuration::is_cross() const {
  return port != host_port_name() || !sysroot.empty();
}

std::string Configuration::folder_name() const {
  std::string name = fmt::format("{}{}{}", port, zero ? "-zero" : "", debug ? "-debug" : "");
  if (out_of_line) {
    name += "-boot";
  }
  const Words others{jdk, sysroot, compiler, sanitizers};
  if (others != Words(others.size())) {
    name += "-" + short_hash(fmt::format("{}", fmt::join(others, "\n")));
  }
  return remote.empty() ? name : name + "-remote-" + short_hash(remote);
}

Words Configuration::cmake_options(const fs::path& root) const {
  Words options{fmt::format("-DCMAKE_BUILD_TYPE={}", debug ? "Debug" : "Release")};
  const auto define = [&](std::string_view variable, const std::string& value) {
    if (!value.empty()) {
      options.push_back(fmt::format("-D{}={}", variable, value));
    }
  };
  define("CMAKE_TOOLCHAIN_FILE", is_cross() ? toolchain_file(root, port) : "");
  define("CMAKE_CXX_COMPILER", compiler);
  define("LANDFALL_OUT_OF_LINE", out_of_line ? "ON" : "");
  define("LANDFALL_ZERO", zero ? "ON" : "");
  define("LANDFALL_JDK", jdk);
  define("LANDFALL_SYSROOT", sysroot);
  define("LANDFALL_SANITIZE", sanitizers);
  define("LANDFALL_REMOTE", remote);
  return options;
}

}  // namespace landfall::tool
