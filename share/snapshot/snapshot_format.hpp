#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "share/classfile/prebuilt_classes.hpp"
#include "share/snapshot/snapshot_key.hpp"

namespace landfall {

/// A snapshot is a range of the metaspace, byte for byte, and this is its start. Its pointers are absolute, and only
/// the build that wrote it reads it, so the format has no version.
struct SnapshotHeader {
  /// The file's modification time, as the writer set it. A file that still has it is not read through.
  int64_t modified_seconds;
  /// Of everything from `key` to the end of the file.
  uint64_t checksum;

  SnapshotKey key;
  uint64_t size;
  const SnapshotHeader* address;

  PrebuiltClasses classes;
  std::span<const Narrow<const Symbol>> symbol_table;
  std::span<RootCell> mirror_cells;
  /// Those for which find_intrinsic() has had an answer.
  std::span<const Narrow<Method>> intrinsic_methods;

  uint64_t compute_checksum() const {
    const auto* const start = reinterpret_cast<const char*>(&key);
    return snapshot_digest({start, reinterpret_cast<const char*>(this) + size});
  }
};

/// Makes the only things outside a snapshot that it points to, which are the boot loader's data and the stubs, and
/// returns the page after them. The writer and the reader both call it first, and so agree on those addresses.
uint8_t* prepare_snapshot_place();

/// -XX:SnapshotFile, or the file beside the VM's library.
std::string snapshot_path();

}  // namespace landfall
