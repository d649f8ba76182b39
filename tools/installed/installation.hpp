#pragma once

#include <optional>

#include "tools/landfall/text.hpp"

namespace landfall::tool {

/// An installed Landfall, which may have been moved as a whole.
struct Installation {
  fs::path libjvm() const { return (root / LANDFALL_ROOT_TO_LIBRARY_FOLDER / "libjvm.so").lexically_normal(); }

  /// PREFIX/lib/jvm, where the prefix keeps JDKs.
  fs::path jvm_folder() const { return (root / LANDFALL_ROOT_TO_JVM_FOLDER).lexically_normal(); }

  /// Makes the start-up snapshot of the VM that the command `java` starts. The VM only starts later without one, so a
  /// failure is just reported.
  void make_snapshot(const Words& java) const;

  fs::path root;  ///< PREFIX/share/landfall, whose tools/ is a part of the checkout's.
};

/// A stock JDK that the installed VM can run.
struct StockJdk {
  /// `choice` is a folder, a release number, or empty for the default release. Throws if there is no such JDK.
  static StockJdk find(const Installation& installation, const std::string& choice);

  /// Those in the usual places, the preferred first.
  static std::vector<StockJdk> all(const Installation& installation);

  fs::path home;
  std::string release;
};

}  // namespace landfall::tool
