#include "share/snapshot/snapshot_format.hpp"

#include "share/classfile/class_loader_data.hpp"
#include "share/code/stubs.hpp"
#include "share/port/os_files.hpp"
#include "share/port/os_libraries.hpp"
#include "share/utilities/debug.hpp"
#include "share/utilities/flags.hpp"

namespace landfall {

uint8_t* prepare_snapshot_place() {
  if (Metaspace::used_bytes() != 0) {
    fatal("The metaspace was used before the start-up snapshot");
  }
  stub_entry(Stub::Prepare);
  ClassLoaderData::boot().arena().close_chunk();
  return Metaspace::skip_to_page();
}

std::string snapshot_path() {
  if (!flags().snapshot_file.empty()) {
    return flags().snapshot_file;
  }
  const std::string library = os::library_path_of(reinterpret_cast<const void*>(&snapshot_path));
  return library.substr(0, library.rfind(os::kFileSeparator) + 1) + "startup.snapshot";
}

}  // namespace landfall
