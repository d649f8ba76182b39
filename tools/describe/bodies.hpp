#pragma once

#include <string>

#include "tools/describe/expressions.hpp"

namespace landfall::describe {

/// Translates a block of statements to the body of a C++ function that answers whether it applies. It knows `let`,
/// `if` and `require`; the other statements depend on what the block is.
class BodyReader {
 public:
  BodyReader(TokenReader& reader, Model& model, Variables variables)
      : reader_(reader), model_(model), variables_(std::move(variables)) {}
  BodyReader(const BodyReader&) = delete;
  BodyReader& operator=(const BodyReader&) = delete;
  virtual ~BodyReader() = default;

  /// With its braces.
  std::string read_function_body();

 protected:
  virtual std::string read_own_statement() = 0;

  ExpressionReader expressions() const { return {reader_, model_, variables_}; }
  TokenReader& reader() const { return reader_; }
  Model& model() const { return model_; }
  void declare(const std::string& name, Value value) { variables_.insert_or_assign(name, std::move(value)); }

 private:
  std::string read_block();
  std::string read_statement();
  std::string read_let();
  std::string read_if();

  TokenReader& reader_;
  Model& model_;
  Variables variables_;
  int depth_ = 0;
};

/// The body of an `encoding` or a `format`, which writes bytes to `out`.
class EncodingReader final : public BodyReader {
 public:
  /// `format` is null for an `encoding`.
  EncodingReader(TokenReader& reader, Model& model, Variables variables, Format* format)
      : BodyReader(reader, model, std::move(variables)), format_(format) {}

 private:
  std::string read_own_statement() override;
  std::string read_unit();
  void check_fit(const Value& value, int bits, int line);

  Format* format_;
};

/// The body of a `pattern` or a `macro`, which gives instructions to `assembler`.
class SequenceReader final : public BodyReader {
 public:
  using BodyReader::BodyReader;

  /// Also declares the labels in it.
  std::string read_sequence();

  /// As written, whichever way its `if`s go.
  int64_t instruction_count() const { return instruction_count_; }

 private:
  std::string read_own_statement() override;
  std::string read_instruction(const std::string& name, int line);
  bool accepts(size_t type, const Value& value) const;

  int64_t instruction_count_ = 0;
};

}  // namespace landfall::describe
