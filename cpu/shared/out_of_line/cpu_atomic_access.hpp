#pragma once

#include "cpu/shared/out_of_line/declarations.hpp"

namespace landfall {

struct OutOfLineAtomics {
  template <typename U>
  static U load(const U* source) {
    return OutOfLine<U>::load(source);
  }

  template <typename U>
  static U load_acquire(const U* source) {
    return OutOfLine<U>::load_acquire(source);
  }

  template <typename U>
  static U load_seq_cst(const U* source) {
    return OutOfLine<U>::load_seq_cst(source);
  }

  template <typename U>
  static void store(U* target, U value) {
    OutOfLine<U>::store(target, value);
  }

  template <typename U>
  static void release_store(U* target, U value) {
    OutOfLine<U>::release_store(target, value);
  }

  template <typename U>
  static void store_seq_cst(U* target, U value) {
    OutOfLine<U>::store_seq_cst(target, value);
  }

  template <AtomicUpdate kUpdate, MemoryOrder kOrder, typename U>
  static U update(U* target, U operand) {
    return OutOfLine<U>::update(kUpdate, kOrder, target, operand);
  }

  template <MemoryOrder kOrder, typename U>
  static U cmpxchg(U* target, U expected, U desired) {
    return OutOfLine<U>::cmpxchg(kOrder, target, expected, desired);
  }
};

using CpuAtomics = OutOfLineAtomics;

}  // namespace landfall
