#include "share/gc/overhead_limit.hpp"

#include "share/utilities/flags.hpp"
#include "share/utilities/log.hpp"

namespace landfall {

// The collection counts by processor time and the program by the clock, so a busy machine only makes the limit lenient.
void OverheadLimit::record(Sizing::Pause pause, size_t live_bytes) {
  const int64_t period = pause.cost + (pause.start - last_end_);
  const bool is_costly = pause.cost * 100 > period * flags().gc_time_limit;
  const bool is_full = uint64_t{max_bytes_ - live_bytes} * 100 < uint64_t{max_bytes_} * flags().gc_heap_free_limit;
  futile_collections_ = flags().use_gc_overhead_limit && is_costly && is_full ? futile_collections_ + 1 : 0;
  last_end_ = pause.end;
}

bool OverheadLimit::take_excess() {
  if (futile_collections_ < kMostFutileCollections) {
    return false;
  }
  log_message(LogTag::Gc, LogLevel::Info, "GC overhead limit exceeded");
  futile_collections_ = 0;
  return true;
}

}  // namespace landfall
