#include "share/gc/collector.hpp"

#include <algorithm>
#include <new>
#include <stdexcept>

#include "share/gc/heap_verifier.hpp"
#include "share/gc/instance_search.hpp"
#include "share/gc/pending_references.hpp"
#include "share/port/os_process.hpp"
#include "share/port/os_threads.hpp"
#include "share/runtime/java_thread.hpp"
#include "share/runtime/monitors.hpp"
#include "share/trace/execution_trace.hpp"
#include "share/utilities/debug.hpp"
#include "share/utilities/flags.hpp"
#include "share/utilities/log.hpp"

namespace landfall {
namespace {

constexpr int64_t kNanosPerMilli = 1'000'000;

/// How long an unused soft reference is kept for each free megabyte, as in HotSpot.
constexpr int64_t kSoftMillisPerMegabyte = 1000;

#ifdef NDEBUG
constexpr bool kVerifiesHeap = false;
#else
constexpr bool kVerifiesHeap = true;
#endif

/// One region for what the handler of an OutOfMemoryError keeps, and one for its garbage. Tiny heaps spare less.
size_t handler_reserve(size_t max_bytes) {
  constexpr size_t kLargestShareDivisor = 16;
  return std::min<size_t>(max_bytes / kLargestShareDivisor / kRegionBytes, 2) * kRegionBytes;
}

HeapUsage max_of_each(const HeapUsage& a, const HeapUsage& b) {
  return {std::max(a.eden, b.eden), std::max(a.survivors, b.survivors), std::max(a.old, b.old),
          std::max(a.committed, b.committed)};
}

/// A collection that ends half way leaves no heap in which an OutOfMemoryError could be thrown.
template <typename Collect>
auto finish_or_die(const Collect& collect) {
  try {
    return collect();
  } catch (const std::bad_alloc&) {
    fatal("out of native memory during a collection");
  }
}

void log_collection(uint64_t number, std::string_view kind, std::string_view cause, const CollectionStatistics& last) {
  const auto log_part = [&](std::string_view name, size_t HeapUsage::* part) {
    log_message(LogTag::GcHeap, LogLevel::Info, "GC({}) {}: {}K->{}K", number, name, last.before.*part / kKilobyte,
                last.after.*part / kKilobyte);
  };
  log_part("Eden", &HeapUsage::eden);
  log_part("Survivors", &HeapUsage::survivors);
  log_part("Old", &HeapUsage::old);
  log_message(LogTag::Gc, LogLevel::Info, "GC({}) Pause {} ({}) {}M->{}M({}M) {:.3f}ms", number, kind, cause,
              last.before.total() / kMegabyte, last.after.total() / kMegabyte, last.after.committed / kMegabyte,
              static_cast<double>(last.end - last.start) / kNanosPerMilli);
}

}  // namespace

Collector::Collector(const ReservedHeap& heap)
    : limits_(heap.limits),
      origin_nanos_(os::monotonic_nanos()),
      generations_(heap.addresses, flags().stress_gc),
      live_(heap.addresses),
      sizing_(heap.limits),
      overhead_limit_(heap.limits.max_bytes) {
  if (!generations_.space().commit(std::max(limits_.initial_bytes, kRegionBytes))) {
    throw std::runtime_error("Could not commit enough memory for the initial heap");
  }
  generations_.set_eden_capacity(sizing_.eden_capacity(limits_.max_bytes));
  restore_reserve();
  log_message(LogTag::Gc, LogLevel::Info, "Using Landfall's generational collector");
}

int64_t Collector::now() const {
  return os::monotonic_nanos() - origin_nanos_;
}

Sizing::Pause Collector::pause_so_far(const CollectionStatistics& statistics) const {
  return {statistics.start, now(), os::current_thread_cpu_nanos() - cpu_nanos_at_start_};
}

SoftReferencePolicy Collector::least_recently_used() const {
  // When collections come differs from run to run, and a traced program must not be able to tell.
  if (ExecutionTrace::is_on()) {
    return {.oldest_kept_timestamp = INT64_MIN, .keeps_every_referent = true};
  }
  const auto free_megabytes = static_cast<int64_t>((limits_.max_bytes - used_after_collection_) / kMegabyte);
  return {soft_reference_clock_ - (free_megabytes * kSoftMillisPerMegabyte)};
}

Collector::Effort Collector::first_effort() {
  const bool needs_full = sizing_.needs_full_collection(generations_.usage().old, generations_.movable_young_bytes(),
                                                        generations_.space().free_bytes());
  return needs_full ? Effort::Full : Effort::Young;
}

bool Collector::collect_for_allocation(const StopTheWorld& world, Effort effort) {
  constexpr std::string_view kCause = "Allocation Failure";
  if (effort == Effort::Young) {
    return run_young(world, kCause);
  }
  if (effort == Effort::Full && !overhead_limit_.is_near()) {
    run_full(world, kCause, least_recently_used(), Compaction::Quick);
  } else {
    run_full(world, "Last Resort", SoftReferencePolicy::clear_all(), Compaction::Thorough);
  }
  overhead_limit_.record(pause_so_far(full_),
                         std::min(used_after_collection_ + generations_.reserve(), limits_.max_bytes));
  return true;
}

/// A request that was merely too large leaves the handler room enough, and the reserve stays.
void Collector::release_reserve() {
  generations_.set_reserve(0);
  restore_reserve();
}

/// Only once the program has let go of as much again, or its handler would lose the room at its first collection.
void Collector::restore_reserve() {
  const size_t reserve = handler_reserve(limits_.max_bytes);
  if (generations_.space().free_bytes() >= 2 * reserve) {
    generations_.set_reserve(reserve);
  }
}

void Collector::collect_explicitly() {
  const StopTheWorld world;
  sizing_.relax();
  run_full(world, "System.gc()", {least_recently_used().oldest_kept_timestamp}, Compaction::Thorough);
}

void Collector::collect_for_metadata(bool clears_soft_references) {
  const StopTheWorld world;
  if (clears_soft_references) {
    run_full(world, "Metadata GC Clear Soft References", SoftReferencePolicy::clear_all(), Compaction::Quick);
  } else {
    run_full(world, "Metadata GC Threshold", least_recently_used(), Compaction::Quick);
  }
}

void Collector::collect_for_stress() {
  constexpr std::string_view kCause = "Stress";
  const StopTheWorld world;
  if (young_.count > full_.count || !run_young(world, kCause)) {
    run_full(world, kCause, least_recently_used(), Compaction::Displacing);
  }
}

bool Collector::run_young(const StopTheWorld& world, std::string_view cause) {
  begin(world, young_);
  const YoungRequest request{least_recently_used(), sizing_.tenuring_age(), sizing_.survivor_capacity()};
  VmRoots roots(world.threads());
  const YoungOutcome outcome = finish_or_die([&] { return collect_young(generations_, roots, request); });
  sizing_.record_young(pause_so_far(young_), outcome, generations_.usage().old);
  end(young_, "Young", cause);
  return !outcome.ran_out_of_room;
}

void Collector::run_full(const StopTheWorld& world, std::string_view cause, SoftReferencePolicy soft_policy,
                         Compaction compaction) {
  begin(world, full_);
  VmRoots roots(world.threads());
  if (kVerifiesHeap) {
    verify_heap(generations_, live_, roots);
  }
  finish_or_die([&] { collect_fully(generations_, live_, roots, soft_policy, compaction); });
  sizing_.record_full(pause_so_far(full_), full_.before.old, generations_.usage().old);
  generations_.space().shrink_to(sizing_.bytes_to_keep());
  end(full_, "Full", cause);
}

void Collector::begin(const StopTheWorld& world, CollectionStatistics& statistics) {
  statistics.start = now();
  cpu_nanos_at_start_ = os::current_thread_cpu_nanos();
  statistics.before = generations_.usage();
  peak_ = max_of_each(peak_, statistics.before);
  for (JavaThread* const thread : world.threads()) {
    thread->tlab() = {.piece_bytes = thread->tlab().piece_bytes / 4, .bytes_taken = thread->tlab().allocated_bytes()};
  }
  ReferenceFields::resolve();
  Monitors::deflate_idle();
}

void Collector::end(CollectionStatistics& statistics, std::string_view kind, std::string_view cause) {
  restore_reserve();
  generations_.set_eden_capacity(sizing_.eden_capacity(generations_.space().free_bytes()));
  statistics.end = now();
  statistics.after = generations_.usage();
  statistics.total_nanos += statistics.end - statistics.start;
  log_collection(young_.count + full_.count, kind, cause, statistics);
  statistics.count++;
  statistics.cause = cause;
  if (observer_ != nullptr) {
    observer_(&statistics == &full_, statistics);
  }

  used_after_collection_ = statistics.after.total();
  soft_reference_clock_ = statistics.end / kNanosPerMilli;
  ReferenceFields::set_clock(soft_reference_clock_);
  PendingReferences::wake_handler();
}

HeapStatistics Collector::statistics() {
  const HeapUsage current = generations_.usage();
  return {young_, full_, current, max_of_each(peak_, current), limits_.initial_bytes, now()};
}

void Collector::reset_peak_usage(size_t HeapUsage::* part) {
  const StopTheWorld world;
  peak_.*part = 0;
}

void Collector::observe(CollectionObserver observer) {
  const StopTheWorld world;
  observer_ = observer;
}

void Collector::find_instances(const StopTheWorld& world, const Class* klass, LocalList& found) {
  VmRoots roots(world.threads());
  for (Object* const object : find_reachable_instances(generations_, live_, roots, klass)) {
    found.push_back(object);
  }
}

}  // namespace landfall
