#pragma once

#include <cstdint>
#include <ctime>
#include <string>

#include "tools/landfall/diverge/listing.hpp"
#include "tools/landfall/image.hpp"
#include "tools/landfall/private_folder.hpp"

namespace landfall::tool {

/// One of the two VMs that are compared.
struct TracedVm {
  std::string name;
  Image image;
  Words options;
};

struct TracedRun {
  int status;
  std::string trace;
  /// The last lines of the program's output and errors.
  std::string last_output;
};

/// A Java command line, run again and again in surroundings that are as alike as they can be made.
class TracedProgram {
 public:
  static constexpr uint64_t kEventsPerCheckpoint = 16384;

  /// The prefixes of method names are separated by commas.
  TracedProgram(Words java_arguments, std::string program_prefixes, std::string library_prefixes);

  /// The class counts as part of the library from now on, with its nested ones.
  void leave_out(const std::string& class_name);

  /// Given an `expected` run, it stops at the first checkpoint that differs.
  TracedRun checkpoints(const TracedVm& vm, const TracedRun* expected = nullptr) const;

  /// Lists the events from `from` up to but without `to`, and stops.
  TracedRun events(const TracedVm& vm, uint64_t from, uint64_t to, bool with_library = false) const;

 private:
  TracedRun run(const TracedVm& vm, const Words& trace_options) const;

  PrivateFolder folder_;
  Words java_arguments_;
  std::string program_prefixes_;
  std::string library_prefixes_;
  std::time_t epoch_ = std::time(nullptr);
};

}  // namespace landfall::tool
