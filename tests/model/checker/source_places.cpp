#include "tests/model/checker/source_places.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <sstream>
#include <stdexcept>
#include <string_view>

namespace landfall::model {
namespace {

std::string output_of(const std::string& command) {
  std::FILE* const pipe = popen(command.c_str(), "r");
  std::string output;
  for (int next = 0; pipe != nullptr && (next = std::fgetc(pipe)) != EOF;) {
    output += static_cast<char>(next);
  }
  if (pipe == nullptr || pclose(pipe) != 0) {
    throw std::runtime_error("the model checker needs addr2line, from binutils");
  }
  return output;
}

/// `steal`, from `landfall::(anonymous namespace)::Queue<int, 2>::steal(int) const`.
std::string bare_name(std::string_view signature) {
  std::string name;
  int nesting = 0;
  for (const char letter : signature) {
    nesting += letter == '<' || letter == '(' ? 1 : 0;
    if (nesting == 0 && letter == ':') {
      name.clear();
    } else if (nesting == 0) {
      name += letter;
    }
    nesting -= letter == '>' || letter == ')' ? 1 : 0;
  }
  return name.substr(0, name.find(' '));
}

std::string short_line(std::string_view line) {
  for (const std::string_view folder : {"/tests/model/", "/zero/", "/share/", "/include/"}) {
    if (const size_t start = line.rfind(folder); start != std::string_view::npos) {
      line.remove_prefix(start + 1);
    }
  }
  return std::string(line.substr(0, line.find(" (discriminator")));
}

}  // namespace

std::vector<SourcePlace> find_source_places(std::span<const CodeAddress> sites) {
  std::string command = fmt::format("addr2line -a -f -i -C -e /proc/{}/exe", getpid());
  for (const CodeAddress site : sites) {
    command += fmt::format(" {:#x}", static_cast<uint32_t>(site) - 1);
  }
  // Each address is followed by pairs of a function and a line, innermost first.
  std::istringstream output(sites.empty() ? "" : output_of(command));
  std::vector<SourcePlace> places;
  for (std::string function, line; std::getline(output, function);) {
    if (function.starts_with("0x")) {
      places.emplace_back();
    } else if (std::getline(output, line) && places.back().line.empty() && line.find("_access.hpp:") == line.npos) {
      places.back() = {bare_name(function), short_line(line)};
    }
  }
  return places;
}

}  // namespace landfall::model
