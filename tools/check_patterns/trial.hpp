#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/check_patterns/forms.hpp"
#include "tools/check_patterns/reference.hpp"

namespace landfall::check_patterns {

/// What a 64-bit register holds above an i32.
enum class UpperHalf : uint8_t { Sign, Zero, Anything };

struct Finding {
  /// What the pattern does, as in "gives 3, not 4".
  std::string problem;
  std::vector<std::string> evidence;
};

/// Runs one pattern in one form, and judges the registers and the memory afterwards.
class Trial {
 public:
  /// With no pattern, it tries the rig alone.
  Trial(Rig& rig, ValueSource& source, std::optional<size_t> pattern, const Form& form, UpperHalf upper_half);

  /// On seeded values, and if `with_edges` on each pair of edge values too. Stops at the first fault.
  std::optional<Finding> run(bool with_edges);

  size_t run_count() const { return run_count_; }

  /// A result that was right in its low half, but whose upper half is not like that of the inputs.
  const std::optional<Finding>& odd_upper_half() const { return odd_upper_half_; }

 private:
  /// The bytes around an access.
  struct Window {
    uint8_t* address = nullptr;
    std::span<uint8_t> bytes{};
    std::array<uint8_t, 48> expected{};
  };

  ValueType type_of(size_t operand) const { return value_type_of(operation_, operand); }
  Case make_case() const;
  void fill_registers();
  Values draw_values();
  std::optional<Finding> run_once(const Values& wanted);

  bool set_inputs();
  bool set_address(size_t operand);
  bool point_at(const Operand& address, uintptr_t target);
  void set_register(size_t operand);
  uint64_t widened_input(uint64_t value);

  std::string fault_in_ending(const Ending& ending) const;
  std::string fault_in_branch(const Effect& effect) const;
  std::string fault_in_result(const Effect& effect);
  std::string fault_in_registers() const;
  std::string fault_in_memory(const Effect& effect);
  uint64_t value_in(const RegisterFile& file, Operand reg, ValueType type) const;
  Finding finding(std::string problem) const;
  std::string text_of_operand(size_t operand) const;

  Rig& rig_;
  ValueSource& source_;
  std::optional<size_t> pattern_;
  const Form& form_;
  UpperHalf upper_half_;
  TypedOperation operation_;
  size_t first_input_;
  size_t operand_count_;
  Case case_;

  RegisterFile before_{};
  RegisterFile after_{};
  Values values_{};
  std::array<Window, kMaxOperationOperands> windows_{};
  size_t run_count_ = 0;
  std::optional<Finding> odd_upper_half_;
};

/// What the description's Load.i32 leaves there.
UpperHalf upper_half_of_loads(Rig& rig);

}  // namespace landfall::check_patterns
