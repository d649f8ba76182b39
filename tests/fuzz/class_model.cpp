#include "tests/fuzz/class_model.hpp"

#include <algorithm>
#include <utility>

namespace landfall::fuzz {
namespace {

/// Past the end it reads zeros, and is spoilt.
class Reader {
 public:
  explicit Reader(std::span<const uint8_t> bytes) : rest_(bytes) {}

  bool is_spoilt() const { return is_spoilt_; }
  void spoil() { is_spoilt_ = true; }

  std::span<const uint8_t> take(size_t size) {
    is_spoilt_ = is_spoilt_ || size > rest_.size();
    const std::span<const uint8_t> taken = rest_.first(is_spoilt_ ? 0 : size);
    rest_ = rest_.subspan(taken.size());
    return taken;
  }

  uint32_t number(size_t size) {
    uint32_t value = 0;
    for (const uint8_t byte : take(size)) {
      value = value << 8U | byte;
    }
    return value;
  }

  uint16_t u2() { return static_cast<uint16_t>(number(2)); }

  Buffer copy(size_t size) {
    const std::span<const uint8_t> taken = take(size);
    return {taken.begin(), taken.end()};
  }

  template <typename ReadRow>
  auto table(const ReadRow& read_row) {
    std::vector<decltype(read_row())> rows;
    for (uint16_t remaining = u2(); remaining > 0 && !is_spoilt_; --remaining) {
      rows.push_back(read_row());
    }
    return rows;
  }

  std::vector<AttributeModel> attributes() {
    return table([&] { return AttributeModel{u2(), copy(number(4))}; });
  }

  std::vector<MemberModel> members() {
    return table([&] { return MemberModel{u2(), u2(), u2(), attributes()}; });
  }

 private:
  std::span<const uint8_t> rest_;
  bool is_spoilt_ = false;
};

ConstantModel read_constant(Reader& reader) {
  constexpr uint8_t kSizes[] = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
  const uint32_t tag = reader.number(1);
  if (static_cast<ConstantTag>(tag) == ConstantTag::Utf8) {
    return {ConstantTag::Utf8, reader.copy(reader.u2())};
  }
  if (tag >= std::size(kSizes) || kSizes[tag] == 0) {
    reader.spoil();
    return {};
  }
  return {static_cast<ConstantTag>(tag), reader.copy(kSizes[tag])};
}

void append_all(Buffer& out, std::initializer_list<size_t> values) {
  for (const size_t value : values) {
    append_u2(out, value);
  }
}

void append_sized(Buffer& out, const Buffer& body) {
  append_all(out, {body.size() >> 16U, body.size()});
  out.insert(out.end(), body.begin(), body.end());
}

void append_attributes(Buffer& out, const std::vector<AttributeModel>& attributes) {
  append_u2(out, attributes.size());
  for (const AttributeModel& attribute : attributes) {
    append_u2(out, attribute.name);
    append_sized(out, attribute.body);
  }
}

void append_members(Buffer& out, const std::vector<MemberModel>& members) {
  append_u2(out, members.size());
  for (const MemberModel& member : members) {
    append_all(out, {member.access, member.name, member.descriptor});
    append_attributes(out, member.attributes);
  }
}

}  // namespace

void append_u2(Buffer& out, size_t value) {
  out.push_back(static_cast<uint8_t>(value >> 8U));
  out.push_back(static_cast<uint8_t>(value));
}

void put_u2(Buffer& buffer, size_t at, uint32_t value) {
  buffer[at] = static_cast<uint8_t>(value >> 8U);
  buffer[at + 1] = static_cast<uint8_t>(value);
}

void put_u4(Buffer& buffer, size_t at, uint32_t value) {
  put_u2(buffer, at, value >> 16U);
  put_u2(buffer, at + 2, value);
}

std::optional<CodeModel> CodeModel::read(std::span<const uint8_t> body) {
  Reader reader(body);
  const auto read_handler = [&] { return HandlerModel{reader.u2(), reader.u2(), reader.u2(), reader.u2()}; };
  CodeModel code{reader.u2(), reader.u2(), reader.copy(reader.number(4)), reader.table(read_handler),
                 reader.attributes()};
  return reader.is_spoilt() ? std::nullopt : std::optional(std::move(code));
}

Buffer CodeModel::write() const {
  Buffer out;
  append_all(out, {max_stack, max_locals});
  append_sized(out, bytecode);
  append_u2(out, handlers.size());
  for (const HandlerModel& row : handlers) {
    append_all(out, {row.start, row.end, row.handler, row.type});
  }
  append_attributes(out, attributes);
  return out;
}

std::optional<ClassModel> ClassModel::read(std::span<const uint8_t> file) {
  Reader reader(file);
  ClassModel model{};
  reader.take(4);
  model.minor_version = reader.u2();
  model.major_version = reader.u2();
  const uint16_t length = reader.u2();
  model.pool.reserve(std::min<size_t>(length, file.size()) + 4);
  model.pool.emplace_back();
  while (model.pool.size() < length && !reader.is_spoilt()) {
    ConstantModel constant = read_constant(reader);
    model.add(constant.tag, std::move(constant.body));
  }
  model.access = reader.u2();
  model.this_class = reader.u2();
  model.super_class = reader.u2();
  model.interfaces = reader.table([&] { return reader.u2(); });
  model.fields = reader.members();
  model.methods = reader.members();
  model.attributes = reader.attributes();
  return reader.is_spoilt() ? std::nullopt : std::optional(std::move(model));
}

Buffer ClassModel::write() const {
  Buffer out;
  append_all(out, {0xCAFE, 0xBABE, minor_version, major_version, pool.size()});
  for (const ConstantModel& constant : pool) {
    if (constant.tag == ConstantTag::Unusable) {
      continue;
    }
    out.push_back(static_cast<uint8_t>(constant.tag));
    if (constant.tag == ConstantTag::Utf8) {
      append_u2(out, constant.body.size());
    }
    out.insert(out.end(), constant.body.begin(), constant.body.end());
  }
  append_all(out, {access, this_class, super_class, interfaces.size()});
  for (const uint16_t interface : interfaces) {
    append_u2(out, interface);
  }
  append_members(out, fields);
  append_members(out, methods);
  append_attributes(out, attributes);
  return out;
}

ConstantTag ClassModel::tag(size_t index) const {
  return index < pool.size() ? pool[index].tag : ConstantTag::Unusable;
}

std::string_view ClassModel::text(size_t index) const {
  if (tag(index) != ConstantTag::Utf8) {
    return {};
  }
  return {reinterpret_cast<const char*>(pool[index].body.data()), pool[index].body.size()};
}

uint16_t ClassModel::add(ConstantTag tag, Buffer body) {
  const auto index = static_cast<uint16_t>(pool.size());
  pool.push_back({tag, std::move(body)});
  if (tag == ConstantTag::Long || tag == ConstantTag::Double) {
    pool.emplace_back();
  }
  return index;
}

uint16_t ClassModel::add_text(std::string_view text) {
  return add(ConstantTag::Utf8, {text.begin(), text.end()});
}

}  // namespace landfall::fuzz
