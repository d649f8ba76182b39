#pragma once

#include "share/code/code.hpp"
#include "share/code/linkage.hpp"
#include "share/code/method_profile.hpp"
#include "zero/handlers/objects.hpp"
#include "zero/machine.hpp"

namespace landfall::zero::handlers {

// What the translator adds for its own sake. Threads race on the counts, and may lose some.

LANDFALL_ALWAYS_INLINE Flow count(Machine& machine) {
  uint32_t* const counter = machine.pc->mutable_word(info_of(Opcode::Count).offsets[0]);
  const uint32_t left = AtomicAccess::load(counter) - 1;
  AtomicAccess::store(counter, left);
  return next_if(static_cast<int32_t>(left) > 0);
}

LANDFALL_ALWAYS_INLINE void profile_receiver(Machine& machine, In receiver, Pointer pointer) {
  if (receiver.reference == nullptr) {
    return;
  }
  ReceiverProfile& profile = *pointer.to<ReceiverProfile>();
  const Narrow<Class> klass = receiver.reference->narrow_class;
  if (!AtomicAccess::load(&profile.klass) && outlives(klass.get(), FrameHeader::of(machine.frame).method->holder)) {
    AtomicAccess::release_store(&profile.klass, klass);
  }
  uint8_t* const counter = AtomicAccess::load(&profile.klass) == klass ? &profile.hits : &profile.misses;
  const uint8_t seen = AtomicAccess::load(counter);
  AtomicAccess::store(counter, static_cast<uint8_t>(seen == UINT8_MAX ? seen : seen + 1));
}

LANDFALL_ALWAYS_INLINE void count_edge(Machine& machine) {
  constexpr OpcodeInfo kLayout = info_of(Opcode::CountEdge);
  uint32_t* const own = machine.pc->mutable_word(kLayout.offsets[0]);
  AtomicAccess::store(own, AtomicAccess::load(own) + 1);
  if (auto* const cell = Pointer{machine.pc->word(kLayout.offsets[1])}.to<ProfileCell>()) {
    cell->increment();
  }
}

LANDFALL_ALWAYS_INLINE void profile_classes(In receiver, Pointer cells, Pointer owner) {
  if (receiver.reference != nullptr) {
    MethodProfile::count_receiver(cells.to<ProfileCell>(), receiver.reference->klass(), owner.to<Class>());
  }
}

LANDFALL_ALWAYS_INLINE void assume_final() {}

LANDFALL_ALWAYS_INLINE Flow check_stack(Machine& machine, int32_t slots) {
  return next_if(!machine.thread->stack().overflows(machine.frame + slots));
}

inline constexpr auto kCount = count;
inline constexpr auto kProfileReceiver = profile_receiver;
inline constexpr auto kCountEdge = count_edge;
inline constexpr auto kProfileClasses = profile_classes;
inline constexpr auto kCountHot = count;
inline constexpr auto kAssumeFinal = assume_final;
inline constexpr auto kCheckStack = check_stack;

}  // namespace landfall::zero::handlers
