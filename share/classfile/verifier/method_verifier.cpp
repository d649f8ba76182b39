#include "share/classfile/verifier/method_verifier.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "share/classfile/parser/class_file_reader.hpp"
#include "share/classfile/verifier/instruction_rules.hpp"

namespace landfall {
namespace {

constexpr std::string_view kMissingFrameReason = "Expected stackmap frame at this location.";
constexpr std::string_view kStackSizeReason = "Current frame's stack size doesn't match stackmap.";

void require_format(bool condition, std::string_view subject, uint32_t value) {
  if (!condition) [[unlikely]] {
    throw Refusal{Refusal::Kind::CodeFormat, fmt::format("Illegal {} {}", subject, value)};
  }
}

}  // namespace

void MethodVerifier::verify(const Method& method) {
  method_ = &method;
  try {
    frame_.enter(method);
    check_structure();
    check_instructions();
  } catch (Refusal& refusal) {
    add_details(refusal, method, bci_, frame_.describe(bci_));
    throw;
  }
}

void MethodVerifier::check_structure() {
  bci_ = code_.scan(*method_);
  if (bci_ != method_->bytecode_length) {
    refuse_code("Bad instruction");
  }
  bci_ = 0;
  read_handlers();
  check_variable_ranges();
  stack_maps_.read(*method_, frame_);
  for (Handler& handler : handlers_) {
    handler.frame = stack_maps_.find(handler.range.handler_bci);
  }
}

void MethodVerifier::read_handlers() {
  handlers_.clear();
  coming_handlers_.clear();
  open_handlers_.clear();
  for (uint16_t index = 0; index < method_->exception_range_count(); ++index) {
    const ExceptionRange range = method_->exception_range(index);
    require_format(code_.starts_instruction(range.start_bci), "exception table start_pc", range.start_bci);
    require_format(code_.ends_instruction(range.end_bci), "exception table end_pc", range.end_bci);
    require_format(code_.starts_instruction(range.handler_bci), "exception table handler_pc", range.handler_bci);
    const VerificationType caught =
        range.catch_type_index != 0 ? types_.of_class_entry(range.catch_type_index) : types_.throwable();
    if (!types_.is_assignable(caught, types_.throwable())) {
      bci_ = range.handler_bci;
      refuse_code(fmt::format("Catch type is not a subclass of Throwable in exception handler {}", bci_),
                  mismatch_reason(fmt::format("{} (constant pool {})", caught.describe(), range.catch_type_index),
                                  types_.throwable().describe()));
    }
    handlers_.push_back({range, caught, nullptr});
    coming_handlers_.emplace_back(range.start_bci, index);
  }
  std::sort(coming_handlers_.rbegin(), coming_handlers_.rend());
}

void MethodVerifier::check_variable_ranges() const {
  constexpr size_t kRowSize = 10;
  method_->code_attributes().for_each([&](uint16_t name_index, Bytes table) {
    if (types_.pool().utf8(name_index) != "LocalVariableTable") {
      return;
    }
    for (size_t at = 2; at < table.size(); at += kRowSize) {
      const uint32_t start = read_u2(&table[at]);
      const uint32_t length = read_u2(&table[at + 2]);
      require_format(code_.starts_instruction(start), "local variable table start_pc", start);
      require_format(code_.ends_instruction(start + length), "local variable table length", length);
    }
  });
}

void MethodVerifier::check_instructions() {
  std::span<const StackMapFrame> coming = stack_maps_.frames();
  bool is_reachable = true;
  for (bci_ = 0; bci_ < method_->bytecode_length; bci_ += code_.length_at(bci_)) {
    frame_.begin_instruction();
    if (!coming.empty() && coming.front().bci == bci_) {
      enter_stack_map_frame(coming.front(), is_reachable);
      coming = coming.subspan(1);
    } else if (!is_reachable) {
      refuse_code("Expecting a stack map frame", coming.empty() ? kBadCodeReason : kMissingFrameReason);
    }

    // A handler that took the local variables before takes them again, unless they have changed.
    bool must_check_handlers = frame_.take_locals_changed();
    for (; !coming_handlers_.empty() && coming_handlers_.back().first == bci_; coming_handlers_.pop_back()) {
      const uint16_t index = coming_handlers_.back().second;
      open_handlers_.insert(std::ranges::lower_bound(open_handlers_, index), index);
      must_check_handlers = true;
    }
    if (must_check_handlers) {
      check_handlers(frame_.is_this_uninitialized());
    }
    is_reachable = check_instruction();
  }
  if (is_reachable) {
    refuse_code("Control flow falls through code end");
  }
}

void MethodVerifier::enter_stack_map_frame(const StackMapFrame& target, bool is_reachable) {
  if (is_reachable) {
    if (Mismatch reason = find_mismatch(target, frame_.stack(), frame_.is_this_uninitialized())) {
      refuse_mismatch("Instruction type does not match stack map", std::move(*reason), target);
    }
  }
  frame_.assign(stack_maps_.locals_of(target), stack_maps_.stack_of(target), target.is_this_uninitialized);
  frame_.begin_instruction();
}

bool MethodVerifier::check_instruction() {
  const uint8_t* const instruction = method_->bytecode + bci_;
  const Bytecode code{*instruction};
  const bool was_this_uninitialized = frame_.is_this_uninitialized();
  apply_instruction({types_, frame_, *method_, bci_});

  if (is_between(code, Bytecode::Ifeq, Bytecode::Goto) || code == Bytecode::Ifnull || code == Bytecode::Ifnonnull) {
    check_branch(read_s2(instruction + 1));
    return code != Bytecode::Goto;
  }
  switch (code) {
    case Bytecode::GotoW:
      check_branch(read_s4(instruction + 1));
      return false;
    case Bytecode::Tableswitch:
    case Bytecode::Lookupswitch:
      check_switch();
      return false;
    case Bytecode::Invokespecial:
      // A constructor may throw at any stage, so its handlers take the object both raw and initialized.
      check_handlers(was_this_uninitialized);
      return true;
    default:
      return code != Bytecode::Athrow && !is_between(code, Bytecode::Ireturn, Bytecode::Return);
  }
}

void MethodVerifier::check_switch() {
  if (types_.klass().major_version < class_version::kJava7) {
    for (uint32_t padding = bci_ + 1; padding % 4 != 0; ++padding) {
      if (method_->bytecode[padding] != 0) {
        refuse_code("Nonzero padding byte in lookupswitch or tableswitch");
      }
    }
  }
  const SwitchView cases(method_->bytecode, bci_);
  for (uint32_t index = 1; index < cases.count(); ++index) {
    if (cases.key(index - 1) >= cases.key(index)) {
      refuse_code("Bad lookupswitch instruction");
    }
  }
  check_branch(static_cast<int32_t>(cases.default_target() - bci_));
  for (uint32_t index = 0; index < cases.count(); ++index) {
    check_branch(static_cast<int32_t>(cases.target(index) - bci_));
  }
}

void MethodVerifier::check_branch(int32_t offset) {
  constexpr int32_t kLongestJump = 65535;
  if (offset < -kLongestJump || offset > kLongestJump) {
    refuse_types(fmt::format("Illegal target of jump or branch (bci {} + offset {})", bci_, offset),
                 "Invalid stackmap specification.");
  }
  const int32_t target_bci = static_cast<int32_t>(bci_) + offset;
  const StackMapFrame* const target = stack_maps_.find(static_cast<uint32_t>(target_bci));
  if (target == nullptr) {
    refuse_missing_frame(target_bci);
  }
  if (Mismatch reason = find_mismatch(*target, frame_.stack(), frame_.is_this_uninitialized())) {
    refuse_mismatch(fmt::format("Inconsistent stackmap frames at branch target {}", target_bci), std::move(*reason),
                    *target);
  }
}

void MethodVerifier::check_handlers(bool is_this_uninitialized) {
  std::erase_if(open_handlers_, [&](uint16_t index) { return handlers_[index].range.end_bci <= bci_; });
  for (const uint16_t index : open_handlers_) {
    const Handler& handler = handlers_[index];
    if (handler.frame == nullptr) {
      refuse_missing_frame(handler.range.handler_bci);
    }
    if (Mismatch reason = find_mismatch(*handler.frame, {&handler.caught, 1}, is_this_uninitialized)) {
      refuse_mismatch(fmt::format("Stack map does not match the one at exception handler {}", handler.frame->bci),
                      std::move(*reason), *handler.frame);
    }
  }
}

MethodVerifier::Mismatch MethodVerifier::find_mismatch(const StackMapFrame& target,
                                                       std::span<const VerificationType> stack,
                                                       bool is_this_uninitialized) {
  if (stack.size() != target.stack_size) {
    return std::string(kStackSizeReason);
  }
  const std::span<const VerificationType> locals = stack_maps_.locals_of(target);
  for (size_t index = 0; index < locals.size(); ++index) {
    if (!types_.is_assignable(frame_.local(index), locals[index])) {
      return mismatch_reason(describe_local(frame_.local(index), index),
                             describe_local(locals[index], index, "stack map"));
    }
  }
  const std::span<const VerificationType> expected = stack_maps_.stack_of(target);
  for (size_t index = 0; index < stack.size(); ++index) {
    if (!types_.is_assignable(stack[index], expected[index])) {
      return mismatch_reason(describe_stack_entry(stack[index], index),
                             describe_stack_entry(expected[index], index, "stack map"));
    }
  }
  if (is_this_uninitialized && !target.is_this_uninitialized) {
    return "Current frame's flags are not assignable to stack map frame's.";
  }
  return std::nullopt;
}

void MethodVerifier::refuse_mismatch(std::string message, std::string reason, const StackMapFrame& target) {
  const uint32_t location = reason == kStackSizeReason ? bci_ : target.bci;
  throw Refusal{Refusal::Kind::Verify,
                std::move(message),
                std::move(reason),
                true,
                describe_type_frame(target.bci, target.is_this_uninitialized, stack_maps_.locals_of(target),
                                    stack_maps_.stack_of(target)),
                location};
}

void MethodVerifier::refuse_missing_frame(int64_t target) {
  refuse_code(fmt::format("Expecting a stackmap frame at branch target {}", target), kMissingFrameReason);
}

}  // namespace landfall
