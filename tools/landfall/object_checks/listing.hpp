// Object code, as `objdump -d -r --no-show-raw-insn` prints it, whether LLVM's or GNU's.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/landfall/object_checks/family.hpp"

namespace landfall::tool::object_checks {

struct Relocation {
  std::string symbol;
  int64_t addend = 0;
};

struct Instruction {
  uint64_t address = 0;
  std::string text;                ///< The mnemonic, a space and the operands, which only commas part.
  std::optional<uint64_t> target;  ///< An address in the section that it names.
  Relocation relocation;           ///< With no symbol if it has none.
};

struct Section {
  std::string name;
  std::vector<Instruction> instructions;
};

struct Position {
  const Instruction& instruction() const { return section->instructions[index]; }
  Position next() const { return {section, index + 1}; }
  auto operator<=>(const Position&) const = default;

  const Section* section = nullptr;
  size_t index = 0;
};

/// The instruction that starts at `address`.
std::optional<Position> position_at(const Section& section, uint64_t address);

/// Functions by name, from any number of object files.
class Listing {
 public:
  explicit Listing(const Family& family) : family_(family) {}
  Listing(const Listing&) = delete;
  Listing& operator=(const Listing&) = delete;

  void add(const std::string& disassembly);

  /// Names a further disassembly, which is made only when a function is not found without it.
  void add_when_needed(std::function<std::string()> disassemble) { pending_.push_back(std::move(disassemble)); }

  /// The start of a function or a section.
  std::optional<Position> find(const std::string& name);

 private:
  const Family& family_;
  std::deque<Section> sections_;
  std::map<std::string, Position> starts_;
  std::deque<std::function<std::string()>> pending_;
};

}  // namespace landfall::tool::object_checks
