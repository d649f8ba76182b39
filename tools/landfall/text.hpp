#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace landfall::tool {

namespace fs = std::filesystem;

using Words = std::vector<std::string>;

/// The non-empty pieces of `text` between any of `separators`.
Words split(std::string_view text, std::string_view separators);

/// The lines of `text`, each cut at its first space: the form in which the CMake files describe things.
std::vector<std::pair<std::string, std::string>> parse_key_values(std::string_view text);

std::string lower_case(std::string text);

/// `text` with `replacement` in place of each `part`.
std::string replace_each(std::string text, const std::string& part, const std::string& replacement);

/// For the user to paste into a shell.
std::string as_shell_command(const Words& words);

/// Eight hexadecimal digits that tell `text` from others in a file name.
std::string short_hash(std::string_view text);

/// Rows as left-aligned columns, two spaces apart.
std::string format_table(const std::vector<Words>& rows);

/// A file's contents; empty if there is no such file.
std::string read_file(const fs::path& path);
void write_file(const fs::path& path, std::string_view contents);

/// An environment variable; empty if it is not set.
std::string environment_variable(const char* name);

void append(Words& words, const Words& more);

/// Tells the user what is happening. Standard output is kept for results.
void report_progress(std::string_view message);

}  // namespace landfall::tool
