#include "tools/landfall/ladder/toolchain_trial.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "tools/landfall/error.hpp"

namespace landfall::tool {

std::string complaint_of(const Outcome& outcome) {
  const Words lines = split(outcome.errors + outcome.output, "\n");
  // A driver's own error only says that the linker failed.
  const auto is_cause = [](const std::string& line) {
    const auto has = [&](const char* words) { return line.find(words) != std::string::npos; };
    return (has("error") || has("undefined") || has("cannot")) && !has("command failed") && !has("ld returned");
  };
  const auto cause = std::ranges::find_if(lines, is_cause);
  if (cause != lines.end()) {
    return *cause;
  }
  return lines.empty() ? fmt::format("exit status {}", outcome.status) : lines.front();
}

TargetFacts TargetFacts::ask(const fs::path& root, Words compile) {
  append(compile, {"-S", "-o", "-", root / "tests/ladder/toolchain/facts.cpp"});
  const Outcome outcome = capture(compile);
  if (outcome.status != 0) {
    throw Error("{}", complaint_of(outcome));
  }
  return parse(outcome.output);
}

TargetFacts TargetFacts::parse(std::string_view assembly) {
  // The name is mangled as in _Z14landfall_factsILi32ELi0ELi8ELi7EEvv.
  constexpr std::string_view kName = "landfall_factsI";
  const size_t start = assembly.find(kName);
  const size_t end = assembly.find("EEvv", start);
  const Words numbers = end == std::string_view::npos
                            ? Words{}
                            : split(assembly.substr(start + kName.size(), end - start - kName.size()), "LiE");
  if (numbers.size() != 4) {
    throw Error("the compiler does not write assembly for the Itanium C++ ABI");
  }
  Words widths;
  for (const int width : {1, 2, 4, 8}) {
    if ((std::stoi(numbers[3]) & width) != 0) {
      widths.push_back(std::to_string(width));
    }
  }
  return {.bits = numbers[0],
          .endian = numbers[1] == "1" ? "big" : "little",
          .alignment = numbers[2],
          .lock_free = widths.empty() ? "none" : fmt::to_string(fmt::join(widths, " "))};
}

std::string TargetFacts::summary() const {
  const std::string atomics =
      lock_free == "none" ? "no lock-free atomics" : fmt::format("lock-free at {} bytes", lock_free);
  return fmt::format("{}-bit, {}-endian, longs aligned to {}, {}", bits, endian, alignment, atomics);
}

TrialProgram::TrialProgram(const fs::path& root, const Words& compile, const Words& link, const fs::path& folder)
    : program_(folder / "trial"), library_(folder / "libtrial.so") {
  const auto build = [&](const std::string& source, const Words& options) {
    Words command = compile;
    append(command, options);
    append(command, {"-pthread", root / "tests/ladder/toolchain" / source});
    append(command, link);
    if (const Outcome outcome = capture(command); outcome.status != 0) {
      throw Error("{}", complaint_of(outcome));
    }
  };
  build("library.cpp", {"-fPIC", "-shared", "-o", library_});
  build("program.cpp", {"-o", program_});
}

std::string TrialProgram::fault_under(const Words& emulator) const {
  Words command{"env", "--chdir", program_.parent_path(), "timeout", "--foreground", "--kill-after=5", "60"};
  append(command, emulator);
  append(command, {program_, library_});
  const Outcome outcome = capture(command);
  return outcome.status == 0 && outcome.output == "the toolchain works\n" ? "" : complaint_of(outcome);
}

}  // namespace landfall::tool
