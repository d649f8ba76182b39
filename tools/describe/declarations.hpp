#pragma once

#include <string>
#include <string_view>

#include "tools/describe/model.hpp"
#include "tools/describe/tokens.hpp"

namespace landfall::describe {

// Each reads one declaration, after its first word, and throws DescriptionError.

// registers.cpp
void read_registers(TokenReader& reader, Model& model);
void read_role(TokenReader& reader, Model& model);
/// After the last declaration.
void check_roles(const Model& model, int line);

// operands.cpp
void read_operand(TokenReader& reader, Model& model);
/// Declares the types that every description has: `immediate`, `address` and `label`.
void add_builtin_types(Model& model);
/// Adds the type with its C++ functions. `fits` is a condition on, and `text` an expression of, the Operand `operand`.
void add_type(Model& model, int line, Type type, const std::string& fits, const std::string& text);
size_t read_type(TokenReader& reader, const Model& model);

// routines.cpp
void read_function(TokenReader& reader, Model& model);
void read_encoding(TokenReader& reader, Model& model);
void read_format(TokenReader& reader, Model& model);
void read_instruction(TokenReader& reader, Model& model);
void read_macro(TokenReader& reader, Model& model);
void read_pattern(TokenReader& reader, Model& model);

/// The roles, in the order of RegisterRoles.
inline constexpr std::string_view kRoleNames[] = {
    "thread", "frame", "result", "arguments", "temporaries", "float_temporaries", "allocatable", "float_allocatable"};

}  // namespace landfall::describe
