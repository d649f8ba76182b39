#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace landfall {

class ClassLoaderData;

/// The memory of generated code, -XX:ReservedCodeCacheSize of it. Code never changes once it has been added.
class CodeCache {
 public:
  /// Of each piece of code.
  static constexpr size_t kAlignment = 32;

  /// After a bus error in the instructions from `start` up to `end`, the thread goes on at `exit`.
  struct FaultSite {
    uint32_t start;
    uint32_t end;
    uint32_t exit;
  };

  /// False if the system refuses executable memory.
  static bool initialize();

  /// Whether code may have fault sites.
  static bool survives_faults() { return survives_faults_; }

  /// Offsets count from here.
  static uintptr_t base() { return base_; }

  /// Returns the code's offset; nothing if the cache is full, or if the instruction cache cannot be flushed. Other
  /// threads can run it after the next CodeLinks::resolve(). The code dies with `owner`. Reaches no safepoint.
  /// The sites count from the start of the code.
  static std::optional<uint32_t> add(std::span<const uint8_t> code, const ClassLoaderData& owner,
                                     std::span<const FaultSite> fault_sites = {});

  static size_t used_bytes();

  /// For class unloading.
  static void forget_unreached_loaders();

 private:
  static inline uintptr_t base_ = 0;
  static inline bool survives_faults_ = false;
};

}  // namespace landfall
