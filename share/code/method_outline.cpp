#include "share/code/method_outline.hpp"

#include <algorithm>
#include <utility>

#include "share/objects/descriptor.hpp"

namespace landfall {

MethodOutline::MethodOutline(const Method& method) : marks_(method.bytecode_length + 1U) {
  const std::span<const uint8_t> code(method.bytecode, method.bytecode_length);
  start_block(0);
  for (uint32_t bci = 0; bci < code.size();) {
    const uint32_t length = instruction_length(code, bci);
    if (length == 0) {
      throw MalformedBytecode{"Bad instruction"};
    }
    marks_[bci] |= kInstructionStart;
    note_instruction(method.bytecode, bci, length);
    bci += length;
  }
  for (uint16_t index = 0, count = method.exception_range_count(); index < count; ++index) {
    start_block(method.exception_range(index).handler_bci, kHandler);
  }
  if (!std::ranges::all_of(block_starts_, [this](uint16_t bci) { return has(bci, kInstructionStart); })) {
    throw MalformedBytecode{"Illegal target of jump or branch"};
  }
  std::ranges::sort(block_starts_);
  if ((method.is_compiled_lambda_form || method.is_force_inline) && !has_subroutines()) {
    classify_stores(method);
  }
  std::ranges::sort(written_locals_);
  written_locals_.erase(std::unique(written_locals_.begin(), written_locals_.end()), written_locals_.end());
}

/// Whether the store at `bci` ends `aload local; checkcast; dup; astore local`.
bool MethodOutline::stores_own_cast(const uint8_t* code, uint32_t bci, uint16_t local) const {
  constexpr uint32_t kCastAndDup = 4;
  const auto follows = [&](uint32_t at, Bytecode bytecode) {
    return (marks_[at] & (kInstructionStart | kBlockStart)) == kInstructionStart && Bytecode{code[at]} == bytecode;
  };
  if (bci <= kCastAndDup || starts_block(bci) || !follows(bci - 1, Bytecode::Dup) ||
      !follows(bci - kCastAndDup, Bytecode::Checkcast)) {
    return false;
  }
  uint32_t load = bci - kCastAndDup - 1;
  while (!has(load, kInstructionStart)) {
    --load;
  }
  const std::optional<LocalAccess> access = decode_local_access(code + load);
  return access && access->code == Bytecode::Aload && access->index == local;
}

// With no loops, blocks are translated in order. A local's last store then settles it if that store is on every path to
// a later load: if it is ahead of any branch and any handler's range, or if nothing else gives it a value.
void MethodOutline::classify_stores(const Method& method) {
  std::vector<std::pair<uint16_t, uint32_t>> writes;
  // A block goes on past a conditional branch, but what follows that is not on every path.
  uint32_t prologue_end = block_starts_.size() > 1 ? block_starts_[1] : method.bytecode_length;
  for (uint32_t bci = 0; bci < method.bytecode_length; ++bci) {
    if (has(bci, kInstructionStart) && decode_branch_target(method.bytecode, bci)) {
      prologue_end = std::min(prologue_end, bci);
    }
    const std::optional<LocalAccess> access =
        has(bci, kInstructionStart) ? decode_local_access(method.bytecode + bci) : std::nullopt;
    if (access && access->is_store() && stores_own_cast(method.bytecode, bci, access->index)) {
      marks_[bci] |= kRecast;
    } else if (access && (access->is_store() || access->code == Bytecode::Iinc)) {
      writes.emplace_back(access->index, bci);
    }
  }
  std::ranges::sort(writes);
  written_locals_.clear();

  for (uint16_t index = 0, count = method.exception_range_count(); index < count; ++index) {
    prologue_end = std::min<uint32_t>(prologue_end, method.exception_range(index).start_bci);
  }
  const uint32_t first_free_local =
      (method.is_static() ? 0 : 1) + MethodDescriptor(method.descriptor->view()).parameter_words();
  for (size_t index = 0; index < writes.size(); ++index) {
    const auto [local, bci] = writes[index];
    const bool is_first = index == 0 || writes[index - 1].first != local;
    const bool is_last = index + 1 == writes.size() || writes[index + 1].first != local;
    const bool is_argument = local < first_free_local;
    const bool settles = !has_loops_ && is_last && (bci < prologue_end || (is_first && !is_argument));
    marks_[bci] |= settles ? kSettlingStore : 0;
    // A customized form starts by replacing its handle with a constant.
    if (!(settles && is_first && local == 0 && is_argument && method.is_compiled_lambda_form && method.is_static())) {
      written_locals_.push_back(local);
    }
  }
}

bool MethodOutline::is_written(uint16_t local) const {
  return std::ranges::binary_search(written_locals_, local);
}

void MethodOutline::note_instruction(const uint8_t* code, uint32_t bci, uint32_t length) {
  const auto bytecode = Bytecode{code[bci]};
  if (bytecode < Bytecode::Istore) {
    return;
  }
  if (const std::optional<LocalAccess> access = decode_local_access(code + bci)) {
    if (access->is_store() || access->code == Bytecode::Iinc) {
      written_locals_.push_back(access->index);
    }
  } else if (const std::optional<uint32_t> target = decode_branch_target(code, bci)) {
    note_branch(bci, *target);
    if (bytecode == Bytecode::Jsr || bytecode == Bytecode::JsrW) {
      has_subroutines_ = true;
      // A subroutine that never returns may be called by the last instruction.
      if (bci + length + 1 < marks_.size()) {
        start_block(bci + length);
      }
    }
  } else if (bytecode == Bytecode::Tableswitch || bytecode == Bytecode::Lookupswitch) {
    const SwitchView cases(code, bci);
    note_branch(bci, cases.default_target());
    for (uint32_t index = 0; index < cases.count(); ++index) {
      note_branch(bci, cases.target(index));
    }
  } else if (is_return(bytecode)) {
    ++return_count_;
    last_return_ = bci;
  } else if (bytecode == Bytecode::Invokevirtual || bytecode == Bytecode::Invokeinterface) {
    ++dispatched_call_count_;
  }
  has_monitors_ = has_monitors_ || bytecode == Bytecode::Monitorenter || bytecode == Bytecode::Monitorexit;
  writes_fields_ = writes_fields_ || bytecode == Bytecode::Putfield;
}

void MethodOutline::note_branch(uint32_t from, uint32_t to) {
  has_loops_ = has_loops_ || to <= from;
  start_block(to, to <= from ? kLoopHeader : 0);
}

void MethodOutline::start_block(uint32_t bci, uint8_t further_marks) {
  if (bci >= marks_.size() - 1) {
    throw MalformedBytecode{"Illegal target of jump or branch"};
  }
  if (!starts_block(bci)) {
    block_starts_.push_back(static_cast<uint16_t>(bci));
  }
  marks_[bci] |= kBlockStart | further_marks;
}

}  // namespace landfall
