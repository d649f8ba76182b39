#pragma once

#include "tools/landfall/text.hpp"

namespace landfall::tool {

/// A JAVA_HOME that the build has made, as its file `landfall-image` describes it.
struct Image {
  static Image read(const fs::path& home);
  /// For a folder that the user names. Throws unless it is an image that boots Landfall.
  static Image proven(const fs::path& home);

  fs::path java() const { return home / "bin/java"; }

  /// The stock launcher itself, which `java()` is or wraps.
  fs::path launcher() const { return prefix.empty() ? java() : home / "bin/.java.wrapped"; }

  bool is_emulated() const { return !sysroot.empty(); }

  /// Such as 17.
  int jdk_release() const;

  /// The command that runs one of the target's programs on this machine.
  Words command_for(const fs::path& program) const;

  /// Boots the image and throws unless its VM is Landfall and its home is the image.
  void prove_landfall() const;

  fs::path home;
  fs::path jdk;       ///< The stock JDK for the target.
  fs::path host_jdk;  ///< A stock JDK that runs natively here.
  fs::path sysroot;   ///< Empty for a native build.
  Words prefix;       ///< The emulator, or what loads a sanitizer; often empty.
};

}  // namespace landfall::tool
