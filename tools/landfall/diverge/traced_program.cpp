#include "tools/landfall/diverge/traced_program.hpp"

#include <fmt/ranges.h>

#include <deque>
#include <utility>

#include "tools/landfall/process.hpp"

namespace landfall::tool {
namespace {

constexpr size_t kKeptOutputLines = 30;

}  // namespace

TracedProgram::TracedProgram(Words java_arguments, std::string program_prefixes, std::string library_prefixes)
    : java_arguments_(std::move(java_arguments)),
      program_prefixes_(std::move(program_prefixes)),
      library_prefixes_(std::move(library_prefixes)) {}

void TracedProgram::leave_out(const std::string& class_name) {
  library_prefixes_ += fmt::format(",{0}.,{0}$", class_name);
}

TracedRun TracedProgram::checkpoints(const TracedVm& vm, const TracedRun* expected) const {
  Words options{fmt::format("-XX:ExecutionTraceInterval={}", kEventsPerCheckpoint)};
  if (expected != nullptr) {
    const std::string path = folder_.path() + "/expected";
    write_file(path, expected->trace);
    options.push_back("-XX:ExecutionTraceAgainst=" + path);
  }
  return run(vm, options);
}

TracedRun TracedProgram::events(const TracedVm& vm, uint64_t from, uint64_t to, bool with_library) const {
  return run(vm, {fmt::format("-XX:ExecutionTraceFrom={}", from), fmt::format("-XX:ExecutionTraceTo={}", to),
                  fmt::format("-XX:{}ExecutionTraceLibrary", with_library ? '+' : '-')});
}

TracedRun TracedProgram::run(const TracedVm& vm, const Words& trace_options) const {
  const std::string trace = folder_.path() + "/trace";
  const std::string home = folder_.path() + "/jdk";
  fs::remove(trace);
  fs::remove(home);
  fs::create_directory_symlink(vm.image.home, home);

  // The user's own options come later, and so win.
  Words command{vm.image.java(),
                "-Xmx512m",
                "-Xss1m",
                "-XX:ActiveProcessorCount=1",
                "-Dos.arch=unknown",
                "-Djava.home=" + home,
                "-XX:ExecutionTrace=" + trace,
                fmt::format("-XX:ExecutionTraceEpoch={}", epoch_),
                "-XX:ExecutionTraceAsProgram=" + program_prefixes_,
                "-XX:ExecutionTraceAsLibrary=" + library_prefixes_};
  append(command, trace_options);
  append(command, vm.options);
  append(command, java_arguments_);

  std::deque<std::string> lines;
  const int status = run_reading_lines(command, [&lines](const std::string& line) {
    lines.push_back("  " + line);
    if (lines.size() > kKeptOutputLines) {
      lines.pop_front();
    }
  });
  return {status, read_file(trace), fmt::format("{}", fmt::join(lines, "\n"))};
}

}  // namespace landfall::tool
