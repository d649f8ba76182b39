// From memory layouts to C types.

#include "share/prims/foreign/foreign_signature.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "share/classfile/library.hpp"
#include "share/objects/java_string.hpp"
#include "share/objects/mirror.hpp"
#include "share/prims/foreign/segments.hpp"
#include "share/runtime/exceptions.hpp"
#include "share/utilities/sizes.hpp"

namespace landfall {
namespace {

constexpr int kMaxNesting = 256;
/// For all the aggregates of one call, so that no sum of sizes overflows.
constexpr int64_t kMaxBytesByValue = 256 * int64_t{kMegabyte};

constinit const LibraryClass kDescriptor{"jdk/internal/foreign/FunctionDescriptorImpl"};
constinit const LibraryField<Object*> kResultLayout{kDescriptor, "resLayout"};
constinit const LibraryField<Object*> kParameterLayouts{kDescriptor, "argLayouts"};

constinit const LibraryClass kPadding{"jdk/internal/foreign/layout/PaddingLayoutImpl"};
constinit const LibraryClass kUnion{"jdk/internal/foreign/layout/UnionLayoutImpl"};
constinit const LibraryClass kGroup{"jdk/internal/foreign/layout/AbstractGroupLayout"};
constinit const LibraryField<Object*> kMembers{kGroup, "elements"};
constinit const LibraryClass kSequence{"jdk/internal/foreign/layout/SequenceLayoutImpl"};
constinit const LibraryField<Object*> kElement{kSequence, "elementLayout"};
constinit const LibraryField<int64_t> kElementCount{kSequence, "elemCount"};
constinit const LibraryField<Object*> kCarrier{Layout::kValueClass, "carrier"};

constinit const LibraryClass kList{"java/util/List"};
constinit const LibraryMethod kToArray{kList, "toArray", "()[Ljava/lang/Object;"};
constinit const LibraryMethod kToString{library::kObject, "toString", "()Ljava/lang/String;"};

[[noreturn]] void refuse(Handle layout, std::string_view complaint) {
  const std::string text = JavaString::to_utf8(kToString.call_virtual(layout).reference);
  throw_new(errors::kIllegalArgumentException, fmt::format("The layout {} {}", text, complaint));
}

Object* to_array(Object* list) {
  const Local root(list);
  return kToArray.call_virtual(root).reference;
}

template <typename T>
CType scalar_type(BasicType type) {
  return {.scalar = type, .size = sizeof(T), .alignment = kMemberAlignment<T>};
}

CType read_scalar(Object* layout) {
  const Class* const carrier = class_of_mirror(kCarrier.get(layout));
  if (!carrier->is_primitive()) {
    return scalar_type<void*>(BasicType::Reference);
  }
  switch (const BasicType type = carrier->element_type) {
    case BasicType::Boolean:
    case BasicType::Byte:
      return scalar_type<int8_t>(type);
    case BasicType::Char:
    case BasicType::Short:
      return scalar_type<int16_t>(type);
    case BasicType::Int:
      return scalar_type<int32_t>(type);
    case BasicType::Long:
      return scalar_type<int64_t>(type);
    case BasicType::Float:
      return scalar_type<float>(type);
    default:
      return scalar_type<double>(type);
  }
}

// The library aligns longs and doubles in one way on all 32-bit CPUs, and C does not. So a layout may have members
// where C has none.
constexpr std::string_view kMisplaced = "has a member where this platform's C would not put it";

CType read_type(Handle layout, int nesting);

CType read_array(Handle layout, int nesting) {
  const Local element_layout(kElement.get(layout.get()));
  CType element = read_type(element_layout, nesting);
  const auto count = static_cast<size_t>(kElementCount.get(layout.get()));
  if (count > 1 && static_cast<int64_t>(element.size) != Layout::size(element_layout.get())) {
    refuse(layout, kMisplaced);
  }
  CType array{CType::Kind::Array, BasicType::Reference, count * element.size, element.alignment};
  array.members.push_back(std::move(element));
  return array;
}

CType read_group(Handle layout, int nesting) {
  const bool is_union = kUnion.is_instance(layout.get());
  CType group{is_union ? CType::Kind::Union : CType::Kind::Struct, BasicType::Reference};
  const Local members(to_array(kMembers.get(layout.get())));
  int64_t layout_offset = 0;
  for (int32_t index = 0; index < members.array()->length; ++index) {
    const Local member_layout(members.array()->element(index));
    if (!kPadding.is_instance(member_layout.get())) {
      CType& member = group.members.emplace_back(read_type(member_layout, nesting));
      member.offset = is_union ? 0 : align_up(group.size, member.alignment);
      if (static_cast<int64_t>(member.offset) != layout_offset) {
        refuse(layout, kMisplaced);
      }
      group.size = std::max(group.size, member.offset + member.size);
      group.alignment = std::max(group.alignment, member.alignment);
    }
    layout_offset += is_union ? 0 : Layout::size(member_layout.get());
  }
  group.size = align_up(group.size, group.alignment);
  return group;
}

CType read_type(Handle layout, int nesting) {
  if (Layout::kValueClass.is_instance(layout.get())) {
    return read_scalar(layout.get());
  }
  if (nesting == kMaxNesting) {
    throw_new(errors::kIllegalArgumentException, fmt::format("A layout is nested more than {} deep", kMaxNesting));
  }
  CType type;
  if (kSequence.is_instance(layout.get())) {
    type = read_array(layout, nesting + 1);
  } else if (kGroup.is_instance(layout.get())) {
    type = read_group(layout, nesting + 1);
  }
  if (type.size == 0) {
    refuse(layout, "is empty");
  }
  return type;
}

ForeignValue read_value(Object* layout_or_null, int64_t& bytes_left) {
  if (layout_or_null == nullptr) {
    return {};
  }
  if (Layout::size(layout_or_null) > bytes_left) {
    throw_new(errors::kIllegalArgumentException,
              fmt::format("A call passes more than {} bytes by value", kMaxBytesByValue));
  }
  bytes_left -= Layout::size(layout_or_null);
  const Local layout(layout_or_null);
  ForeignValue value{read_type(layout, 0)};
  if (Object* const contents = value.is_pointer() ? Layout::target(layout.get()) : layout.get()) {
    value.segment_size = Layout::size(contents);
    value.segment_alignment = Layout::alignment(contents);
  }
  return value;
}

}  // namespace

std::string_view ForeignValue::descriptor() const {
  constexpr std::string_view kLetters = "ZCFDBSIJV";
  return is_segment() ? kSegmentDescriptor : kLetters.substr(kLetters.find(descriptor_letter(type.scalar)), 1);
}

ForeignSignature::ForeignSignature(Handle function_descriptor) {
  int64_t bytes_left = kMaxBytesByValue;
  result = read_value(kResultLayout.get(function_descriptor.get()), bytes_left);
  const Local layouts(to_array(kParameterLayouts.get(function_descriptor.get())));
  for (int32_t index = 0; index < layouts.array()->length; ++index) {
    parameters.push_back(read_value(layouts.array()->element(index), bytes_left));
  }
}

CSignature ForeignSignature::in_c() const {
  CSignature signature{result.type, {}, std::nullopt};
  for (const ForeignValue& parameter : parameters) {
    signature.parameters.push_back(parameter.type);
  }
  return signature;
}

}  // namespace landfall
