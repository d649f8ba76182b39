#include "tools/describe/expressions.hpp"

#include <algorithm>
#include <bit>

namespace landfall::describe {
namespace {

using Sort = Value::Sort;

constexpr int kDeepestExpression = 200;

struct BinaryOperator {
  std::string_view symbol;
  /// A higher level binds more tightly. Unlike in C, comparisons bind less tightly than the operators on bits.
  int level;
  /// The function of description_support.hpp, or empty for C++'s own operator.
  std::string_view function;
};

constexpr BinaryOperator kOperators[] = {
    {"||", 0, ""},
    {"&&", 1, ""},
    {"==", 2, ""},
    {"!=", 2, ""},
    {"<", 2, ""},
    {"<=", 2, ""},
    {">", 2, ""},
    {">=", 2, ""},
    {"|", 3, ""},
    {"^", 4, ""},
    {"&", 5, ""},
    {"<<", 6, "shift_left"},
    {">>", 6, "shift_right"},
    {">>>", 6, "shift_right_unsigned"},
    {"+", 7, "add"},
    {"-", 7, "subtract"},
    {"*", 8, "multiply"},
};
constexpr int kUnaryLevel = 9;

struct Builtin {
  std::string_view name;
  /// A letter for each: an Integer, a Register or an Address.
  std::string_view parameters;
  Sort result;
  std::string_view code;
};

constexpr Builtin kBuiltins[] = {
    {"sign_extend", "II", Sort::Integer, "sign_extend({}, {})"},
    {"leading_zeros", "I", Sort::Integer, "leading_zeros({})"},
    {"trailing_zeros", "I", Sort::Integer, "trailing_zeros({})"},
    {"bit_count", "I", Sort::Integer, "bit_count({})"},
    {"has_base", "A", Sort::Integer, "int64_t({}.has_base())"},
    {"has_index", "A", Sort::Integer, "int64_t({}.has_index())"},
    {"base", "A", Sort::Integer, "int64_t({}.reg)"},
    {"index", "A", Sort::Integer, "int64_t({}.index)"},
    {"scale", "A", Sort::Integer, "int64_t({}.scale)"},
    {"offset", "A", Sort::Integer, "{}.value"},
    {"at", "RI", Sort::Address, "Operand::at({}, {})"},
    {"at", "RRII", Sort::Address, "Operand::at({}, {}, {}, {})"},
};

Value integer(std::string code) {
  return {Sort::Integer, std::move(code)};
}

Value number(int64_t value) {
  const int bits =
      static_cast<int>(std::bit_width(static_cast<uint64_t>(value < 0 ? ~value : value))) + (value < 0 ? 1 : 0);
  return {.sort = Sort::Integer, .code = cpp_integer(value), .bits = bits, .literal = value};
}

}  // namespace

std::string_view describe(Sort sort) {
  constexpr std::string_view kNames[] = {"a number", "a text", "a register", "an address", "a label"};
  return kNames[static_cast<size_t>(sort)];
}

std::string cpp_integer(int64_t number) {
  return number == INT64_MIN ? "INT64_MIN" : fmt::format("int64_t({})", number);
}

std::string cpp_text(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    const bool is_plain = letter >= ' ' && letter <= '~' && letter != '\\' && letter != '"' && letter != '?';
    quoted += is_plain ? std::string(1, letter) : fmt::format("\\{:03o}", static_cast<unsigned char>(letter));
  }
  return quoted + '"';
}

std::string cpp_kind(Operand::Kind kind) {
  constexpr std::string_view kNames[] = {"None", "General", "Float", "Vector", "Immediate", "Address", "Label"};
  return fmt::format("Kind::{}", kNames[static_cast<size_t>(kind)]);
}

Value value_of_type(const Model& model, size_t type, const std::string& operand) {
  const Type& declared = model.types[type];
  switch (declared.kind()) {
    case Operand::Kind::Immediate:
      return {Sort::Integer, operand + ".value", type, declared.bits};
    case Operand::Kind::Address:
      return {Sort::Address, operand, type};
    case Operand::Kind::Label:
      return {Sort::Label, operand, type, declared.bits};
    default:
      return {Sort::Register, operand, type, declared.bits};
  }
}

Value ExpressionReader::as_integer(Value value) const {
  if (value.sort == Sort::Text || value.sort == Sort::Address) {
    throw DescriptionError(reader_.line(), "expected a number, but found {}", describe(value.sort));
  }
  if (value.sort != Sort::Integer) {
    value.code = fmt::format("int64_t({}.{})", value.code, value.sort == Sort::Register ? "reg" : "value");
    value.sort = Sort::Integer;
  }
  return value;
}

std::string ExpressionReader::as_text(const Value& value) const {
  switch (value.sort) {
    case Sort::Text:
      return value.code;
    case Sort::Integer:
      return fmt::format("std::to_string({})", value.code);
    case Sort::Label:
      return fmt::format("label_text({})", value.code);
    default:
      if (!value.type) {
        throw DescriptionError(reader_.line(), "{} can be printed only if its type is known", describe(value.sort));
      }
      return fmt::format("text{}({})", *value.type, value.code);
  }
}

Value ExpressionReader::read_integer() {
  return as_integer(read());
}

std::string ExpressionReader::read_text() {
  return as_text(read());
}

Value ExpressionReader::read() {
  Value condition = read_binary(0);
  if (!reader_.take_if("?")) {
    return condition;
  }
  ExpressionReader inner(reader_, model_, variables_, depth_ + 1);
  const Value yes = inner.read();
  reader_.expect(":");
  const Value no = inner.read();
  const std::string test = as_integer(condition).code;
  if (yes.sort == Sort::Text || no.sort == Sort::Text) {
    return {Sort::Text, fmt::format("({} != 0 ? {} : {})", test, as_text(yes), as_text(no))};
  }
  return integer(fmt::format("({} != 0 ? {} : {})", test, as_integer(yes).code, as_integer(no).code));
}

Value ExpressionReader::read_binary(int level) {
  if (level == kUnaryLevel) {
    return read_unary();
  }
  Value left = read_binary(level + 1);
  while (true) {
    const auto* const found = std::ranges::find_if(
        kOperators, [&](const BinaryOperator& known) { return known.level == level && reader_.is_at(known.symbol); });
    if (found == std::end(kOperators)) {
      return left;
    }
    reader_.take();
    const Value right = read_binary(level + 1);
    if (found->symbol == "+" && (left.sort == Sort::Text || right.sort == Sort::Text)) {
      left = {Sort::Text, fmt::format("({} + {})", as_text(left), as_text(right))};
      continue;
    }
    const std::string first = as_integer(left).code;
    const std::string second = as_integer(right).code;
    if (!found->function.empty()) {
      left = integer(fmt::format("{}({}, {})", found->function, first, second));
    } else {
      const std::string_view test = level <= 1 ? " != 0" : "";
      left = integer(fmt::format("int64_t({}{} {} {}{})", first, test, found->symbol, second, test));
    }
  }
}

Value ExpressionReader::read_unary() {
  if (depth_ > kDeepestExpression) {
    throw DescriptionError(reader_.line(), "the expression is nested more than {} deep", kDeepestExpression);
  }
  if (!reader_.is_at("-") && !reader_.is_at("~") && !reader_.is_at("!")) {
    Value value = read_primary();
    return reader_.take_if("[") ? read_slice(as_integer(std::move(value))) : value;
  }
  const std::string symbol = reader_.take().text;
  const Value value = as_integer(ExpressionReader(reader_, model_, variables_, depth_ + 1).read_unary());
  if (symbol == "-") {
    return value.literal ? number(static_cast<int64_t>(0 - static_cast<uint64_t>(*value.literal)))
                         : integer(fmt::format("subtract(0, {})", value.code));
  }
  return integer(symbol == "~" ? fmt::format("(~{})", value.code) : fmt::format("int64_t({} == 0)", value.code));
}

Value ExpressionReader::read_slice(Value value) {
  const int64_t high = reader_.expect_number("a bit's number");
  const int64_t low = reader_.take_if("..") ? reader_.expect_number("a bit's number") : high;
  if (low < 0 || low > high || high > 63) {
    throw DescriptionError(reader_.line(), "bits are named from the highest to the lowest, within 63..0");
  }
  reader_.expect("]");
  const int bits = static_cast<int>(high - low + 1);
  value.code = fmt::format("low_bits(shift_right({}, {}), {})", value.code, low, bits);
  return {.sort = Sort::Integer, .code = std::move(value.code), .bits = bits, .is_slice = true};
}

Value ExpressionReader::read_primary() {
  if (reader_.take_if("(")) {
    Value value = ExpressionReader(reader_, model_, variables_, depth_ + 1).read();
    reader_.expect(")");
    return value;
  }
  if (reader_.is_at(Token::Kind::Number)) {
    return number(reader_.expect_number("a number"));
  }
  return reader_.is_at(Token::Kind::Text) ? interpolate(reader_.take()) : read_name();
}

Value ExpressionReader::read_name() {
  const int line = reader_.line();
  const std::string name = reader_.expect_name("a value");
  if (reader_.take_if("(")) {
    return read_call(name);
  }
  if (const auto variable = variables_.find(name); variable != variables_.end()) {
    return variable->second;
  }
  for (size_t type = 0; type < model_.types.size(); ++type) {
    const std::vector<std::string>& names = model_.types[type].register_names;
    if (const auto found = std::ranges::find(names, name); found != names.end()) {
      const int64_t position = found - names.begin();
      const std::string code = fmt::format("Operand::in({}, {})", cpp_kind(model_.types[type].kind()), position);
      return {.sort = Sort::Register, .code = code, .type = type, .bits = number(position).bits, .literal = position};
    }
  }
  throw DescriptionError(line, "'{}' is neither a variable nor a register", name);
}

std::vector<Value> ExpressionReader::read_values(std::string_view closer) {
  ExpressionReader inner(reader_, model_, variables_, depth_ + 1);
  std::vector<Value> values;
  if (!closer.empty()) {
    reader_.read_list(closer, [&] { values.push_back(inner.read()); });
  } else if (!reader_.is_at_statement_end()) {
    do {
      values.push_back(inner.read());
    } while (reader_.take_if(","));
  }
  return values;
}

std::string ExpressionReader::read_arguments(const std::string& name, const Routine& routine, std::string_view closer) {
  const int line = reader_.line();
  const std::vector<Value> arguments = read_values(closer);
  if (arguments.size() != routine.parameters.size()) {
    throw DescriptionError(line, "'{}' takes {} arguments, not {}", name, routine.parameters.size(), arguments.size());
  }
  std::string code;
  for (size_t index = 0; index < arguments.size(); ++index) {
    const Parameter& parameter = routine.parameters[index];
    const Value argument = parameter.value.sort == Sort::Integer ? as_integer(arguments[index]) : arguments[index];
    if (argument.sort != parameter.value.sort) {
      throw DescriptionError(line, "'{}' of '{}' is {}, not {}", parameter.name, name, describe(parameter.value.sort),
                             describe(argument.sort));
    }
    code += ", " + argument.code;
  }
  return code;
}

Value ExpressionReader::read_call(const std::string& name) {
  if (const auto function = model_.functions.find(name); function != model_.functions.end()) {
    const std::string arguments = read_arguments(name, function->second, ")");
    return {function->second.result,
            fmt::format("{}({})", function->second.cpp_name, arguments.substr(arguments.empty() ? 0 : 2))};
  }
  const std::vector<Value> arguments = read_values(")");
  const std::optional<size_t> type = model_.find_type(name);
  return type ? convert(*type, arguments) : call_builtin(name, arguments);
}

/// The same register in another class, or the same address as another type.
Value ExpressionReader::convert(size_t type, const std::vector<Value>& arguments) const {
  const Type& target = model_.types[type];
  if (arguments.size() == 1 && target.is_register_class()) {
    const std::string number = as_integer(arguments[0]).code;
    return value_of_type(model_, type, fmt::format("Operand::in({}, {})", cpp_kind(target.kind()), number));
  }
  if (arguments.size() != 1 || target.kind() != Operand::Kind::Address || arguments[0].sort != Sort::Address) {
    throw DescriptionError(reader_.line(), "only one register or one address can be converted, and not to '{}'",
                           target.name);
  }
  return value_of_type(model_, type, arguments[0].code);
}

Value ExpressionReader::call_builtin(const std::string& name, const std::vector<Value>& arguments) const {
  const auto* const builtin = std::ranges::find_if(kBuiltins, [&](const Builtin& known) {
    return known.name == name && known.parameters.size() == arguments.size();
  });
  if (builtin == std::end(kBuiltins)) {
    throw DescriptionError(reader_.line(), "there is no function '{}' with {} arguments", name, arguments.size());
  }
  std::string code(builtin->code);
  for (size_t index = 0; index < arguments.size(); ++index) {
    const char letter = builtin->parameters[index];
    const Sort wanted = letter == 'A' ? Sort::Address : Sort::Register;
    if (letter != 'I' && arguments[index].sort != wanted) {
      throw DescriptionError(reader_.line(), "argument {} of '{}' must be {}", index + 1, name, describe(wanted));
    }
    const std::string argument = letter == 'I' ? as_integer(arguments[index]).code : arguments[index].code;
    code.replace(code.find("{}"), 2, argument);
  }
  return {builtin->result, code};
}

/// `{expression}` in a text stands for its value, and `{{` for a brace.
Value ExpressionReader::interpolate(const Token& text) const {
  std::string code = "(std::string()";
  for (std::string_view rest = text.text; !rest.empty();) {
    const size_t plain = rest.starts_with("{{") ? 1 : std::min(rest.find('{'), rest.size());
    if (plain != 0) {
      code += " + " + cpp_text(rest.substr(0, plain));
      rest.remove_prefix(rest.starts_with("{{") ? 2 : plain);
      continue;
    }
    const size_t end = rest.find('}');
    if (end == std::string_view::npos) {
      throw DescriptionError(text.line, "a '{{' in the text has no '}}'");
    }
    TokenReader inner(tokenize(rest.substr(1, end - 1), text.line), text.line);
    code += " + " + ExpressionReader(inner, model_, variables_, depth_ + 1).read_text();
    if (!inner.is_at(Token::Kind::End)) {
      inner.refuse("'}'");
    }
    rest.remove_prefix(end + 1);
  }
  return {Sort::Text, code + ")"};
}

}  // namespace landfall::describe
