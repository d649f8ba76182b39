#include <string>

#include "share/classfile/class_loader_data.hpp"
#include "share/code/intrinsics.hpp"
#include "share/port/os_files.hpp"
#include "share/port/os_memory.hpp"
#include "share/snapshot/snapshot.hpp"
#include "share/snapshot/snapshot_format.hpp"
#include "share/utilities/flags.hpp"
#include "share/utilities/log.hpp"

namespace landfall {
namespace {

/// Most of a small -XX:MaxMetaspaceSize is left to the program.
constexpr size_t kLargestShareOfMetaspace = 8;

/// Empty if the mapped file can be used.
std::string find_fault(const SnapshotHeader& header, os::FileStamp file) {
  if (file.size < sizeof(header)) {
    return "it is damaged";
  }
  if (const std::string_view difference = header.key.difference_from(SnapshotKey::of_this_run()); !difference.empty()) {
    return fmt::format("it was made for {}", difference);
  }
  const bool is_untouched = file.modified_seconds == header.modified_seconds;
  if (file.size != header.size || (!is_untouched && header.checksum != header.compute_checksum())) {
    return "it is damaged";
  }
  return header.address != &header ? "its addresses are taken" : "";
}

void adopt(const SnapshotHeader& header) {
  Metaspace::take_mapped(static_cast<size_t>(header.size));
  Symbol::adopt_table(header.symbol_table);
  ClassLoaderData::boot().adopt_cells(header.mirror_cells);
  for (const Narrow<Method> method : header.intrinsic_methods) {
    restore_intrinsic(*method.get());
  }
  PrebuiltClasses::install(header.classes);
}

}  // namespace

void Snapshot::map() {
  if (!flags().use_snapshot) {
    return;
  }
  const std::string path = snapshot_path();
  uint8_t* const place = prepare_snapshot_place();
  const std::optional<os::FileStamp> file =
      os::map_file(path, place, Metaspace::max_bytes() / kLargestShareOfMetaspace);
  if (!file) {
    return log_message(LogTag::Snapshot, LogLevel::Info, "Not using {}: it is missing, or too large for the metaspace",
                       path);
  }
  const auto& header = *reinterpret_cast<const SnapshotHeader*>(place);
  if (const std::string fault = find_fault(header, *file); !fault.empty()) {
    Metaspace::discard_mapped(static_cast<size_t>(file->size));
    return log_message(LogTag::Snapshot, LogLevel::Info, "Not using {}: {}", path, fault);
  }
  adopt(header);
  log_message(LogTag::Snapshot, LogLevel::Info, "Using {}, with {} classes", path, header.classes.by_name.size());
}

}  // namespace landfall
