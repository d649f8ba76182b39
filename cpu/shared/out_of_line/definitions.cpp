// Compiled with the port's real headers.
#include "cpu/shared/out_of_line/declarations.hpp"
#include "share/port/atomic_access.hpp"
#include "share/port/copy.hpp"

namespace landfall {

void OutOfLineBarriers::loadload() {
  CpuBarriers::loadload();
}

void OutOfLineBarriers::loadstore() {
  CpuBarriers::loadstore();
}

void OutOfLineBarriers::storeload() {
  CpuBarriers::storeload();
}

void OutOfLineBarriers::storestore() {
  CpuBarriers::storestore();
}

void OutOfLineBarriers::acquire() {
  CpuBarriers::acquire();
}

void OutOfLineBarriers::release() {
  CpuBarriers::release();
}

void OutOfLineBarriers::fence() {
  CpuBarriers::fence();
}

void OutOfLineBarriers::spin_pause() {
  CpuBarriers::spin_pause();
}

template <typename U>
U OutOfLine<U>::load(const U* source) {
  return CpuAtomics::load(source);
}

template <typename U>
U OutOfLine<U>::load_acquire(const U* source) {
  return CpuAtomics::load_acquire(source);
}

template <typename U>
U OutOfLine<U>::load_seq_cst(const U* source) {
  return CpuAtomics::load_seq_cst(source);
}

template <typename U>
void OutOfLine<U>::store(U* target, U value) {
  CpuAtomics::store(target, value);
}

template <typename U>
void OutOfLine<U>::release_store(U* target, U value) {
  CpuAtomics::release_store(target, value);
}

template <typename U>
void OutOfLine<U>::store_seq_cst(U* target, U value) {
  CpuAtomics::store_seq_cst(target, value);
}

template <typename U>
U OutOfLine<U>::update(AtomicUpdate kind, MemoryOrder order, U* target, U operand) {
  switch (kind) {
    case AtomicUpdate::Add:
      return AtomicAccess::fetch_then_add(target, operand, order);
    case AtomicUpdate::And:
      return AtomicAccess::fetch_then_and(target, operand, order);
    case AtomicUpdate::Or:
      return AtomicAccess::fetch_then_or(target, operand, order);
    case AtomicUpdate::Xor:
      return AtomicAccess::fetch_then_xor(target, operand, order);
    case AtomicUpdate::Exchange:
      break;
  }
  return AtomicAccess::xchg(target, operand, order);
}

template <typename U>
U OutOfLine<U>::cmpxchg(MemoryOrder order, U* target, U expected, U desired) {
  return AtomicAccess::cmpxchg(target, expected, desired, order);
}

template <typename U>
void OutOfLine<U>::conjoint(const U* from, U* to, size_t count) {
  if constexpr (sizeof(U) > 1) {
    CpuCopy::conjoint(from, to, count);
  }
}

template struct OutOfLine<uint8_t>;
template struct OutOfLine<uint16_t>;
template struct OutOfLine<uint32_t>;
template struct OutOfLine<uint64_t>;

}  // namespace landfall
