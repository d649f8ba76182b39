// What libjvm asks of a compiler, a linker and a loader, in small.
#include <pthread.h>

#include <cstdint>
#include <new>

namespace {

thread_local int own_count = 1;
alignas(8) uint64_t wide_count = 0;
uint8_t narrow_count = 0;

[[gnu::noinline]] void count_and_throw() {
  __atomic_fetch_add(&wide_count, own_count, __ATOMIC_SEQ_CST);
  __atomic_fetch_add(&narrow_count, own_count++, __ATOMIC_SEQ_CST);
  throw std::bad_alloc();
}

void* count_twice(void* /*argument*/) {
  while (own_count < 3) {
    try {
      count_and_throw();
    } catch (const std::exception&) {
      continue;
    }
  }
  return nullptr;
}

}  // namespace

extern "C" [[gnu::visibility("default")]] bool trial() {
  pthread_t other{};
  if (pthread_create(&other, nullptr, count_twice, nullptr) != 0) {
    return false;
  }
  count_twice(nullptr);
  pthread_join(other, nullptr);
  return wide_count == 6 && narrow_count == 6;
}
