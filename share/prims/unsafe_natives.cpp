#include <algorithm>
#include <bit>
#include <cstdlib>
#include <limits>
#include <vector>

#include "share/classfile/class_loading.hpp"
#include "share/classfile/library.hpp"
#include "share/objects/java_string.hpp"
#include "share/objects/mirror.hpp"
#include "share/objects/unsafe_access.hpp"
#include "share/port/copy.hpp"
#include "share/port/os_faults.hpp"
#include "share/port/os_memory.hpp"
#include "share/port/os_process.hpp"
#include "share/prims/instantiation.hpp"
#include "share/prims/library_natives.hpp"
#include "share/prims/reflection.hpp"
#include "share/prims/scoped_memory.hpp"
#include "share/runtime/exceptions.hpp"
#include "share/runtime/native_headroom.hpp"

// The Java side of Unsafe has checked sizes, offsets and nulls wherever a native's name ends in a digit.

namespace landfall {
namespace {

constexpr ThrowableName kInvalidClassException{"java/io/InvalidClassException"};

constinit const LibraryClass kConstants{"jdk/internal/misc/UnsafeConstants"};
constinit const LibraryField<int32_t> kAddressSize{kConstants, "ADDRESS_SIZE0"};
constinit const LibraryField<int32_t> kPageSize{kConstants, "PAGE_SIZE"};
constinit const LibraryField<bool> kBigEndian{kConstants, "BIG_ENDIAN"};
constinit const LibraryField<bool> kUnalignedAccess{kConstants, "UNALIGNED_ACCESS"};

/// Adapts a function whose parameters are those after the receiver.
template <auto kFunction>
Slot on_instance(Slot* arguments) {
  return vm_native<kFunction>(arguments + 1);
}

Slot run_guarded(VmNative::Function access, Slot* arguments) {
  Slot result{};
  if (!os::try_memory_access([&] { result = access(arguments); })) {
    throw_memory_fault();
  }
  return result;
}

/// The same, for a function that may touch a mapped file which has been truncated.
template <auto kFunction>
Slot guarded(Slot* arguments) {
  return run_guarded(on_instance<kFunction>, arguments);
}

/// The first thing that Unsafe's initializer does, and only Unsafe reads these.
void set_constants() {
  initialize_class(kConstants.get());
  Object* const statics = kConstants.get()->mirror();
  kAddressSize.set(statics, sizeof(void*));
  kPageSize.set(statics, static_cast<int32_t>(os::page_size()));
  kBigEndian.set(statics, std::endian::native == std::endian::big);
  kUnalignedAccess.set(statics, true);  // UnsafeAccess makes it so on every CPU.
}

void* pointer_of(int64_t address) {
  return UnsafeAccess::address<void>(nullptr, address);
}

int64_t address_of(void* pointer) {
  return static_cast<int64_t>(reinterpret_cast<uintptr_t>(pointer));
}

int64_t allocate_memory(int64_t bytes) {
  const auto size = static_cast<size_t>(bytes);
  return leaves_native_headroom(size) ? address_of(std::malloc(size)) : 0;
}

int64_t reallocate_memory(int64_t address, int64_t bytes) {
  const auto size = static_cast<size_t>(bytes);
  return leaves_native_headroom(size) ? address_of(std::realloc(pointer_of(address), size)) : 0;
}

void free_memory(int64_t address) {
  std::free(pointer_of(address));
}

void set_memory(Object* base, int64_t offset, int64_t bytes, uint8_t value) {
  Copy::fill_memory_atomic(UnsafeAccess::address<void>(base, offset), static_cast<size_t>(bytes), value);
}

void copy_memory(Object* from, int64_t from_offset, Object* to, int64_t to_offset, int64_t bytes) {
  Copy::conjoint_memory_atomic(UnsafeAccess::address<void>(from, from_offset),
                               UnsafeAccess::address<void>(to, to_offset), static_cast<size_t>(bytes));
}

void copy_swap_memory(Object* from, int64_t from_offset, Object* to, int64_t to_offset, int64_t bytes,
                      int64_t element_size) {
  Copy::conjoint_swap(UnsafeAccess::address<void>(from, from_offset), UnsafeAccess::address<void>(to, to_offset),
                      static_cast<size_t>(bytes), static_cast<size_t>(element_size));
}

Object* get_uncompressed_object(int64_t address) {
  return *static_cast<Object**>(pointer_of(address));
}

void refuse_writeback() {
  throw_unimplemented("Unsafe.writebackMemory");
}

const Field* field_of(Object* reflected, bool is_static) {
  const Field* const field = field_of_reflected(reflected);
  if (field->access.is_static() != is_static) {
    throw_new(errors::kIllegalArgumentException);
  }
  return field;
}

template <bool kIsStatic>
int64_t field_offset(Object* reflected) {
  return field_of(reflected, kIsStatic)->offset;
}

Object* static_field_base(Object* reflected) {
  return field_of(reflected, true)->holder->mirror();
}

int64_t field_offset_by_name(Object* mirror, Object* name) {
  const std::string text = JavaString::to_utf8(name);
  for (const Field& field : class_of_mirror(mirror)->fields) {
    if (!field.is_injected && field.name->view() == text) {
      return field.offset;
    }
  }
  throw_new(errors::kInternalError);
}

const Class* checked_array_class(Object* mirror) {
  const Class* const klass = class_of_mirror(mirror);
  if (!klass->is_array()) {
    throw_new(kInvalidClassException);
  }
  return klass;
}

int32_t array_base_offset(Object* mirror) {
  checked_array_class(mirror);
  return Array::kDataOffset;
}

int32_t array_index_scale(Object* mirror) {
  return static_cast<int32_t>(size_of(checked_array_class(mirror)->element_type));
}

bool should_be_initialized(Object* mirror) {
  return !class_of_mirror(mirror)->is_initialized();
}

void ensure_class_initialized(Object* mirror) {
  initialize_class(class_of_mirror(mirror));
}

Object* allocate_instance(Object* mirror) {
  require_non_null(mirror);
  return allocate_unconstructed(class_of_mirror(mirror));
}

Object* define_class(Object* name, Array* bytes, int32_t offset, int32_t length, Handle loader, Handle domain) {
  require_non_null(bytes);
  if (offset < 0 || length < 0 || offset > bytes->length - length) {
    throw_new(errors::kArrayIndexOutOfBoundsException);
  }
  const std::vector<uint8_t> copy(bytes->data<uint8_t>() + offset, bytes->data<uint8_t>() + offset + length);
  std::optional<std::string> text;
  if (name != nullptr) {
    text = JavaString::to_utf8(name);
    std::ranges::replace(*text, '.', '/');
  }
  return ClassLoading::define({.bytes = copy, .name = text, .loader = loader, .protection_domain = domain})->mirror();
}

void throw_exception(Object* throwable) {
  require_non_null(throwable);
  throw_object(throwable);
}

int32_t get_load_average(Array* averages, int32_t count) {
  return os::load_average(averages->elements<double>().first(static_cast<size_t>(count)));
}

void load_fence() {
  OrderAccess::acquire();
}

void store_fence() {
  OrderAccess::release();
}

void full_fence() {
  OrderAccess::fence();
}

bool close_scope(Handle scope) {
  await_scope_unused(scope);
  return true;
}

constexpr VmNative kUnsafe[] = {
    {"registerNatives", "", vm_native<set_constants>},

    {"getBoolean", "", guarded<UnsafeAccess::load<bool>>},
    {"putBoolean", "", guarded<UnsafeAccess::store<bool>>},
    {"getBooleanVolatile", "", guarded<UnsafeAccess::load_volatile<bool>>},
    {"putBooleanVolatile", "", guarded<UnsafeAccess::store_volatile<bool>>},
    {"getByte", "", guarded<UnsafeAccess::load<int8_t>>},
    {"putByte", "", guarded<UnsafeAccess::store<int8_t>>},
    {"getByteVolatile", "", guarded<UnsafeAccess::load_volatile<int8_t>>},
    {"putByteVolatile", "", guarded<UnsafeAccess::store_volatile<int8_t>>},
    {"getChar", "", guarded<UnsafeAccess::load<uint16_t>>},
    {"putChar", "", guarded<UnsafeAccess::store<uint16_t>>},
    {"getCharVolatile", "", guarded<UnsafeAccess::load_volatile<uint16_t>>},
    {"putCharVolatile", "", guarded<UnsafeAccess::store_volatile<uint16_t>>},
    {"getShort", "", guarded<UnsafeAccess::load<int16_t>>},
    {"putShort", "", guarded<UnsafeAccess::store<int16_t>>},
    {"getShortVolatile", "", guarded<UnsafeAccess::load_volatile<int16_t>>},
    {"putShortVolatile", "", guarded<UnsafeAccess::store_volatile<int16_t>>},
    {"getInt", "", guarded<UnsafeAccess::load<int32_t>>},
    {"putInt", "", guarded<UnsafeAccess::store<int32_t>>},
    {"getIntVolatile", "", guarded<UnsafeAccess::load_volatile<int32_t>>},
    {"putIntVolatile", "", guarded<UnsafeAccess::store_volatile<int32_t>>},
    {"getLong", "", guarded<UnsafeAccess::load<int64_t>>},
    {"putLong", "", guarded<UnsafeAccess::store<int64_t>>},
    {"getLongVolatile", "", guarded<UnsafeAccess::load_volatile<int64_t>>},
    {"putLongVolatile", "", guarded<UnsafeAccess::store_volatile<int64_t>>},
    {"getFloat", "", guarded<UnsafeAccess::load<int32_t>>},
    {"putFloat", "", guarded<UnsafeAccess::store<int32_t>>},
    {"getFloatVolatile", "", guarded<UnsafeAccess::load_volatile<int32_t>>},
    {"putFloatVolatile", "", guarded<UnsafeAccess::store_volatile<int32_t>>},
    {"getDouble", "", guarded<UnsafeAccess::load<int64_t>>},
    {"putDouble", "", guarded<UnsafeAccess::store<int64_t>>},
    {"getDoubleVolatile", "", guarded<UnsafeAccess::load_volatile<int64_t>>},
    {"putDoubleVolatile", "", guarded<UnsafeAccess::store_volatile<int64_t>>},
    {"getReference", "", guarded<UnsafeAccess::load<Object*>>},
    {"putReference", "", guarded<UnsafeAccess::store<Object*>>},
    {"getReferenceVolatile", "", guarded<UnsafeAccess::load_volatile<Object*>>},
    {"putReferenceVolatile", "", guarded<UnsafeAccess::store_volatile<Object*>>},
    {"compareAndSetInt", "", guarded<UnsafeAccess::compare_and_set<int32_t>>},
    {"compareAndExchangeInt", "", guarded<UnsafeAccess::compare_and_exchange<int32_t>>},
    {"compareAndSetLong", "", guarded<UnsafeAccess::compare_and_set<int64_t>>},
    {"compareAndExchangeLong", "", guarded<UnsafeAccess::compare_and_exchange<int64_t>>},
    {"compareAndSetReference", "", guarded<UnsafeAccess::compare_and_set<Object*>>},
    {"compareAndExchangeReference", "", guarded<UnsafeAccess::compare_and_exchange<Object*>>},
    {"loadFence", "", vm_native<load_fence>},
    {"storeFence", "", vm_native<store_fence>},
    {"fullFence", "", vm_native<full_fence>},

    {"allocateMemory0", "", on_instance<allocate_memory>},
    {"reallocateMemory0", "", on_instance<reallocate_memory>},
    {"freeMemory0", "", on_instance<free_memory>},
    {"setMemory0", "", guarded<set_memory>},
    {"copyMemory0", "", guarded<copy_memory>},
    {"copySwapMemory0", "", guarded<copy_swap_memory>},
    {"getUncompressedObject", "", on_instance<get_uncompressed_object>},
    {"writeback0", "", vm_native<refuse_writeback>},
    {"writebackPreSync0", "", vm_native<refuse_writeback>},
    {"writebackPostSync0", "", vm_native<refuse_writeback>},

    {"objectFieldOffset0", "", on_instance<field_offset<false>>},
    {"objectFieldOffset1", "", on_instance<field_offset_by_name>},
    {"staticFieldOffset0", "", on_instance<field_offset<true>>},
    {"staticFieldBase0", "", on_instance<static_field_base>},
    {"arrayBaseOffset0", "", on_instance<array_base_offset>},
    {"arrayIndexScale0", "", on_instance<array_index_scale>},

    {"shouldBeInitialized0", "", on_instance<should_be_initialized>},
    {"ensureClassInitialized0", "", on_instance<ensure_class_initialized>},
    {"allocateInstance", "", on_instance<allocate_instance>},
    {"defineClass0", "", on_instance<define_class>},
    {"throwException", "", on_instance<throw_exception>},
    {"getLoadAverage0", "", on_instance<get_load_average>},
};

constexpr VmNative kScopedMemoryAccess[] = {
    {"registerNatives", "", do_nothing},
    {"closeScope0",
     "(Ljdk/internal/foreign/MemorySessionImpl;Ljdk/internal/misc/ScopedMemoryAccess$ScopedAccessError;)V",
     on_instance<await_scope_unused>},
    {"closeScope0", "", on_instance<close_scope>}};

constexpr VmNativeClass kClasses[] = {{"jdk/internal/misc/Unsafe", kUnsafe},
                                      {"jdk/internal/misc/ScopedMemoryAccess", kScopedMemoryAccess}};

}  // namespace

void throw_memory_fault() {
  throw_new(errors::kInternalError, "a fault occurred in an unsafe memory access operation");
}

std::span<const VmNativeClass> unsafe_natives() {
  return kClasses;
}

}  // namespace landfall
