// Reads an instruction's text by the rules of its family.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/landfall/error.hpp"
#include "tools/landfall/object_checks/family.hpp"

namespace landfall::tool::object_checks {

/// The code does something that the checks cannot follow. That is never a pass, and never a fault of the port.
class NotUnderstood : public Error {
 public:
  using Error::Error;
};

/// A register's number among those that a decoder has met. Names of one register share it.
using Register = size_t;

struct Operand {
  bool is_source = false;
  bool is_destination = false;
  bool is_memory = false;
  bool is_address = false;  ///< Of a memory operand: it stands for its address, not for what is there.
  bool is_implicit = false;
  std::vector<Register> registers{};
  int64_t number = 0;      ///< The sum of its numbers: an immediate or a displacement.
  bool is_opaque = false;  ///< It has other words too, such as a shift.
};

struct Decoded {
  const Rule* rule = nullptr;
  bool is_conditional = false;
  std::vector<Operand> operands;
  int size = 0;  ///< Of each access, or 0 if no line gives it.
  const Width* width = nullptr;
};

class Decoder {
 public:
  explicit Decoder(const Family& family) : family_(family) {}

  /// Throws NotUnderstood if no rule matches.
  const Decoded& decode(const std::string& text);

  Register register_named(const std::string& name);

 private:
  Decoded decode_anew(const std::string& text);
  void read_operand(Operand& operand, const std::string& text);
  void read_word(Operand& operand, const std::string& word, bool negative);
  std::optional<Register> find_register(const std::string& word);

  const Family& family_;
  std::map<std::string, Decoded> decoded_;
  std::map<std::string, Register> numbers_;
  std::map<std::string, std::optional<Register>> words_;
};

}  // namespace landfall::tool::object_checks
