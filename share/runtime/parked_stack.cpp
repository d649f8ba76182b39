#include "share/runtime/parked_stack.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "share/classfile/class_builder.hpp"
#include "share/classfile/library.hpp"
#include "share/code/frame_layout.hpp"
#include "share/code/stubs.hpp"
#include "share/gc/heap.hpp"
#include "share/runtime/java_stack.hpp"

namespace landfall {
namespace {

constinit const LibraryClass kContinuation{"jdk/internal/vm/Continuation"};
constinit const LibraryField<Object*> kTail{kContinuation, "tail"};

// The library takes a chunk for empty when `sp` equals `bottom`, which stays zero.
constinit const LibraryClass kChunk{"jdk/internal/vm/StackChunk"};
constinit const LibraryField<uint32_t> kWordCount{kChunk, "sp"};
constinit const LibraryField<uint32_t> kExtent{kChunk, "size"};
constinit const LibraryField<Object*> kWords{kChunk, "vm_words"};
constinit const LibraryField<Object*> kReferences{kChunk, "vm_references"};
constinit const LibraryField<uint32_t> kReferenceCount{kChunk, "vm_reference_count"};
constinit const LibraryField<uint32_t> kLockCount{kChunk, "vm_lock_count"};
constinit const LibraryField<uint32_t> kLockOwner{kChunk, "vm_lock_owner"};
constinit const LibraryField<int64_t> kWaiter{kChunk, "vm_waiter"};

/// The last word of a frame.
struct FrameMark {
  Narrow<const FrameLayout> layout;
  uint32_t distance;
};

/// The tops of a chunk's two stacks.
struct Tops {
  explicit Tops(Object* chunk)
      : first_word(as_array(kWords.get(chunk))->data<uint64_t>()),
        word(first_word + kWordCount.get(chunk)),
        first_reference(as_array(kReferences.get(chunk))->data<HeapReference>()),
        reference(first_reference + kReferenceCount.get(chunk)) {}

  void save(Object* chunk) const {
    kWordCount.set(chunk, static_cast<uint32_t>(word - first_word));
    kReferenceCount.set(chunk, static_cast<uint32_t>(reference - first_reference));
  }

  /// After pushing, from where `reference` was.
  void mark_cards_since(HeapReference* start) const {
    CardTable::record_stores(start, static_cast<size_t>(reference - start) * sizeof(HeapReference));
  }

  /// Clears the element, so that the chunk keeps nothing alive that the running code has let go.
  Object* pop_reference() { return std::exchange(*--reference, HeapReference(nullptr)).get(); }

  uint64_t* first_word;
  uint64_t* word;
  HeapReference* first_reference;
  HeapReference* reference;
};

/// Pops up to `count` frames as ParkedStack::thaw() describes, leaving their references to `pop_references`.
template <typename PopReferences>
FramePosition pop_frames(Tops& tops, Slot* base, size_t count, Slot* callee, const PopReferences& pop_references) {
  const Instruction* const return_to_base = stub_entry(Stub::ReturnToContinuation).get();
  FramePosition newest{};
  for (; count > 0 && tops.word != tops.first_word; --count) {
    const auto mark = std::bit_cast<FrameMark>(*--tops.word);
    const FrameLayout& layout = *mark.layout.get();
    Slot* const frame = base + mark.distance;
    for (const Register reg : std::views::reverse(layout.primitives())) {
      frame[reg].wide = *--tops.word;
    }
    pop_references(layout, frame);
    FrameHeader::of(frame) = {return_to_base, mark.distance, layout.method};
    if (callee != nullptr) {
      FrameHeader::of(callee).resume = past_call(layout.pc);
      FrameHeader::of(callee).caller_offset = static_cast<uint32_t>(callee - frame);
    }
    if (newest.frame == nullptr) {
      newest = {frame, layout.pc};
    }
    callee = frame;
  }
  return newest;
}

bool is_good_length(Object* array, size_t needed) {
  constexpr size_t kHarmlessWaste = 128;
  const auto length = static_cast<size_t>(as_array(array)->length);
  return length >= needed && length <= (4 * needed) + kHarmlessWaste;
}

/// A first array is exact, since most threads park at one depth. Later ones leave room to grow.
int32_t new_length(Object* old_array, size_t needed) {
  return static_cast<int32_t>(old_array == nullptr ? needed : needed + (needed / 4));
}

}  // namespace

void ParkedStack::Growth::add(const FrameLayout& layout) {
  words += layout.primitive_count + 1U;
  references += layout.reference_count + (layout.may_be_unloaded ? 1U : 0U);
}

ParkedStack::ParkedStack(Object* continuation) : chunk_(kTail.get(continuation)) {}

bool ParkedStack::is_empty() const {
  return chunk_ == nullptr || kWordCount.get(chunk_) == 0;
}

uint32_t ParkedStack::extent() const {
  return kExtent.get(chunk_);
}

bool ParkedStack::suits(Growth growth) const {
  return exists() && is_good_length(kWords.get(chunk_), kWordCount.get(chunk_) + growth.words) &&
         is_good_length(kReferences.get(chunk_), kReferenceCount.get(chunk_) + growth.references);
}

void ParkedStack::resize(Handle continuation, Growth growth) {
  Local chunk(kTail.get(continuation.get()));
  if (chunk.is_null()) {
    chunk.set(kChunk.allocate());
  }
  const int32_t word_length = new_length(kWords.get(chunk.get()), kWordCount.get(chunk.get()) + growth.words);
  const int32_t reference_length =
      new_length(kReferences.get(chunk.get()), kReferenceCount.get(chunk.get()) + growth.references);
  const Local words(Heap::allocate_array(primitive_array_class(BasicType::Long), word_length));
  Array* const references = library::kObject.allocate_array(reference_length);

  if (kWordCount.get(chunk.get()) != 0) {
    const Tops tops(chunk.get());
    std::copy(tops.first_word, tops.word, words.array()->data<uint64_t>());
    std::copy(tops.first_reference, tops.reference, references->data<HeapReference>());
    CardTable::record_stores(references->data<HeapReference>(),
                             kReferenceCount.get(chunk.get()) * sizeof(HeapReference));
  }
  kWords.set(chunk.get(), words.get());
  kReferences.set(chunk.get(), references);
  kTail.set(continuation.get(), chunk.get());
}

void ParkedStack::push_frames(std::span<const FrameToPark> newest_first, const Slot* base) {
  Tops tops(chunk_);
  HeapReference* const start = tops.reference;
  // Of the frames that were here already, only a large one can reach further than the new ones.
  uint32_t extent = is_empty() ? 0 : kExtent.get(chunk_);
  for (const auto [layout, frame] : std::views::reverse(newest_first)) {
    if (layout->may_be_unloaded) {
      *tops.reference++ = HeapReference(layout->method->holder->mirror());
    }
    for (const Register reg : layout->references()) {
      *tops.reference++ = HeapReference(frame[reg].reference);
    }
    for (const Register reg : layout->primitives()) {
      *tops.word++ = frame[reg].wide;
    }
    const auto distance = static_cast<uint32_t>(frame - base);
    *tops.word++ = std::bit_cast<uint64_t>(FrameMark{Narrow(layout), distance});
    const bool is_large = layout->register_count > JavaStack::kUncheckedFrameSlots;
    extent = std::max(extent, distance + (is_large ? layout->register_count : 0U));
  }
  tops.mark_cards_since(start);
  tops.save(chunk_);
  kExtent.set(chunk_, extent);
}

FramePosition ParkedStack::thaw(Slot* base, size_t count, Slot* callee) {
  Tops tops(chunk_);
  const FramePosition newest = pop_frames(tops, base, count, callee, [&](const FrameLayout& layout, Slot* frame) {
    for (const Register reg : std::views::reverse(layout.references())) {
      frame[reg].reference = tops.pop_reference();
    }
    if (layout.may_be_unloaded) {
      tops.pop_reference();
    }
  });
  tops.save(chunk_);
  return newest;
}

void ParkedStack::push_locks(std::span<const HeldLock> locks, uint32_t base_offset) {
  Tops tops(chunk_);
  HeapReference* const start = tops.reference;
  for (const HeldLock& lock : std::views::reverse(locks)) {
    *tops.reference++ = HeapReference(lock.object);
    *tops.word++ = lock.frame_offset - base_offset;
  }
  tops.mark_cards_since(start);
  tops.save(chunk_);
  kLockCount.set(chunk_, static_cast<uint32_t>(locks.size()));
}

uint32_t ParkedStack::lock_count() const {
  return kLockCount.get(chunk_);
}

void ParkedStack::pop_locks(LockStack& locks, uint32_t base_offset) {
  Tops tops(chunk_);
  for (uint32_t count = lock_count(); count > 0; --count) {
    locks.push({tops.pop_reference(), base_offset + static_cast<uint32_t>(*--tops.word)});
  }
  tops.save(chunk_);
  kLockCount.set(chunk_, 0);
}

uint32_t ParkedStack::lock_owner() const {
  return exists() ? kLockOwner.get(chunk_) : 0;
}

VirtualWaiter* ParkedStack::waiter() const {
  return exists() ? reinterpret_cast<VirtualWaiter*>(static_cast<uintptr_t>(kWaiter.get(chunk_))) : nullptr;
}

void ParkedStack::set_monitor_state(uint32_t lock_owner, VirtualWaiter* waiter) {
  kLockOwner.set(chunk_, lock_owner);
  kWaiter.set(chunk_, static_cast<int64_t>(reinterpret_cast<uintptr_t>(waiter)));
}

// The base is all zeros, which is an entry frame with no caller.
ParkedFrames::ParkedFrames(Object* continuation) {
  const ParkedStack stack(continuation);
  if (stack.is_empty()) {
    return;
  }
  slots_.resize(FrameHeader::kSlots + stack.extent() + JavaStack::kUncheckedFrameSlots);
  Tops tops(stack.chunk_);
  for (uint32_t count = stack.lock_count(); count > 0; --count) {
    locks_.push_back({(--tops.reference)->get(), static_cast<uint32_t>(*--tops.word)});
  }
  top_ = pop_frames(tops, slots_.data() + FrameHeader::kSlots, SIZE_MAX, nullptr, [](const FrameLayout&, Slot*) {});
}

}  // namespace landfall
