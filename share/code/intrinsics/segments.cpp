// Memory segments. The library's path leads through a VarHandle, a dozen small checks and two methods with handlers.
// A leaf has no safepoint between its check of the session and its access, so closing an arena need not know of it.

#include "share/prims/foreign/segments.hpp"

#include <bit>
#include <cstring>

#include "share/code/intrinsics/leaf.hpp"
#include "share/code/intrinsics/tables.hpp"
#include "share/gc/fast_allocation.hpp"
#include "share/port/copy.hpp"
#include "share/runtime/jdk_release.hpp"

namespace landfall {
namespace {

using Use = Segment::Use;

constinit const LibraryField<Object*> kOrder{Layout::kValueClass, "order"};
constinit const LibraryClass kByteOrder{"java/nio/ByteOrder"};
constinit const LibraryField<Object*> kBigEndian{kByteOrder, "BIG_ENDIAN"};
constinit const LibraryField<Object*> kGlobalSession{Session::kClass, "GLOBAL_SESSION"};

Outcome outcome_of(bool is_done) {
  return is_done ? Outcome::Done : Outcome::Declined;
}

template <typename T>
T in_order(T value, bool is_big_endian) {
  if constexpr (sizeof(T) == 1) {
    return value;
  } else {
    return is_big_endian == (std::endian::native == std::endian::big) ? value : byte_swap(value);
  }
}

// ScopedMemoryAccess, which byte buffers use too. They may have no session.

template <typename T>
std::optional<T> load(Object* session, Object* base, int64_t offset, bool is_big_endian) {
  T value{};
  if ((session != nullptr && !Session::is_usable(session)) ||
      !try_access(base, [&value, base, offset] { value = UnsafeAccess::load<T>(base, offset); })) {
    return std::nullopt;
  }
  return in_order(value, is_big_endian);
}

template <typename T>
Outcome store(Object* session, Object* base, int64_t offset, T value, bool is_big_endian) {
  const T ordered = in_order(value, is_big_endian);
  return outcome_of((session == nullptr || Session::is_usable(session)) &&
                    try_access(base, [=] { UnsafeAccess::store<T>(base, offset, ordered); }));
}

std::optional<int8_t> load_byte(Object* session, Object* base, int64_t offset) {
  return load<int8_t>(session, base, offset, /*is_big_endian=*/false);
}

Outcome store_byte(Object* session, Object* base, int64_t offset, int8_t value) {
  return store(session, base, offset, value, /*is_big_endian=*/false);
}

// MemorySegment's own accessors.

enum class Position : bool { Offset, Index };

bool is_big_endian(Object* layout) {
  Object* const order = kOrder.get(layout);
  return order == kBigEndian.get(order->klass()->mirror());
}

/// The offset of a `T` from the segment's base, if the access passes every check but the session's.
template <typename T, Position kPosition>
LANDFALL_ALWAYS_INLINE std::optional<int64_t> locate(const Segment& segment, Object* layout, int64_t position,
                                                     Use use) {
  constexpr int64_t kSize = sizeof(T);
  if (!segment.is_valid() || !Layout::kValueClass.is_instance(layout)) {
    return std::nullopt;
  }
  const int64_t alignment = Layout::alignment(layout);
  if constexpr (kPosition == Position::Index) {
    if (alignment > kSize || __builtin_mul_overflow(position, kSize, &position)) {
      return std::nullopt;
    }
  }
  if (!segment.allows(position, kSize, use) || !segment.is_aligned(position, alignment)) {
    return std::nullopt;
  }
  return static_cast<int64_t>(static_cast<uint64_t>(segment.offset()) + static_cast<uint64_t>(position));
}

template <typename T, Position kPosition>
std::optional<T> get(Object* object, Object* layout, int64_t position) {
  const Segment segment(object);
  const std::optional<int64_t> offset = locate<T, kPosition>(segment, layout, position, Use::Read);
  return offset ? load<T>(segment.session(), segment.base(), *offset, is_big_endian(layout)) : std::nullopt;
}

template <typename T, Position kPosition>
Outcome set(Object* object, Object* layout, int64_t position, T value) {
  const Segment segment(object);
  const std::optional<int64_t> offset = locate<T, kPosition>(segment, layout, position, Use::Write);
  return offset ? store<T>(segment.session(), segment.base(), *offset, value, is_big_endian(layout))
                : Outcome::Declined;
}

template <Position kPosition>
std::optional<Object*> get_address(Object* object, Object* layout, int64_t position) {
  const std::optional<uintptr_t> address = get<uintptr_t, kPosition>(object, layout, position);
  if (!address || !jdk().shares_global_session || !Layout::kAddressClass.is_instance(layout)) {
    return std::nullopt;
  }
  Object* const target = Layout::target(layout);
  if (target != nullptr && (*address & static_cast<uint64_t>(Layout::alignment(target) - 1)) != 0) {
    return std::nullopt;
  }
  Object* const segment = try_allocate_instance(JavaThread::current().tlab(), Narrow(Segment::kNativeClass.get()));
  if (segment == nullptr) {
    return std::nullopt;
  }
  Segment::kAddress.set(segment, static_cast<int64_t>(*address));
  Segment::kLength.set(segment, target == nullptr ? 0 : Layout::size(target));
  Segment::kSession.set(segment, kGlobalSession.get(Session::kClass.get()->mirror()));
  OrderAccess::storestore();  // As for final fields.
  return segment;
}

template <Position kPosition>
Outcome set_address(Object* object, Object* layout, int64_t position, Object* value) {
  const Segment pointer(value);
  if (!pointer.is_valid() || !pointer.is_native()) {
    return Outcome::Declined;
  }
  return set<uintptr_t, kPosition>(object, layout, position, static_cast<uintptr_t>(pointer.offset()));
}

/// What a segment's VarHandle checks before it turns to ScopedMemoryAccess.
Outcome check_enclosing_layout(Object* object, int64_t position, Object* layout, bool only_reads) {
  const Segment segment(object);
  return outcome_of(segment.is_valid() && layout != nullptr &&
                    segment.allows(position, Layout::size(layout), only_reads ? Use::Read : Use::Write) &&
                    segment.is_aligned(position, Layout::alignment(layout)));
}

// Bulk operations, which the library does a word at a time in Java.

bool is_accessible(const Segment& segment, int64_t position, int64_t size, Use use) {
  return segment.is_valid() && size >= 0 && segment.allows(position, size, use) &&
         Session::is_usable(segment.session());
}

Outcome copy(Object* source, int64_t source_position, Object* target, int64_t target_position, int64_t size) {
  const Segment from(source);
  const Segment to(target);
  return outcome_of(is_accessible(from, source_position, size, Use::Read) &&
                    is_accessible(to, target_position, size, Use::Write) && os::try_memory_access([&] {
                      Copy::conjoint_memory_atomic(from.start() + source_position, to.start() + target_position,
                                                   static_cast<size_t>(size));
                    }));
}

std::optional<int32_t> string_length(Object* object, int64_t start, int64_t end) {
  constexpr int64_t kLongest = INT32_MAX / 2;
  const Segment segment(object);
  if (start < 0 || end < start || !is_accessible(segment, start, end - start, Use::Read)) {
    return std::nullopt;
  }
  const uint8_t* const text = segment.start() + start;
  const auto limit = static_cast<size_t>(std::min(end - start, kLongest));
  const void* terminator = nullptr;
  if (!try_access(segment.base(), [&] { terminator = std::memchr(text, 0, limit); }) || terminator == nullptr) {
    return std::nullopt;
  }
  return static_cast<int32_t>(static_cast<const uint8_t*>(terminator) - text);
}

/// For memory that has just been allocated.
void clear(int64_t address, int64_t size) {
  std::memset(UnsafeAccess::address<void>(nullptr, address), 0, static_cast<size_t>(size));
}

#define SEGMENT "Ljava/lang/foreign/MemorySegment;"
#define SEGMENT_IMPL "Ljdk/internal/foreign/AbstractMemorySegmentImpl;"
#define SCOPED "(Ljdk/internal/foreign/MemorySessionImpl;Ljava/lang/Object;J"

// clang-format off
#define ACCESSOR(name, Layout, rest, ...) \
  Intrinsic(name, "(Ljava/lang/foreign/" Layout ";J" rest, leaf<__VA_ARGS__>).unless_optimized()

#define ACCESSORS(Name, T, Type)                                                       \
  ACCESSOR("get", "ValueLayout$Of" Name, ")" T, get<Type, Position::Offset>),          \
  ACCESSOR("set", "ValueLayout$Of" Name, T ")V", set<Type, Position::Offset>),         \
  ACCESSOR("getAtIndex", "ValueLayout$Of" Name, ")" T, get<Type, Position::Index>),    \
  ACCESSOR("setAtIndex", "ValueLayout$Of" Name, T ")V", set<Type, Position::Index>)

#define UNALIGNED_ACCESSES(Name, T, Type)                                                                \
  Intrinsic("get" Name "Unaligned", SCOPED "Z)" T, receiverless_leaf<load<Type>>).unless_optimized(),    \
  Intrinsic("put" Name "Unaligned", SCOPED T "Z)V", receiverless_leaf<store<Type>>).unless_optimized()
// clang-format on

constexpr Intrinsic kSegment[] = {
    ACCESSORS("Boolean", "Z", bool),
    ACCESSORS("Byte", "B", int8_t),
    ACCESSORS("Char", "C", uint16_t),
    ACCESSORS("Short", "S", int16_t),
    ACCESSORS("Int", "I", int32_t),
    ACCESSORS("Long", "J", int64_t),
    ACCESSORS("Float", "F", int32_t),
    ACCESSORS("Double", "D", int64_t),
    ACCESSOR("get", "AddressLayout", ")" SEGMENT, get_address<Position::Offset>),
    ACCESSOR("set", "AddressLayout", SEGMENT ")V", set_address<Position::Offset>),
    ACCESSOR("getAtIndex", "AddressLayout", ")" SEGMENT, get_address<Position::Index>),
    ACCESSOR("setAtIndex", "AddressLayout", SEGMENT ")V", set_address<Position::Index>),
    Intrinsic("checkEnclosingLayout", "(JLjava/lang/foreign/MemoryLayout;Z)V", leaf<check_enclosing_layout>)
        .unless_optimized(),
};

constexpr Intrinsic kScopedMemoryAccess[] = {
    Intrinsic("getByte", SCOPED ")B", receiverless_leaf<load_byte>).unless_optimized(),
    Intrinsic("putByte", SCOPED "B)V", receiverless_leaf<store_byte>).unless_optimized(),
    UNALIGNED_ACCESSES("Char", "C", uint16_t),
    UNALIGNED_ACCESSES("Short", "S", int16_t),
    UNALIGNED_ACCESSES("Int", "I", int32_t),
    UNALIGNED_ACCESSES("Long", "J", int64_t),
};

constexpr Intrinsic kBulkOperations[] = {{"copy", "(" SEGMENT_IMPL "J" SEGMENT_IMPL "JJ)V", leaf<copy>}};
constexpr Intrinsic kStringSupport[] = {{"strlenByte", "(" SEGMENT_IMPL "JJ)I", leaf<string_length>}};
constexpr Intrinsic kFactories[] = {{"initNativeMemory", "(JJ)V", leaf<clear>}};

#undef SEGMENT
#undef SEGMENT_IMPL
#undef SCOPED
#undef ACCESSOR
#undef ACCESSORS
#undef UNALIGNED_ACCESSES

// A call of MemorySegment's accessors goes straight to the leaf, unless it is profiled. Its implementation also calls
// its own.
constexpr IntrinsicClass kClasses[] = {
    {"java/lang/foreign/MemorySegment", kSegment},
    {"jdk/internal/foreign/AbstractMemorySegmentImpl", kSegment},
    {"jdk/internal/foreign/SegmentBulkOperations", kBulkOperations},
    {"jdk/internal/foreign/SegmentFactories", kFactories},
    {"jdk/internal/foreign/StringSupport", kStringSupport},
    {"jdk/internal/misc/ScopedMemoryAccess", kScopedMemoryAccess},
};

}  // namespace

std::span<const IntrinsicClass> segment_intrinsics() {
  return jdk().has_foreign_api ? kClasses : std::span<const IntrinsicClass>();
}

}  // namespace landfall
