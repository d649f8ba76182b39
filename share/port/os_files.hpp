#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace landfall::os {

inline constexpr char kFileSeparator = '/';
inline constexpr char kPathSeparator = ':';

/// The bytes of a file, or nothing, with the cause in errno.
std::optional<std::string> read_file(const std::string& path);

/// Puts a file with these contents in place, whole or not at all. Returns false with the cause in errno.
bool replace_file(const std::string& path, std::string_view contents, std::optional<int64_t> modified_seconds = {});

struct FileStamp {
  uint64_t size;
  int64_t modified_seconds;
};

std::optional<FileStamp> stamp_of(const std::string& path);

/// Maps a whole file over reserved pages, as a private copy that can be written; uncommit_memory() undoes it. Gives
/// nothing, and changes nothing, if the file cannot be read, is empty, or is larger than `room`.
std::optional<FileStamp> map_file(const std::string& path, void* address, size_t room);

bool exists(const std::string& path);
bool is_directory(const std::string& path);

/// The absolute path without symbolic links, or nothing if there is no such file.
std::optional<std::string> real_path(const std::string& path);

std::string temp_directory();

}  // namespace landfall::os
