#include "share/classfile/parser/member_parsers.hpp"
#include "share/classfile/parser/modifiers.hpp"
#include "share/classfile/parser/vm_annotations.hpp"

namespace landfall {
namespace {

ConstantTag constant_tag_for(BasicType type) {
  switch (type) {
    case BasicType::Long:
      return ConstantTag::Long;
    case BasicType::Float:
      return ConstantTag::Float;
    case BasicType::Double:
      return ConstantTag::Double;
    default:
      return ConstantTag::Integer;
  }
}

void check_constant_value(const ParseContext& context, const Field& field) {
  ClassFileReader& reader = context.reader;
  const uint16_t index = reader.u2();
  reader.require(index != 0 && index < context.pool.length(), "Bad initial value index {} in ConstantValue attribute",
                 index);
  const ConstantTag tag = context.pool.tag(index);
  if (field.type != BasicType::Reference) {
    reader.require(tag == constant_tag_for(field.type), "Inconsistent constant value type");
    return;
  }
  const std::string_view descriptor = field.descriptor->view();
  reader.require(!descriptor.starts_with('['), "Unable to set initial value {}", index);
  reader.require(tag == ConstantTag::String && descriptor == "Ljava/lang/String;", "Bad string initial value");
}

void parse_field_attribute(const ParseContext& context, AttributeSet& seen, Field& field) {
  ClassFileReader& reader = context.reader;
  const auto [kind, length] = context.read_attribute_header("Invalid field attribute index {}");
  const bool is_first = seen.insert(kind);
  if (kind == AttributeKind::ConstantValue && field.access.is_static()) {
    reader.require(is_first, "Duplicate ConstantValue attribute");
    reader.require(length == 2, "Invalid ConstantValue field attribute length {}", length);
    check_constant_value(context, field);
  } else if (kind == AttributeKind::Synthetic || kind == AttributeKind::Deprecated) {
    reader.require(length == 0, "Invalid {} field attribute length {}", name_of(kind), length);
  } else if (kind == AttributeKind::Signature) {
    reader.require(is_first, "Multiple Signature attributes for field");
    reader.require(length == 2, "Wrong size {} for field's Signature attribute", length);
    context.read_signature();
  } else {
    reader.require(is_first || !is_declaration_annotation(kind), "Multiple {} attributes for field", name_of(kind));
    const Bytes body(reader.skip(length), length);
    if (kind == AttributeKind::RuntimeVisibleAnnotations && context.is_privileged) {
      apply_vm_annotations(context.pool, body, field);
    }
  }
}

}  // namespace

void parse_field(const ParseContext& context, Field& field) {
  ClassFileReader& reader = context.reader;
  reader.require_bytes(8);
  field.access = checked_field_modifiers(context, reader.u2());

  const uint16_t name = context.read_index(ConstantTag::Utf8, "Invalid constant pool index {} for field name");
  context.text.check_field_name(name);
  field.name = context.pool.symbol(name);

  const uint16_t descriptor =
      context.read_index(ConstantTag::Utf8, "Invalid constant pool index {} for field signature");
  context.text.check_field_descriptor(field.name->view(), descriptor);
  field.descriptor = context.pool.symbol(descriptor);
  field.type = basic_type_of(field.descriptor->view().front());

  field.attributes.table = reader.position();
  AttributeSet seen;
  for (uint16_t remaining = reader.u2(); remaining > 0; --remaining) {
    parse_field_attribute(context, seen, field);
  }
  if (seen.contains(AttributeKind::RuntimeVisibleAnnotations) && !field.access.is_static()) {
    field.is_contended = heeds_contended(context.is_privileged) && contention_group(context.pool, field.attributes);
  }
}

}  // namespace landfall
