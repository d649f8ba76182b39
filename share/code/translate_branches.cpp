#include <algorithm>

#include "share/classfile/class_loader_data.hpp"
#include "share/code/method_translator.hpp"
#include "share/port/order_access.hpp"

namespace landfall {

void MethodTranslator::translate_branch(Bytecode code, uint32_t target) {
  if (code <= Bytecode::Ifle) {
    stack_.push(Value::of_int(0));
    branch_on_integers(BasicType::Int, static_cast<Condition>(distance(Bytecode::Ifeq, code)), target);
  } else if (code <= Bytecode::IfIcmple) {
    branch_on_integers(BasicType::Int, static_cast<Condition>(distance(Bytecode::IfIcmpeq, code)), target);
  } else if (code <= Bytecode::IfAcmpne) {
    branch_on_identity(code == Bytecode::IfAcmpeq, target);
  } else if (code == Bytecode::Ifnull || code == Bytecode::Ifnonnull) {
    branch_on_null(code == Bytecode::Ifnull, target);
  } else if (code == Bytecode::Goto || code == Bytecode::GotoW) {
    jump(target);
  } else {
    translate_jsr(target);
  }
}

std::optional<std::pair<MethodTranslator::Condition, uint32_t>> MethodTranslator::take_following_branch(
    Bytecode last_accepted) {
  if (!continues_in_block() || !is_between(bytecode_at(next_bci_), Bytecode::Ifeq, last_accepted)) {
    return std::nullopt;
  }
  const uint32_t branch = std::exchange(next_bci_, next_bci_ + 3);
  return std::pair(static_cast<Condition>(distance(Bytecode::Ifeq, bytecode_at(branch))),
                   branch + static_cast<uint32_t>(read_s2(method_->bytecode + branch + 1)));
}

void MethodTranslator::translate_comparison(Bytecode code) {
  if (const auto branch = take_following_branch(Bytecode::Ifle)) {
    if (code == Bytecode::Lcmp) {
      branch_on_integers(BasicType::Long, branch->first, branch->second);
    } else {
      branch_on_floats(code, branch->first, branch->second);
    }
    return;
  }
  const auto [left, right] = stack_.pop_registers<2>();
  const Opcode opcode = Opcode::CompareLong + distance(Bytecode::Lcmp, code);
  stack_.push_result(translation_.emit(opcode, {left, right}), BasicType::Int);
}

void MethodTranslator::branch_on_integers(BasicType type, Condition condition, uint32_t target) {
  using enum Condition;
  const auto swap_operands = [&] {
    constexpr Condition kMirrored[] = {Equal, NotEqual, Greater, AtMost, Less, AtLeast};
    stack_.swap();
    condition = kMirrored[static_cast<int>(condition)];
  };
  if (stack_.peek(1).is_literal() && stack_.peek(0).is_literal()) {
    const int64_t right = stack_.pop().literal;
    const int64_t left = stack_.pop().literal;
    const bool outcomes[] = {left == right, left != right, left<right, left >= right, left> right, left <= right};
    if (outcomes[static_cast<int>(condition)]) {
      jump(target);
    }
    return;
  }
  if (stack_.peek(1).is_literal()) {
    swap_operands();
  }

  // Only the first four conditions have instructions. `x > k` is `x >= k + 1`, or else `k < x`.
  const Opcode if_equal = type == BasicType::Int ? Opcode::IfEqualInt : Opcode::IfEqualLong;
  if (!stack_.peek().is_short_literal() || (condition >= Greater && stack_.peek().literal == INT32_MAX)) {
    if (condition >= Greater) {
      swap_operands();
    }
    emit_branch(if_equal + static_cast<int>(condition), 2, target);
    return;
  }
  int64_t literal = stack_.pop().literal;
  if (condition >= Greater) {
    ++literal;
    condition = condition == Greater ? AtLeast : Less;
  }
  const bool tests_zero = type == BasicType::Int && literal == 0 && condition <= NotEqual;
  const Opcode first = tests_zero ? Opcode::IfZero : if_equal + (Opcode::IfEqualIntLiteral - Opcode::IfEqualInt);
  emit_branch(first + static_cast<int>(condition), 1, target, static_cast<uint32_t>(literal));
}

void MethodTranslator::branch_on_floats(Bytecode comparison, Condition condition, uint32_t target) {
  const Opcode if_equal = comparison <= Bytecode::Fcmpg ? Opcode::IfEqualFloat : Opcode::IfEqualDouble;
  const Opcode if_less = if_equal + (Opcode::IfLessFloat - Opcode::IfEqualFloat);
  const Opcode if_not_at_most = if_equal + (Opcode::IfNotAtMostFloat - Opcode::IfEqualFloat);
  const bool nan_is_less = comparison == Bytecode::Fcmpl || comparison == Bytecode::Dcmpl;

  // Equal, Less or Greater first; each odd condition is the opposite of the one before it.
  Opcode opcode = if_equal;
  if (condition >= Condition::Less) {
    const bool asks_less = condition <= Condition::AtLeast;
    opcode = asks_less == nan_is_less ? if_not_at_most : if_less;
    if (nan_is_less) {
      stack_.swap();
    }
  }
  emit_branch(static_cast<int>(condition) % 2 == 0 ? opcode : opposite(opcode), 2, target);
}

void MethodTranslator::branch_on_null(bool if_null, uint32_t target) {
  const bool is_null = stack_.peek().is_literal();
  if (is_null || fact_at(0).is_non_null) {
    stack_.pop();
    if (is_null == if_null) {
      jump(target);
    }
    return;
  }
  const Register object = emit_branch(if_null ? Opcode::IfNull : Opcode::IfNotNull, 1, target);
  if (if_null) {
    translation_.facts().learn(object, {.is_non_null = true});
  }
}

void MethodTranslator::branch_on_identity(bool if_same, uint32_t target) {
  if (stack_.peek(1).is_literal()) {
    stack_.swap();
  }
  if (stack_.peek().is_literal()) {
    stack_.pop();
    branch_on_null(if_same, target);
  } else if (stack_.peek().known_object() != nullptr && stack_.peek(1).known_object() != nullptr) {
    const Object* const right = stack_.pop().known_object();
    if ((stack_.pop().known_object() == right) == if_same) {
      jump(target);
    }
  } else {
    emit_branch(if_same ? Opcode::IfSame : Opcode::IfNotSame, 2, target);
  }
}

Register MethodTranslator::emit_branch(Opcode opcode, size_t registers, uint32_t target, uint32_t extra) {
  stack_.settle(registers);
  const Value last = stack_.pop();
  Op& branch = registers == 1 ? translation_.emit(opcode, {last.reg, extra})
                              : translation_.emit(opcode, {stack_.pop().reg, last.reg, extra});
  branch.is_last_use = last.is_temporary && translation_.uses(last.reg) == 0;
  if (profile_ != nullptr) {
    count_branch(target);
  } else {
    branch.target = reach(target);
  }
  return last.reg;
}

void MethodTranslator::jump(uint32_t target) {
  if (target < method_->bytecode_length && is_return(bytecode_at(target)) && !outline_.has_subroutines()) {
    set_bci(target);
    reach_handlers();
    return translate_return();
  }
  stack_.settle();
  translation_.emit_goto(reach(target));
  has_left_block_ = true;
}

void MethodTranslator::translate_switch() {
  const SwitchView cases(method_->bytecode, bci_);
  if (stack_.peek().is_literal()) {
    const int64_t key = stack_.pop().literal;
    uint32_t index = 0;
    while (index < cases.count() && cases.key(index) != key) {
      ++index;
    }
    return jump(index < cases.count() ? cases.target(index) : cases.default_target());
  }
  stack_.settle(1);
  const Register key = stack_.pop_register();
  Op& op = cases.is_table() ? translation_.emit(Opcode::TableSwitch, {key, static_cast<uint32_t>(cases.key(0))})
                            : translation_.emit(Opcode::LookupSwitch, {key});
  std::vector<uint32_t>& lists = translation_.draft().lists;
  const float frequency = std::exchange(frequency_, 0);
  op.target = reach(cases.default_target());
  op.list_start = static_cast<uint32_t>(lists.size());
  for (uint32_t index = 0; index < cases.count(); ++index) {
    if (!cases.is_table()) {
      lists.push_back(static_cast<uint32_t>(cases.key(index)));
    }
    lists.push_back(reach(cases.target(index)));
  }
  op.list_size = static_cast<uint32_t>(lists.size()) - op.list_start;
  has_left_block_ = true;
  if (profile_ != nullptr) {
    frequency_ = frequency;
    count_switch(cases);
  }
}

void MethodTranslator::translate_return() {
  has_left_block_ = true;
  const bool has_value = bytecode_at(bci_) != Bytecode::Return;
  // The JDK's own methods come from javac, whose results always fit.
  if (has_value && !holder_->loader_data->is_boot()) {
    narrow_to(method_->result_type);
  }
  if (!OrderAccess::kStoresAreOrdered && outline_.writes_fields() && method_->is_constructor()) {
    translation_.emit(Opcode::StoreStoreBarrier);  // Final fields are published with the object.
  }
  if (inlined_call_ != nullptr) {
    return return_to_caller();
  }
  if (method_->access.is_synchronized()) {
    translation_.emit(Opcode::UnlockMethod);
  } else if (outline_.has_monitors()) {
    translation_.emit(Opcode::CheckUnlocked);
  }
  if (!has_value) {
    translation_.emit(Opcode::ReturnVoid);
  } else if (const Value value = stack_.peek(); value.is_literal() && value.kind != Value::Kind::Wide) {
    translation_.emit(Opcode::ReturnConstant, {static_cast<uint32_t>(value.literal)});
  } else {
    const Opcode opcode = value.kind == Value::Kind::Reference ? Opcode::ReturnReference : Opcode::Return;
    translation_.emit(opcode, {stack_.pop_register()});
  }
}

}  // namespace landfall
