#include "share/utilities/words.hpp"

#include <algorithm>
#include <charconv>
#include <locale>
#include <numeric>
#include <sstream>
#include <utility>

namespace landfall {
namespace {

char to_lower(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

}  // namespace

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    pieces.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  pieces.push_back(text);
  return pieces;
}

std::string_view find_word(std::string_view word, std::string_view words) {
  if (word.empty() || word.find(' ') != std::string_view::npos) {
    return {};
  }
  for (size_t at = words.find(word); at != std::string_view::npos; at = words.find(word, at + 1)) {
    const size_t end = at + word.size();
    if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' ')) {
      return words.substr(at, word.size());
    }
  }
  return {};
}

bool is_one_of(std::string_view word, std::string_view words) {
  return !find_word(word, words).empty();
}

size_t edit_distance(std::string_view first, std::string_view second) {
  // From what has been read of `first` to each prefix of `second`.
  std::vector<size_t> distances(second.size() + 1);
  std::iota(distances.begin(), distances.end(), 0);
  for (const char letter : first) {
    size_t diagonal = distances[0]++;
    for (size_t end = 1; end <= second.size(); ++end) {
      const size_t replaced = diagonal + (letter == second[end - 1] ? 0 : 1);
      diagonal = std::exchange(distances[end], std::min({replaced, distances[end] + 1, distances[end - 1] + 1}));
    }
  }
  return distances.back();
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), to_lower);
  return lower;
}

std::optional<uint64_t> parse_size(std::string_view text) {
  const bool is_hexadecimal = text.starts_with("0x") || text.starts_with("0X");
  const char* const end = text.data() + text.size();
  uint64_t number = 0;
  const auto [rest, error] =
      std::from_chars(text.data() + (is_hexadecimal ? 2 : 0), end, number, is_hexadecimal ? 16 : 10);
  if (error != std::errc() || end - rest > 1) {
    return std::nullopt;
  }
  if (rest == end) {
    return number;
  }
  const size_t unit = std::string_view("kmgt").find(to_lower(*rest));
  if (unit == std::string_view::npos) {
    return std::nullopt;
  }
  const size_t shift = 10 * (unit + 1);
  return number <= UINT64_MAX >> shift ? std::optional(number << shift) : std::nullopt;
}

std::optional<double> parse_real(std::string_view text) {
  // Not std::from_chars, which some standard libraries lack for floating point.
  std::istringstream stream{std::string(text)};
  stream.imbue(std::locale::classic());
  double number = 0;
  return stream >> number && stream.eof() ? std::optional(number) : std::nullopt;
}

}  // namespace landfall
