// What a trial finds. Each `fault_in` function gives an empty text if there is none.
#include <fmt/core.h>

#include <algorithm>

#include "share/utilities/words.hpp"
#include "tools/check_patterns/trial.hpp"

namespace landfall::check_patterns {

uint64_t Trial::value_in(const RegisterFile& file, Operand reg, ValueType type) const {
  if (is_float(type)) {
    return type == ValueType::F32 ? file.singles[reg.reg] : file.floats[reg.reg];
  }
  return normalized(type, file.general[reg.reg]);
}

std::string Trial::fault_in_ending(const Ending& ending) const {
  const std::string_view thread = rig_.name_of(rig_.cpu().roles.thread.general());
  switch (ending.kind) {
    case Ending::Kind::Hung:
      return "does not end";
    case Ending::Kind::ChangedCallersRegister:
      return "changes a register that C expects to be kept, and that EnterFromC and ReturnToC do not keep";
    case Ending::Kind::Crashed:
      return pattern_ && rig_.is_after_case(ending.pc)
                 ? fmt::format("changes {} or the stack pointer: the code after it gets {}", thread, ending.signal)
                 : fmt::format("crashes with {}", ending.signal);
    case Ending::Kind::Returned:
      break;
  }
  return (after_.has_left[0] | after_.has_left[1]) == reinterpret_cast<uintptr_t>(&after_)
             ? ""
             : fmt::format("changes {}, or returns to C", thread);
}

std::string Trial::fault_in_branch(const Effect& effect) const {
  if (after_.has_left[1] != 0) {
    return effect.branch == Effect::Branch::Never ? "jumps, but must go on" : "";
  }
  return effect.branch == Effect::Branch::Always ? "goes on, but must jump" : "";
}

std::string Trial::fault_in_result(const Effect& effect) {
  if (!effect.result || after_.has_left[1] != 0) {
    return "";
  }
  const ValueType type = type_of(0);
  const uint64_t expected = normalized(type, *effect.result);
  const uint64_t actual = value_in(after_, form_.operands[0], type);
  if (operation_.operation == Operation::CallC && actual == kMisalignedStack) {
    return "calls C with a stack that is not aligned";
  }
  if (actual != expected && (effect.is_copy || !is_nan(type, actual) || !is_nan(type, expected))) {
    return fmt::format("gives {}, not {}", text_of_value(type, actual), text_of_value(type, expected));
  }
  if (type != kWord && type == ValueType::I32 && upper_half_ != UpperHalf::Anything && !odd_upper_half_) {
    const uint64_t whole = after_.general[form_.operands[0].reg];
    if (whole != (upper_half_ == UpperHalf::Sign ? actual : static_cast<uint32_t>(actual))) {
      odd_upper_half_ = finding(fmt::format("leaves {:#018x} for the i32 {}", whole, text_of_value(type, actual)));
    }
  }
  return "";
}

std::string Trial::fault_in_registers() const {
  const auto compare = [&](Operand reg, ValueType type, uint64_t before, uint64_t after) {
    const bool is_result = first_input_ != 0 && reg == form_.operands[0];
    const bool may_change = operation_.operation == Operation::CallC && reg != rig_.cpu().roles.frame.general();
    return is_result || may_change ? ""
                                   : fmt::format("changes {} from {} to {}", rig_.name_of(reg),
                                                 text_of_value(type, before), text_of_value(type, after));
  };
  std::string problem;
  for (const uint8_t number : rig_.registers(Operand::Kind::General)) {
    if (before_.general[number] != after_.general[number] && problem.empty()) {
      problem = compare(Operand::general(number), kWord, before_.general[number], after_.general[number]);
    }
  }
  for (const uint8_t number : rig_.registers(Operand::Kind::Float)) {
    const bool is_single = (case_.singles_before >> number & 1U) != 0;
    const uint64_t before = is_single ? before_.singles[number] : before_.floats[number];
    const uint64_t after = is_single ? after_.singles[number] : after_.floats[number];
    if (before != after && problem.empty()) {
      const ValueType type = is_single ? ValueType::F32 : ValueType::F64;
      problem = compare(Operand::in(Operand::Kind::Float, number), type, before, after);
    }
  }
  return problem;
}

std::string Trial::fault_in_memory(const Effect& effect) {
  for (size_t operand = first_input_; operand < operand_count_; ++operand) {
    Window& window = windows_[operand];
    if (window.address == nullptr) {
      continue;
    }
    const uint32_t size = access_size_of(operation_, operand);
    const ptrdiff_t position = window.address - window.bytes.data();
    uint8_t* const expected = window.expected.data() + position;
    if (effect.stored && info_of(operation_.operation).letter(operand) == 'M') {
      write_value(expected, size, *effect.stored);
    }
    if (read_value(window.address, size) != read_value(expected, size)) {
      return fmt::format("leaves {:#x} in memory, not {:#x}", read_value(window.address, size),
                         read_value(expected, size));
    }
    if (const auto changed = std::ranges::mismatch(window.bytes, window.expected).in1; changed != window.bytes.end()) {
      return fmt::format("changes the byte at {:+} from its address", changed - window.bytes.begin() - position);
    }
  }
  return "";
}

std::string Trial::text_of_operand(size_t operand) const {
  const Operand& place = form_.operands[operand];
  const std::string value = text_of_value(type_of(operand), values_[operand]);
  if (place.is_register()) {
    return operand < first_input_ ? fmt::format("result in {}", rig_.name_of(place))
                                  : fmt::format("{} = {}", rig_.name_of(place), value);
  }
  if (!place.is_address()) {
    return place.is_immediate() ? "immediate " + value : fmt::format("label at {:+}", place.value);
  }
  const std::string base = place.has_base() ? fmt::format("{} + ", rig_.name_of(Operand::general(place.reg))) : "";
  const std::string index =
      place.has_index() ? fmt::format("({} << {}) + ", rig_.name_of(Operand::general(place.index)), place.scale) : "";
  return fmt::format("[{}{}{}] {} {}", base, index, place.value, windows_[operand].address != nullptr ? "holds" : "=",
                     value);
}

Finding Trial::finding(std::string problem) const {
  Finding found{std::move(problem), {}};
  std::string operands;
  for (size_t operand = 0; operand < operand_count_; ++operand) {
    operands += (operands.empty() ? "operands: " : ", ") + text_of_operand(operand);
  }
  if (!operands.empty()) {
    found.evidence.push_back(operands + (form_.features != rig_.features() ? "; with no optional feature" : ""));
  }
  const std::string listing = rig_.listing(case_);
  for (const std::string_view line : split(listing, '\n')) {
    if (!line.empty()) {
      found.evidence.emplace_back(line);
    }
  }
  return found;
}

}  // namespace landfall::check_patterns
