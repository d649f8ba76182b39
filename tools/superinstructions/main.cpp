// Chooses the zero engine's superinstructions from the files that -XX:CountSequencesTo writes.
//
//     choose_superinstructions COUNT FILE... > share/code/sequences.inc
//
// Each file weighs the same. In each round, every run is split into the fewest dispatches that the sequences chosen so
// far allow, and the two pieces that most often follow each other are joined. A run counts by the square root of its
// share, since a sequence that many loops use will serve other programs better than one that a single hot loop does.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <set>
#include <sstream>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "share/code/opcodes.hpp"

namespace landfall {
namespace {

/// Opcodes, in a type that the standard library can hash and slice.
using Sequence = std::u16string;
using SequenceView = std::u16string_view;
using Weights = std::unordered_map<Sequence, double>;

/// Rarer runs cost time and change nothing.
constexpr double kLeastShare = 1e-6;

constexpr std::string_view kNames[] = {
#define OPCODE(name, layout, detour, flow) #name,
#include "share/code/opcodes.inc"
#undef OPCODE
};

char16_t opcode_named(const std::string& name) {
  const auto* const found = std::ranges::find(kNames, name);
  if (found == std::end(kNames)) {
    throw std::runtime_error(fmt::format("no opcode is called {}: count again with this build", name));
  }
  return static_cast<char16_t>(found - std::begin(kNames));
}

/// Adds each run's count as a share of all the instructions that the program executed.
void read_runs(const char* path, Weights& weights) {
  std::ifstream file(path);
  std::vector<std::pair<Sequence, double>> runs;
  double instructions = 0;
  for (std::string line; std::getline(file, line);) {
    std::istringstream words(line);
    auto& [run, count] = runs.emplace_back();
    words >> count;
    for (std::string name; words >> name;) {
      run.push_back(opcode_named(name));
    }
    instructions += count * static_cast<double>(run.size());
  }
  if (instructions == 0) {
    throw std::runtime_error(fmt::format("{} is missing or holds no counts", path));
  }
  for (const auto& [run, count] : runs) {
    if (count / instructions >= kLeastShare) {
      weights[run] += count / instructions;
    }
  }
}

bool can_join(SequenceView sequence) {
  return sequence.size() <= kMaxSequence &&
         std::ranges::all_of(sequence, [](char16_t part) { return can_be_part_of_superinstruction(Opcode{part}); });
}

class Chooser {
 public:
  explicit Chooser(Weights weights) : weights_(std::move(weights)) {}

  /// Returns false when nothing is left to join.
  bool choose_one() {
    std::unordered_map<SequenceView, double> gains;
    for (const auto& [run, weight] : weights_) {
      const std::vector<size_t> lengths = split(run);
      for (size_t at = 0; at + lengths[at] < run.size(); at += lengths[at]) {
        const SequenceView joined = SequenceView(run).substr(at, lengths[at] + lengths[at + lengths[at]]);
        if (can_join(joined)) {
          gains[joined] += std::sqrt(weight);
        }
      }
    }
    const auto best =
        std::ranges::max_element(gains, {}, [](const auto& gain) { return std::pair(gain.second, gain.first); });
    return best != gains.end() && chosen_.insert(best->first).second;
  }

  /// Dispatches for each instruction executed, and the sequences that are still of use, sorted.
  std::pair<double, std::set<SequenceView>> result() const {
    double dispatches = 0;
    double instructions = 0;
    std::set<SequenceView> used;
    for (const auto& [run, weight] : weights_) {
      const std::vector<size_t> lengths = split(run);
      instructions += weight * static_cast<double>(run.size());
      for (size_t at = 0; at < run.size(); at += lengths[at]) {
        dispatches += weight;
        if (lengths[at] > 1) {
          used.insert(SequenceView(run).substr(at, lengths[at]));
        }
      }
    }
    return {dispatches / instructions, used};
  }

 private:
  /// The length of the piece that starts at each place.
  std::vector<size_t> split(SequenceView run) const {
    std::vector<size_t> lengths(run.size());
    std::vector<size_t> pieces(run.size() + 1, 0);
    for (size_t at = run.size(); at-- > 0;) {
      lengths[at] = 1;
      for (size_t length = 2; length <= std::min(kMaxSequence, run.size() - at); ++length) {
        if (pieces[at + length] <= pieces[at + lengths[at]] && chosen_.contains(run.substr(at, length))) {
          lengths[at] = length;
        }
      }
      pieces[at] = 1 + pieces[at + lengths[at]];
    }
    return lengths;
  }

  const Weights weights_;
  std::unordered_set<SequenceView> chosen_;
};

void print_table(const Chooser& chooser) {
  const auto [dispatches, sequences] = chooser.result();
  fmt::print("// Written by tools/superinstructions; docs/performance.md says how.\n");
  fmt::print("// On the programs counted, these leave {:.2f} dispatches for each instruction.\n", dispatches);
  for (const SequenceView sequence : sequences) {
    std::vector<std::string_view> names;
    for (const char16_t part : sequence) {
      names.push_back(kNames[part]);
    }
    fmt::print("SEQUENCE_{}({})\n", names.size(), fmt::join(names, ", "));
  }
}

}  // namespace
}  // namespace landfall

int main(int argc, char** argv) {
  try {
    if (argc < 3) {
      throw std::runtime_error("usage: choose_superinstructions COUNT FILE...");
    }
    landfall::Weights weights;
    for (int index = 2; index < argc; ++index) {
      landfall::read_runs(argv[index], weights);
    }
    landfall::Chooser chooser(std::move(weights));
    for (int left = std::stoi(argv[1]); left > 0 && chooser.choose_one();) {
      --left;
    }
    landfall::print_table(chooser);
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "choose_superinstructions: {}\n", error.what());
    return 1;
  }
}
