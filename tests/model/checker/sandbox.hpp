#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace landfall::model {

/// The heap of the checked code, and a journal of its stores, so that it can be run again from an earlier state.
/// The heap lies low enough for Narrow pointers. There is one sandbox at a time.
class Sandbox {
 public:
  struct Mark {
    size_t stores = 0;
    size_t blocks = 0;
  };

  Sandbox() = default;
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox() { roll_back({}); }

  /// Zeroed.
  void* allocate(size_t bytes, size_t alignment);
  static bool contains(const void* address);
  /// The number of the allocation that holds this address.
  std::optional<size_t> block_at(uintptr_t address) const;

  /// Comes before the store.
  void record_store(void* address, size_t bytes);

  Mark mark() const { return {journal_.size(), block_ends_.size()}; }
  void roll_back(Mark mark);

 private:
  struct OldBytes {
    void* address;
    size_t count;
    uint64_t contents;
  };

  size_t used() const { return block_ends_.empty() ? 0 : block_ends_.back(); }

  std::vector<OldBytes> journal_;
  std::vector<size_t> block_ends_;
};

}  // namespace landfall::model
