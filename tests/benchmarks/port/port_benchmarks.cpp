// Each of the port's primitives beside the generic one on compiler builtins, uncontended and in cache.

#include <benchmark/benchmark.h>

#include <cstring>
#include <thread>
#include <vector>

#include "share/port/atomic_access.hpp"
#include "share/port/copy.hpp"
#include "zero/port/generic_atomics.hpp"
#include "zero/port/generic_copy.hpp"

namespace landfall {
namespace {

using Port = AtomicAccess;
using Builtins = BasicAtomicAccess<GenericAtomics, GenericBarriers>;

template <typename Atomic, typename T>
void volatile_load(benchmark::State& state) {
  alignas(8) T value = 0;
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(Atomic::load_seq_cst(&value));
  }
}

template <typename Atomic, typename T>
void volatile_store(benchmark::State& state) {
  alignas(8) T value = 0;
  benchmark::DoNotOptimize(&value);
  for ([[maybe_unused]] auto iteration : state) {
    Atomic::store_seq_cst(&value, 1);
  }
}

template <typename Atomic, typename T>
void add(benchmark::State& state) {
  alignas(8) T value = 0;
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(Atomic::fetch_then_add(&value, 1));
  }
}

template <typename Atomic, typename T>
void cmpxchg(benchmark::State& state) {
  alignas(8) T value = 0;
  T expected = 0;
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(Atomic::cmpxchg(&value, expected, expected ^ 1));
    expected ^= 1;
  }
}

/// Not element-atomic, so it is only a yardstick.
struct Memmove {
  template <typename U>
  static void conjoint(const U* from, U* to, size_t count) {
    std::memmove(to, from, count * sizeof(U));
  }
};

/// The target is one element out of step with the source, which is the usual case in arraycopy. A backward copy
/// overlaps, as when a list makes room.
template <typename Copier, typename U>
void copy(benchmark::State& state) {
  auto count = static_cast<size_t>(state.range(0));
  const bool backward = state.range(1) != 0;
  std::vector<U> elements((2 * count) + 256);
  U* const to = elements.data() + (backward ? 1 : (count / 8 * 8) + 129);
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(count);
    Copier::conjoint(elements.data(), to, count);
    benchmark::ClobberMemory();
  }
}

void copy_shapes(benchmark::internal::Benchmark* benchmark) {
  benchmark->ArgNames({"count", "backward"})->ArgsProduct({{3, 20, 300, 100'000}, {0, 1}});
}

#define LANDFALL_ATOMIC_BENCHMARK(operation, T) \
  BENCHMARK_TEMPLATE(operation, Port, T);       \
  BENCHMARK_TEMPLATE(operation, Builtins, T)

#define LANDFALL_COPY_BENCHMARK(U)                              \
  BENCHMARK_TEMPLATE(copy, CpuCopy, U)->Apply(copy_shapes);     \
  BENCHMARK_TEMPLATE(copy, GenericCopy, U)->Apply(copy_shapes); \
  BENCHMARK_TEMPLATE(copy, Memmove, U)->Apply(copy_shapes)

LANDFALL_ATOMIC_BENCHMARK(volatile_load, int32_t);
LANDFALL_ATOMIC_BENCHMARK(volatile_load, int64_t);
LANDFALL_ATOMIC_BENCHMARK(volatile_store, int32_t);
LANDFALL_ATOMIC_BENCHMARK(volatile_store, int64_t);
LANDFALL_ATOMIC_BENCHMARK(add, int32_t);
LANDFALL_ATOMIC_BENCHMARK(add, int64_t);
LANDFALL_ATOMIC_BENCHMARK(cmpxchg, int8_t);
LANDFALL_ATOMIC_BENCHMARK(cmpxchg, int32_t);
LANDFALL_ATOMIC_BENCHMARK(cmpxchg, int64_t);
LANDFALL_COPY_BENCHMARK(uint16_t);
LANDFALL_COPY_BENCHMARK(uint32_t);
LANDFALL_COPY_BENCHMARK(uint64_t);

}  // namespace
}  // namespace landfall

int main(int argc, char** argv) {
  // QEMU leaves out barriers and locked instructions until a process starts its second thread.
  std::thread([] {}).join();
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) {
    return 1;
  }
  benchmark::RunSpecifiedBenchmarks();
  return 0;
}
