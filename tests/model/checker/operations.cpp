#include "tests/model/checker/operations.hpp"

#include "tests/model/checker/execution.hpp"

namespace landfall::model {
namespace {

uint64_t updated(AtomicUpdate kind, uint64_t old_value, uint64_t operand) {
  switch (kind) {
    case AtomicUpdate::Add:
      return old_value + operand;
    case AtomicUpdate::And:
      return old_value & operand;
    case AtomicUpdate::Or:
      return old_value | operand;
    case AtomicUpdate::Xor:
      return old_value ^ operand;
    case AtomicUpdate::Exchange:
      break;
  }
  return operand;
}

}  // namespace

uint64_t load(Operation operation, const void* source, size_t bytes) {
  return Execution::Entry()->load(site_of(__builtin_return_address(0)), operation, source, bytes);
}

void store(Operation operation, void* target, size_t bytes, uint64_t value) {
  Execution::Entry()->store(site_of(__builtin_return_address(0)), operation, target, bytes, value);
}

uint64_t update(AtomicUpdate kind, MemoryOrder order, void* target, size_t bytes, uint64_t operand) {
  const Execution::Entry execution;
  const uint64_t mask = UINT64_MAX >> (64 - 8 * bytes);
  return execution->update(site_of(__builtin_return_address(0)), Operation::Update, order, target, bytes,
                           [=](uint64_t old_value) { return updated(kind, old_value, operand) & mask; });
}

uint64_t cmpxchg(MemoryOrder order, void* target, size_t bytes, uint64_t expected, uint64_t desired) {
  const Execution::Entry execution;
  return execution->update(
      site_of(__builtin_return_address(0)), Operation::Cmpxchg, order, target, bytes,
      [=](uint64_t old_value) { return old_value == expected ? std::optional(desired) : std::nullopt; });
}

void barrier(Operation operation) {
  Execution::Entry()->barrier(site_of(__builtin_return_address(0)), operation);
}

void spin_pause() {
  Execution::Entry()->spin_pause();
}

}  // namespace landfall::model
