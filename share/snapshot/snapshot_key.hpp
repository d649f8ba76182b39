#pragma once

#include <cstdint>
#include <string_view>

namespace landfall {

/// A digest of all the code of this build of the VM. The build generates its definition.
extern const char kBuildIdentity[];

/// Digests of everything that decides what a start-up snapshot holds.
struct SnapshotKey {
  uint64_t vm;
  uint64_t library;
  uint64_t options;

  /// Needs java.home.
  static SnapshotKey of_this_run();

  /// What differs, as "another VM"; empty if nothing does.
  std::string_view difference_from(const SnapshotKey& other) const;
};

uint64_t snapshot_digest(std::string_view bytes);

}  // namespace landfall
