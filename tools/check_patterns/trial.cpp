// The inputs of a trial. trial_verdict.cpp judges what comes out.
#include "tools/check_patterns/trial.hpp"

#include <algorithm>
#include <bit>

namespace landfall::check_patterns {
namespace {

using Kind = Operand::Kind;

constexpr size_t kSeededRuns = 8;
constexpr size_t kSeededRunsWithEdges = 200;
constexpr int kMostPlacesTried = 64;
constexpr size_t kWindowMargin = 16;

}  // namespace

/// A barrier is an operation that must change nothing, as the rig alone must.
Trial::Trial(Rig& rig, ValueSource& source, std::optional<size_t> pattern, const Form& form, UpperHalf upper_half)
    : rig_(rig),
      source_(source),
      pattern_(pattern),
      form_(form),
      upper_half_(upper_half),
      operation_(pattern ? rig.cpu().patterns[*pattern].operation : Operation::StoreStoreBarrier),
      first_input_(first_input_of(operation_)),
      operand_count_(info_of(operation_.operation).operand_count()),
      case_(make_case()) {}

Case Trial::make_case() const {
  Case made{.emit = [this](Emitter& emitter) { return !pattern_ || emit_form(emitter.assembler(), *pattern_, form_); },
            .features = form_.features,
            .is_java_call = operation_.operation == Operation::CallJava};
  // The result comes last, since it decides what its register holds afterwards.
  for (size_t index = operand_count_; index-- > 0;) {
    const Operand& operand = form_.operands[index];
    if (operand.kind == Kind::Label) {
      made.distance = operand.value;
    } else if (operand.kind == Kind::Float) {
      const uint64_t bit = uint64_t{1} << operand.reg;
      const uint64_t single = type_of(index) == ValueType::F32 ? bit : 0;
      made.singles_before |= index >= first_input_ ? single : 0;
      made.singles_after = (made.singles_after & ~bit) | single;
    }
  }
  return made;
}

/// A float's filling is an ordinary number, whichever part of it is read.
void Trial::fill_registers() {
  for (const uint8_t number : rig_.registers(Kind::General)) {
    before_.general[number] = static_cast<uintptr_t>(source_.bits());
  }
  for (const uint8_t number : rig_.registers(Kind::Float)) {
    before_.floats[number] = (source_.bits() & 0x8FFF'FFFF'8FFF'FFFF) | 0x4000'0000'4000'0000;
  }
}

/// Often close to another input, which is where comparisons go wrong.
Values Trial::draw_values() {
  Values values{};
  std::optional<size_t> other;
  for (size_t index = first_input_; index < operand_count_; ++index) {
    if (form_.operands[index].is_immediate()) {
      values[index] = static_cast<uint64_t>(form_.operands[index].value);
      other = index;
    }
  }
  for (size_t index = first_input_; index < operand_count_; ++index) {
    const ValueType type = type_of(index);
    if (operation_.operation == Operation::CallC || jumps_to_input(operation_.operation)) {
      const bool is_call = operation_.operation == Operation::CallC;
      values[index] = normalized(kWord, is_call ? reinterpret_cast<uintptr_t>(&called_function) : rig_.landing());
    } else if (!form_.operands[index].is_immediate() && type != ValueType::None) {
      const bool is_near = other && type_of(*other) == type && source_.below(2) == 0;
      values[index] = is_near ? source_.draw_near(type, values[*other]) : source_.draw(type);
      other = other.value_or(index);
    }
  }
  return values;
}

/// Gives the address's registers values with which it is `target`. False if there are none.
bool Trial::point_at(const Operand& address, uintptr_t target) {
  const uintptr_t rest = target - static_cast<uintptr_t>(address.value);
  const uintptr_t factor = uintptr_t{1} << address.scale;
  if (!address.has_index()) {
    if (address.has_base()) {
      before_.general[address.reg] = rest;
    }
    return address.has_base() || rest == 0;
  }
  if (!address.has_base() || address.reg == address.index) {
    const uintptr_t divisor = factor + (address.has_base() ? 1 : 0);
    before_.general[address.index] = rest / divisor;
    return rest % divisor == 0;
  }
  before_.general[address.index] = static_cast<uintptr_t>(source_.draw(kWord));
  before_.general[address.reg] = rest - before_.general[address.index] * factor;
  return true;
}

/// The value is aligned, as in the heap, and often the last of its arena, so that a wider access crashes.
bool Trial::set_address(size_t operand) {
  const Operand& address = form_.operands[operand];
  const uint32_t size = access_size_of(operation_, operand);
  const bool is_absolute = !address.has_base() && !address.has_index();
  for (int tries = 0; tries < kMostPlacesTried; ++tries) {
    if (size == 0) {
      values_[operand] = is_absolute ? static_cast<uint64_t>(address.value) : source_.draw(kWord);
      if (point_at(address, static_cast<uintptr_t>(values_[operand]))) {
        return true;
      }
      continue;
    }
    const std::span<uint8_t> arena = source_.one_of(rig_.arenas());
    const auto start = reinterpret_cast<uintptr_t>(arena.data());
    const size_t anywhere = source_.below(4) == 0 ? arena.size() - size : source_.below(arena.size() / size) * size;
    const size_t offset = is_absolute ? static_cast<uintptr_t>(address.value) - start : anywhere;
    if (offset < arena.size() && point_at(address, start + offset)) {
      const size_t first = offset - std::min(offset, kWindowMargin);
      windows_[operand].address = &arena[offset];
      windows_[operand].bytes = arena.subspan(first, std::min(offset + size + kWindowMargin, arena.size()) - first);
      return true;
    }
  }
  return false;
}

/// A store takes the low bits of any integer.
uint64_t Trial::widened_input(uint64_t value) {
  const bool is_store = operation_.operation == Operation::Store || operation_.operation == Operation::StoreVolatile;
  if (upper_half_ == UpperHalf::Anything || is_store) {
    return source_.bits() << 32U | static_cast<uint32_t>(value);
  }
  return upper_half_ == UpperHalf::Zero ? static_cast<uint32_t>(value) : value;
}

/// A register that an address or an earlier input uses has its value already.
void Trial::set_register(size_t operand) {
  const Operand& reg = form_.operands[operand];
  const ValueType type = type_of(operand);
  for (size_t other = first_input_; other < operand_count_; ++other) {
    if (form_.operands[other].reads(reg) && (other < operand || form_.operands[other].is_address())) {
      values_[operand] = value_in(before_, reg, type);
      return;
    }
  }
  const uint64_t value = values_[operand];
  if (type == ValueType::F32) {
    before_.singles[reg.reg] = static_cast<uint32_t>(value);
  } else if (type == ValueType::F64) {
    before_.floats[reg.reg] = value;
  } else {
    before_.general[reg.reg] = static_cast<uintptr_t>(type == ValueType::I32 ? widened_input(value) : value);
  }
}

/// False if the form cannot have such inputs.
bool Trial::set_inputs() {
  for (size_t index = first_input_; index < operand_count_; ++index) {
    if (form_.operands[index].is_address() && !set_address(index)) {
      return false;
    }
  }
  for (size_t index = first_input_; index < operand_count_; ++index) {
    Window& window = windows_[index];
    if (form_.operands[index].is_register()) {
      set_register(index);
    } else if (window.address != nullptr) {
      uint64_t filling = source_.bits();
      std::ranges::generate(window.bytes, [&] { return static_cast<uint8_t>(filling = std::rotl(filling, 7)); });
      write_value(window.address, access_size_of(operation_, index), values_[index]);
      std::ranges::copy(window.bytes, window.expected.begin());
    }
  }
  // Two windows that overlap would each see the other's value change.
  return std::ranges::all_of(windows_, [&](const Window& window) {
    return std::ranges::none_of(windows_, [&](const Window& other) {
      const auto gap = reinterpret_cast<uintptr_t>(other.address) - reinterpret_cast<uintptr_t>(window.address);
      return &other != &window && window.address != nullptr && gap < window.expected.size();
    });
  });
}

std::optional<Finding> Trial::run_once(const Values& wanted) {
  values_ = wanted;
  if (!set_inputs()) {
    return std::nullopt;
  }
  Effect effect = effect_of(operation_, values_).value();
  if (!effect.is_defined) {
    return std::nullopt;
  }
  if (operation_.operation == Operation::CallC) {
    const RegisterList& arguments = rig_.cpu().roles.arguments;
    effect.result =
        normalized(kWord, answer_of(before_.general[arguments.numbers[0]], before_.general[arguments.numbers[1]]));
  }
  after_ = before_;
  ++run_count_;
  std::string problem = fault_in_ending(rig_.run(after_));
  problem = problem.empty() ? fault_in_branch(effect) : problem;
  problem = problem.empty() ? fault_in_result(effect) : problem;
  problem = problem.empty() ? fault_in_registers() : problem;
  problem = problem.empty() ? fault_in_memory(effect) : problem;
  return problem.empty() ? std::nullopt : std::optional(finding(problem));
}

std::optional<Finding> Trial::run(bool with_edges) {
  const Rig::Placement placement = rig_.place(case_);
  if (placement == Rig::Placement::NotEmitted) {
    return finding("cannot be emitted: a label in it is out of reach, or what goes with it has no pattern");
  }
  if (placement == Rig::Placement::LandsInItself) {
    return std::nullopt;
  }
  fill_registers();

  std::vector<size_t> free;
  size_t combinations = 1;
  const bool takes_numbers = operation_.operation != Operation::CallC && !jumps_to_input(operation_.operation);
  for (size_t index = first_input_; index < operand_count_ && free.size() < 2 && takes_numbers; ++index) {
    if (with_edges && !form_.operands[index].is_immediate() && type_of(index) != ValueType::None) {
      free.push_back(index);
      combinations *= edges_of(type_of(index)).size();
    }
  }
  for (size_t number = 0; number < combinations + (with_edges ? kSeededRunsWithEdges : kSeededRuns); ++number) {
    Values values = draw_values();
    for (size_t rest = number; const size_t index : free) {
      const std::span<const uint64_t> edges = edges_of(type_of(index));
      values[index] = number < combinations ? edges[rest % edges.size()] : values[index];
      rest /= edges.size();
    }
    if (std::optional<Finding> found = run_once(values)) {
      return found;
    }
  }
  return std::nullopt;
}

UpperHalf upper_half_of_loads(Rig& rig) {
  const Operand reg = rig.cpu().roles.allocatable.general();
  const auto load = [&](Emitter& emitter) {
    emitter.copy(ValueType::I32, reg, Operand::at(reg, 0));
    return true;
  };
  const std::span<uint8_t> memory = rig.arenas().front();
  write_value(memory.data(), 4, UINT32_MAX);
  RegisterFile file{};
  file.general[reg.reg] = reinterpret_cast<uintptr_t>(memory.data());
  if (rig.place({.emit = load, .features = rig.features()}) == Rig::Placement::Placed) {
    rig.run(file);
  }
  if (file.general[reg.reg] == UINTPTR_MAX) {
    return UpperHalf::Sign;
  }
  return file.general[reg.reg] == UINT32_MAX ? UpperHalf::Zero : UpperHalf::Anything;
}

}  // namespace landfall::check_patterns
