#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "share/objects/symbol.hpp"

namespace landfall {

/// Finds the fields or the methods of one class by name and descriptor: an open-addressed table of their positions.
/// A class with few members has no table, and is searched in order.
struct MemberIndex {
  /// Each holds a member's position plus one, or zero.
  std::span<uint16_t> slots;

  static size_t slots_needed(size_t member_count) {
    constexpr size_t kMostWithoutTable = 8;
    return member_count <= kMostWithoutTable ? 0 : std::bit_ceil(member_count + member_count / 2);
  }

  /// Fills the zeroed slots. Returns the first member that repeats an earlier one, or null.
  template <typename Member>
  const Member* build(std::span<Member> members) {
    const Member* repeated = nullptr;
    for (size_t position = 0; position < members.size(); ++position) {
      const Member& member = members[position];
      if (find(members.first(position), member.name, member.descriptor) != nullptr) {
        repeated = repeated != nullptr ? repeated : &member;
      } else if (!slots.empty()) {
        probe(members, member.name, member.descriptor) = static_cast<uint16_t>(position + 1);
      }
    }
    return repeated;
  }

  template <typename Member>
  Member* find(std::span<Member> members, const Symbol* name, const Symbol* descriptor) const {
    if (!slots.empty()) {
      const uint16_t slot = probe(members, name, descriptor);
      return slot == 0 ? nullptr : &members[slot - 1];
    }
    for (Member& member : members) {
      if (member.name == name && member.descriptor == descriptor) {
        return &member;
      }
    }
    return nullptr;
  }

 private:
  /// The slot that holds the member, or else the empty one where it belongs.
  template <typename Member>
  uint16_t& probe(std::span<Member> members, const Symbol* name, const Symbol* descriptor) const {
    for (size_t hash = name->hash() * 31U + descriptor->hash();; ++hash) {
      uint16_t& slot = slots[hash & (slots.size() - 1)];
      if (slot == 0 || (members[slot - 1].name == name && members[slot - 1].descriptor == descriptor)) {
        return slot;
      }
    }
  }
};

}  // namespace landfall
