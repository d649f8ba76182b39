#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace landfall {

/// The pieces between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

/// The one of the space-separated `words` that equals `word`. Empty if there is none.
std::string_view find_word(std::string_view word, std::string_view words);

/// Whether `word` is one of the space-separated `words`.
bool is_one_of(std::string_view word, std::string_view words);

/// The fewest characters that must be inserted, deleted or replaced to turn one into the other.
size_t edit_distance(std::string_view first, std::string_view second);

/// Changes only ASCII letters, whatever the locale.
std::string lower_case(std::string_view text);

/// A decimal or 0x number with an optional k, m, g or t in either case. Empty if malformed or too large.
std::optional<uint64_t> parse_size(std::string_view text);

/// With a decimal point, whatever the locale. Empty if malformed.
std::optional<double> parse_real(std::string_view text);

}  // namespace landfall
