#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "share/objects/attributes.hpp"

namespace landfall {

struct BootClassFile {
  /// In the boot loader's arena, if the file is from the module image.
  Bytes image_bytes;
  /// Otherwise.
  std::string other_bytes;
  /// The folder or jar, which is never freed. Empty for the image.
  std::string_view path;

  bool is_from_image() const { return path.empty(); }
};

/// Where the boot loader finds class files: `--patch-module` and then `lib/modules` for a package of one of its
/// modules, and `-Xbootclasspath/a` for any other.
class BootClassPath {
 public:
  /// The major version of java.lang.Object in `lib/modules`, which tells the release. Needs only `java_home`.
  static uint16_t class_file_version();

  static void initialize();

  /// Reaches a safepoint unless only the image is searched.
  static std::optional<BootClassFile> find(std::string_view class_name);
};

}  // namespace landfall
