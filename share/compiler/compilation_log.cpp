#include "share/compiler/compilation_log.hpp"

#include <fmt/core.h>

#include <cstdio>

#include "share/objects/class.hpp"
#include "share/port/os.hpp"
#include "share/utilities/flags.hpp"
#include "share/utilities/host.hpp"
#include "share/utilities/log.hpp"

namespace landfall {
namespace {

constexpr int64_t kNanosPerMilli = 1'000'000;

alignas(8) constinit int64_t compilation_nanos = 0;

std::string short_name(const Method& method) {
  return fmt::format("{}::{}", method.holder->external_name(), method.name->view());
}

/// The folder is open to all, so a file or link that is there already is never written through.
std::FILE* create_perf_map() {
  const std::string path = fmt::format("{}/perf-{}.map", os::temp_directory(), os::process_id());
  std::remove(path.c_str());
  std::FILE* const file = std::fopen(path.c_str(), "wxe");
  if (file == nullptr) {
    print_warning(fmt::format("Cannot create {}", path));
  }
  return file;
}

}  // namespace

CompilationLog::Timer::Timer() : start_(uptime_nanos()) {}

CompilationLog::Timer::~Timer() {
  AtomicAccess::fetch_then_add(&compilation_nanos, uptime_nanos() - start_, MemoryOrder::Relaxed);
}

int64_t CompilationLog::total_nanos() {
  return AtomicAccess::load(&compilation_nanos);
}

void CompilationLog::note_compiled(const Code& code, uint32_t number, const Assembler& assembler, uintptr_t address,
                                   std::string_view level) {
  const Method& method = *code.method();
  if (flags().print_compilation || flags().print_assembly) {
    print_output(fmt::format("{:8} {:5} {:>2}  {} ({} bytes), generation {}, {} bytes of code\n{}",
                             uptime_nanos() / kNanosPerMilli, number, level, short_name(method), method.bytecode_length,
                             code.generation, assembler.size(), assembler.listing(address)));
  }
  if (flags().dump_perf_map) {
    name_code(address, assembler.size(), method.external_name() + (level == "1" ? "" : " [optimized]"));
  }
}

void CompilationLog::note_event(const Method& method, std::string_view event) {
  if (flags().print_compilation) {
    print_output(fmt::format("{:8} {:5}  4  {} {}\n", uptime_nanos() / kNanosPerMilli, "", short_name(method), event));
  }
}

void CompilationLog::note_missing(const Code& code, std::span<const TypedOperation> operations) {
  if (log_enabled(LogTag::Compiler, LogLevel::Debug)) {
    for (const TypedOperation operation : operations) {
      log_line(LogTag::Compiler, LogLevel::Debug,
               fmt::format("No pattern for {} in {}", operation.name(), short_name(*code.method())));
    }
  }
}

void CompilationLog::name_code(uintptr_t address, size_t size, std::string_view name) {
  static std::FILE* const kFile = flags().dump_perf_map ? create_perf_map() : nullptr;
  if (kFile != nullptr) {
    std::fputs(fmt::format("{:x} {:x} {}\n", address, size, name).c_str(), kFile);
    std::fflush(kFile);
  }
}

}  // namespace landfall
