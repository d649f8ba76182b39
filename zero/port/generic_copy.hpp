#pragma once

#include <bit>

#include "cpu_atomic_access.hpp"
#include "share/port/primitives.hpp"

namespace landfall {

/// Moves a block of kWords aligned machine words through registers. A port may give AlignedCopy a mover of its own.
template <size_t kWords>
struct RegisterMover {
  static constexpr size_t kBytes = kWords * sizeof(uintptr_t);

  /// Loads the whole block before it stores any of it.
  LANDFALL_ALWAYS_INLINE static void move(const uintptr_t* from, uintptr_t* to) {
    uintptr_t words[kWords];
#pragma GCC unroll 16
    for (size_t i = 0; i < kWords; i++) {
      words[i] = CpuAtomics::load(from + i);
    }
#pragma GCC unroll 16
    for (size_t i = 0; i < kWords; i++) {
      CpuAtomics::store(to + i, words[i]);
    }
  }
};

/// An element-atomic copy that makes only aligned accesses. An aligned word holds whole elements, so long copies move
/// words. Every access is an atomic one, which no compiler may split or turn into memmove.
template <typename Mover>
class AlignedCopy {
 public:
  template <typename U>
  LANDFALL_ALWAYS_INLINE static void conjoint(const U* from, U* to, size_t count) {
    if (may_copy_forward(from, to, count * sizeof(U))) {
      copy<Forward>(from, to, count);
    } else {
      copy<Backward>(from + count, to + count, count);
    }
  }

 private:
  using Word = uintptr_t;

  /// Below this many elements, aligning costs more than it saves.
  static constexpr size_t kFewElements = 12;

  /// A cursor stands between the part that is done and the part that is not. `take` steps over the next `count` items
  /// and returns the lowest of them.
  struct Forward {
    template <typename T>
    LANDFALL_ALWAYS_INLINE static T* take(T*& cursor, size_t count = 1) {
      cursor += count;
      return cursor - count;
    }
  };

  struct Backward {
    template <typename T>
    LANDFALL_ALWAYS_INLINE static T* take(T*& cursor, size_t count = 1) {
      cursor -= count;
      return cursor;
    }
  };

  static size_t offset_in_word(const void* address) { return reinterpret_cast<uintptr_t>(address) % sizeof(Word); }

  template <typename Direction, typename U>
  LANDFALL_ALWAYS_INLINE static void copy(const U* from, U* to, size_t count) {
    if constexpr (sizeof(U) <= sizeof(Word)) {
      if (count >= kFewElements) {
        copy_long<Direction>(from, to, count);
        return;
      }
    }
    copy_singly<Direction>(from, to, count);
  }

  template <typename Direction, typename U>
  LANDFALL_ALWAYS_INLINE static void copy_singly(const U* from, U* to, size_t count) {
    for (; count > 0; count--) {
      CpuAtomics::store(Direction::take(to), CpuAtomics::load(Direction::take(from)));
    }
  }

  template <typename Direction, typename U>
  [[gnu::noinline]] static void copy_long(const U* from, U* to, size_t count) {
    constexpr size_t kPerWord = sizeof(Word) / sizeof(U);
    for (; kPerWord > 1 && offset_in_word(to) != 0; count--) {
      CpuAtomics::store(Direction::take(to), CpuAtomics::load(Direction::take(from)));
    }
    const size_t words = count / kPerWord;
    if (kPerWord == 1 || offset_in_word(from) == 0) {
      copy_words<Direction>(reinterpret_cast<const Word*>(from), reinterpret_cast<Word*>(to), words);
    } else {
      copy_shifted_words<Direction>(reinterpret_cast<const char*>(from), reinterpret_cast<Word*>(to), words);
    }
    Direction::take(from, words * kPerWord);
    Direction::take(to, words * kPerWord);
    copy_singly<Direction>(from, to, count % kPerWord);
  }

  template <typename Direction>
  LANDFALL_ALWAYS_INLINE static void copy_words(const Word* from, Word* to, size_t words) {
    constexpr size_t kBlockWords = Mover::kBytes / sizeof(Word);
    for (; words >= kBlockWords; words -= kBlockWords) {
      Mover::move(Direction::take(from, kBlockWords), Direction::take(to, kBlockWords));
    }
    copy_singly<Direction>(from, to, words);
  }

  /// Each target word is cut from two aligned source words. The outermost source words reach past the range but never
  /// into another page, and the excess is dropped.
  template <typename Direction>
  [[gnu::no_sanitize_address]] static void copy_shifted_words(const char* from, Word* to, size_t words) {
    constexpr bool kForward = std::is_same_v<Direction, Forward>;
    const size_t offset = offset_in_word(from);
    const Word* source = reinterpret_cast<const Word*>(from - offset) + (kForward ? 0 : 1);
    Word previous = CpuAtomics::load(Direction::take(source));
#pragma GCC unroll 4
    for (; words > 0; words--) {
      const Word next = CpuAtomics::load(Direction::take(source));
      CpuAtomics::store(Direction::take(to), kForward ? cut(previous, next, offset) : cut(next, previous, offset));
      previous = next;
    }
  }

  /// The word that starts `offset` bytes into the first of two adjacent words. The offset is not zero.
  LANDFALL_ALWAYS_INLINE static Word cut(Word first, Word second, size_t offset) {
    const size_t skipped_bits = 8 * offset;
    const size_t kept_bits = 8 * (sizeof(Word) - offset);
    if constexpr (std::endian::native == std::endian::little) {
      return (first >> skipped_bits) | (second << kept_bits);
    } else {
      return (first << skipped_bits) | (second >> kept_bits);
    }
  }
};

using GenericCopy = AlignedCopy<RegisterMover<4>>;

}  // namespace landfall
