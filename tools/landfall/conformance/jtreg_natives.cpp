#include "tools/landfall/conformance/jtreg_natives.hpp"

#include <algorithm>
#include <array>

#include "tools/landfall/process.hpp"

namespace landfall::tool {
namespace {

constexpr std::string_view kLibraryPrefix = "lib";
constexpr std::string_view kProgramPrefix = "exe";

bool is_native_source(const fs::path& file) {
  const std::string name = file.filename();
  return (name.starts_with(kLibraryPrefix) || name.starts_with(kProgramPrefix)) &&
         (name.ends_with(".c") || name.ends_with(".cpp"));
}

void add_sources_under(const fs::path& folder, std::vector<fs::path>& sources) {
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (is_native_source(entry.path())) {
      sources.push_back(entry.path());
    }
  }
}

/// Libraries that lie apart from the tests that load them.
struct SharedLibraries {
  /// Text in such a test.
  std::string_view marker;
  /// Under one of the folders above the test.
  std::string_view folder;
};

constexpr std::array kSharedLibraries{SharedLibraries{"ProcessUtils", "vmTestbase/vm/share"},
                                      SharedLibraries{"nsk.monitoring.ThreadMXBean", "vmTestbase/nsk/monitoring/share"},
                                      SharedLibraries{"nsk.monitoring.stress", "vmTestbase/nsk/monitoring/share"},
                                      SharedLibraries{"-lockers", "vmTestbase/nsk/share/gc/lock"},
                                      SharedLibraries{"VThreadPinner", "lib/jdk/test/lib/thread"}};

void add_shared_sources(const fs::path& test, const std::string& text, std::vector<fs::path>& sources) {
  for (const auto& [marker, folder] : kSharedLibraries) {
    if (text.find(marker) == std::string::npos) {
      continue;
    }
    for (fs::path root = test.parent_path(); root.has_relative_path(); root = root.parent_path()) {
      if (fs::is_directory(root / folder)) {
        add_sources_under(root / folder, sources);
      }
    }
  }
}

}  // namespace

std::vector<fs::path> native_sources_of(const fs::path& test) {
  std::vector<fs::path> sources;
  const std::string text = read_file(test);
  constexpr std::array kMarkers{"/native",         "loadLibrary",      "java.library.path",
                                "test.nativepath", "TEST_NATIVE_PATH", "createNativeTestProcessBuilder"};
  if (std::ranges::any_of(kMarkers, [&](const char* marker) { return text.find(marker) != std::string::npos; })) {
    add_sources_under(test.parent_path(), sources);
  }
  add_shared_sources(test, text, sources);
  return sources;
}

void build_native(const fs::path& source, const fs::path& openjdk, const Image& image, const fs::path& folder) {
  const std::string stem = source.stem();
  const bool is_library = stem.starts_with(kLibraryPrefix);
  const fs::path output = folder / (is_library ? stem + ".so" : stem.substr(kProgramPrefix.size()));
  if (fs::exists(output)) {
    return;
  }
  Words command{source.extension() == ".c" ? "cc" : "c++", "-fPIC", "-pthread", "-w", "-O1", "-o", output, source};
  if (is_library) {
    command.emplace_back("-shared");
  }
  for (const fs::path& headers :
       {image.jdk / "include", image.jdk / "include/linux", openjdk / "src/java.base/share/native/libjava",
        openjdk / "src/java.base/unix/native/libjava", openjdk / "src/hotspot/share/include",
        openjdk / "src/hotspot/os/posix/include", openjdk / "test/lib/native"}) {
    command.push_back("-I" + headers.string());
  }
  for (const char* const shared : {"nsk/share/native", "nsk/share/jni"}) {
    command.push_back("-I" + (openjdk / "test/hotspot/jtreg/vmTestbase" / shared).string());
  }
  // The image's libjvm, or a program would start HotSpot.
  for (const fs::path& libraries : {image.home / "lib/server", image.home / "lib"}) {
    append(command, {"-L" + libraries.string(), "-Xlinker", "-rpath=" + libraries.string()});
  }
  append(command, {"-Wl,--as-needed", "-ljvm", "-ljava", "-ldl", "-lm"});
  run_showing_progress(command);
}

}  // namespace landfall::tool
