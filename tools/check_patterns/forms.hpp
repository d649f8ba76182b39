// The operands with which a pattern is tried. They are found by offering it many, so they follow its `where` and
// `require` clauses, and the ranges of the instructions inside it.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "tools/check_assembler/operand_source.hpp"
#include "tools/check_patterns/rig.hpp"
#include "tools/check_patterns/values.hpp"

namespace landfall::check_patterns {

struct Form {
  /// A label's value is its distance from the start of the pattern.
  std::array<Operand, kMaxOperationOperands> operands{};
  uint32_t features = 0;
};

/// False if the pattern does not apply.
bool emit_form(Assembler& assembler, size_t pattern, const Form& form);

/// Whether two operands use one register.
bool has_shared_register(const Form& form);

class FormFinder {
 public:
  FormFinder(const Rig& rig, uint64_t seed);

  /// Every addressing mode and every way of sharing registers; each register in each place; and immediates, offsets
  /// and distances on both sides of wherever the code changes. Those that share no register come first.
  std::vector<Form> forms_of(size_t pattern, uint32_t features);

 private:
  using Kinds = std::array<Operand::Kind, kMaxOperationOperands>;

  std::optional<size_t> size_of_code(const Form& form);
  bool is_possible(const Form& form) const;
  Kinds draw_kinds();
  Form draw(const Kinds& kinds);
  int64_t draw_number();
  Operand draw_address(size_t operand, std::span<const uint8_t> registers);
  std::vector<Form> find_shapes();
  void vary_registers(const Form& form, std::vector<Form>& forms);
  void vary_value(const Form& form, size_t operand, bool takes_all, std::vector<Form>& forms);
  void vary_features(std::vector<Form>& forms) const;

  const Rig& rig_;
  ValueSource source_;
  /// The ends of the description's ranges. The rest are sorted.
  std::vector<int64_t> limits_;
  std::vector<int64_t> numbers_;
  std::vector<int64_t> distances_;
  std::vector<int64_t> absolute_addresses_;

  size_t pattern_ = 0;
  TypedOperation operation_ = Operation::Jump;
  std::optional<Assembler> assembler_;
  uint32_t features_ = 0;
};

}  // namespace landfall::check_patterns
