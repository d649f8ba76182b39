// Checks every instruction of the CPU description that this program is linked with against llvm-mc.
//
//     check_assembler FOLDER [CASES-FOR-EACH-INSTRUCTION [SEED]]
//
// Each case is assembled from its text by llvm-mc and from its operands by the description. Both are then disassembled,
// so that a choice between two encodings of one instruction is no difference. The files stay in FOLDER.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <set>
#include <utility>
#include <vector>

#include "tools/check_assembler/operand_source.hpp"

namespace landfall {
namespace {

constexpr int kDefaultCases = 60;
constexpr int kMostDraws = 4000;
constexpr size_t kMostReported = 20;

struct Case {
  size_t instruction;
  std::string text;
  std::vector<uint8_t> bytes;
};

struct CheckError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

std::vector<Case> draw_cases(const CpuDescription& cpu, int cases_for_each, uint64_t seed) {
  OperandSource source(cpu, seed);
  std::vector<Case> cases;
  for (size_t number = 0; number < cpu.instructions.size(); ++number) {
    const InstructionInfo& info = cpu.instructions[number];
    std::set<std::string> drawn;
    for (int draws = 0; draws < kMostDraws && std::cmp_less(drawn.size(), cases_for_each); ++draws) {
      std::array<Operand, kMaxInstructionOperands> operands;
      std::transform(info.operand_types, info.operand_types + info.operand_count, operands.begin(),
                     [&](uint8_t type) { return source.draw(type); });
      std::vector<uint8_t> bytes(kMaxInstructionBytes);
      bytes.resize(cpu.encode(number, operands.data(), bytes.data()));
      if (!bytes.empty() && drawn.insert(cpu.print(number, operands.data())).second) {
        cases.push_back({number, cpu.print(number, operands.data()), std::move(bytes)});
      }
    }
    if (drawn.empty()) {
      throw CheckError(fmt::format("{}:{}: found no operands that '{}' takes", cpu.file, info.line, info.name));
    }
  }
  return cases;
}

void run(const std::string& command) {
  if (std::system(command.c_str()) != 0) {  // NOLINT(concurrency-mt-unsafe)
    throw CheckError(fmt::format("this failed in {}: {}", std::filesystem::current_path().string(), command));
  }
}

/// The disassembly of each case, which `write` turns into a line of assembly. Both sides put a case at one address.
template <typename Writer>
std::vector<std::string> round_trip(const CpuDescription& cpu, const std::vector<Case>& cases, const std::string& name,
                                    const Writer& write) {
  {
    std::ofstream assembly(name + ".s");
    assembly << cpu.assembler_prelude;
    for (size_t number = 0; number < cases.size(); ++number) {
      // Not every syntax has a dot for the present address.
      std::string line = write(cases[number]);
      if (const size_t dot = std::min(line.find(".+"), line.find(".-")); dot != std::string::npos) {
        line.replace(dot, 1, fmt::format("case{}", number));
      }
      assembly << fmt::format(".org {0}\ncase{1}: {2}\nend{1}:\n", 2 * kMaxInstructionBytes * number, number, line);
    }
  }
  // An instruction that is written as bytes counts as data, unless the symbols that say so are removed.
  run(fmt::format("llvm-mc-19 {0} -filetype=obj {1}.s -o {1}.o", cpu.assembler_options, name));
  run(fmt::format("llvm-objcopy-19 --wildcard --strip-symbol='$*' {0}.o", name));
  const size_t features = cpu.assembler_options.find("-mattr=");
  const std::string_view feature_option =
      features == std::string_view::npos ? "" : cpu.assembler_options.substr(features);
  run(fmt::format("llvm-objdump-19 -d --no-show-raw-insn --no-leading-addr {0}{1} {2}.o >{2}.txt",
                  feature_option.empty() ? "" : "-", feature_option.substr(0, feature_option.find(' ')), name));

  std::vector<std::string> texts;
  std::ifstream listing(name + ".txt");
  bool is_in_case = false;
  for (std::string line; std::getline(listing, line);) {
    if (line.ends_with(">:")) {
      is_in_case = line.starts_with("<case");
      texts.resize(texts.size() + (is_in_case ? 1 : 0));
    } else if (is_in_case && !line.empty()) {
      std::ranges::replace(line, '\t', ' ');
      line = line.substr(0, line.find(" <"));
      texts.back() +=
          (texts.back().empty() ? "" : "; ") + line.substr(std::min(line.find_first_not_of(' '), line.size()));
    }
  }
  if (texts.size() != cases.size()) {
    throw CheckError(fmt::format("{}.txt has {} cases and not {}", name, texts.size(), cases.size()));
  }
  return texts;
}

/// Returns the number of instructions that are wrong.
size_t check(const CpuDescription& cpu, int cases_for_each, uint64_t seed) {
  const std::vector<Case> cases = draw_cases(cpu, cases_for_each, seed);
  const std::vector<std::string> expected =
      round_trip(cpu, cases, "from_text", [](const Case& one) { return one.text; });
  const std::vector<std::string> actual = round_trip(
      cpu, cases, "from_bytes", [](const Case& one) { return fmt::format(".byte {}", fmt::join(one.bytes, ",")); });
  std::set<size_t> wrong;
  for (size_t number = 0; number < cases.size(); ++number) {
    const Case& one = cases[number];
    const bool is_right = actual[number] == expected[number] && !actual[number].empty();
    if (!is_right && wrong.insert(one.instruction).second && wrong.size() <= kMostReported) {
      fmt::print("{}:{}: '{}' is encoded as {:02x}, which is '{}' and not '{}'\n", cpu.file,
                 cpu.instructions[one.instruction].line, one.text, fmt::join(one.bytes, " "), actual[number],
                 expected[number]);
    }
  }
  fmt::print("{}: {} instructions, {} cases, {} instructions wrong\n", cpu.file, cpu.instructions.size(), cases.size(),
             wrong.size());
  return wrong.size();
}

}  // namespace
}  // namespace landfall

int main(int count, char** arguments) {
  if (count < 2 || count > 4) {
    fmt::print(stderr, "usage: check_assembler FOLDER [CASES-FOR-EACH-INSTRUCTION [SEED]]\n");
    return 2;
  }
  try {
    std::filesystem::create_directories(arguments[1]);
    std::filesystem::current_path(arguments[1]);
    const int cases = count > 2 ? std::stoi(arguments[2]) : landfall::kDefaultCases;
    return landfall::check(*landfall::port_description(), cases, count > 3 ? std::stoull(arguments[3]) : 1) == 0 ? 0
                                                                                                                 : 1;
  } catch (const std::exception& error) {
    fmt::print(stderr, "check_assembler: {}\n", error.what());
    return 1;
  }
}
