#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "share/code/code.hpp"
#include "share/compiler/assembler/assembler.hpp"

namespace landfall {

/// What the options and the management beans ask to be told about generated code.
class CompilationLog {
 public:
  /// Adds its lifetime to total_nanos().
  class Timer {
   public:
    Timer();
    Timer(const Timer&) = delete;
    Timer& operator=(const Timer&) = delete;
    ~Timer();

   private:
    int64_t start_;
  };

  /// The elapsed time of all compilations, for the CompilationMXBean.
  static int64_t total_nanos();

  /// -XX:+PrintCompilation and -XX:+PrintAssembly. It names the code too. The level is "4" for optimized code, and
  /// "%4" for that of a running loop.
  static void note_compiled(const Code& code, uint32_t number, const Assembler& assembler, uintptr_t address,
                            std::string_view level = "1");
  /// -XX:+PrintCompilation: what else the optimizer has done with a method.
  static void note_event(const Method& method, std::string_view event);

  /// -Xlog:compilation=debug: the operations for which the code calls the zero engine's handlers.
  static void note_missing(const Code& code, std::span<const TypedOperation> operations);

  /// -XX:+DumpPerfMapAtExit: a line of the file in which `perf` looks for the names of generated code.
  static void name_code(uintptr_t address, size_t size, std::string_view name);
};

}  // namespace landfall
