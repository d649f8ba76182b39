#include "share/gc/heap.hpp"

#include <string>

#include "share/gc/allocator.hpp"
#include "share/gc/fast_allocation.hpp"
#include "share/port/copy.hpp"
#include "share/runtime/exceptions.hpp"
#include "share/runtime/java_thread.hpp"
#include "share/utilities/flags.hpp"

namespace landfall {
namespace {

/// As in HotSpot, where programs have learned it.
constexpr int32_t kMaxArrayLength = INT32_MAX - 2;

/// Never destroyed, since daemon threads outlive main().
Collector* collector = nullptr;
uint32_t stress_opportunities = 0;

void* allocate_slowly(Tlab& tlab, uint64_t bytes) {
  if (flags().stress_gc) {
    Heap::stress();
  }
  const uint64_t allocated = tlab.allocated_bytes();
  void* const memory = allocate_beyond_tlab(*collector, tlab, bytes);
  if (memory == nullptr) {
    throw_out_of_memory("Java heap space");
  }
  tlab.bytes_taken = allocated + bytes + static_cast<size_t>(tlab.end - tlab.top);
  return memory;
}

/// The caller completes the object before the next safepoint, and passes it through publishable().
template <typename T>
T* allocate(Class* klass, uint64_t bytes) {
  Tlab& tlab = JavaThread::current().tlab();
  const bool fits = bytes <= kLargeObjectBytes && tlab.has_room(static_cast<size_t>(bytes));
  T* const object = static_cast<T*>(fits ? tlab.take(static_cast<size_t>(bytes)) : allocate_slowly(tlab, bytes));
  object->narrow_class = Narrow<Class>(klass);
  return object;
}

template <typename T>
T* publishable(T* object) {
  OrderAccess::storestore();
  return object;
}

/// Recurses once for each dimension, of which there are at most 255.
Array* allocate_dimensions(Class* array_class, std::span<const int32_t> lengths) {  // NOLINT(misc-no-recursion)
  const Local outer(Heap::allocate_array(array_class, lengths.front()));
  if (lengths.size() > 1) {
    for (int32_t index = 0; index < lengths.front(); index++) {
      Array* const inner = allocate_dimensions(array_class->component, lengths.subspan(1));
      outer.array()->set_element(index, inner);
    }
  }
  return publishable(outer.array());
}

}  // namespace

void Heap::initialize() {
  collector = new Collector(reserve_heap(flags()));
}

Object* Heap::allocate_instance(Class* klass) {
  assert(!klass->is_array() && klass->kind != ClassKind::Mirror);
  return publishable(allocate<Object>(klass, klass->instance_size));
}

void Heap::check_length(int32_t length) {
  if (length < 0) {
    throw_new(errors::kNegativeArraySizeException, std::to_string(length));
  }
}

Array* Heap::allocate_array(Class* array_class, int32_t length) {
  check_length(length);
  if (length > kMaxArrayLength) {
    throw_out_of_memory("Requested array size exceeds VM limit");
  }
  auto* const array = allocate<Array>(array_class, array_bytes(array_class, length));
  array->length = length;
  return publishable(array);
}

Array* Heap::allocate_multi_array(Class* array_class, std::span<const int32_t> lengths) {
  for (const int32_t length : lengths) {
    check_length(length);
  }
  return allocate_dimensions(array_class, lengths);
}

Object* Heap::allocate_mirror(Class* class_class, Class* represented) {
  const uint32_t bytes = align_up(class_class->instance_size + represented->static_bytes, kObjectAlignment);
  auto* const mirror = allocate<Mirror>(class_class, bytes);
  mirror->represented = Narrow<Class>(represented);
  mirror->size_in_bytes = bytes;
  mirror->static_reference_count = represented->static_reference_count;
  return publishable(mirror);
}

Object* Heap::clone(Handle original) {
  const size_t bytes = size_of(original.get());
  auto* const copy = allocate<Object>(original->klass(), bytes);
  copy_into_new(original.get(), copy, bytes);
  return copy;
}

size_t Heap::size_of(Object* object) {
  return object_bytes(object, object->klass());
}

void Heap::collect() {
  collector->collect_explicitly();
}

void Heap::collect_for_metadata(bool clears_soft_references) {
  collector->collect_for_metadata(clears_soft_references);
}

void Heap::stress() {
  if (AtomicAccess::add(&stress_opportunities, 1, MemoryOrder::Relaxed) % flags().stress_gc_interval == 0) {
    collector->collect_for_stress();
  }
}

void Heap::pin(Object* object) {
  AtomicAccess::add(&Regions::at(object).pins, 1, MemoryOrder::Relaxed);
}

void Heap::unpin(Object* object) {
  assert(AtomicAccess::load(&Regions::at(object).pins) > 0);
  AtomicAccess::add(&Regions::at(object).pins, UINT32_MAX, MemoryOrder::Relaxed);
}

void Heap::retire_thread() {
  Tlab& tlab = JavaThread::current().tlab();
  collector->generations().give_back_to_eden({tlab.top, tlab.end});
  tlab = {};
}

bool Heap::is_young(const Object* object) {
  return Regions::is_young(object);
}

bool Heap::contains(const void* address) {
  return collector != nullptr && collector->generations().space().reserved().contains(address);
}

size_t Heap::max_bytes() {
  return collector->generations().space().reserved().size();
}

size_t Heap::committed_bytes() {
  return collector->generations().usage().committed;
}

size_t Heap::used_bytes() {
  return collector->generations().usage().total();
}

HeapStatistics Heap::statistics() {
  return collector->statistics();
}

void Heap::reset_peak_usage(size_t HeapUsage::* part) {
  collector->reset_peak_usage(part);
}

void Heap::observe_collections(CollectionObserver observer) {
  collector->observe(observer);
}

void Heap::find_instances(const StopTheWorld& world, const Class* klass, LocalList& found) {
  collector->find_instances(world, klass, found);
}

}  // namespace landfall
