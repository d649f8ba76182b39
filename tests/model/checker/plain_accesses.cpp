// The checked code is compiled with -fsanitize=thread, which calls a function before each plain access. These take
// the place of the sanitizer's runtime. That code's `new` is here too.

#include <cstdlib>
#include <cstring>
#include <new>

#include "tests/model/checker/execution.hpp"

namespace {

using landfall::model::Execution;
using landfall::model::site_of;

void note_load(const void* return_address, const void* address, size_t bytes) {
  if (const Execution::Entry execution; execution) {
    execution->plain_load(site_of(return_address), address, bytes);
  }
}

void note_store(const void* return_address, void* address, size_t bytes) {
  if (const Execution::Entry execution; execution) {
    execution->plain_store(site_of(return_address), address, bytes);
  }
}

void* allocate(size_t bytes, size_t alignment) {
  if (const Execution::Entry execution; execution) {
    return execution->sandbox().allocate(bytes, alignment);
  }
  void* memory = nullptr;
  if (posix_memalign(&memory, alignment, bytes) != 0) {
    throw std::bad_alloc();
  }
  return memory;
}

/// What the checked code frees comes back with the next execution.
void deallocate(void* memory) {
  if (const Execution::Entry execution; !execution && !landfall::model::Sandbox::contains(memory)) {
    std::free(memory);
  }
}

}  // namespace

#define LANDFALL_ACCESS_HOOKS(load, store, bytes)            \
  void load(const void* address) {                           \
    note_load(__builtin_return_address(0), address, bytes);  \
  }                                                          \
  void store(void* address) {                                \
    note_store(__builtin_return_address(0), address, bytes); \
  }

extern "C" {

LANDFALL_ACCESS_HOOKS(__tsan_read1, __tsan_write1, 1)
LANDFALL_ACCESS_HOOKS(__tsan_read2, __tsan_write2, 2)
LANDFALL_ACCESS_HOOKS(__tsan_read4, __tsan_write4, 4)
LANDFALL_ACCESS_HOOKS(__tsan_read8, __tsan_write8, 8)
LANDFALL_ACCESS_HOOKS(__tsan_read16, __tsan_write16, 16)
LANDFALL_ACCESS_HOOKS(__tsan_unaligned_read2, __tsan_unaligned_write2, 2)
LANDFALL_ACCESS_HOOKS(__tsan_unaligned_read4, __tsan_unaligned_write4, 4)
LANDFALL_ACCESS_HOOKS(__tsan_unaligned_read8, __tsan_unaligned_write8, 8)
LANDFALL_ACCESS_HOOKS(__tsan_unaligned_read16, __tsan_unaligned_write16, 16)
LANDFALL_ACCESS_HOOKS(__tsan_vptr_read, __tsan_vptr_update, sizeof(void*))

void __tsan_read_range(const void* address, size_t bytes) {
  note_load(__builtin_return_address(0), address, bytes);
}

void __tsan_write_range(void* address, size_t bytes) {
  note_store(__builtin_return_address(0), address, bytes);
}

void* __tsan_memset(void* to, int value, size_t bytes) {
  note_store(__builtin_return_address(0), to, bytes);
  return std::memset(to, value, bytes);
}

void* __tsan_memmove(void* to, const void* from, size_t bytes) {
  note_load(__builtin_return_address(0), from, bytes);
  note_store(__builtin_return_address(0), to, bytes);
  return std::memmove(to, from, bytes);
}

[[gnu::alias("__tsan_memmove")]] void* __tsan_memcpy(void* to, const void* from, size_t bytes);

void __tsan_init() {}
void __tsan_func_entry(const void* /*caller*/) {}
void __tsan_func_exit() {}

}  // extern "C"

// The library builds the other forms on these.

void* operator new(size_t bytes) {
  return allocate(bytes, __STDCPP_DEFAULT_NEW_ALIGNMENT__);
}

void* operator new(size_t bytes, std::align_val_t alignment) {
  return allocate(bytes, static_cast<size_t>(alignment));
}

void operator delete(void* memory) noexcept {
  deallocate(memory);
}

void operator delete(void* memory, size_t /*bytes*/) noexcept {
  deallocate(memory);
}

void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
  deallocate(memory);
}
