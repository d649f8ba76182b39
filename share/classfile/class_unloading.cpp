#include "share/classfile/class_unloading.hpp"

#include <algorithm>
#include <mutex>
#include <new>

#include "share/classfile/dictionary.hpp"
#include "share/classfile/initialization.hpp"
#include "share/classfile/modules.hpp"
#include "share/classfile/resolution.hpp"
#include "share/compiler/code_cache.hpp"
#include "share/compiler/optimizer/assumptions.hpp"
#include "share/gc/heap.hpp"
#include "share/objects/metaspace_exhausted.hpp"
#include "share/runtime/java_frames.hpp"
#include "share/runtime/safepoint.hpp"
#include "share/utilities/log.hpp"
#include "share/utilities/sizes.hpp"

namespace landfall {

namespace {

constexpr size_t kLeastGrowth = 16 * kMegabyte;
constexpr size_t kLargestReserve = 8 * kMegabyte;
/// About what a class takes when it is defined: its file, its tables and its symbols.
constexpr size_t kBytesPerFileByte = 3;

/// What the metaspace held after the last unloading. It changes only while the world is stopped.
size_t surviving_bytes = 0;

VmMutex collection_mutex;

/// A collection costs time in proportion to all that lives, so the growth between two does likewise.
size_t growth_threshold() {
  return surviving_bytes + std::max({kLeastGrowth, surviving_bytes / 2, Heap::committed_bytes() / 8});
}

/// Definitions leave the end of the metaspace to code and to the boot loader, so that a program can handle the error.
size_t definition_limit() {
  return Metaspace::max_bytes() - std::min(Metaspace::max_bytes() / 8, kLargestReserve);
}

void log_unloading(const ClassLoaderData& data) {
  for (const Class* klass = data.first_class(); klass != nullptr; klass = klass->next_in_loader) {
    log_message(LogTag::ClassUnload, LogLevel::Info, "unloading class {} {:#018x}", klass->external_name(),
                reinterpret_cast<uintptr_t>(klass));
  }
}

}  // namespace

void ClassUnloading::begin_marking(std::span<JavaThread* const> threads, RootVisitor& marker) {
  ClassLoaderData::begin_marking(marker);
  for (JavaThread* const thread : threads) {
    for (JavaFrames frames = JavaFrames::on_stack(*thread); !frames.done(); frames.next()) {
      frames.method()->holder->loader_data->reach(marker);
    }
  }
}

void ClassUnloading::finish_marking() {
  surviving_bytes = Metaspace::used_bytes();
  dead_ = ClassLoaderData::take_unreached();
  if (dead_.empty()) {
    return;
  }
  Dictionary::forget_unreached_loaders();
  Modules::forget_unreached_loaders();
  CodeCache::forget_unreached_loaders();
  Assumptions::forget_unreached_loaders();
  forget_unreached_initialization_failures();
  forget_unreached_resolution_failures();
  if (log_enabled(LogTag::ClassUnload, LogLevel::Info)) {
    for (const std::unique_ptr<ClassLoaderData>& data : dead_) {
      log_unloading(*data);
    }
  }
}

ClassUnloading::~ClassUnloading() {
  dead_.clear();
  Symbol::sweep();
  // Young collections end here too, and must not count as survivors the classes that they did not examine.
  surviving_bytes = std::min(surviving_bytes, Metaspace::used_bytes());
}

void ClassUnloading::make_room(size_t class_file_bytes, bool is_permanent) {
  const auto is_full = [&] {
    return Metaspace::used_bytes() + (uint64_t{kBytesPerFileByte} * class_file_bytes) > definition_limit();
  };
  const auto is_due = [&] { return is_full() || (!is_permanent && Metaspace::used_bytes() > growth_threshold()); };
  if (!is_due()) {
    return;
  }
  // Threads that get here together queue, and the first one's collection serves them all.
  const std::scoped_lock lock(collection_mutex);
  if (is_due()) {
    Heap::collect_for_metadata(false);
  }
  if (is_full()) {
    Heap::collect_for_metadata(true);
  }
  if (is_full()) {
    throw MetaspaceExhausted();
  }
}

}  // namespace landfall
