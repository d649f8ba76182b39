#include "tools/landfall/new_port/scaffold.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "tools/landfall/build.hpp"

namespace landfall::tool {
namespace {

/// Without its comments and its layout. No scaffolded header has a string that holds two slashes.
std::string bare_code_of(const fs::path& file) {
  std::string code;
  for (const std::string& line : split(read_file(file), "\r\n")) {
    code += line.substr(0, line.find("//"));
  }
  std::erase_if(code, [](char letter) { return letter == ' ' || letter == '\t'; });
  return code;
}

}  // namespace

std::string scaffold_path(const Port& port, const std::string& header) {
  const std::string folder = header.starts_with("os_cpu_") ? "os_cpu/" + port.os + "_" : "cpu/";
  return folder + port.cpu + "/" + header;
}

Words write_scaffold(const fs::path& root, const Port& port) {
  Words written;
  for (const fs::directory_entry& entry : fs::directory_iterator(root / "tools/scaffold")) {
    const std::string header = entry.path().filename();
    const auto has_it = [&](const std::string& folder) { return fs::exists(root / folder / header); };
    if (header.ends_with(".hpp") && std::ranges::none_of(port.folders, has_it)) {
      const fs::path file = root / written.emplace_back(scaffold_path(port, header));
      fs::create_directories(file.parent_path());
      write_file(file, read_file(entry.path()));
    }
  }
  std::ranges::sort(written);
  return written;
}

std::string description_path(const Port& port) {
  return scaffold_path(port, port.cpu + ".cpu");
}

void write_skeleton_description(const fs::path& root, const Port& port) {
  install_packages(root, {"object-checks"});
  const std::string triple = port.triple.empty() ? port.cpu : port.triple;
  const bool is_in_llvm = capture({"llvm-mc-19", "-triple=" + triple}).status == 0;
  const std::string assembler =
      is_in_llvm ? fmt::format("llvm_options \"-triple={}\"", triple) : fmt::format("gnu_assembler \"{}-as\"", triple);
  const std::vector<std::pair<std::string, std::string>> blanks{
      {"@PORT@", port.name},
      {"@WORD@", port.bits.empty() ? std::to_string(8 * sizeof(void*)) : port.bits},
      {"@BYTE_ORDER@", !port.endian.empty()                      ? port.endian
                       : std::endian::native == std::endian::big ? "big"
                                                                 : "little"},
      {"@ASSEMBLER@", assembler}};
  std::string text = read_file(root / "tools/scaffold/description.cpu");
  for (const auto& [blank, value] : blanks) {
    text = replace_each(text, blank, value);
  }
  const fs::path file = root / description_path(port);
  fs::create_directories(file.parent_path());
  write_file(file, text);
}

bool is_generic_header(const fs::path& root, const std::string& file) {
  return file.starts_with("zero/") ||
         bare_code_of(root / file) == bare_code_of(root / "tools/scaffold" / fs::path(file).filename());
}

}  // namespace landfall::tool
