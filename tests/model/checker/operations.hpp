#pragma once

// What the model's port calls in place of the processor's instructions.

#include <cstddef>
#include <cstdint>

#include "share/port/primitives.hpp"

namespace landfall::model {

enum class Operation : uint8_t {
  Load,
  LoadAcquire,
  LoadSeqCst,
  Store,
  ReleaseStore,
  StoreSeqCst,
  /// Any read-modify-write but cmpxchg.
  Update,
  Cmpxchg,
  CompilerBarrier,
  LoadLoad,
  LoadStore,
  StoreStore,
  Acquire,
  Release,
  Fence,
  /// Of a mutex or a semaphore.
  Take,
  Give,
};

uint64_t load(Operation operation, const void* source, size_t bytes);
void store(Operation operation, void* target, size_t bytes, uint64_t value);
uint64_t update(AtomicUpdate kind, MemoryOrder order, void* target, size_t bytes, uint64_t operand);
uint64_t cmpxchg(MemoryOrder order, void* target, size_t bytes, uint64_t expected, uint64_t desired);
void barrier(Operation operation);
void spin_pause();

}  // namespace landfall::model
