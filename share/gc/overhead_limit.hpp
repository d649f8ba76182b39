#pragma once

#include <cstddef>
#include <cstdint>

#include "share/gc/sizing.hpp"

namespace landfall {

/// Notices a heap so full that the program does little but collect, when an OutOfMemoryError serves it better.
class OverheadLimit {
 public:
  explicit OverheadLimit(size_t max_bytes) : max_bytes_(max_bytes) {}

  /// After each full collection that an allocation has caused.
  void record(Sizing::Pause pause, size_t live_bytes);

  /// Whether one more futile collection would exceed the limit, so that it should clear soft references.
  bool is_near() const { return futile_collections_ + 1 >= kMostFutileCollections; }

  /// Answers true once for each run of futile collections, so that the program can handle the error.
  bool take_excess();

 private:
  static constexpr uint32_t kMostFutileCollections = 5;

  size_t max_bytes_;
  int64_t last_end_ = 0;
  /// In a row.
  uint32_t futile_collections_ = 0;
};

}  // namespace landfall
