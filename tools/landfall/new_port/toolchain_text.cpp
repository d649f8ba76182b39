#include <fmt/ranges.h>

#include "tools/landfall/error.hpp"
#include "tools/landfall/new_port/port_plan.hpp"

namespace landfall::tool {
namespace {

/// Whatever the user typed stays one word of text.
std::string as_cmake_argument(const std::string& word) {
  if (word.find_first_of(";\n\\[]") != std::string::npos) {
    throw UsageError("CMake cannot take '{}', for its semicolon, bracket, backslash or line break", word);
  }
  if (word.find_first_of(" \t\"$()#") == std::string::npos) {
    return word;
  }
  std::string quoted = "\"";
  for (const char letter : word) {
    quoted += letter == '"' || letter == '$' ? std::string{'\\', letter} : std::string{letter};
  }
  return quoted + '"';
}

}  // namespace

std::string PortPlan::as_toolchain_file() const {
  std::string text = fmt::format("# Linux on {}. docs/ports.md explains the keywords.\n", triple);
  text += "include(\"${CMAKE_CURRENT_LIST_DIR}/../cmake/port.cmake\")\nlandfall_port(\n";
  const auto add_line = [&](const std::string& keyword, Words values) {
    std::erase(values, "");
    for (std::string& value : values) {
      value = as_cmake_argument(value);
    }
    text += values.empty() ? "" : fmt::format("  {} {}\n", keyword, fmt::join(values, " "));
  };
  add_line("CPU", {cpu, "BITS", facts.bits, "ENDIAN", facts.endian});
  add_line("ALIGNMENT", split(facts.alignment + " LOCK_FREE " + facts.lock_free, " "));
  add_line("TRIPLE", {triple});
  add_line("COMPILER", {compiler});
  add_line("FLAGS", flags);
  add_line("LIBRARIES", {facts.needs_libatomic() ? "atomic" : ""});
  if (sysroot.empty() && !debian_arch.empty()) {
    add_line("DEBIAN_ARCH", {debian_arch, "DEBIAN_SUITE", debian_suite});
    add_line("DEBIAN_MIRROR", {debian_mirror});
  }
  add_line("SYSROOT", {sysroot});
  add_line("QEMU", {qemu});
  return text + ")\n";
}

}  // namespace landfall::tool
