#include "tools/landfall/object_checks/listing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

namespace landfall::tool::object_checks {
namespace {

using LabelAddresses = std::map<std::string, uint64_t>;

uint64_t hexadecimal(const std::string& digits) {
  return std::strtoull(digits.c_str(), nullptr, 16);
}

/// Reads "name", "name+0x10" or "name-0x4".
Relocation symbol_and_offset(const std::string& text) {
  const size_t offset = text.rfind("0x");
  if (offset == std::string::npos || offset == 0 || (text[offset - 1] != '+' && text[offset - 1] != '-')) {
    return {.symbol = text};
  }
  return {.symbol = text.substr(0, offset - 1), .addend = static_cast<int64_t>(hexadecimal(text.substr(offset - 1)))};
}

bool starts_comment(const std::string& word) {
  return word == "#" || word == "//" || word == "@" || word == "!" || word == ";";
}

/// Builds one section from its lines.
class SectionReader {
 public:
  SectionReader(const Family& family, Section& section) : family_(family), section_(section) {}

  void read(const Words& words) {
    if (words.size() == 2 && words[1].starts_with('<') && words[1].ends_with(">:")) {
      labels_[words[1].substr(1, words[1].size() - 3)] = hexadecimal(words[0]);
    } else if (words.size() >= 2 && words[0].find_first_not_of("0123456789abcdef") == words[0].size() - 1 &&
               words[0].ends_with(':')) {
      // GNU's objdump prints Alpha's relocations without their prefix, but like all others in capitals.
      if (std::isupper(words[1][0]) != 0) {
        read_relocation(words);
      } else {
        read_instruction(words);
      }
    }
  }

  /// Resolves the targets that were given as a label and an offset, and returns the labels.
  const LabelAddresses& finish() {
    for (const auto& [index, target] : named_targets_) {
      if (const auto label = labels_.find(target.symbol); label != labels_.end()) {
        section_.instructions[index].target = label->second + target.addend;
      }
    }
    return labels_;
  }

 private:
  void read_relocation(const Words& words) {
    if (words.size() >= 3 && !words[2].starts_with("*ABS*") && !section_.instructions.empty() &&
        section_.instructions.back().relocation.symbol.empty()) {
      section_.instructions.back().relocation = symbol_and_offset(words[2]);
    }
  }

  void read_instruction(const Words& words) {
    // A prefix may stand on a line of its own.
    if (prefix_.empty()) {
      start_ = hexadecimal(words[0]);
    }
    size_t next = 1;
    for (; next < words.size() && family_.prefixes.matches(words[next]); next++) {
      prefix_ += words[next] + '.';
    }
    if (next == words.size()) {
      return;
    }
    Instruction instruction;
    instruction.address = start_;
    instruction.text = std::exchange(prefix_, "") + words[next];
    bool in_comment = false;
    for (next++; next < words.size(); next++) {
      in_comment = in_comment || starts_comment(words[next]);
      if (words[next].starts_with('<') && words[next].find('>') != std::string::npos) {
        if (!instruction.target) {
          read_target(instruction, split(words[next - 1], ",").back(), words[next]);
        }
        instruction.text += in_comment ? "" : words[next].substr(words[next].find('>') + 1);
      } else if (!in_comment) {
        instruction.text += (instruction.text.ends_with(',') ? "" : " ") + words[next];
      }
    }
    // LLVM does not always add a label to an address.
    const std::string last = split(instruction.text, " ,").back();
    if (!instruction.target && last.starts_with("0x")) {
      instruction.target = hexadecimal(last);
    }
    section_.instructions.push_back(std::move(instruction));
  }

  /// The number before a label is the address, except where LLVM prints a distance in decimal.
  void read_target(Instruction& instruction, const std::string& number, const std::string& label) {
    if (family_.gnu_disassembler || number.starts_with("0x")) {
      instruction.target = hexadecimal(number);
    } else {
      named_targets_[section_.instructions.size()] = symbol_and_offset(label.substr(1, label.find('>') - 1));
    }
  }

  const Family& family_;
  Section& section_;
  LabelAddresses labels_;
  std::map<size_t, Relocation> named_targets_;
  std::string prefix_;
  uint64_t start_ = 0;
};

}  // namespace

std::optional<Position> position_at(const Section& section, uint64_t address) {
  const auto found = std::ranges::lower_bound(section.instructions, address, {}, &Instruction::address);
  if (found == section.instructions.end() || found->address != address) {
    return std::nullopt;
  }
  return Position{&section, static_cast<size_t>(found - section.instructions.begin())};
}

void Listing::add(const std::string& disassembly) {
  const std::string heading = "Disassembly of section ";
  for (size_t start = disassembly.find(heading); start != std::string::npos;) {
    const size_t end = disassembly.find(heading, start + 1);
    const Words lines = split(std::string_view(disassembly).substr(start, end - start), "\n");
    start = end;

    Section& section = sections_.emplace_back();
    section.name = lines.front().substr(heading.size(), lines.front().size() - heading.size() - 1);
    SectionReader reader(family_, section);
    for (const std::string& line : lines) {
      reader.read(split(line, " \t"));
    }
    LabelAddresses labels = reader.finish();
    labels.emplace(section.name, 0);
    // Where a function's symbol names a descriptor, as on big-endian PowerPC, only its section tells its code.
    if (section.name.starts_with(".text.")) {
      labels.emplace(section.name.substr(std::string_view(".text.").size()), 0);
    }
    for (const auto& [label, address] : labels) {
      if (const std::optional<Position> position = position_at(section, address)) {
        starts_.emplace(label, *position);
      }
    }
  }
}

std::optional<Position> Listing::find(const std::string& name) {
  while (true) {
    // Mach-O puts an underscore before each name.
    for (const std::string& symbol : {name, '_' + name}) {
      if (const auto found = starts_.find(symbol); found != starts_.end()) {
        return found->second;
      }
    }
    if (pending_.empty()) {
      return std::nullopt;
    }
    add(pending_.front()());
    pending_.pop_front();
  }
}

}  // namespace landfall::tool::object_checks
