// Finding out what a toolchain makes and whether it works, for `port new` and for the ladder's first step.
#pragma once

#include "tools/landfall/process.hpp"

namespace landfall::tool {

/// What a compiler says of its target, as a toolchain file spells it.
struct TargetFacts {
  /// Needs no headers and no libraries. Throws Error with the compiler's complaint.
  static TargetFacts ask(const fs::path& root, Words compile);

  /// Reads the assembly of tests/ladder/toolchain/facts.cpp.
  static TargetFacts parse(std::string_view assembly);

  bool needs_libatomic() const { return lock_free != "1 2 4 8"; }
  std::string summary() const;

  std::string bits;
  std::string endian;
  std::string alignment;
  std::string lock_free;
};

/// A program that loads a shared library, which uses threads, thread-local data, exceptions and atomics as libjvm does.
class TrialProgram {
 public:
  /// Builds both in `folder`. Throws Error with the compiler's or the linker's complaint.
  TrialProgram(const fs::path& root, const Words& compile, const Words& link, const fs::path& folder);

  /// What goes wrong when it is run behind `emulator`; empty if nothing does.
  std::string fault_under(const Words& emulator) const;

 private:
  fs::path program_;
  fs::path library_;
};

/// The line of a tool's output that says best why it failed.
std::string complaint_of(const Outcome& outcome);

}  // namespace landfall::tool
