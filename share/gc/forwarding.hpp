#pragma once

#include "share/gc/crew.hpp"
#include "share/objects/object.hpp"
#include "share/port/atomic_access.hpp"

namespace landfall {

/// The header of a condemned object during a young collection.
///
/// A new address does not fit in the lock word, and some CPUs cannot exchange the whole header. So a worker first
/// claims the lock word, then copies the object, puts the new address where the class was, and releases the lock word.
class Forwarding {
 public:
  static LockWord load(Object* object) { return AtomicAccess::load_acquire(&object->lock_word); }

  /// Whether some worker has found the object live.
  static bool is_claimed(LockWord word) { return word.state() == LockWord::State::Collector; }

  static bool try_claim(Object* object, LockWord original) {
    return AtomicAccess::cmpxchg(&object->lock_word, original, kClaimed, MemoryOrder::Relaxed) == original;
  }

  static void publish_copy(Object* object, Object* copy) {
    object->narrow_class = Narrow<Class>::from_bits(HeapReference(copy).bits());
    AtomicAccess::release_store(&object->lock_word, kCopied);
  }

  /// The caller restores the lock word after the collection.
  static void publish_staying(Object* object) { AtomicAccess::release_store(&object->lock_word, kStaying); }

  /// Where a claimed object lives from now on. Waits until that has been published.
  static Object* destination(Object* object) {
    // A failed claim is a relaxed load, so the next load may even find the word from before the claim.
    LockWord word = load(object);
    for (Backoff backoff; word != kCopied && word != kStaying; word = load(object)) {
      backoff.wait();
    }
    return word == kCopied ? HeapReference::from_bits(object->narrow_class.bits()).get() : object;
  }

 private:
  static constexpr LockWord kClaimed{LockWord::State::Collector, 0};
  static constexpr LockWord kCopied{LockWord::State::Collector, 1};
  static constexpr LockWord kStaying{LockWord::State::Collector, 2};
};

}  // namespace landfall
