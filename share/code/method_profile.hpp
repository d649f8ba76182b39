#pragma once

#include <cstdint>
#include <span>

#include "share/objects/method.hpp"
#include "share/port/atomic_access.hpp"

namespace landfall {

struct OptimizedCode;

/// Threads race on it and may lose counts; it is only ever a hint.
struct alignas(8) ProfileCell {
  uint32_t count;
  /// Of a receiver. It is sure to live as long as the profile's method.
  Narrow<Class> klass;

  uint32_t load() const { return AtomicAccess::load(&count); }
  void increment() { AtomicAccess::store(&count, load() + 1); }
};

/// What a method has done in the template engine, wherever it was inlined, and what the optimizer has made of it.
///
///     a conditional branch      two cells: taken, and not taken
///     a switch                  one for the default, and one for each case; those with one target share the first's
///     a dispatched call         one for each of the first two classes of receiver, and one for all others
struct alignas(8) MethodProfile {
  static constexpr size_t kReceiverCells = 3;

  /// Made on first use. Reaches no safepoint. Throws std::bad_alloc.
  static MethodProfile& of(Method* method);

  /// `owner` is the class of the method that the cells belong to.
  static void count_receiver(ProfileCell* cells, Class* receiver, const Class* owner);

  /// The first cell of the bytecode at `bci`.
  ProfileCell* cells_at(uint32_t bci) const { return find(2 * bci + 1); }
  /// Not zero once a guard that was moved out of the loop at `bci` has failed.
  ProfileCell* blame_of_loop(uint32_t bci) const { return find(2 * bci); }

  /// Counted only if the method has branches.
  ProfileCell entries;
  /// Each is not zero once optimized code of this method has wrongly assumed that its strings are Latin-1, that its
  /// accesses through Unsafe are in the heap, or that they are aligned.
  ProfileCell blame_of_strings;
  ProfileCell blame_of_bases;
  ProfileCell blame_of_alignment;
  bool has_branches;

  // These belong to the Optimizer, under its lock.
  bool is_queued;
  bool has_failed;
  uint8_t invalidations;
  /// Of the newest code for the entry. The translator reads it without the lock.
  uint32_t code_size;
  /// What is valid, for the entry and for loops.
  OptimizedCode* optimized;

  std::span<ProfileCell> cells;
  /// For each cell, ascending.
  std::span<uint32_t> keys;

 private:
  ProfileCell* find(uint32_t key) const;
};

}  // namespace landfall
