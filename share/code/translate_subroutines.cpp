// A return address is the bytecode index after its `jsr`, and `ret` is a switch over those of its subroutine. Code
// after a `jsr` is translated only once control reaches both that and a `ret`, since otherwise it may be unverified.

#include <algorithm>
#include <utility>

#include "share/code/method_translator.hpp"

namespace landfall {

void MethodTranslator::translate_jsr(uint32_t subroutine) {
  stack_.push({.kind = Value::Kind::ReturnAddress,
               .place = Value::Place::Literal,
               .subroutine = static_cast<uint16_t>(subroutine),
               .literal = next_bci_});
  jump(subroutine);
  subroutine_calls_.push_back({subroutine, next_bci_, return_addresses_});
  for (const SubroutineReturn& exit : subroutine_returns_) {
    reach_continuation(subroutine_calls_.back(), exit);
  }
}

void MethodTranslator::translate_ret(uint16_t local) {
  const auto address = std::ranges::find(return_addresses_, local, &ReturnAddress::local);
  if (address == return_addresses_.end()) {
    throw MalformedBytecode{"Register does not contain a return address"};
  }
  stack_.settle();
  const std::span<const Value> stack = stack_.values();
  subroutine_returns_.push_back(
      {address->subroutine, translation_.draft().ops.size(), {stack.begin(), stack.end()}, return_addresses_});
  translation_.emit(Opcode::LookupSwitch, {local_register(local, Value::Kind::ReturnAddress)});
  has_left_block_ = true;
  for (const SubroutineCall& call : subroutine_calls_) {
    reach_continuation(call, subroutine_returns_.back());
  }
}

/// The caller gets its own return addresses back, except where the subroutine has stored others. The current block has
/// ended, so its addresses can be overwritten.
void MethodTranslator::reach_continuation(const SubroutineCall& call, const SubroutineReturn& exit) {
  if (call.subroutine != exit.subroutine) {
    return;
  }
  const std::vector<ReturnAddress>& at_entry = block_at(call.subroutine).return_addresses;
  return_addresses_ = call.return_addresses;
  for (const ReturnAddress address : exit.return_addresses) {
    if (std::ranges::find(at_entry, address) == at_entry.end()) {
      note_return_address(address);
    }
  }
  reach(call.next_bci, exit.stack);
}

void MethodTranslator::note_return_address(ReturnAddress address) {
  std::erase_if(return_addresses_, [&](ReturnAddress old) { return old.local == address.local; });
  return_addresses_.push_back(address);
}

void MethodTranslator::complete_subroutine_returns() {
  std::ranges::sort(subroutine_calls_, {}, &SubroutineCall::next_bci);
  std::vector<uint32_t>& lists = translation_.draft().lists;
  for (const SubroutineReturn& exit : subroutine_returns_) {
    Op& op = translation_.draft().ops[exit.op];
    op.list_start = static_cast<uint32_t>(lists.size());
    for (const SubroutineCall& call : subroutine_calls_) {
      if (call.subroutine == exit.subroutine) {
        op.target = reach(call.next_bci, exit.stack);
        lists.insert(lists.end(), {call.next_bci, op.target});
      }
    }
    op.list_size = static_cast<uint32_t>(lists.size()) - op.list_start;
  }
}

}  // namespace landfall
