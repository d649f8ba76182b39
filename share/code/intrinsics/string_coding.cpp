#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>

#include "share/classfile/class_builder.hpp"
#include "share/code/intrinsics/leaf.hpp"
#include "share/code/intrinsics/new_string.hpp"
#include "share/code/intrinsics/shortest_decimal.hpp"
#include "share/code/intrinsics/string_view.hpp"
#include "share/code/intrinsics/tables.hpp"
#include "share/gc/fast_allocation.hpp"
#include "share/port/unaligned.hpp"
#include "share/runtime/java_thread.hpp"
#include "share/runtime/jdk_release.hpp"
#include "share/utilities/flags.hpp"

// Moving characters between strings, builders and arrays. A builder may be raced on, so each field is read once and
// checked against the array that is then used.

namespace landfall {
namespace {

constinit const LibraryClass kBuilderClass{"java/lang/AbstractStringBuilder"};
constinit const LibraryField<Object*> kBuilderValue{kBuilderClass, "value"};
constinit const LibraryField<uint8_t> kBuilderCoder{kBuilderClass, "coder"};
constinit const LibraryField<int32_t> kBuilderCount{kBuilderClass, "count"};

/// `count` UTF-16 units from `index` on, in a char[] or a byte[]; null if there are not that many.
uint16_t* wide_units(Array* array, int32_t index, int32_t count) {
  const int64_t elements_per_unit = array != nullptr && array->klass()->element_type == BasicType::Byte ? 2 : 1;
  return has_range(array, index * elements_per_unit, count * elements_per_unit) ? array->data<uint16_t>() + index
                                                                                : nullptr;
}

Outcome inflate(Array* source, int32_t source_index, Array* target, int32_t target_index, int32_t length) {
  uint16_t* const units = wide_units(target, target_index, length);
  if (units == nullptr || !has_range(source, source_index, length)) {
    return Outcome::Declined;
  }
  std::copy_n(source->data<uint8_t>() + source_index, length, units);
  return Outcome::Done;
}

/// Copies units up to the first above `kHighest`, and returns how many.
template <uint16_t kHighest>
std::optional<int32_t> narrow(Array* source, int32_t source_index, Array* target, int32_t target_index,
                              int32_t length) {
  const uint16_t* const units = wide_units(source, source_index, length);
  if (units == nullptr || !has_range(target, target_index, length)) {
    return std::nullopt;
  }
  uint8_t* const bytes = target->data<uint8_t>() + target_index;
  int32_t copied = 0;
  for (uint16_t unit = 0; copied < length && (unit = units[copied]) <= kHighest; ++copied) {
    bytes[copied] = static_cast<uint8_t>(unit);
  }
  return copied;
}

std::optional<int32_t> compress(Array* source, int32_t source_index, Array* target, int32_t target_index,
                                int32_t length) {
  const std::optional<int32_t> copied = narrow<UINT8_MAX>(source, source_index, target, target_index, length);
  return copied && *copied < length && !jdk().compress_returns_index ? 0 : copied;
}

Outcome get_wide_chars(Array* value, int32_t begin, int32_t end, Array* target, int32_t target_index) {
  const int32_t length = begin >= 0 && end >= begin ? end - begin : -1;
  const uint16_t* const from = wide_units(value, begin, length);
  uint16_t* const to = wide_units(target, target_index, length);
  if (from == nullptr || to == nullptr) {
    return Outcome::Declined;
  }
  std::copy_n(from, length, to);
  return Outcome::Done;
}

std::optional<Object*> to_wide_value(Array* chars, int32_t index, int32_t length) {
  if (!has_range(chars, index, length) || length > INT32_MAX / 2) {
    return std::nullopt;
  }
  const Narrow<Class> byte_array(primitive_array_class(BasicType::Byte));
  Array* const value = try_allocate_array(JavaThread::current().tlab(), byte_array, 2 * length);
  if (value == nullptr) {
    return std::nullopt;
  }
  std::copy_n(chars->data<uint16_t>() + index, length, value->data<uint16_t>());
  return value;
}

std::optional<uint16_t> get_wide_char(Array* value, int32_t index) {
  return has_range(value, int64_t{index} * 2, 2) ? std::optional(value->data<uint16_t>()[index]) : std::nullopt;
}

Outcome put_wide_char(Array* value, int32_t index, int32_t unit) {
  if (!has_range(value, int64_t{index} * 2, 2)) {
    return Outcome::Declined;
  }
  value->data<uint16_t>()[index] = static_cast<uint16_t>(unit);
  return Outcome::Done;
}

/// Counts the bytes before the first that is below `kLowest`, which is 0 or 1.
template <int8_t kLowest>
std::optional<int32_t> count_ascii(Array* bytes, int32_t index, int32_t length) {
  if (!has_range(bytes, index, length)) {
    return std::nullopt;
  }
  constexpr uintptr_t kOnes = UINTPTR_MAX / UINT8_MAX;
  const int8_t* const first = bytes->data<int8_t>() + index;
  std::span<const int8_t> rest(first, static_cast<size_t>(length));
  for (; rest.size() >= sizeof(uintptr_t); rest = rest.subspan(sizeof(uintptr_t))) {
    const auto word = Unaligned::load<uintptr_t>(rest.data());
    if (((word | (word - kLowest * kOnes)) & (kOnes << 7)) != 0) {
      break;
    }
  }
  return static_cast<int32_t>(std::to_address(std::ranges::find_if(rest, [](int8_t byte) { return byte < kLowest; })) -
                              first);
}

std::optional<bool> has_negatives(Array* bytes, int32_t index, int32_t length) {
  const std::optional<int32_t> count = count_ascii<0>(bytes, index, length);
  return count ? std::optional(*count < length) : std::nullopt;
}

std::optional<Object*> append_latin1(Object* builder, const void* text, int64_t length) {
  Array* const value = as_array(kBuilderValue.get(builder));
  const int32_t count = AtomicAccess::load(kBuilderCount.address(builder));
  if (kBuilderCoder.get(builder) != 0 || !has_range(value, count, length)) {
    return std::nullopt;
  }
  std::memcpy(value->data<uint8_t>() + count, text, static_cast<size_t>(length));
  kBuilderCount.set(builder, static_cast<int32_t>(count + length));
  return builder;
}

std::optional<Object*> append_char(Object* builder, uint16_t unit) {
  const auto byte = static_cast<uint8_t>(unit);
  return unit == byte ? append_latin1(builder, &byte, 1) : std::nullopt;
}

std::optional<Object*> append_string(Object* builder, Object* string) {
  if (string == nullptr) {
    return std::nullopt;
  }
  const StringView view(string);
  return view.is_latin1() ? append_latin1(builder, view.latin1(), view.byte_count()) : std::nullopt;
}

struct Decimal {
  explicit Decimal(int64_t number) : length(std::to_chars(digits, std::end(digits), number).ptr - digits) {}

  char digits[20];
  int64_t length;
};

template <typename T>
std::optional<Object*> append_number(Object* builder, T number) {
  const Decimal decimal(number);
  return append_latin1(builder, decimal.digits, decimal.length);
}

template <typename T>
int32_t decimal_length(T number) {
  return static_cast<int32_t>(Decimal(number).length);
}

/// Writes the digits so that they end at `end`, and returns where they start.
template <typename T>
std::optional<int32_t> write_decimal(T number, int32_t end, Array* bytes) {
  const Decimal decimal(number);
  const int64_t start = end - decimal.length;
  if (!has_range(bytes, start, decimal.length)) {
    return std::nullopt;
  }
  std::copy_n(decimal.digits, decimal.length, bytes->data<char>() + start);
  return static_cast<int32_t>(start);
}

template <typename T>
std::optional<Object*> real_to_string(T number) {
  if (!std::isnormal(number) || !flags().compact_strings) {
    return std::nullopt;
  }
  return try_new_latin1_string(ShortestDecimal(number).text(), Narrow(primitive_array_class(BasicType::Byte)));
}

/// The library may make room for the longest text first, which `capacity()` would show.
template <typename T>
std::optional<Object*> append_real(Object* builder, T number) {
  constexpr int32_t kLongest = sizeof(T) == sizeof(float) ? 15 : ShortestDecimal::kLongest;
  if (!std::isnormal(number) || kBuilderCoder.get(builder) != 0 ||
      !has_range(as_array(kBuilderValue.get(builder)), kBuilderCount.get(builder), kLongest)) {
    return std::nullopt;
  }
  const ShortestDecimal decimal(number);
  return append_latin1(builder, decimal.text().data(), static_cast<int64_t>(decimal.text().size()));
}

constexpr Intrinsic kLatin1[] = {{"inflate", "([BI[CII)V", leaf<inflate>}, {"inflate", "([BI[BII)V", leaf<inflate>}};

constexpr Intrinsic kUtf16[] = {
    {"compress", "([CI[BII)I", leaf<compress>},       {"compress", "([BI[BII)I", leaf<compress>},
    {"getChars", "([BII[CI)V", leaf<get_wide_chars>}, {"getChar", "([BI)C", leaf<get_wide_char>},
    {"putChar", "([BII)V", leaf<put_wide_char>},      {"toBytes", "([CII)[B", leaf<to_wide_value>},
};

constexpr Intrinsic kCoding[] = {
    {"hasNegatives", "([BII)Z", leaf<has_negatives>},
    {"countPositives", "([BII)I", leaf<count_ascii<0>>},
    {"countNonZeroAsciiLatin1", "([BII)I", leaf<count_ascii<1>>},
    {"implEncodeAsciiArray", "([CI[BII)I", leaf<narrow<INT8_MAX>>},
    {"implEncodeISOArray", "([BI[BII)I", leaf<narrow<UINT8_MAX>>},
};

constexpr Intrinsic kIsoEncoder[] = {{"implEncodeISOArray", "([CI[BII)I", leaf<narrow<UINT8_MAX>>}};

constexpr Intrinsic kBuilder[] = {
    Intrinsic("append", "(C)Ljava/lang/AbstractStringBuilder;", instance_leaf<append_char>).unless_optimized(),
    {"append", "(I)Ljava/lang/AbstractStringBuilder;", instance_leaf<append_number<int32_t>>},
    {"append", "(J)Ljava/lang/AbstractStringBuilder;", instance_leaf<append_number<int64_t>>},
    {"append", "(Ljava/lang/String;)Ljava/lang/AbstractStringBuilder;", instance_leaf<append_string>},
};

constexpr Intrinsic kInteger[] = {
    {"stringSize", "(I)I", leaf<decimal_length<int32_t>>},
    {"getChars", "(II[B)I", leaf<write_decimal<int32_t>>},
};

constexpr Intrinsic kLong[] = {
    {"stringSize", "(J)I", leaf<decimal_length<int64_t>>},
    {"getChars", "(JI[B)I", leaf<write_decimal<int64_t>>},
};

constexpr Intrinsic kDigits[] = {
    {"stringSize", "(I)I", leaf<decimal_length<int32_t>>},
    {"stringSize", "(J)I", leaf<decimal_length<int64_t>>},
    {"uncheckedGetCharsLatin1", "(II[B)I", leaf<write_decimal<int32_t>>},
    {"uncheckedGetCharsLatin1", "(JI[B)I", leaf<write_decimal<int64_t>>},
};

constexpr Intrinsic kFloat[] = {{"toString", "(F)Ljava/lang/String;", leaf<real_to_string<float>>}};
constexpr Intrinsic kDouble[] = {{"toString", "(D)Ljava/lang/String;", leaf<real_to_string<double>>}};

constexpr Intrinsic kRealBuilder[] = {
    {"append", "(F)Ljava/lang/AbstractStringBuilder;", instance_leaf<append_real<float>>},
    {"append", "(D)Ljava/lang/AbstractStringBuilder;", instance_leaf<append_real<double>>},
};

constexpr IntrinsicClass kRealClasses[] = {
    {"java/lang/Float", kFloat},
    {"java/lang/Double", kDouble},
    {"java/lang/AbstractStringBuilder", kRealBuilder},
};

constexpr IntrinsicClass kClasses[] = {
    {"java/lang/StringLatin1", kLatin1},
    {"java/lang/StringUTF16", kUtf16},
    {"java/lang/StringCoding", kCoding},
    {"sun/nio/cs/ISO_8859_1$Encoder", kIsoEncoder},
    {"java/lang/AbstractStringBuilder", kBuilder},
    {"java/lang/Integer", kInteger},
    {"java/lang/Long", kLong},
    {"jdk/internal/util/DecimalDigits", kDigits},
};

}  // namespace

std::span<const IntrinsicClass> string_coding_intrinsics() {
  return kClasses;
}

std::span<const IntrinsicClass> real_printing_intrinsics() {
  return jdk().prints_shortest_decimals ? kRealClasses : std::span<const IntrinsicClass>();
}

}  // namespace landfall
