#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "tools/describe/declarations.hpp"
#include "tools/describe/expressions.hpp"

namespace landfall::describe {
namespace {

constexpr size_t kMostRegisters = 64;
constexpr size_t kLeastAllocatable = 6;

/// One name, or a range such as `r8d..r15d`.
void read_names(TokenReader& reader, std::vector<std::string>& names) {
  const int line = reader.line();
  const std::string first = reader.expect_name("a register");
  if (!reader.take_if("..")) {
    names.push_back(first);
    return;
  }
  const std::string last = reader.expect_name("the range's last register");
  const size_t start = std::min(first.find_first_of("0123456789"), first.size());
  const size_t end = std::min(first.find_first_not_of("0123456789", start), first.size());
  for (size_t number = 0, is_inside = 0; number < kMostRegisters && start != end; ++number) {
    const std::string name = first.substr(0, start) + std::to_string(number) + first.substr(end);
    is_inside |= name == first ? 1 : 0;
    if (is_inside != 0) {
      names.push_back(name);
      if (name == last) {
        return;
      }
    }
  }
  throw DescriptionError(line, "{}..{} is not a range of numbered registers", first, last);
}

/// A pair is named and numbered by its even register.
Type read_pairs(TokenReader& reader, const Model& model) {
  reader.expect("of");
  Type pairs = model.types[read_type(reader, model)];
  std::vector<std::string>& names = pairs.register_names;
  if (!pairs.is_register_class()) {
    throw DescriptionError(reader.line(), "'{}' is not a register class", pairs.name);
  }
  for (size_t number = 0; number < names.size(); ++number) {
    if (number % 2 == 1 || number + 1 == names.size() || names[number + 1].empty()) {
      names[number].clear();
    }
  }
  return pairs;
}

Type read_class(TokenReader& reader) {
  Type type;
  if (reader.take_if("general")) {
    type.table.kind = Operand::Kind::General;
  } else if (reader.take_if("float")) {
    type.table.kind = Operand::Kind::Float;
  } else if (reader.take_if("vector")) {
    type.table.kind = Operand::Kind::Vector;
  } else {
    reader.refuse("'general', 'float', 'vector' or 'pairs of'");
  }
  reader.read_block([&] { read_names(reader, type.register_names); });
  std::ranges::replace(type.register_names, "_", "");
  return type;
}

uint64_t mask_of(const Model& model, const std::string& role) {
  uint64_t mask = 0;
  for (const uint8_t number : model.roles.at(role).all()) {
    mask |= uint64_t{1} << number;
  }
  return mask;
}

}  // namespace

void read_registers(TokenReader& reader, Model& model) {
  const int line = reader.line();
  const std::string name = reader.expect_name("the class's name");
  reader.expect("=");
  Type type = reader.take_if("pairs") ? read_pairs(reader, model) : read_class(reader);
  const std::vector<std::string>& names = type.register_names;
  if (names.empty() || names.size() > kMostRegisters) {
    throw DescriptionError(line, "a class has 1 to {} registers, not {}", kMostRegisters, names.size());
  }
  type.name = name;
  type.bits = std::bit_width(names.size() - 1);
  type.table.registers = 0;
  for (size_t number = 0; number < names.size(); ++number) {
    if (!names[number].empty() && std::ranges::count(names, names[number]) > 1) {
      throw DescriptionError(line, "'{}' is in the class twice", names[number]);
    }
    type.table.registers |= names[number].empty() ? 0 : uint64_t{1} << number;
  }
  const std::string fits = fmt::format("is_in_class(operand.reg, {:#x}U)", type.table.registers);
  const std::string text = fmt::format("register_name(\"{} \", operand.reg)", fmt::join(names, " "));
  add_type(model, line, std::move(type), fits, text);
}

void read_role(TokenReader& reader, Model& model) {
  const int line = reader.line();
  const std::string role = reader.expect_name("the role's name");
  if (std::ranges::count(kRoleNames, role) == 0 || model.roles.contains(role)) {
    throw DescriptionError(line, "the roles are {}, once each", fmt::join(kRoleNames, ", "));
  }
  reader.expect("=");
  std::vector<std::string> names;
  while (!reader.is_at_statement_end()) {
    read_names(reader, names);
  }
  const Operand::Kind kind = role.starts_with("float") ? Operand::Kind::Float : Operand::Kind::General;
  RegisterList& list = model.roles[role];
  for (const std::string& name : names) {
    TokenReader single({{Token::Kind::Name, name, line}});
    const Value value = ExpressionReader(single, model, {}).read();
    if (model.types[*value.type].kind() != kind || list.count == std::size(list.numbers)) {
      throw DescriptionError(line, "'{}' is of the wrong kind for the role, or its 33rd register", name);
    }
    list.numbers[list.count++] = static_cast<uint8_t>(*value.literal);
  }
}

void check_roles(const Model& model, int line) {
  if (model.roles.empty()) {
    return;
  }
  const auto require = [&](const std::string& role, size_t least, size_t most) {
    const size_t count = model.roles.contains(role) ? model.roles.at(role).count : 0;
    if (count < least || count > most) {
      throw DescriptionError(line, "the role '{}' needs {}{} registers, not {}", role, least == most ? "" : "at least ",
                             least, count);
    }
  };
  const size_t words_in_slot = 64 / static_cast<size_t>(model.word_bits);
  require("thread", 1, 1);
  require("frame", 1, 1);
  require("result", words_in_slot, words_in_slot);
  require("arguments", 2, 2);
  require("temporaries", 2, kMostRegisters);
  require("allocatable", kLeastAllocatable, kMostRegisters);

  const auto keep_apart = [&](const std::vector<std::string>& roles) {
    uint64_t taken = 0;
    for (const std::string& role : roles) {
      if (model.roles.contains(role) &&
          (std::exchange(taken, taken | mask_of(model, role)) & mask_of(model, role)) != 0) {
        throw DescriptionError(line, "the roles {} may share no register", fmt::join(roles, ", "));
      }
    }
  };
  keep_apart({"thread", "frame", "temporaries", "allocatable"});
  keep_apart({"thread", "frame", "temporaries", "arguments"});
  keep_apart({"float_temporaries", "float_allocatable"});
  if ((mask_of(model, "result") & ~mask_of(model, "allocatable")) != 0) {
    throw DescriptionError(line, "the role 'result' must be among the allocatable registers");
  }
}

}  // namespace landfall::describe
