#include "share/classfile/subtype_tables.hpp"

#include <algorithm>
#include <unordered_set>

namespace landfall {
namespace {

constexpr uint8_t kDepthSlots = Class::kDepthSlots;
constexpr uint8_t kArraySlot = Class::kSuperSlots - 1;
constexpr uint8_t kSharedSlots = kArraySlot - kDepthSlots;
/// Object[] is the commonest array supertype, and no array has a superclass at this depth.
constexpr uint8_t kObjectArraySlot = 1;

uint32_t shared_slots_given = 0;

void add_supertype(Class& klass, Class* supertype) {
  Narrow<Class>& slot = klass.supers[supertype->super_slot];
  if (!slot) {
    slot = Narrow<Class>(supertype);
  } else if (slot.get() != supertype) {
    klass.crowded_slots |= 1U << supertype->super_slot;
  }
}

/// Direct interfaces are the likeliest to be asked for, so they get the first choice of the free slots.
void inherit_supertypes(Class& klass) {
  if (klass.super != nullptr) {
    std::ranges::copy(klass.super->supers, klass.supers);
    klass.crowded_slots = klass.super->crowded_slots;
  }
  for (Class* const interface : klass.direct_interfaces) {
    add_supertype(klass, interface);
  }
  for (Class* const interface : klass.all_interfaces) {
    add_supertype(klass, interface);
  }
}

/// Takes the shared slots in turn, passing over those that the class's own supertypes hold.
uint8_t choose_shared_slot(const Class& klass) {
  const uint32_t first = AtomicAccess::fetch_then_add(&shared_slots_given, 1, MemoryOrder::Relaxed) % kSharedSlots;
  uint8_t slot = 0;
  for (uint32_t step = 0; step <= kSharedSlots; ++step) {
    slot = static_cast<uint8_t>(kDepthSlots + (first + step) % kSharedSlots);
    if (!klass.supers[slot]) {
      break;
    }
  }
  return slot;
}

/// A class always holds its own slot.
void enter_itself(Class& klass, uint8_t slot) {
  if (klass.supers[slot]) {
    klass.crowded_slots |= 1U << slot;
  }
  klass.super_slot = slot;
  klass.supers[slot] = Narrow<Class>(&klass);
}

}  // namespace

std::vector<Class*> collect_all_interfaces(const Class* super, std::span<Class* const> direct_interfaces) {
  if (direct_interfaces.empty()) {
    return {};
  }
  constexpr size_t kMostSearchedInOrder = 32;
  std::vector<Class*> all;
  all.reserve(kMostSearchedInOrder);
  all.assign(super->all_interfaces.begin(), super->all_interfaces.end());
  std::unordered_set<Class*> hashed;
  const auto add = [&](Class* interface) {
    if (all.size() > kMostSearchedInOrder && hashed.empty()) {
      hashed.insert(all.begin(), all.end());
    }
    if (hashed.empty() ? std::ranges::find(all, interface) == all.end() : hashed.insert(interface).second) {
      all.push_back(interface);
    }
  };
  for (Class* const direct : direct_interfaces) {
    std::ranges::for_each(direct->all_interfaces, add);
    add(direct);
  }
  return all;
}

void fill_subtype_table(Class& klass) {
  inherit_supertypes(klass);
  const int depth = klass.super == nullptr ? 0 : klass.super->super_slot + 1;
  const bool is_by_depth = !klass.is_interface() && depth < kDepthSlots;
  enter_itself(klass, is_by_depth ? static_cast<uint8_t>(depth) : choose_shared_slot(klass));
}

void fill_array_subtype_table(Class& klass, Class* object_array) {
  inherit_supertypes(klass);
  const bool is_object_array = klass.kind == ClassKind::ReferenceArray && object_array == nullptr;
  enter_itself(klass, is_object_array ? kObjectArraySlot : kArraySlot);
  if (object_array != nullptr) {
    add_supertype(klass, object_array);
    // The other array supertypes are found through the component.
    klass.crowded_slots |= 1U << kArraySlot;
  }
}

}  // namespace landfall
