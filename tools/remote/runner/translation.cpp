#include "tools/remote/runner/translation.hpp"

#include <algorithm>

namespace landfall::remote {
namespace {

/// Keeps the search linear in a long class path.
constexpr int kMostSeparatorsInPath = 8;

}  // namespace

std::string Translation::translate(std::string_view text, std::string_view separators) {
  std::string translated;
  while (!text.empty()) {
    // In file:///a the path starts at the third slash; in http://a there is none.
    if (text.starts_with("///")) {
      translated += "//";
      text.remove_prefix(2);
    }
    const std::string_view path = path_at_start(text, separators);
    if (!path.empty() && !path.starts_with("//") && shipment_.add(absolute(path)) && path.starts_with('/')) {
      translated += board_root_;
    }
    // The copy of a/../b is at b, but the board's kernel passes through a.
    if (const size_t dots = path.rfind("/../"); dots != std::string_view::npos) {
      shipment_.add_empty_folder(absolute(path.substr(0, dots)));
    }
    const size_t length = std::min(path.size() + 1, text.size());
    translated += text.substr(0, length);
    text.remove_prefix(length);
  }
  return translated;
}

/// A file's name may itself hold separators, so the longest path that exists, or whose folder does, is meant.
std::string_view Translation::path_at_start(std::string_view text, std::string_view separators) const {
  size_t end = text.find_first_of(separators);
  std::string_view best = text.substr(0, end);
  for (int count = 0; count < kMostSeparatorsInPath && end != std::string_view::npos && !best.empty(); count++) {
    end = text.find_first_of(separators, end + 1);
    const std::string_view longer = text.substr(0, end);
    const size_t slash = longer.rfind('/');
    const bool names_a_new_folder = slash != std::string_view::npos && slash > best.size();
    if (FileState::of(absolute(longer)) || (names_a_new_folder && FileState::of(absolute(longer).parent_path()))) {
      best = longer;
    }
  }
  return best;
}

fs::path Translation::absolute(std::string_view path) const {
  const fs::path normal = (working_folder_ / path).lexically_normal();
  const bool means_its_folder = normal.filename().empty() || normal.filename() == "*";
  return means_its_folder ? normal.parent_path() : normal;
}

}  // namespace landfall::remote
