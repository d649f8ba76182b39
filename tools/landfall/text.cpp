#include "tools/landfall/text.hpp"

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "tools/landfall/error.hpp"

namespace landfall::tool {
namespace {

std::string quote_for_shell(const std::string& word) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("+,-./:=@_").find(static_cast<char>(letter)) != std::string::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) {
    return word;
  }
  std::string quoted = "'";
  for (const char letter : word) {
    quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  }
  return quoted + "'";
}

}  // namespace

Words split(std::string_view text, std::string_view separators) {
  Words pieces;
  size_t start = text.find_first_not_of(separators);
  while (start != std::string_view::npos) {
    const size_t end = text.find_first_of(separators, start);
    pieces.emplace_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return pieces;
}

std::vector<std::pair<std::string, std::string>> parse_key_values(std::string_view text) {
  std::vector<std::pair<std::string, std::string>> pairs;
  for (const std::string& line : split(text, "\n")) {
    const size_t space = line.find(' ');
    pairs.emplace_back(line.substr(0, space), space == std::string::npos ? "" : line.substr(space + 1));
  }
  return pairs;
}

std::string lower_case(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char letter) { return std::tolower(letter); });
  return text;
}

std::string replace_each(std::string text, const std::string& part, const std::string& replacement) {
  for (size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + replacement.size())) {
    text.replace(at, part.size(), replacement);
  }
  return text;
}

std::string as_shell_command(const Words& words) {
  std::string command;
  for (const std::string& word : words) {
    command += (command.empty() ? "" : " ") + quote_for_shell(word);
  }
  return command;
}

std::string short_hash(std::string_view text) {
  return fmt::format("{:08x}", static_cast<uint32_t>(std::hash<std::string_view>{}(text)));
}

std::string format_table(const std::vector<Words>& rows) {
  std::vector<size_t> widths;
  for (const Words& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t column = 0; column < row.size(); column++) {
      widths[column] = std::max(widths[column], row[column].size());
    }
  }
  std::string table;
  for (const Words& row : rows) {
    for (size_t column = 0; column < row.size(); column++) {
      const bool last = column + 1 == row.size();
      table += last ? row[column] : fmt::format("{:{}}  ", row[column], widths[column]);
    }
    table += '\n';
  }
  return table;
}

std::string read_file(const fs::path& path) {
  std::ostringstream contents;
  contents << std::ifstream(path, std::ios::binary).rdbuf();
  return contents.str();
}

void write_file(const fs::path& path, std::string_view contents) {
  std::ofstream file(path, std::ios::binary);
  if (!(file << contents).flush()) {
    throw Error("cannot write {}", path.string());
  }
}

std::string environment_variable(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

void append(Words& words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
}

void report_progress(std::string_view message) {
  fmt::print(stderr, "landfall: {}\n", message);
}

}  // namespace landfall::tool
