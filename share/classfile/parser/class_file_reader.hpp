#pragma once

#include <fmt/core.h>

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "share/objects/attributes.hpp"
#include "share/utilities/big_endian.hpp"

namespace landfall {

/// The major versions of class files at which rules change.
namespace class_version {

inline constexpr uint16_t kOldest = 45;
inline constexpr uint16_t kJava4 = 48;
inline constexpr uint16_t kJava5 = 49;
inline constexpr uint16_t kJava6 = 50;
inline constexpr uint16_t kJava7 = 51;
inline constexpr uint16_t kJava8 = 52;
inline constexpr uint16_t kJava9 = 53;
inline constexpr uint16_t kJava11 = 55;
inline constexpr uint16_t kJava12 = 56;
inline constexpr uint16_t kJava17 = 61;

}  // namespace class_version

/// A cursor in a class file that is not yet trusted, and the source of its ClassFormatErrors.
class ClassFileReader {
 public:
  ClassFileReader(Bytes bytes, std::string_view class_name)
      : start_(bytes.data()), at_(start_), end_(start_ + bytes.size()), class_name_(class_name) {}

  const uint8_t* start() const { return start_; }
  const uint8_t* position() const { return at_; }
  uint32_t offset() const { return static_cast<uint32_t>(at_ - start_); }
  size_t remaining() const { return static_cast<size_t>(end_ - at_); }

  /// Goes back or forth to a position that has been read or skipped.
  void seek(const uint8_t* position) { at_ = position; }

  void require_bytes(size_t count) const {
    if (count > remaining()) [[unlikely]] {
      refuse("Truncated class file");
    }
  }

  /// Returns the start of what it skipped.
  const uint8_t* skip(size_t count) {
    require_bytes(count);
    at_ += count;
    return at_ - count;
  }

  uint8_t u1() { return *skip(1); }
  uint16_t u2() { return read_u2(skip(2)); }
  uint32_t u4() { return read_u4(skip(4)); }

  /// What messages call the class.
  std::string_view class_name() const { return class_name_; }
  void set_class_name(std::string_view name) { class_name_ = name; }

  /// Throws with exactly this message.
  [[noreturn]] static void refuse(std::string_view message);

  /// Throws with a message that goes on " in class file NAME".
  template <typename... Arguments>
  [[noreturn]] void fail(fmt::format_string<Arguments...> format, Arguments... arguments) const {
    fail_formatted(format, fmt::make_format_args(arguments...));
  }

  template <typename... Arguments>
  void require(bool condition, fmt::format_string<Arguments...> format, Arguments... arguments) const {
    if (!condition) [[unlikely]] {
      fail<Arguments...>(format, arguments...);
    }
  }

 private:
  [[noreturn]] void fail_formatted(fmt::string_view format, fmt::format_args arguments) const;

  const uint8_t* start_;
  const uint8_t* at_;
  const uint8_t* end_;
  std::string_view class_name_;
};

}  // namespace landfall
