#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "share/objects/symbol.hpp"
#include "share/port/atomic_access.hpp"
#include "share/utilities/big_endian.hpp"
#include "share/utilities/narrow.hpp"

namespace landfall {

class ClassLoaderData;

enum class ConstantTag : uint8_t {
  Unusable = 0,
  Utf8 = 1,
  Integer = 3,
  Float,
  Long,
  Double,
  Class,
  String,
  FieldRef,
  MethodRef,
  InterfaceMethodRef,
  NameAndType,
  MethodHandle = 15,
  MethodType,
  Dynamic,
  InvokeDynamic,
  Module,
  Package,
};

struct NameAndType {
  const Symbol* name;
  const Symbol* descriptor;
};

struct MethodHandleConstant {
  uint8_t reference_kind;
  uint16_t reference_index;
};

struct BootstrapSpecifier {
  uint16_t method_handle_index;
  uint16_t argument_count;
  /// Big-endian constant pool indexes in the retained class file.
  const uint8_t* argument_indexes;

  uint16_t argument_index(ptrdiff_t position) const { return read_u2(argument_indexes + (2 * position)); }
};

/// A format-checked view of the constant pool in the retained class file, with one resolution word for each entry.
///
/// Accessors require an entry with a fitting tag. None reaches a safepoint; symbols are interned on first use.
class ConstantPool {
 public:
  void set_owner(ClassLoaderData* owner) { owner_ = owner; }

  uint16_t length() const { return length_; }

  /// Of the class file.
  uint16_t major_version() const { return read_u2(bytes_ + 6); }

  /// Unusable for index 0, the upper half of a long or double, and any index out of range.
  ConstantTag tag(uint32_t index) const {
    return index < length_ && offsets_[index] != 0 ? static_cast<ConstantTag>(bytes_[offsets_[index]])
                                                   : ConstantTag::Unusable;
  }

  std::string_view utf8(uint16_t index) const {
    return {reinterpret_cast<const char*>(body(index) + 2), read_u2(body(index))};
  }

  const Symbol* symbol(uint16_t index) const {
    const Symbol* const known = resolved<const Symbol>(index);
    return known != nullptr ? known : intern(index);
  }

  /// The bits of an Integer or Float, and of a Long or Double.
  uint32_t bits32(uint16_t index) const { return read_u4(body(index)); }
  uint64_t bits64(uint16_t index) const { return read_u8(body(index)); }

  /// The Utf8 entry that a Class, String or MethodType entry names.
  uint16_t text_index(uint16_t index) const { return read_u2(body(index)); }
  const Symbol* class_name(uint16_t index) const { return symbol(text_index(index)); }

  /// Of a FieldRef, MethodRef or InterfaceMethodRef.
  uint16_t class_index(uint16_t member_index) const { return read_u2(body(member_index)); }

  /// Of a member reference, Dynamic or InvokeDynamic.
  uint16_t name_and_type_index(uint16_t index) const { return read_u2(body(index) + 2); }
  NameAndType name_and_type(uint16_t name_and_type_index) const;
  NameAndType member(uint16_t index) const { return name_and_type(name_and_type_index(index)); }

  /// The Utf8 entries of a NameAndType.
  uint16_t name_index(uint16_t name_and_type_index) const { return read_u2(body(name_and_type_index)); }
  uint16_t descriptor_index(uint16_t name_and_type_index) const { return read_u2(body(name_and_type_index) + 2); }

  MethodHandleConstant method_handle(uint16_t index) const { return {*body(index), read_u2(body(index) + 1)}; }

  /// Of a Dynamic or InvokeDynamic.
  uint16_t bootstrap_index(uint16_t index) const { return read_u2(body(index)); }
  BootstrapSpecifier bootstrap(uint16_t index) const;

  /// What the entry resolved to, or null. The tag decides the type, as `resolution.hpp` lists.
  template <typename T>
  T* resolved(uint16_t index) const {
    return Narrow<T>::from_bits(AtomicAccess::load_acquire(&resolutions_[index])).get();
  }

  /// Publishes `value` unless another thread was first, and returns the winner.
  template <typename T>
  T* publish(uint16_t index, T* value) const {
    const uint32_t winner = AtomicAccess::cmpxchg(&resolutions_[index], 0, Narrow<T>(value).bits());
    return winner == 0 ? value : Narrow<T>::from_bits(winner).get();
  }

  /// The words that relocate() needs.
  size_t table_words() const { return size_t{2} * length_ + bootstrap_offsets_.size(); }

  /// Makes this a view of the same class file at `bytes`, and copies its tables to `tables`.
  void relocate(const uint8_t* bytes, std::span<uint32_t> tables);

 private:
  friend class ConstantPoolParser;

  const uint8_t* body(uint16_t index) const { return bytes_ + offsets_[index] + 1; }
  const Symbol* intern(uint16_t index) const;

  /// Keeps the symbols.
  ClassLoaderData* owner_;
  const uint8_t* bytes_;
  /// Of each entry's tag in `bytes_`; zero for an unusable entry.
  const uint32_t* offsets_;
  uint32_t* resolutions_;
  /// Of each bootstrap method in `bytes_`.
  std::span<const uint32_t> bootstrap_offsets_;
  uint16_t length_;
};

}  // namespace landfall
