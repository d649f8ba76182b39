#pragma once

#include <array>
#include <string>

#include "tools/landfall/arguments.hpp"

namespace landfall::tool {

inline constexpr Option kPortOption{"--port", "NAME", "the port, from `port list` (default: this machine's)"};
inline constexpr Option kZeroOption{"--zero", "", "ignore the port's own code and use compiler builtins only"};
inline constexpr Option kJdkOption{"--jdk", "N|PATH", "the JDK release, or the folder of a JDK for the port"};
inline constexpr Option kSysrootOption{"--sysroot", "DIR", "a sysroot to use instead of Debian's"};
inline constexpr Option kCompilerOption{"--compiler", "CXX", "the C++ compiler, such as aarch64-linux-gnu-g++"};
inline constexpr Option kDebugOption{"--debug", "", "build with assertions and debug information"};
inline constexpr Option kSanitizeOption{"--sanitize", "LIST", "--debug with sanitizers, such as address,undefined"};
inline constexpr Option kRemoteOption{"--remote", "[USER@]HOST[:PORT]",
                                      "run on this board through ssh, not under QEMU"};
inline constexpr std::array kPortOptions{kPortOption,     kZeroOption,  kJdkOption,      kSysrootOption,
                                         kCompilerOption, kDebugOption, kSanitizeOption, kRemoteOption};

/// Which VM the user asks for. Each configuration has a build folder of its own.
struct Configuration {
  static Configuration from(const fs::path& root, const Arguments& arguments);

  bool is_cross() const;
  bool names_jdk_folder() const { return jdk.starts_with('/'); }
  std::string folder_name() const;
  Words cmake_options(const fs::path& root) const;

  std::string port;
  bool zero = false;
  bool debug = false;
  bool out_of_line = false;  ///< The ladder's VM for booting, which calls the primitives rather than inline them.
  std::string jdk;           ///< Empty, a release number or an absolute path.
  std::string sysroot;
  std::string compiler;
  std::string sanitizers;
  std::string remote;  ///< The address of a board, or empty.
};

}  // namespace landfall::tool
