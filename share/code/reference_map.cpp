#include "share/code/reference_map.hpp"

#include <algorithm>
#include <new>

#include "share/classfile/class_loader_data.hpp"
#include "share/code/liveness.hpp"
#include "share/code/local_variables.hpp"
#include "share/objects/class.hpp"

namespace landfall {
namespace {

std::vector<Register> list_registers(const BitSet& set) {
  std::vector<Register> registers;
  set.for_each([&](uint32_t reg) { registers.push_back(static_cast<Register>(reg)); });
  return registers;
}

}  // namespace

std::vector<Register> find_live_references(const Code& code, const Instruction* pc) {
  BitSet live = find_live_registers(code, pc, RegisterUse::Reference);
  if (code.generation == 0 && !code.method()->holder->loader_data->is_boot()) {
    for (const LocalVariable& local : find_local_variables(code, pc)) {
      if (local.kind == LocalVariable::Kind::Reference) {
        live.add(local.reg);
      }
    }
  }
  return list_registers(live);
}

std::vector<Register> find_live_primitives(const Code& code, const Instruction* pc) {
  return list_registers(find_live_registers(code, pc, RegisterUse::Primitive));
}

std::span<const Register> live_references(Code& code, const Instruction* pc, std::vector<Register>& scratch) {
  const uint32_t offset = code.offset_of(pc);
  for (auto map = AtomicAccess::load_acquire(&code.reference_maps); map; map = map->next) {
    if (map->offset == offset) {
      return map->registers();
    }
  }
  scratch = find_live_references(code, pc);
  try {
    auto* const map =
        code.method()->holder->loader_data->arena().create<ReferenceMap>(scratch.size() * sizeof(Register));
    map->offset = offset;
    map->count = static_cast<uint32_t>(scratch.size());
    std::ranges::copy(scratch, reinterpret_cast<Register*>(map + 1));
    do {
      map->next = AtomicAccess::load(&code.reference_maps);
    } while (AtomicAccess::cmpxchg(&code.reference_maps, map->next, Narrow<const ReferenceMap>(map)) != map->next);
    return map->registers();
  } catch (const std::bad_alloc&) {
    return scratch;
  }
}

}  // namespace landfall
