// Copies, constants, arithmetic and conversions.

#include "share/compiler/optimizer/builder/graph_builder.hpp"

namespace landfall::optimizer {
namespace {

using enum Type;

struct Function {
  Opcode opcode;
  Kind kind;
  Type domain;
};

/// The instructions that are one node of their registers, but for the families of build_arithmetic().
constexpr Function kFunctions[] = {
    {Opcode::NegateInt, Kind::Negate, Int},
    {Opcode::NegateLong, Kind::Negate, Long},
    {Opcode::NegateFloat, Kind::Negate, Float},
    {Opcode::NegateDouble, Kind::Negate, Double},
    {Opcode::IntToLong, Kind::SignExtend, None},
    {Opcode::IntToFloat, Kind::FromInt, Float},
    {Opcode::IntToDouble, Kind::FromInt, Double},
    {Opcode::LongToInt, Kind::Truncate, None},
    {Opcode::LongToFloat, Kind::FromLong, Float},
    {Opcode::LongToDouble, Kind::FromLong, Double},
    {Opcode::FloatToInt, Kind::ToInt, Float},
    {Opcode::FloatToLong, Kind::ToLong, Float},
    {Opcode::FloatToDouble, Kind::FloatToDouble, None},
    {Opcode::DoubleToInt, Kind::ToInt, Double},
    {Opcode::DoubleToLong, Kind::ToLong, Double},
    {Opcode::DoubleToFloat, Kind::DoubleToFloat, None},
    {Opcode::IntToByte, Kind::ToByte, None},
    {Opcode::IntToChar, Kind::ToChar, None},
    {Opcode::IntToShort, Kind::ToShort, None},
    {Opcode::CompareLong, Kind::CompareHigh, Long},
    {Opcode::CompareFloatLow, Kind::CompareLow, Float},
    {Opcode::CompareFloatHigh, Kind::CompareHigh, Float},
    {Opcode::CompareDoubleLow, Kind::CompareLow, Double},
    {Opcode::CompareDoubleHigh, Kind::CompareHigh, Double},
    {Opcode::MinInt, Kind::Minimum, Int},
    {Opcode::MaxInt, Kind::Maximum, Int},
    {Opcode::MinLong, Kind::Minimum, Long},
    {Opcode::MaxLong, Kind::Maximum, Long},
    {Opcode::RotateLeftInt, Kind::RotateLeft, Int},
    {Opcode::RotateLeftLong, Kind::RotateLeft, Long},
    {Opcode::AbsInt, Kind::Absolute, Int},
    {Opcode::SquareRoot, Kind::SquareRoot, Double},
    {Opcode::LeadingZerosInt, Kind::LeadingZeros, Int},
    {Opcode::LeadingZerosLong, Kind::LeadingZeros, Long},
    {Opcode::TrailingZerosInt, Kind::TrailingZeros, Int},
    {Opcode::TrailingZerosLong, Kind::TrailingZeros, Long},
    {Opcode::BitCountInt, Kind::BitCount, Int},
    {Opcode::BitCountLong, Kind::BitCount, Long},
};
static_assert(std::ranges::is_sorted(kFunctions, {}, &Function::opcode));

struct Family {
  Opcode first;
  Opcode last;
  Type domain;
  bool has_literal;
};

/// Each is in the order of the kinds from Add on, but that those with a literal have no subtraction.
constexpr Family kFamilies[] = {
    {Opcode::AddInt, Opcode::XorInt, Int, false},
    {Opcode::AddIntLiteral, Opcode::XorIntLiteral, Int, true},
    {Opcode::AddLong, Opcode::XorLong, Long, false},
    {Opcode::AddLongLiteral, Opcode::XorLongLiteral, Long, true},
    {Opcode::AddFloat, Opcode::RemainderFloat, Float, false},
    {Opcode::AddDouble, Opcode::RemainderDouble, Double, false},
};

}  // namespace

Node* GraphBuilder::typed(Node* bits, Type type) {
  return is_float(type) ? graph_.floating(Kind::FromBits, type, bits) : bits;
}

void GraphBuilder::compute(Kind kind, Type domain, Node* first, Node* second) {
  Node* const result = graph_.floating(kind, domain, first, second);
  write(is_float(result->type) ? graph_.floating(Kind::ToBits, result->type, result) : result);
}

void GraphBuilder::compute_from_registers(Kind kind, Type domain) {
  const KindInfo& info = info_of(kind);
  Node* const first = read(input(0), info.input_type(0, domain));
  Node* const second = info.input_count() == 2 ? read(input(1), info.input_type(1, domain)) : nullptr;
  if (info_of(step_->opcode).detour == Detour::Divide) {
    guard({graph_.floating(Kind::Equal, domain, second, graph_.constant(domain, 0)), false});
  }
  compute(kind, domain, first, second);
}

bool GraphBuilder::build_arithmetic() {
  const Opcode opcode = step_->opcode;
  if (const Function* const function = std::ranges::lower_bound(kFunctions, opcode, {}, &Function::opcode);
      function != std::end(kFunctions) && function->opcode == opcode) {
    compute_from_registers(function->kind, function->domain);
    return true;
  }
  const Family* const family =
      std::ranges::find_if(kFamilies, [&](const Family& each) { return opcode >= each.first && opcode <= each.last; });
  if (family == std::end(kFamilies)) {
    return false;
  }
  const int position = opcode - family->first;
  if (family->has_literal) {
    const Kind kind = Kind::Add + (position == 0 ? 0 : position + 1);
    Node* const literal = graph_.constant(info_of(kind).input_type(1, family->domain), static_cast<int32_t>(input(1)));
    compute(kind, family->domain, read(input(0), family->domain), literal);
  } else {
    compute_from_registers(Kind::Add + position, family->domain);
  }
  return true;
}

bool GraphBuilder::build_value() {
  switch (step_->opcode) {
    case Opcode::Move:
      write(state_.registers[input(0)]);
      return true;
    case Opcode::Constant:
      write(integer(input(0)));
      return true;
    case Opcode::ConstantLong:
      write(graph_.constant(Long, static_cast<int32_t>(input(0))));
      return true;
    case Opcode::ConstantWide:
      write(graph_.constant(Long, static_cast<int64_t>(uint64_t{input(1)} << 32U | input(0))));
      return true;
    case Opcode::SubtractIntFromLiteral:
      compute(Kind::Subtract, Int, integer(input(1)), read(input(0), Int));
      return true;
    case Opcode::LoadRoot:
      if (const KnownObject* const object = task_.object_in(Narrow<const RootCell>::from_bits(input(0)).get())) {
        write(graph_.root(object));
      } else {
        exit(Reason::Unresolved);
      }
      return true;
    case Opcode::Unbox:
      exit(Reason::Unresolved);
      return true;
    default:
      return build_arithmetic();
  }
}

}  // namespace landfall::optimizer
