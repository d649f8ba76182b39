#pragma once

// A port's primitives behind ordinary calls. With LANDFALL_OUT_OF_LINE this folder's headers hide the port's from all
// but definitions.cpp, so that the ladder can boot a VM seconds after a primitive was edited.

#include "share/port/primitives.hpp"

namespace landfall {

struct OutOfLineBarriers {
  static constexpr bool kStoresAreOrdered = false;

  static void loadload();
  static void loadstore();
  static void storeload();
  static void storestore();
  static void acquire();
  static void release();
  static void fence();
  static void spin_pause();
};

/// Defined for the unsigned integers.
template <typename U>
struct OutOfLine {
  static U load(const U* source);
  static U load_acquire(const U* source);
  static U load_seq_cst(const U* source);
  static void store(U* target, U value);
  static void release_store(U* target, U value);
  static void store_seq_cst(U* target, U value);
  static U update(AtomicUpdate kind, MemoryOrder order, U* target, U operand);
  static U cmpxchg(MemoryOrder order, U* target, U expected, U desired);
  static void conjoint(const U* from, U* to, size_t count);
};

}  // namespace landfall
