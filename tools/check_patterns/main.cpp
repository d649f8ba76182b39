// Runs every pattern of the CPU description that this program is linked with, and compares it with the zero engine.
//
//     check_patterns [--probes] [--seed N] [OPERATION...]
//
// With operations, such as Add.i32, it runs only their patterns. It exits with 1 if a pattern is wrong, and with 77 if
// the description has too little to run any. Each line of its output starts with a key, for the ladder:
//
//     failed FILE:LINE: ...     then `evidence` lines
//     unchecked FILE:LINE: ...
//     lacks ...                 why nothing was run
//     essential OPERATION       has no pattern, and the engine needs one to start
//     missing OPERATION         has no pattern
//     probe NAME|CONTRACT|BYTES with --probes: a function for the check of the memory model
//     summary ...
#include <fmt/core.h>

#include <stdexcept>

#include "share/utilities/words.hpp"
#include "tools/check_patterns/checker.hpp"
#include "tools/check_patterns/survey.hpp"

namespace landfall::check_patterns {
namespace {

constexpr int kStatusOfSkipping = 77;

int check(const CpuDescription& cpu, const Request& request) {
  if (cpu.word_bits != 8 * sizeof(void*)) {
    fmt::print("failed {}: it says `word {}`, but the port's has {} bits\n", cpu.file, cpu.word_bits,
               8 * sizeof(void*));
    return 1;
  }
  if (cpu.roles.thread.count == 0) {
    fmt::print("lacks the roles of the registers\n");
    return kStatusOfSkipping;
  }
  const uint32_t features = find_features(cpu).present;
  for (const TypedOperation operation : missing_operations(cpu, features)) {
    fmt::print("{} {}\n", is_needed_to_start(operation) ? "essential" : "missing", operation.name());
  }
  Rig rig(cpu, features);
  if (rig.missing()) {
    fmt::print("lacks a pattern for {}, without which none can be run\n", rig.missing()->name());
    return kStatusOfSkipping;
  }
  return check_chosen_patterns(rig, request) ? 0 : 1;
}

bool is_operation(std::string_view name) {
  for (size_t number = 0; number < TypedOperation::kCount; ++number) {
    if (TypedOperation::numbered(number).exists() && TypedOperation::numbered(number).name() == name) {
      return true;
    }
  }
  return false;
}

/// Throws std::invalid_argument.
Request parse_request(std::span<char*> words) {
  Request request;
  for (size_t index = 0; index < words.size(); ++index) {
    const std::string_view word = words[index];
    if (word == "--probes") {
      request.prints_probes = true;
    } else if (word == "--seed" && index + 1 < words.size() && parse_size(words[index + 1])) {
      request.seed = *parse_size(words[++index]);
    } else if (is_operation(word)) {
      request.operations.emplace_back(word);
    } else {
      throw std::invalid_argument(fmt::format(
          "there is no operation '{}'; usage: check_patterns [--probes] [--seed N] [OPERATION.TYPE...]", word));
    }
  }
  return request;
}

}  // namespace
}  // namespace landfall::check_patterns

int main(int count, char** arguments) {
  using namespace landfall::check_patterns;
  // What it has found is kept if a pattern wrecks the process.
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  try {
    return check(*landfall::port_description(), parse_request({arguments + 1, arguments + count}));
  } catch (const std::invalid_argument& error) {
    fmt::print(stderr, "check_patterns: {}\n", error.what());
    return 2;
  } catch (const std::exception& error) {
    fmt::print(stderr, "check_patterns: {}\n", error.what());
    return 1;
  }
}
