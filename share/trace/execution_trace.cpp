#include "share/trace/execution_trace.hpp"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <stdexcept>
#include <string>

#include "share/objects/object.hpp"
#include "share/port/atomic_access.hpp"
#include "share/port/os_process.hpp"
#include "share/trace/trace_site.hpp"
#include "share/trace/traced_value.hpp"
#include "share/utilities/flags.hpp"

namespace landfall {
namespace {

using Role = TraceSite::Role;

/// How many library instructions are listed before the last event, and before each of the others.
constexpr uint32_t kLastLibraryLines = 200'000;
constexpr uint32_t kLibraryLines = 2'000;

std::FILE* open_or_throw(const std::string& path, const char* mode) {
  std::FILE* const file = std::fopen(path.c_str(), mode);
  if (file == nullptr) {
    throw std::runtime_error(fmt::format("Cannot open the execution trace {}: {}", path, std::strerror(errno)));
  }
  return file;
}

/// Only the traced thread uses it, until the VM ends.
class Recorder {
 public:
  Recorder() : file_(open_or_throw(flags().execution_trace, "w")) {
    if (!flags().execution_trace_against.empty()) {
      expected_ = open_or_throw(flags().execution_trace_against, "r");
    }
    // The trace of a run that crashes must be whole.
    std::setvbuf(file_, nullptr, flags().execution_trace_library ? _IOFBF : _IOLBF, BUFSIZ);
  }

  uint64_t event_count() const { return AtomicAccess::load(&count_); }

  void observe(const TraceSite& site, Slot value, const Slot* frame) {
    if (site.role == Role::OutputOffset || site.role == Role::OutputLength) {
      (site.role == Role::OutputOffset ? output_offset_ : output_length_) = value.as<int32_t>();
    } else if (site.role == Role::Output) {
      const TracedValue output = traced_output(value.as<Array*>(), output_offset_, output_length_);
      record_event(site, output.bits, [&] { return output.text; });
    } else if (!site.is_in_program && !admits_library(site, frame)) {
      return;
    } else if (site.role == Role::Operand) {
      add_operand(site, value);
    } else if (site.is_in_program) {
      AtomicAccess::store(&has_run_program_, true);
      record_event(site, traced_bits(site, value), [&] { return traced_text(site, value); });
    } else {
      library_lines_++;
      list("library", site, traced_bits(site, value), traced_text(site, value));
    }
  }

  void finish(bool have_others_run) {
    fmt::print(file_, "end {} {:016x}\n{}{}", event_count(), AtomicAccess::load(&hash_),
               AtomicAccess::load(&has_run_program_) ? "main-thread\n" : "", have_others_run ? "other-threads\n" : "");
    std::fflush(file_);
  }

 private:
  bool is_listing() const { return count_ >= list_from_ && count_ < list_to_; }

  /// What an opaque method calls is left out with it.
  bool admits_library(const TraceSite& site, const Slot* frame) {
    if (!is_listing() || (opaque_frame_ != nullptr && frame > opaque_frame_)) {
      return false;
    }
    opaque_frame_ = site.role == Role::OpaqueEntry ? frame : nullptr;
    return opaque_frame_ == nullptr && library_lines_ < (count_ + 1 == list_to_ ? kLastLibraryLines : kLibraryLines);
  }

  void add_operand(const TraceSite& site, Slot value) {
    if (is_listing()) {
      operands_ += (operands_.empty() ? "" : ", ") + traced_text(site, value);
    }
  }

  template <typename Describe>
  void record_event(const TraceSite& site, uint64_t bits, const Describe& describe) {
    if (is_listing()) {
      list("program", site, bits, describe());
      opaque_frame_ = nullptr;
      library_lines_ = 0;
    }
    AtomicAccess::store(&hash_, mix_hash(mix_hash(hash_, site.hash), bits));
    AtomicAccess::store(&count_, count_ + 1);
    if (count_ == list_to_) {
      os::exit(0);
    }
    if (--until_checkpoint_ == 0) {
      until_checkpoint_ = flags().execution_trace_interval;
      if (list_to_ == 0) {
        write_checkpoint();
      }
    }
  }

  void list(const char* kind, const TraceSite& site, uint64_t bits, const std::string& text) {
    fmt::print(file_, "{}\t{}\t{}\t{:x}\t{}\n", kind, describe(site), operands_, bits, text);
    operands_.clear();
  }

  void write_checkpoint() {
    const std::string line = fmt::format("{} {:016x}\n", count_, hash_);
    std::fputs(line.c_str(), file_);
    std::array<char, 64> expected{};
    if (expected_ != nullptr &&
        (std::fgets(expected.data(), expected.size(), expected_) == nullptr || line != expected.data())) {
      os::exit(0);
    }
  }

  std::FILE* file_;
  std::FILE* expected_ = nullptr;
  alignas(8) uint64_t count_ = 0;
  alignas(8) uint64_t hash_ = 0;
  bool has_run_program_ = false;
  uint32_t until_checkpoint_ = flags().execution_trace_interval;

  const uint64_t list_from_ = flags().execution_trace_from;
  const uint64_t list_to_ = flags().execution_trace_to;
  /// Of the instruction that is listed next.
  std::string operands_;
  const Slot* opaque_frame_ = nullptr;
  uint32_t library_lines_ = 0;

  int32_t output_offset_ = 0;
  int32_t output_length_ = 0;
};

constinit Recorder* recorder = nullptr;
constinit thread_local bool is_traced = false;
constinit bool have_others_run = false;

}  // namespace

bool ExecutionTrace::lists_events() {
  return flags().execution_trace_to != 0;
}

void ExecutionTrace::start() {
  if (flags().execution_trace.empty()) {
    return;
  }
  recorder = new Recorder;
  is_tracing = true;
  is_traced = true;
  // The snapshot's code observes nothing, and an inlined method has no frame by which to leave out its callees.
  mutable_flags().use_snapshot = false;
  mutable_flags().inline_methods = flags().inline_methods && !flags().execution_trace_library;
}

void ExecutionTrace::finish() {
  if (is_on()) {
    recorder->finish(AtomicAccess::load(&have_others_run));
  }
}

Slot ExecutionTrace::observe(const TraceSite& site, Slot value, const Slot* frame) {
  const Slot standard = with_standard_nan(site.type, value);
  if (is_traced) {
    recorder->observe(site, standard, frame);
  } else if (site.is_in_program && !AtomicAccess::load(&have_others_run)) {
    AtomicAccess::store(&have_others_run, true);
  }
  return standard;
}

bool ExecutionTrace::is_traced_thread() {
  return is_traced;
}

uint64_t ExecutionTrace::event_count() {
  return recorder->event_count();
}

}  // namespace landfall
