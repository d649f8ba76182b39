#include "tools/check_patterns/forms.hpp"

#include <algorithm>

#include "share/compiler/assembler/description_support.hpp"
#include "tools/check_patterns/reference.hpp"

namespace landfall::check_patterns {
namespace {

using Kind = Operand::Kind;

constexpr int kMostDrawsForKinds = 200'000;
constexpr int kDrawsForShapes = 500;
constexpr size_t kMostBoundaries = 48;
constexpr size_t kOtherValues = 6;
constexpr size_t kVariedShapes = 3;
/// A branch may be this far into its pattern.
constexpr int64_t kLongestLeadIn = 48;
constexpr int64_t kNearDistance = 96;

struct RegisterUse {
  Kind kind;
  size_t operand;
  uint8_t Operand::* field;
};

/// At most two for each operand, and no allocation, since most forms are only looked at.
class RegisterUses {
 public:
  explicit RegisterUses(const Form& form) : form_(form) {
    for (size_t index = 0; index < form.operands.size(); ++index) {
      const Operand& operand = form.operands[index];
      for (uint8_t Operand::* field : {&Operand::reg, &Operand::index}) {
        if (operand.*field != Operand::kNoRegister) {
          uses_[count_++] = {operand.is_address() ? Kind::General : operand.kind, index, field};
        }
      }
    }
  }

  std::span<const RegisterUse> all() const { return {uses_.data(), count_}; }

  const RegisterUse& first_of_same(const RegisterUse& use) const {
    return *std::ranges::find_if(uses_, [&](const RegisterUse& other) { return is_same(use, other); });
  }

  bool is_same(const RegisterUse& one, const RegisterUse& other) const {
    return one.kind == other.kind &&
           form_.operands[one.operand].*one.field == form_.operands[other.operand].*other.field;
  }

 private:
  const Form& form_;
  std::array<RegisterUse, 2 * kMaxOperationOperands> uses_{};
  size_t count_ = 0;
};

/// Forms have one shape if they differ only in their values and in the names of their registers.
std::string shape_of(const Form& form) {
  const RegisterUses uses(form);
  std::string shape;
  for (const RegisterUse& use : uses.all()) {
    shape += static_cast<char>(2 * use.operand + (use.field == &Operand::index ? 1 : 0));
    shape += static_cast<char>(&uses.first_of_same(use) - uses.all().data());
    shape += static_cast<char>(form.operands[use.operand].scale);
  }
  return shape;
}

void sort_uniquely(std::vector<int64_t>& values) {
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

std::vector<int64_t> limits_of(const CpuDescription& cpu) {
  std::vector<int64_t> limits{0};
  for (const OperandType& type : cpu.operand_types) {
    if (type.kind == Kind::Immediate) {
      limits.insert(limits.end(), {type.minimum, type.maximum & -int64_t{type.alignment}, type.alignment});
    }
  }
  sort_uniquely(limits);
  return limits;
}

std::vector<int64_t> numbers_around(const CpuDescription& cpu, std::vector<int64_t> centres, uint64_t seed) {
  for (int bit = 0; bit < 64; ++bit) {
    centres.push_back(description::shift_left(1, bit));
  }
  std::vector<int64_t> numbers;
  for (const int64_t centre : centres) {
    for (const int64_t step : {-1, 0, 1}) {
      numbers.insert(numbers.end(), {description::add(centre, step), description::subtract(step, centre)});
    }
  }
  OperandSource source(cpu, seed);
  for (size_t type = 0; type < cpu.operand_types.size(); ++type) {
    for (int count = 0; count < 24 && cpu.operand_types[type].kind == Kind::Immediate; ++count) {
      numbers.push_back(source.draw(static_cast<uint8_t>(type)).value);
    }
  }
  sort_uniquely(numbers);
  return numbers;
}

std::vector<int64_t> distances_of(const CpuDescription& cpu) {
  std::vector<int64_t> distances{-kNearDistance, kNearDistance};
  for (const OperandType& type : cpu.operand_types) {
    if (type.kind != Kind::Label || type.maximum == INT64_MAX) {
      continue;
    }
    // A range in units of two bytes is for short instructions, which a processor need not have.
    const int64_t unit = type.alignment == 2 ? 4 : type.alignment;
    for (const int64_t limit : {type.minimum, type.maximum}) {
      const int64_t end = std::clamp(limit, -Rig::kFarthest, Rig::kFarthest) & -unit;
      for (int64_t step = -unit; step <= kLongestLeadIn; step += unit) {
        distances.push_back(end + step);
      }
    }
  }
  sort_uniquely(distances);
  return distances;
}

}  // namespace

bool emit_form(Assembler& assembler, size_t pattern, const Form& form) {
  std::array<Operand, kMaxOperationOperands> operands = form.operands;
  for (Operand& operand : operands) {
    if (operand.kind == Kind::Label) {
      const int64_t position = static_cast<int64_t>(assembler.size()) + operand.value;
      operand = assembler.new_label(0);
      assembler.bind_at(operand, position);
    }
  }
  return assembler.cpu().apply(pattern, operands.data(), assembler);
}

bool has_shared_register(const Form& form) {
  const RegisterUses uses(form);
  return std::ranges::any_of(uses.all(), [&](const RegisterUse& use) { return &uses.first_of_same(use) != &use; });
}

FormFinder::FormFinder(const Rig& rig, uint64_t seed)
    : rig_(rig),
      source_(seed),
      limits_(limits_of(rig.cpu())),
      numbers_(numbers_around(rig.cpu(), limits_, seed)),
      distances_(distances_of(rig.cpu())) {
  for (const std::span<uint8_t> arena : rig.arenas()) {
    for (size_t offset = 8; offset < arena.size(); offset *= 2) {
      for (const size_t place : {offset - 8, offset, arena.size() - offset}) {
        absolute_addresses_.push_back(reinterpret_cast<intptr_t>(&arena[place]));
      }
    }
  }
  sort_uniquely(absolute_addresses_);
}

/// Whether the shared code could ask for it: in particular, a register holds a value of one type.
bool FormFinder::is_possible(const Form& form) const {
  const size_t first = first_input_of(operation_);
  for (size_t index = first; index < form.operands.size(); ++index) {
    const Operand& operand = form.operands[index];
    if ((operand.is_immediate() && !is_allowed_immediate(operation_, index, operand.value)) ||
        (operand.is_address() && operand.value != static_cast<intptr_t>(operand.value))) {
      return false;
    }
  }
  const auto is_address = [&](const RegisterUse& use) { return form.operands[use.operand].is_address(); };
  const auto type_of = [&](const RegisterUse& use) {
    return is_address(use) ? kWord : value_type_of(operation_, use.operand);
  };
  const RegisterUses uses(form);
  for (const RegisterUse& one : uses.all()) {
    for (const RegisterUse& other : uses.all()) {
      if (one.operand >= first && other.operand > one.operand && uses.is_same(one, other) &&
          (type_of(one) != type_of(other) || (is_address(one) && is_address(other)))) {
        return false;
      }
    }
  }
  return true;
}

std::optional<size_t> FormFinder::size_of_code(const Form& form) {
  assembler_->rewind({});
  return emit_form(*assembler_, pattern_, form) && is_possible(form) ? std::optional(assembler_->size()) : std::nullopt;
}

FormFinder::Kinds FormFinder::draw_kinds() {
  const OperationInfo& info = info_of(operation_.operation);
  Kinds kinds{};
  for (size_t index = 0; index < info.operand_count(); ++index) {
    const Kind file = is_float(value_type_of(operation_, index)) ? Kind::Float : Kind::General;
    if (info.letter(index) == 'M' || info.letter(index) == 'B') {
      kinds[index] = info.letter(index) == 'M' ? Kind::Address : Kind::Label;
    } else {
      kinds[index] =
          index < first_input_of(operation_) ? file : source_.one_of(std::array{file, Kind::Immediate, Kind::Address});
    }
  }
  return kinds;
}

int64_t FormFinder::draw_number() {
  const size_t choice = source_.below(4);
  return choice == 0 ? 0 : source_.one_of(choice == 1 ? numbers_ : limits_);
}

Operand FormFinder::draw_address(size_t operand, std::span<const uint8_t> registers) {
  const Operand base = source_.below(4) != 0 ? Operand::general(source_.one_of(registers)) : Operand{};
  if (source_.below(2) == 0) {
    return Operand::at(base, Operand::general(source_.one_of(registers)), static_cast<int64_t>(source_.below(4)),
                       draw_number());
  }
  const bool is_absolute = !base.is_register() && access_size_of(operation_, operand) != 0;
  return Operand::at(base, is_absolute ? source_.one_of(absolute_addresses_) : draw_number());
}

/// From a few registers, so that they are often shared.
Form FormFinder::draw(const Kinds& kinds) {
  const auto draw_few = [&](Kind kind) {
    const std::vector<uint8_t>& all = rig_.registers(kind);
    std::array<uint8_t, kMaxOperationOperands + 1> few{};
    std::ranges::generate(few, [&] { return all.empty() ? Operand::kNoRegister : source_.one_of(all); });
    return few;
  };
  const auto generals = draw_few(Kind::General);
  const auto floats = draw_few(Kind::Float);
  Form form{.features = features_};
  for (size_t index = 0; index < kinds.size() && kinds[index] != Kind::None; ++index) {
    Operand& operand = form.operands[index];
    if (kinds[index] == Kind::Address) {
      operand = draw_address(index, generals);
    } else if (kinds[index] == Kind::Label) {
      operand = {.kind = Kind::Label, .value = source_.one_of(std::array{-kNearDistance, kNearDistance})};
    } else if (kinds[index] != Kind::Immediate) {
      operand = Operand::in(kinds[index], source_.one_of(kinds[index] == Kind::Float ? floats : generals));
    } else if (operation_.operation == Operation::CallC) {
      operand = Operand::immediate(reinterpret_cast<intptr_t>(&called_function));
    } else {
      operand = Operand::immediate(jumps_to_input(operation_.operation) ? static_cast<intptr_t>(rig_.landing())
                                                                        : draw_number());
    }
  }
  return form;
}

/// Each operand of a pattern is of one kind, so the first form that applies tells them.
std::vector<Form> FormFinder::find_shapes() {
  std::vector<Form> forms;
  Kinds kinds{};
  for (int draws = 0; draws < kMostDrawsForKinds && forms.empty(); ++draws) {
    kinds = draw_kinds();
    if (const Form form = draw(kinds); size_of_code(form)) {
      forms.push_back(form);
    }
  }
  if (forms.empty()) {
    return forms;
  }
  std::vector<std::string> shapes{shape_of(forms.front())};
  for (int draws = 0; draws < kDrawsForShapes; ++draws) {
    const Form form = draw(kinds);
    if (size_of_code(form) && std::ranges::count(shapes, shape_of(form)) == 0) {
      shapes.push_back(shape_of(form));
      forms.insert(has_shared_register(form) ? forms.end() : forms.begin(), form);
    }
  }
  return forms;
}

void FormFinder::vary_registers(const Form& form, std::vector<Form>& forms) {
  const RegisterUses uses(form);
  for (const RegisterUse& use : uses.all()) {
    if (&uses.first_of_same(use) != &use) {
      continue;
    }
    for (const uint8_t number : rig_.registers(use.kind)) {
      Form varied = form;
      for (const RegisterUse& other : uses.all()) {
        if (uses.is_same(use, other)) {
          varied.operands[other.operand].*other.field = number;
        }
      }
      if (size_of_code(varied)) {
        forms.push_back(varied);
      }
    }
  }
}

void FormFinder::vary_value(const Form& form, size_t operand, bool takes_all, std::vector<Form>& forms) {
  const Operand& old = form.operands[operand];
  const bool is_absolute =
      old.is_address() && !old.has_base() && !old.has_index() && access_size_of(operation_, operand) != 0;
  const std::vector<int64_t>& values = old.kind == Kind::Label ? distances_
                                       : is_absolute           ? absolute_addresses_
                                                               : numbers_;
  Form varied = form;
  std::vector<std::optional<size_t>> sizes(values.size() + 2);
  for (size_t index = 0; index < values.size(); ++index) {
    varied.operands[operand].value = values[index];
    sizes[index + 1] = size_of_code(varied);
  }
  std::vector<int64_t> boundaries;
  std::vector<int64_t> others;
  for (size_t index = 1; index <= values.size(); ++index) {
    if (sizes[index]) {
      const bool is_inside = sizes[index - 1] == sizes[index] && sizes[index] == sizes[index + 1];
      const bool is_small = values[index - 1] >= -1 && values[index - 1] <= 1;
      (is_inside && !is_small && !takes_all ? others : boundaries).push_back(values[index - 1]);
    }
  }
  // Of too many, the two ends stay.
  while (boundaries.size() > kMostBoundaries && !takes_all) {
    boundaries.erase(boundaries.begin() + 1 + static_cast<ptrdiff_t>(source_.below(boundaries.size() - 2)));
  }
  for (size_t count = 0; count < std::min(kOtherValues, others.size()); ++count) {
    boundaries.push_back(source_.one_of(others));
  }
  for (const int64_t value : boundaries) {
    varied.operands[operand].value = value;
    forms.push_back(varied);
  }
}

/// Of several instructions with one name, a processor without the features gets another.
void FormFinder::vary_features(std::vector<Form>& forms) const {
  Assembler with(rig_.cpu(), features_);
  Assembler without(rig_.cpu(), 0);
  for (size_t index = 0, count = forms.size(); index < count && features_ != 0; ++index) {
    const Form plain{.operands = forms[index].operands};
    with.rewind({});
    without.rewind({});
    if (emit_form(with, pattern_, plain) && emit_form(without, pattern_, plain) &&
        !std::ranges::equal(with.bytes(), without.bytes())) {
      forms.push_back(plain);
    }
  }
}

std::vector<Form> FormFinder::forms_of(size_t pattern, uint32_t features) {
  pattern_ = pattern;
  operation_ = rig_.cpu().patterns[pattern].operation;
  features_ = features;
  assembler_.emplace(rig_.cpu(), features);
  const std::vector<Form> shapes = find_shapes();
  std::vector<Form> forms = shapes;
  const bool takes_code = jumps_to_input(operation_.operation) || operation_.operation == Operation::CallC;
  std::vector<std::string> varied;
  for (const Form& shape : shapes) {
    // The scale makes no difference to the other parts.
    Form unscaled = shape;
    std::ranges::for_each(unscaled.operands, [](Operand& operand) { operand.scale = 0; });
    const bool is_new = std::ranges::count(varied, shape_of(unscaled)) == 0;
    if (!is_new || (has_shared_register(shape) && varied.size() >= kVariedShapes)) {
      continue;
    }
    varied.push_back(shape_of(unscaled));
    if (varied.size() == 1 || !has_shared_register(shape)) {
      vary_registers(shape, forms);
    }
    for (size_t operand = 0; operand < shape.operands.size(); ++operand) {
      const Kind kind = shape.operands[operand].kind;
      if (kind == Kind::Address || (kind == Kind::Label && varied.size() == 1) ||
          (kind == Kind::Immediate && !takes_code)) {
        vary_value(shape, operand, kind == Kind::Immediate && varied.size() == 1, forms);
      }
    }
  }
  vary_features(forms);
  return forms;
}

}  // namespace landfall::check_patterns
