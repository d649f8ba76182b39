#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "share/objects/constant_pool.hpp"

namespace landfall::fuzz {

// The outline of a class file, read by code that shares nothing with the parser under test. It checks no index and no
// name, and writing it out works every count and length out afresh.

using Buffer = std::vector<uint8_t>;

void append_u2(Buffer& out, size_t value);
void put_u2(Buffer& buffer, size_t at, uint32_t value);
void put_u4(Buffer& buffer, size_t at, uint32_t value);

struct ConstantModel {
  /// Unusable entries are not written.
  ConstantTag tag = ConstantTag::Unusable;
  /// The text of a Utf8 entry comes without its length.
  Buffer body;
};

struct AttributeModel {
  uint16_t name;
  Buffer body;
};

struct MemberModel {
  uint16_t access;
  uint16_t name;
  uint16_t descriptor;
  std::vector<AttributeModel> attributes;
};

struct HandlerModel {
  uint16_t start;
  uint16_t end;
  uint16_t handler;
  uint16_t type;
};

struct CodeModel {
  static std::optional<CodeModel> read(std::span<const uint8_t> body);
  Buffer write() const;

  uint16_t max_stack;
  uint16_t max_locals;
  Buffer bytecode;
  std::vector<HandlerModel> handlers;
  std::vector<AttributeModel> attributes;
};

struct ClassModel {
  static std::optional<ClassModel> read(std::span<const uint8_t> file);
  Buffer write() const;

  /// Unusable, and empty, for any index that names no such entry.
  ConstantTag tag(size_t index) const;
  std::string_view text(size_t index) const;

  uint16_t add(ConstantTag tag, Buffer body);
  uint16_t add_text(std::string_view text);

  uint16_t minor_version;
  uint16_t major_version;
  std::vector<ConstantModel> pool;
  uint16_t access;
  uint16_t this_class;
  uint16_t super_class;
  std::vector<uint16_t> interfaces;
  std::vector<MemberModel> fields;
  std::vector<MemberModel> methods;
  std::vector<AttributeModel> attributes;
};

}  // namespace landfall::fuzz
