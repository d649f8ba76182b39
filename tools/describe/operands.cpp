#include <fmt/ranges.h>

#include <algorithm>
#include <bit>

#include "tools/describe/declarations.hpp"
#include "tools/describe/expressions.hpp"

namespace landfall::describe {
namespace {

constexpr std::string_view kAddressParts[] = {"base", "index", "scale", "offset"};

/// `signed 12`, `unsigned 5` or `1..31`.
void read_range(TokenReader& reader, Type& type) {
  const int line = reader.line();
  OperandType& table = type.table;
  if (!reader.is_at("signed") && !reader.is_at("unsigned")) {
    table.minimum = reader.expect_number("'signed', 'unsigned', 'label', 'address' or a range");
    reader.expect("..");
    table.maximum = reader.expect_number("the range's end");
    if (table.minimum > table.maximum) {
      throw DescriptionError(line, "the range is empty");
    }
    return;
  }
  const bool is_signed = reader.take().text == "signed";
  const int64_t bits = reader.expect_number("the number of bits");
  if (bits < 1 || bits > (is_signed ? 64 : 63)) {
    throw DescriptionError(line, "an operand has 1 to 64 bits, and an unsigned one at most 63");
  }
  type.bits = static_cast<int>(bits);
  table.maximum = static_cast<int64_t>((uint64_t{1} << (bits - (is_signed ? 1 : 0))) - 1);
  table.minimum = is_signed ? -table.maximum - 1 : 0;
}

/// Returns the condition on `operand`.
std::string read_number_type(TokenReader& reader, Type& type) {
  OperandType& table = type.table;
  table.kind = reader.take_if("label") ? Operand::Kind::Label : Operand::Kind::Immediate;
  read_range(reader, type);
  const int64_t alignment = reader.take_if("aligned") ? reader.expect_number("the alignment") : 1;
  if (alignment < 1 || alignment > INT32_MAX || !std::has_single_bit(static_cast<uint32_t>(alignment))) {
    throw DescriptionError(reader.line(), "an alignment is a power of two, not {}", alignment);
  }
  table.alignment = static_cast<uint32_t>(alignment);
  return fmt::format("operand.value >= {} && operand.value <= {} && operand.value % {} == 0",
                     cpp_integer(table.minimum), cpp_integer(table.maximum), alignment);
}

/// `address 32 (base: X, index?: X, scale: Scale, offset: Imm)`. A part that is left out is absent, or zero.
std::string read_address_type(TokenReader& reader, const Model& model, Type& type) {
  type.table.kind = Operand::Kind::Address;
  if (reader.is_at(Token::Kind::Number)) {
    type.bits = static_cast<int>(reader.expect_number("the size of the access"));
  }
  std::ranges::fill(type.table.parts, OperandType::kAbsent);
  std::string conditions[] = {"!operand.has_base()", "!operand.has_index()", "operand.scale == 0",
                              "operand.value == 0"};
  constexpr std::string_view kValues[] = {"general(operand.reg)", "general(operand.index)", "immediate(operand.scale)",
                                          "immediate(operand.value)"};
  reader.expect("(");
  reader.read_list(")", [&] {
    const auto part = static_cast<size_t>(std::ranges::find(kAddressParts, reader.peek().text) - kAddressParts);
    if (part == std::size(kAddressParts)) {
      reader.refuse("'base', 'index', 'scale' or 'offset'");
    }
    reader.take();
    const bool is_register = part < 2;
    const bool is_optional = is_register && reader.take_if("?");
    reader.expect(":");
    const size_t part_type = read_type(reader, model);
    if (model.types[part_type].kind() != (is_register ? Operand::Kind::General : Operand::Kind::Immediate)) {
      throw DescriptionError(reader.line(), "the {} must be {}", kAddressParts[part],
                             is_register ? "a general register" : "an immediate");
    }
    type.table.parts[part] = static_cast<uint8_t>(part_type);
    const std::string fits = fmt::format("fits{}(Operand::{})", part_type, kValues[part]);
    conditions[part] = is_optional ? fmt::format("({} || {})", conditions[part], fits) : fits;
  });
  return fmt::format("{} && (operand.has_index() || operand.scale == 0)", fmt::join(conditions, " && "));
}

}  // namespace

size_t read_type(TokenReader& reader, const Model& model) {
  const int line = reader.line();
  const std::string name = reader.expect_name("a register class or an operand");
  if (const std::optional<size_t> type = model.find_type(name)) {
    return *type;
  }
  throw DescriptionError(line, "'{}' is neither a register class nor an operand", name);
}

void add_type(Model& model, int line, Type type, const std::string& fits, const std::string& text) {
  if (model.find_type(type.name) || model.types.size() == OperandType::kAbsent) {
    throw DescriptionError(line, "'{}' is declared twice, or is one type too many", type.name);
  }
  model.definitions += fmt::format(
      "// {0}\n[[maybe_unused]] bool fits{1}(const Operand& operand) {{ return operand.kind == {2} && {3}; }}\n"
      "[[maybe_unused]] std::string text{1}([[maybe_unused]] const Operand& operand) {{ return {4}; }}\n",
      type.name, model.types.size(), cpp_kind(type.kind()), fits, text);
  model.types.push_back(std::move(type));
}

void add_builtin_types(Model& model) {
  for (const auto& [name, kind] : {std::pair("immediate", Operand::Kind::Immediate),
                                   {"address", Operand::Kind::Address},
                                   {"label", Operand::Kind::Label}}) {
    Type type{.name = name};
    type.table = {kind, {}, 1, INT64_MIN, INT64_MAX, 0};
    std::ranges::fill(type.table.parts, OperandType::kAbsent);
    add_type(model, 0, std::move(type), "true", "\"\"");
  }
}

void read_operand(TokenReader& reader, Model& model) {
  const int line = reader.line();
  Type type{.name = reader.expect_name("the operand's name")};
  reader.expect("=");
  const bool is_address = reader.take_if("address");
  std::string fits = is_address ? read_address_type(reader, model, type) : read_number_type(reader, type);

  const Variables variables{
      {"value", is_address ? Value{Value::Sort::Address, "operand"} : Value{Value::Sort::Integer, "operand.value"}}};
  if (reader.take_if("where")) {
    fits += fmt::format(" && {} != 0", ExpressionReader(reader, model, variables).read_integer().code);
  }
  std::string text = "\"\"";
  if (is_address && reader.take_if("syntax")) {
    text = ExpressionReader(reader, model, variables).read_text();
  }
  add_type(model, line, std::move(type), fits, text);
}

}  // namespace landfall::describe
