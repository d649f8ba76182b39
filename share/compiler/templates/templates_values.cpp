// The templates of copies, constants, arithmetic and conversions.

#include "share/compiler/templates/template_compiler.hpp"

namespace landfall {
namespace {

using enum ValueType;

constexpr bool is_between(Opcode opcode, Opcode first, Opcode last) {
  return opcode >= first && opcode <= last;
}

bool is_shift(Operation operation) {
  return (operation >= Operation::ShiftLeft && operation <= Operation::ShiftRightUnsigned) ||
         operation == Operation::RotateLeft;
}

ValueType type_of_operand(TypedOperation operation, size_t index) {
  return info_of(operation.operation).operand_type(index, operation.type, kWord);
}

}  // namespace

void TemplateCompiler::binary(TypedOperation operation, Operand left, Operand right) {
  if (is_shift(operation.operation) && right.is_immediate()) {
    right.value &= 8 * size_of(operation.type) - 1;
  }
  const Operand result = cache_.result_register(operation.type, left);
  emit(operation, result, left, right);
  cache_.define(result, operation.type);
}

void TemplateCompiler::binary_of_slots(TypedOperation operation) {
  const Operand left = cache_.value(input(0), operation.type);
  Operand right = cache_.value(input(1), type_of_operand(operation, 2));
  const bool is_safe_divisor = right.is_immediate() && right.value != 0 && right.value != -1;
  if (info_of(step_->opcode).detour == Detour::Divide && !is_safe_divisor) {
    right = cache_.in_register(input(1), operation.type);
    const Operand successor = cache_.temporary();
    emit({Operation::Add, operation.type}, successor, right, Operand::immediate(1));
    emit({Operation::IfBelow, operation.type}, successor, Operand::immediate(2), exit());
  }
  binary(operation, left, right);
}

void TemplateCompiler::unary(TypedOperation operation) {
  const Operand value = cache_.value(input(0), type_of_operand(operation, 1));
  const Operand result = cache_.result_register(type_of_operand(operation, 0), value);
  emit(operation, result, value);
  cache_.define(result, type_of_operand(operation, 0));
}

void TemplateCompiler::to_integer(TypedOperation operation, ValueType result_type) {
  const Operand value = cache_.in_register(input(0), operation.type);
  const Operand result = cache_.temporary(result_type);
  emit(operation, result, value, exit());
  cache_.define(result, result_type);
}

void TemplateCompiler::three_way(ValueType type, int32_t if_unordered) {
  const Operand left = cache_.in_register(input(0), type);
  const Operand right = cache_.in_register(input(1), type);
  const Operand result = cache_.temporary(I32);
  sequences_.compare_three_ways(type, result, left, right, if_unordered);
  cache_.define(result, I32);
}

/// The families of opcodes are in the order of the operations, but that those with a literal have no subtraction.
bool TemplateCompiler::compile_arithmetic() {
  const Opcode opcode = step_->opcode;
  const auto with_literal = [&](int position, ValueType type) {
    const Operation operation = Operation::Add + (position == 0 ? 0 : position + 1);
    binary({operation, type}, cache_.value(input(0), type), int_immediate(input(1)));
  };
  if (is_between(opcode, Opcode::AddInt, Opcode::XorInt)) {
    binary_of_slots({Operation::Add + (opcode - Opcode::AddInt), I32});
  } else if (is_between(opcode, Opcode::AddIntLiteral, Opcode::XorIntLiteral)) {
    with_literal(opcode - Opcode::AddIntLiteral, I32);
  } else if (is_between(opcode, Opcode::AddLong, Opcode::XorLong)) {
    binary_of_slots({Operation::Add + (opcode - Opcode::AddLong), I64});
  } else if (is_between(opcode, Opcode::AddLongLiteral, Opcode::XorLongLiteral)) {
    with_literal(opcode - Opcode::AddLongLiteral, I64);
  } else if (is_between(opcode, Opcode::AddFloat, Opcode::DivideFloat)) {
    binary_of_slots({Operation::Add + (opcode - Opcode::AddFloat), F32});
  } else if (is_between(opcode, Opcode::AddDouble, Opcode::DivideDouble)) {
    binary_of_slots({Operation::Add + (opcode - Opcode::AddDouble), F64});
  } else if (is_between(opcode, Opcode::NegateInt, Opcode::NegateDouble)) {
    unary({Operation::Negate, std::array{I32, I64, F32, F64}[static_cast<size_t>(opcode - Opcode::NegateInt)]});
  } else if (is_between(opcode, Opcode::MinInt, Opcode::MaxLong)) {
    binary_of_slots({Operation::Minimum + (opcode - Opcode::MinInt) % 2, opcode <= Opcode::MaxInt ? I32 : I64});
  } else if (is_between(opcode, Opcode::RotateLeftInt, Opcode::RotateLeftLong)) {
    binary_of_slots({Operation::RotateLeft, opcode == Opcode::RotateLeftInt ? I32 : I64});
  } else if (is_between(opcode, Opcode::LeadingZerosInt, Opcode::BitCountLong)) {
    const int position = opcode - Opcode::LeadingZerosInt;
    unary({Operation::LeadingZeros + position / 2, position % 2 == 0 ? I32 : I64});
  } else {
    return false;
  }
  return true;
}

bool TemplateCompiler::compile_conversion() {
  /// In the order of the opcodes.
  static constexpr TypedOperation kConversions[] = {
      Operation::SignExtend,      {Operation::FromInt, F32},  {Operation::FromInt, F64}, Operation::Truncate,
      {Operation::FromLong, F32}, {Operation::FromLong, F64}, {Operation::ToInt, F32},   {Operation::ToLong, F32},
      Operation::FloatToDouble,   {Operation::ToInt, F64},    {Operation::ToLong, F64},  Operation::DoubleToFloat,
      {Operation::Narrow, I8},    {Operation::Narrow, U16},   {Operation::Narrow, I16},
  };
  if (!is_between(step_->opcode, Opcode::IntToLong, Opcode::IntToShort)) {
    return false;
  }
  const TypedOperation conversion = kConversions[step_->opcode - Opcode::IntToLong];
  if (conversion.operation == Operation::ToInt || conversion.operation == Operation::ToLong) {
    to_integer(conversion, type_of_operand(conversion, 0));
  } else {
    unary(conversion);
  }
  return true;
}

bool TemplateCompiler::compile_value() {
  switch (step_->opcode) {
    case Opcode::Move:
      cache_.define_as_copy(input(0));
      return true;
    case Opcode::Constant:
      cache_.define(int_immediate(input(0)), I32);
      return true;
    case Opcode::ConstantLong:
      cache_.define(int_immediate(input(0)), I64);
      return true;
    case Opcode::ConstantWide:
      cache_.define(Operand::immediate(static_cast<int64_t>(uint64_t{input(1)} << 32U | input(0))), I64);
      return true;
    case Opcode::SubtractIntFromLiteral:
      binary({Operation::Subtract, I32}, int_immediate(input(1)), cache_.value(input(0), I32));
      return true;
    case Opcode::AbsInt:
      unary({Operation::Absolute, I32});
      return true;
    case Opcode::SquareRoot:
      unary({Operation::SquareRoot, F64});
      return true;
    case Opcode::CompareLong:
      three_way(I64, 1);
      return true;
    case Opcode::CompareFloatLow:
    case Opcode::CompareFloatHigh:
      three_way(F32, step_->opcode == Opcode::CompareFloatLow ? -1 : 1);
      return true;
    case Opcode::CompareDoubleLow:
    case Opcode::CompareDoubleHigh:
      three_way(F64, step_->opcode == Opcode::CompareDoubleLow ? -1 : 1);
      return true;
    default:
      return compile_arithmetic() || compile_conversion();
  }
}

}  // namespace landfall
