#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <string_view>
#include <utility>

namespace landfall {

/// The tag sets of `-Xlog`, such as `class+load`.
enum class LogTag : uint8_t {
  ClassLoad,
  ClassInit,
  ClassUnload,
  Module,
  Gc,
  GcHeap,
  Safepoint,
  Thread,
  Jni,
  Snapshot,
  Compiler,
  Exceptions
};
enum class LogLevel : uint8_t { Trace, Debug, Info, Warning, Error, Off };

bool log_enabled(LogTag tag, LogLevel level);
void log_line(LogTag tag, LogLevel level, std::string_view text);

/// The arguments are evaluated either way, so guard costly ones with log_enabled().
template <typename... Arguments>
void log_message(LogTag tag, LogLevel level, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  if (log_enabled(tag, level)) {
    log_line(tag, level, fmt::format(format, std::forward<Arguments>(arguments)...));
  }
}

}  // namespace landfall
