#include "tools/installed/installation.hpp"

#include <elf.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstddef>
#include <fstream>

#include "tools/landfall/error.hpp"
#include "tools/landfall/process.hpp"

namespace landfall::tool {
namespace {

/// The word size, byte order and CPU in an ELF file's header, where both word sizes keep them in the same place.
std::string machine_of(const fs::path& file) {
  std::string header(sizeof(Elf32_Ehdr), '\0');
  std::ifstream(file, std::ios::binary).read(header.data(), static_cast<std::streamsize>(header.size()));
  return header.substr(EI_CLASS, 2) + header.substr(offsetof(Elf32_Ehdr, e_machine), sizeof(Elf32_Half));
}

std::string release_of(const fs::path& home) {
  for (const std::string& line : split(read_file(home / "release"), "\r\n")) {
    if (const Words words = split(line, "=\".-+"); words.size() > 1 && words[0] == "JAVA_VERSION") {
      return words[1];
    }
  }
  return "";
}

Words supported_releases() {
  return split(LANDFALL_SUPPORTED_JDKS, " ");
}

/// Why the VM cannot run the JDK in `home`; empty if it can.
std::string objection_to(const Installation& installation, const fs::path& home) {
  const std::string release = release_of(home);
  if (release.empty()) {
    return "it is not the folder of a JDK";
  }
  if (fs::exists(home / "landfall-image")) {
    return "it is a JAVA_HOME of Landfall; name a stock JDK";
  }
  if (std::ranges::count(supported_releases(), release) == 0) {
    return fmt::format("it is JDK {}, and Landfall runs JDK {}", release, fmt::join(supported_releases(), ", "));
  }
  if (!fs::exists(home / "lib/modules") || !fs::exists(home / "bin/java")) {
    return "it lacks bin/java or lib/modules";
  }
  return machine_of(home / "bin/java") == machine_of(installation.libjvm()) ? "" : "it is for another CPU";
}

std::vector<fs::path> usual_places(const Installation& installation) {
  std::vector<fs::path> places;
  for (const fs::path& folder : {installation.jvm_folder(), fs::path("/usr/lib/jvm")}) {
    std::error_code absent;
    const auto first = places.insert(places.end(), fs::directory_iterator(folder, absent), {});
    std::sort(first, places.end());
  }
  places.emplace_back(environment_variable("JAVA_HOME"));
  for (const std::string& folder : split(environment_variable("PATH"), ":")) {
    std::error_code absent;
    places.push_back(fs::canonical(fs::path(folder) / "java", absent).parent_path().parent_path());
  }
  // JAVA_HOME may be Landfall's own, which knows its JDK.
  for (const auto& [key, value] : parse_key_values(read_file(environment_variable("JAVA_HOME") + "/landfall-image"))) {
    if (key == "jdk") {
      places.emplace_back(value);
    }
  }
  std::erase_if(places, [](const fs::path& place) { return place.empty(); });
  return places;
}

}  // namespace

void Installation::make_snapshot(const Words& java) const {
  // The folder is on the class path so that loading from folders is rehearsed too.
  const fs::path folder = root / "tools/rehearsal";
  Words command{folder / "make-snapshot", fmt::format("{0}:{0}/rehearsal.jar", folder.string())};
  append(command, java);
  if (const Outcome outcome = capture(command); outcome.status != 0) {
    report_progress("Java will start more slowly, because making its snapshot failed:\n" + outcome.errors);
  }
}

std::vector<StockJdk> StockJdk::all(const Installation& installation) {
  std::vector<StockJdk> jdks;
  for (const fs::path& place : usual_places(installation)) {
    if (objection_to(installation, place).empty() &&
        std::ranges::count(jdks, fs::canonical(place), &StockJdk::home) == 0) {
      jdks.push_back({fs::canonical(place), release_of(place)});
    }
  }
  return jdks;
}

StockJdk StockJdk::find(const Installation& installation, const std::string& choice) {
  if (choice.find_first_not_of("0123456789") != std::string::npos) {
    if (const std::string objection = objection_to(installation, choice); !objection.empty()) {
      throw UsageError("--jdk {}: {}", choice, objection);
    }
    return {fs::canonical(choice), release_of(choice)};
  }
  const std::string release = choice.empty() ? LANDFALL_PACKAGED_JDK : choice;
  if (std::ranges::count(supported_releases(), release) == 0) {
    throw UsageError("JDK {} is not supported; Landfall runs JDK {}", release, fmt::join(supported_releases(), ", "));
  }
  const std::vector<StockJdk> jdks = all(installation);
  const auto found = std::ranges::find(jdks, release, &StockJdk::release);
  if (found != jdks.end()) {
    return *found;
  }
  if (choice.empty() && !jdks.empty()) {
    return jdks.front();
  }
  throw Error("no JDK {0} for this CPU was found: install openjdk-{0}-jre-headless, or name one with --jdk PATH",
              release);
}

}  // namespace landfall::tool
