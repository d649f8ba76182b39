#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

namespace landfall::os {

/// Asked of the system at run time: one CPU may run with several page sizes.
size_t page_size();

/// Reserves inaccessible address space, or returns null. The size is rounded up to whole pages. The alignment is zero
/// or a power of two, and the result is at least page-aligned.
void* reserve_memory(size_t size, size_t alignment);

/// Like reserve_memory, but takes the lowest free range that ends at or below `limit`, so that equal runs get equal
/// addresses wherever the system allows. It never goes below kLowestReservedAddress.
void* reserve_memory_below(size_t size, size_t alignment, uint64_t limit);

inline constexpr uint64_t kLowestReservedAddress = uint64_t{64} << 20;

/// Makes reserved pages readable and writable. New pages read as zero; pages already committed keep their contents.
/// Here and below, the address is page-aligned.
[[nodiscard]] bool commit_memory(void* address, size_t size);

/// Gives pages back to the system, contents and all, and keeps the range reserved.
void uncommit_memory(void* address, size_t size);

void release_memory(void* address, size_t size);

/// Asks for transparent huge pages where the system has them. The hint lasts until the range is uncommitted.
void advise_huge_pages(void* address, size_t size);

/// Two views of the same zeroed pages.
struct CodeMemory {
  uint8_t* writable;
  uint8_t* executable;
};

/// Gives nothing if the system refuses.
std::optional<CodeMemory> map_code_memory(size_t size);
/// The same, of memory that is no file. In a file, `perf` would look for symbols, and pass over its map of names.
std::optional<CodeMemory> map_nameless_code_memory(size_t size);

/// For a view of CodeMemory. The pages keep their contents.
void unmap_pages_until_used(void* address, size_t size);

/// Call before other code is written where some has run, while nothing runs in the view. An emulator does not notice a
/// write through the other view.
void forget_executed_code(void* executable, size_t size);

/// Makes instructions written to the range visible to instruction fetch. After a failure they must not be run.
[[nodiscard]] bool flush_instruction_cache(void* address, size_t size);

}  // namespace landfall::os
