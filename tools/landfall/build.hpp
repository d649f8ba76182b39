#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "tools/landfall/configuration.hpp"
#include "tools/landfall/image.hpp"
#include "tools/landfall/ports.hpp"
#include "tools/landfall/process.hpp"

namespace landfall::tool {

/// Installs the missing packages of the groups that tools/install-packages defines.
void install_packages(const fs::path& root, const Words& groups);

/// The first error in CMake's output, on one line; empty if there is none.
std::string first_cmake_error(std::string_view output);

/// What configuring has found out about a port.
struct PortBuild {
  std::string obstacle;  ///< Why only the port layer can be built; empty if the VM can.
  Words link;            ///< What a program of the port needs after its objects.
  Words emulator;        ///< What to put before such a program to run it; empty for this machine's own.
};

/// One configuration's build folder. Any number of tools may use it at once: builds take turns.
class Build {
 public:
  /// Also connects to the configuration's board, if it has one.
  Build(fs::path root, Configuration configuration);

  const fs::path& folder() const { return folder_; }

  /// Brings the image up to date. When nothing has changed, this starts no other program.
  Image image() const;

  /// The same, and checks once for each new image that it boots Landfall.
  Image proven_image() const;

  /// Builds a target that only exists with the tests; "all" includes the image.
  Image with_tests(const std::string& target) const;

  /// Builds libjvm alone, which is all that a port that cannot run here has.
  void library() const;

  /// Builds the tarball and, where dpkg is at hand, the Debian package. Returns their paths.
  Words packages() const;

  /// Configures the folder, with the tests, and builds nothing.
  PortBuild configured() const;

  /// Builds a target silently, and leaves a failure to the caller.
  Outcome attempt(const std::string& target, bool tests) const;

 private:
  Port runnable_port() const;
  PortBuild port_build() const;
  void install_needs(const Port& port, bool tests) const;
  void check_board() const;
  /// The build whose libjvm this one uses, since they differ only in their JDK.
  std::optional<Build> library_builder() const;
  void make(const Port& port, const std::string& target, bool tests) const;
  void configure(bool tests) const;
  void run_cmake_configure(const Words& options) const;
  std::string source_fingerprint() const;
  std::string image_fingerprint() const;
  Image current_image() const { return Image::read(folder_ / "image"); }

  fs::path root_;
  Configuration configuration_;
  fs::path folder_;
  mutable bool has_needs_ = false;
  mutable bool has_checked_board_ = false;
};

}  // namespace landfall::tool
