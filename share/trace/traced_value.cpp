#include "share/trace/traced_value.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "share/code/intrinsics/string_view.hpp"
#include "share/objects/boxing.hpp"

namespace landfall {
namespace {

constexpr uint32_t kFloatNan = 0x7FC00000;
constexpr uint64_t kDoubleNan = 0x7FF8000000000000;

/// A longer string is compared by its start, so that an event takes bounded time.
constexpr uint32_t kLongestText = 200;

/// The names of lambdas' classes hold a serial number and an address.
std::string without_addresses(std::string text) {
  for (const std::string_view lead : {"$$Lambda$", "/0x"}) {
    for (size_t at = text.find(lead); at != std::string::npos; at = text.find(lead, at)) {
      at += lead.size();
      text.erase(at, text.find_first_not_of("0123456789abcdef", at) - at);
    }
  }
  return text;
}

std::string quoted(Object* string) {
  const StringView view(string);
  const uint32_t length = view.has_value() ? view.length() : 0;
  std::string text;
  for (uint32_t index = 0; index < std::min(length, kLongestText); index++) {
    const uint16_t letter = view.is_latin1() ? view.latin1()[index] : view.utf16()[index];
    if (letter < 0x7F) {
      text += static_cast<char>(letter);
    } else {
      text += fmt::format("\\u{:04x}", letter);
    }
  }
  return '"' + without_addresses(std::move(text)) + (length > kLongestText ? "\"..." : "\"");
}

std::string primitive_text(TypedValue primitive) {
  const Slot value = with_standard_nan(primitive.type, primitive.value);
  switch (primitive.type) {
    case BasicType::Void:
      return "";
    case BasicType::Float:
      return fmt::format("{} ({:#010x})", value.as<float>(), value.as<uint32_t>());
    case BasicType::Double:
      return fmt::format("{} ({:#018x})", value.as<double>(), value.as<uint64_t>());
    case BasicType::Long:
      return fmt::format("{}", value.as<int64_t>());
    default:
      return fmt::format("{}", value.as<int32_t>());
  }
}

uint64_t primitive_bits(TypedValue primitive) {
  const Slot value = with_standard_nan(primitive.type, primitive.value);
  if (primitive.type == BasicType::Void) {
    return 0;
  }
  return is_wide(primitive.type) ? value.as<uint64_t>() : value.as<uint32_t>();
}

std::optional<TypedValue> primitive_in(const TraceSite& site, Slot value) {
  if (site.type != BasicType::Reference) {
    return TypedValue{site.type, value};
  }
  return site.role == TraceSite::Role::CallResult ? unbox(value.reference) : std::nullopt;
}

/// Empty for most objects: even their classes may differ, as those of buffers do with the byte order.
std::string contents_of(const TraceSite& site, Object* object) {
  const Class* const klass = object->klass();
  if (site.role == TraceSite::Role::Caught) {
    return without_addresses(klass->external_name());
  }
  if (site.role != TraceSite::Role::CallResult) {
    return "";
  }
  if (klass == library::kString.if_loaded()) {
    return quoted(object);
  }
  // So that a program's dependence on it shows where it asks. Its one field is its name.
  if (klass->name->view() == "java/nio/ByteOrder" && klass->reference_runs.size() == 1) {
    return quoted(object->reference_at(klass->reference_runs.front().offset));
  }
  return "";
}

}  // namespace

Slot with_standard_nan(BasicType type, Slot value) {
  if (type == BasicType::Float && std::isnan(value.as<float>())) {
    return Slot::of(kFloatNan);
  }
  return type == BasicType::Double && std::isnan(value.as<double>()) ? Slot::of(kDoubleNan) : value;
}

uint64_t traced_bits(const TraceSite& site, Slot value) {
  if (const std::optional<TypedValue> primitive = primitive_in(site, value)) {
    return primitive_bits(*primitive);
  }
  return value.reference == nullptr ? UINT64_MAX : hash_of_text(contents_of(site, value.reference));
}

std::string traced_text(const TraceSite& site, Slot value) {
  if (const std::optional<TypedValue> primitive = primitive_in(site, value)) {
    return primitive_text(*primitive);
  }
  if (value.reference == nullptr) {
    return "null";
  }
  const std::string contents = contents_of(site, value.reference);
  return escaped(contents.empty() ? "a " + value.reference->klass()->external_name() : contents);
}

TracedValue traced_output(Array* bytes, int32_t offset, int32_t length) {
  if (bytes == nullptr || offset < 0 || length < 0 || length > bytes->length - offset) {
    return {};
  }
  const std::string text = without_addresses({bytes->data<char>() + offset, static_cast<size_t>(length)});
  return {hash_of_text(text),
          fmt::format("\"{}\"{}", escaped(text.substr(0, kLongestText)), text.size() > kLongestText ? "..." : "")};
}

std::string escaped(std::string_view text) {
  std::string result;
  for (const char letter : text) {
    if (static_cast<uint8_t>(letter) >= ' ') {
      result += letter;
    } else {
      result += letter == '\n' ? "\\n" : fmt::format("\\u{:04x}", static_cast<uint8_t>(letter));
    }
  }
  return result;
}

}  // namespace landfall
