#include "share/code/method_profile.hpp"

#include <algorithm>
#include <vector>

#include "share/classfile/class_loader_data.hpp"
#include "share/code/linkage.hpp"
#include "share/code/method_outline.hpp"
#include "share/objects/class.hpp"

namespace landfall {
namespace {

uint32_t branch_cell_count(const Method& method, uint32_t bci) {
  const auto code = Bytecode{method.bytecode[bci]};
  if (code == Bytecode::Tableswitch || code == Bytecode::Lookupswitch) {
    return SwitchView(method.bytecode, bci).count() + 1;
  }
  const bool is_conditional =
      is_between(code, Bytecode::Ifeq, Bytecode::IfAcmpne) || code == Bytecode::Ifnull || code == Bytecode::Ifnonnull;
  return is_conditional ? 2 : 0;
}

MethodProfile* make_profile(const Method& method) {
  Arena& arena = method.holder->loader_data->arena();
  auto* const profile = arena.create<MethodProfile>();
  const MethodOutline outline(method);
  const std::span<const uint8_t> code(method.bytecode, method.bytecode_length);
  std::vector<uint32_t> keys;
  for (uint32_t bci = 0; bci < code.size(); bci += instruction_length(code, bci)) {
    const bool is_dispatched =
        Bytecode{code[bci]} == Bytecode::Invokevirtual || Bytecode{code[bci]} == Bytecode::Invokeinterface;
    const uint32_t edges = branch_cell_count(method, bci);
    profile->has_branches = profile->has_branches || edges != 0;
    keys.insert(keys.end(), outline.is_loop_header(bci) ? 1 : 0, 2 * bci);
    keys.insert(keys.end(), is_dispatched ? MethodProfile::kReceiverCells : edges, 2 * bci + 1);
  }
  if (!keys.empty()) {
    profile->cells = arena.create_array<ProfileCell>(keys.size());
    profile->keys = arena.create_array<uint32_t>(keys.size());
    std::ranges::copy(keys, profile->keys.begin());
  }
  return profile;
}

}  // namespace

MethodProfile& MethodProfile::of(Method* method) {
  if (!AtomicAccess::load_acquire(&method->profile)) {
    AtomicAccess::cmpxchg(&method->profile, Narrow<MethodProfile>(), Narrow(make_profile(*method)));
  }
  return *AtomicAccess::load_acquire(&method->profile).get();
}

void MethodProfile::count_receiver(ProfileCell* cells, Class* receiver, const Class* owner) {
  for (ProfileCell& cell : std::span(cells, kReceiverCells - 1)) {
    if (!AtomicAccess::load(&cell.klass) && outlives(receiver, owner)) {
      AtomicAccess::cmpxchg(&cell.klass, Narrow<Class>(), Narrow(receiver));
    }
    if (AtomicAccess::load(&cell.klass).get() == receiver) {
      return cell.increment();
    }
  }
  cells[kReceiverCells - 1].increment();
}

ProfileCell* MethodProfile::find(uint32_t key) const {
  const auto found = std::ranges::lower_bound(keys, key);
  return found != keys.end() && *found == key ? &cells[static_cast<size_t>(found - keys.begin())] : nullptr;
}

}  // namespace landfall
