#include "share/classfile/verifier/stack_map_table.hpp"

#include <algorithm>
#include <string>

#include "share/classfile/verifier/refusal.hpp"
#include "share/classfile/verifier/stack_map_format.hpp"

namespace landfall {
namespace {

using namespace stack_map;

void require(bool condition, std::string_view complaint, Refusal::Kind kind = Refusal::Kind::StackMapFormat) {
  if (!condition) [[unlikely]] {
    throw Refusal{kind, "StackMapTable format error: " + std::string(complaint)};
  }
}

void require_size(bool condition) {
  require(condition, "bad type array size", Refusal::Kind::CodeFormat);
}

}  // namespace

void StackMapTable::read(const Method& method, const TypeFrame& entry) {
  frames_.clear();
  unread_ = method.code_attributes().find(types_.pool(), "StackMapTable").value_or(Bytes());
  if (unread_.empty()) {
    return;
  }
  locals_.assign(1, Local{});
  stacks_.clear();
  expanded_.clear();
  expanded_last_local_ = 0;

  StackMapFrame frame{};
  for (const VerificationType type : entry.locals()) {
    add_local(frame, type);
  }
  for (uint16_t remaining = take_u2(); remaining > 0; --remaining) {
    const uint32_t delta = read_frame(frame);
    frame.bci = frames_.empty() ? delta : frame.bci + delta + 1;
    require_size(frame.local_count <= method.max_locals && frame.stack_size <= method.max_stack);
    if (!code_.starts_instruction(frame.bci)) {
      refuse_code("StackMapTable error: bad offset", "Invalid stackmap specification.");
    }
    frames_.push_back(frame);
  }
  require(unread_.empty(), "wrong attribute size");
}

uint32_t StackMapTable::read_frame(StackMapFrame& frame) {
  const uint8_t form = *take(1);
  frame.stack_start = static_cast<uint32_t>(stacks_.size());
  frame.stack_size = 0;
  if (form < kReserved) {
    read_stack(frame, form / kOneStackItem);
    return form % kOneStackItem;
  }
  const uint16_t delta = take_u2();
  require(form >= kOneStackItemExtended, "reserved frame type");
  if (form == kOneStackItemExtended) {
    read_stack(frame, 1);
  } else if (form < kSameExtended) {
    chop_locals(frame, kSameExtended - form);
  } else if (form < kFull) {
    read_locals(frame, form - kSameExtended);
  } else {
    frame = {.bci = frame.bci,
             .last_local = 0,
             .local_count = 0,
             .stack_start = frame.stack_start,
             .stack_size = 0,
             .is_this_uninitialized = false};
    read_locals(frame, take_u2());
    read_stack(frame, take_u2());
  }
  return delta;
}

void StackMapTable::read_locals(StackMapFrame& frame, uint32_t count) {
  for (; count > 0; --count) {
    const VerificationType type = take_type();
    add_local(frame, type);
    if (type.is_first_half()) {
      add_local(frame, type.second_half());
    }
  }
}

void StackMapTable::read_stack(StackMapFrame& frame, uint32_t count) {
  for (; count > 0; --count) {
    const VerificationType type = take_type();
    stacks_.push_back(type);
    if (type.is_first_half()) {
      stacks_.push_back(type.second_half());
    }
    frame.is_this_uninitialized |= type == VerificationType::UninitializedThis;
  }
  frame.stack_size = static_cast<uint32_t>(stacks_.size()) - frame.stack_start;
}

void StackMapTable::add_local(StackMapFrame& frame, VerificationType type) {
  const bool is_this = type == VerificationType::UninitializedThis;
  locals_.push_back({type, frame.last_local, is_this || locals_[frame.last_local].reaches_uninitialized_this});
  frame.last_local = static_cast<uint32_t>(locals_.size() - 1);
  ++frame.local_count;
  frame.is_this_uninitialized |= is_this;
}

void StackMapTable::chop_locals(StackMapFrame& frame, uint32_t count) const {
  while (count > 0) {
    require_size(frame.local_count > 0);
    const Local& chopped = locals_[frame.last_local];
    count -= chopped.type.is_second_half() ? 0 : 1;
    frame.last_local = chopped.previous;
    --frame.local_count;
  }
  frame.is_this_uninitialized = locals_[frame.last_local].reaches_uninitialized_this;
}

const uint8_t* StackMapTable::take(size_t size) {
  require(size <= unread_.size(), "access beyond the end of attribute");
  const uint8_t* const taken = unread_.data();
  unread_ = unread_.subspan(size);
  return taken;
}

VerificationType StackMapTable::take_type() {
  using Type = VerificationType;
  static constexpr Type kPlainTypes[] = {Type::Top,  Type::Integer,          Type::Float, Type::Double, Type::Long,
                                         Type::Null, Type::UninitializedThis};
  const Item item{*take(1)};
  if (item < Item::Object) {
    return kPlainTypes[static_cast<size_t>(item)];
  }
  require(item <= Item::Uninitialized, "bad verification type");
  const uint16_t operand = take_u2();
  if (item == Item::Object) {
    require(types_.pool().tag(operand) == ConstantTag::Class, "bad class index");
    return types_.of_class_entry(operand);
  }
  require(code_.is_new(operand), "bad offset for Uninitialized", Refusal::Kind::CodeFormat);
  return Type::uninitialized(operand);
}

const StackMapFrame* StackMapTable::find(uint32_t bci) const {
  const auto found = std::ranges::lower_bound(frames_, bci, {}, &StackMapFrame::bci);
  return found != frames_.end() && found->bci == bci ? &*found : nullptr;
}

std::span<const VerificationType> StackMapTable::locals_of(const StackMapFrame& frame) {
  if (frame.last_local != expanded_last_local_) {
    expanded_.resize(frame.local_count);
    uint32_t local = frame.last_local;
    for (size_t index = expanded_.size(); index > 0; --index) {
      expanded_[index - 1] = locals_[local].type;
      local = locals_[local].previous;
    }
    expanded_last_local_ = frame.last_local;
  }
  return expanded_;
}

}  // namespace landfall
