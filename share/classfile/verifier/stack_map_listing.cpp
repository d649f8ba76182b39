#include "share/classfile/verifier/stack_map_listing.hpp"

#include <fmt/core.h>

#include "share/classfile/verifier/stack_map_format.hpp"

namespace landfall {
namespace {

using namespace stack_map;

class Listing {
 public:
  explicit Listing(Bytes attribute) : unread_(attribute) {}

  std::string list() {
    std::string text;
    for (uint32_t remaining = take_u2(); remaining > 0; --remaining) {
      const std::string frame = take_frame();
      if (is_cut_short_) {
        break;
      }
      text += fmt::format("    {}\n", frame);
    }
    return text;
  }

 private:
  uint32_t take_u1() {
    is_cut_short_ = is_cut_short_ || unread_.empty();
    if (is_cut_short_) {
      return 0;
    }
    const uint8_t byte = unread_.front();
    unread_ = unread_.subspan(1);
    return byte;
  }

  uint32_t take_u2() {
    const uint32_t high = take_u1();
    return high << 8U | take_u1();
  }

  std::string take_type() {
    constexpr std::string_view kNames[] = {"Top",  "Integer",           "Float",  "Double",       "Long",
                                           "Null", "UninitializedThis", "Object", "Uninitialized"};
    const uint32_t tag = take_u1();
    if (tag >= std::size(kNames)) {
      return fmt::format("BAD:{}", tag);
    }
    return static_cast<Item>(tag) < Item::Object ? std::string(kNames[tag])
                                                 : fmt::format("{}[#{}]", kNames[tag], take_u2());
  }

  std::string take_types(uint32_t count) {
    std::string text;
    for (; count > 0 && !is_cut_short_; --count) {
      text.append(text.empty() ? "" : ",").append(take_type());
    }
    return text;
  }

  std::string take_frame() {
    const uint32_t form = take_u1();
    const uint32_t bci = next_bci_ + (form < kReserved ? form % kOneStackItem : take_u2());
    next_bci_ = bci + 1;
    if (form < kOneStackItem) {
      return fmt::format("same_frame(@{})", bci);
    }
    if (form < kReserved) {
      return fmt::format("same_locals_1_stack_item_frame(@{},{})", bci, take_type());
    }
    if (form < kOneStackItemExtended) {
      is_cut_short_ = true;
      return {};
    }
    if (form == kOneStackItemExtended) {
      return fmt::format("same_locals_1_stack_item_extended(@{},{})", bci, take_type());
    }
    if (form < kSameExtended) {
      return fmt::format("chop_frame(@{},{})", bci, kSameExtended - form);
    }
    if (form == kSameExtended) {
      return fmt::format("same_frame_extended(@{})", bci);
    }
    if (form < kFull) {
      return fmt::format("append_frame(@{},{})", bci, take_types(form - kSameExtended));
    }
    const std::string locals = take_types(take_u2());
    return fmt::format("full_frame(@{},{{{}}},{{{}}})", bci, locals, take_types(take_u2()));
  }

  Bytes unread_;
  uint32_t next_bci_ = 0;
  bool is_cut_short_ = false;
};

}  // namespace

std::string list_stack_map_table(Bytes attribute) {
  return Listing(attribute).list();
}

}  // namespace landfall
