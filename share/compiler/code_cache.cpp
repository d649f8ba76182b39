#include "share/compiler/code_cache.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <vector>

#include "share/classfile/class_loader_data.hpp"
#include "share/port/os_code.hpp"
#include "share/port/os_faults.hpp"
#include "share/port/os_memory.hpp"
#include "share/utilities/flags.hpp"
#include "share/utilities/free_ranges.hpp"
#include "share/utilities/sizes.hpp"

namespace landfall {
namespace {

/// The writable view gives up its pages after this much, so that the process is not charged for them twice.
constexpr size_t kWritableBytes = 128 * kKilobyte;

struct MortalCode {
  const ClassLoaderData* owner;
  size_t offset;
  size_t size;
};

struct Cache {
  std::mutex mutex;
  os::CodeMemory memory;
  size_t used = 0;
  size_t written = 0;
  FreeRanges free{};
  std::vector<MortalCode> mortal{};
  /// By the offset of their last byte.
  std::map<size_t, CodeCache::FaultSite> fault_sites{};
};

/// Never destroyed, because daemon threads outlive static destructors.
Cache* cache = nullptr;

/// Under a limit on address space, the two views take at most a quarter of what is left.
size_t affordable_size() {
  constexpr size_t kShare = 8;
  auto size = static_cast<size_t>(std::min<uint64_t>(flags().reserved_code_cache_size, SIZE_MAX / kShare));
  for (; size > kMegabyte; size /= 2) {
    if (void* const range = os::reserve_memory(align_up(kShare * size, os::page_size()), 0)) {
      os::release_memory(range, align_up(kShare * size, os::page_size()));
      break;
    }
  }
  return size;
}

/// A thread in generated code holds no lock of the VM's, so the signal handler may take one.
uintptr_t exit_of_fault_site(uintptr_t pc) {
  const uintptr_t offset = pc - CodeCache::base();
  if (offset >= cache->memory.size) {
    return 0;
  }
  const std::lock_guard lock(cache->mutex);
  const auto found = cache->fault_sites.lower_bound(offset);
  const bool is_site = found != cache->fault_sites.end() && found->second.start <= offset;
  return is_site ? CodeCache::base() + found->second.exit : 0;
}

}  // namespace

bool CodeCache::initialize() {
  const size_t size = align_up(affordable_size(), os::page_size());
  std::optional<os::CodeMemory> memory = flags().dump_perf_map ? os::map_nameless_code_memory(size) : std::nullopt;
  if (!memory) {
    memory = os::map_code_memory(size);
  }
  if (!memory) {
    return false;
  }
  auto* const made = new Cache{.mutex = {}, .memory = *memory};
  made->free.add({0, size});
  base_ = reinterpret_cast<uintptr_t>(memory->executable);
  AtomicAccess::release_store(&cache, made);
  survives_faults_ = os::redirect_bus_errors(exit_of_fault_site);
  return true;
}

std::optional<uint32_t> CodeCache::add(std::span<const uint8_t> code, const ClassLoaderData& owner,
                                       std::span<const FaultSite> fault_sites) {
  const size_t size = align_up(code.size(), kAlignment);
  const std::lock_guard lock(cache->mutex);
  const std::optional<size_t> offset = cache->free.take(size);
  if (!offset) {
    return std::nullopt;
  }
  cache->used += size;
  if (!owner.is_permanent()) {
    cache->mortal.push_back({&owner, *offset, size});
  }
  const auto start = static_cast<uint32_t>(*offset);
  for (const FaultSite& site : fault_sites) {
    cache->fault_sites[start + site.end - 1] = {start + site.start, start + site.end, start + site.exit};
  }
  const bool is_flushed = os::write_code(cache->memory, *offset, code);
  cache->written += size;
  if (cache->written >= kWritableBytes) {
    cache->written = 0;
    os::trim_writable_view(cache->memory);
  }
  return is_flushed ? std::optional(start) : std::nullopt;
}

size_t CodeCache::used_bytes() {
  Cache* const made = AtomicAccess::load_acquire(&cache);
  if (made == nullptr) {
    return 0;
  }
  const std::lock_guard lock(made->mutex);
  return made->used;
}

/// No thread is in generated code while the world is stopped, but the optimizer may be adding some.
void CodeCache::forget_unreached_loaders() {
  if (cache == nullptr) {
    return;
  }
  const std::lock_guard lock(cache->mutex);
  const size_t freed = std::erase_if(cache->mortal, [](const MortalCode& code) {
    if (code.owner->is_reached()) {
      return false;
    }
    cache->free.add({code.offset, code.size});
    cache->used -= code.size;
    cache->fault_sites.erase(cache->fault_sites.lower_bound(code.offset),
                             cache->fault_sites.lower_bound(code.offset + code.size));
    return true;
  });
  if (freed != 0) {
    os::forget_executed_code(cache->memory, 0, cache->memory.size);
  }
}

}  // namespace landfall
