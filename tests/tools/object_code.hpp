// Object code for the tests of the checks on it, written as a disassembler prints it.
#pragma once

#include <fmt/format.h>

#include "tools/landfall/object_checks/machine.hpp"
#include "tools/landfall/object_checks/sequences.hpp"

namespace landfall::tool::object_checks {

inline fs::path families_folder() {
  return fs::path(LANDFALL_CHECKOUT) / "cpu/families";
}

inline Primitive primitive_probed_by(const std::string& probe) {
  std::vector<Primitive> primitives = atomic_primitives();
  for (const Primitive& barrier : barrier_primitives()) {
    primitives.push_back(barrier);
  }
  return primitives.at(std::ranges::find(primitives, "probe_" + probe, &Primitive::probe) - primitives.begin());
}

/// One function, `f`. Its instructions are parted by semicolons and lie 4 bytes apart; one that starts with R_ is a
/// relocation of the one before.
class ObjectCode {
 public:
  ObjectCode(const std::string& family, int word, const std::string& instructions)
      : family_(Family::read(families_folder(), family, word)), listing_(family_), machine_(family_, listing_) {
    std::string text = "Disassembly of section .text.f:\n\n00000000 <f>:\n";
    int address = -4;
    for (const std::string& line : split(instructions, ";")) {
      address += line.starts_with(" R_") ? 0 : 4;
      text += fmt::format("{:8x}:\t{}\n", address, line);
    }
    listing_.add(text);
  }

  const Family& family() const { return family_; }
  Machine& machine() { return machine_; }

  /// What the function does, if it is taken for the primitive with that probe.
  Implementation as(const std::string& probe) { return examine(primitive_probed_by(probe), machine_.paths("f")); }

 private:
  Family family_;
  Listing listing_;
  Machine machine_;
};

}  // namespace landfall::tool::object_checks
