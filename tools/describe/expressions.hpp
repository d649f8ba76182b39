#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/describe/model.hpp"
#include "tools/describe/tokens.hpp"

namespace landfall::describe {

using Variables = std::map<std::string, Value>;

/// Translates expressions to C++, and checks their sorts.
class ExpressionReader {
 public:
  ExpressionReader(TokenReader& reader, const Model& model, const Variables& variables, int depth = 0)
      : reader_(reader), model_(model), variables_(variables), depth_(depth) {}

  Value read();

  /// A register counts as its number, and a label as its distance.
  Value read_integer();
  std::string read_text();

  /// Reads arguments for `routine` up to `closer`, or to the end of the statement if that is empty. Returns them as
  /// C++, each after a comma.
  std::string read_arguments(const std::string& name, const Routine& routine, std::string_view closer);
  std::vector<Value> read_values(std::string_view closer);

 private:
  Value read_binary(int level);
  Value read_unary();
  Value read_slice(Value value);
  Value read_primary();
  Value read_name();
  Value read_call(const std::string& name);
  Value call_builtin(const std::string& name, const std::vector<Value>& arguments) const;
  Value convert(size_t type, const std::vector<Value>& arguments) const;
  Value interpolate(const Token& text) const;

  Value as_integer(Value value) const;
  std::string as_text(const Value& value) const;

  TokenReader& reader_;
  const Model& model_;
  const Variables& variables_;
  int depth_;
};

/// A variable that is the C++ expression `operand`, an Operand of this type.
Value value_of_type(const Model& model, size_t type, const std::string& operand);

/// As in "expected an address".
std::string_view describe(Value::Sort sort);

std::string cpp_integer(int64_t number);
std::string cpp_text(std::string_view text);
std::string cpp_kind(Operand::Kind kind);

}  // namespace landfall::describe
