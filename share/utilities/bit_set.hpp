#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace landfall {

/// A set of the numbers below a size that is fixed when it is made. Sets that meet have the same.
class BitSet {
 public:
  static constexpr uint32_t kWordBits = 64;

  BitSet() = default;
  explicit BitSet(size_t size) : words_(size / kWordBits + 1) {}

  bool is_allocated() const { return !words_.empty(); }
  bool contains(uint32_t number) const { return contains(words_, number); }
  void add(uint32_t number) { words_[number / kWordBits] |= mask(number); }
  void remove(uint32_t number) { words_[number / kWordBits] &= ~mask(number); }
  void clear() { std::ranges::fill(words_, 0); }
  std::span<const uint64_t> words() const { return words_; }

  /// Returns whether the set grew.
  bool add_all(const BitSet& other) {
    uint64_t added = 0;
    for (size_t index = 0; index < words_.size(); ++index) {
      added |= other.words_[index] & ~words_[index];
      words_[index] |= other.words_[index];
    }
    return added != 0;
  }

  void keep_only(const BitSet& other) {
    for (size_t index = 0; index < words_.size(); ++index) {
      words_[index] &= other.words_[index];
    }
  }

  /// Ascending. The visitor may remove what it is given.
  template <typename Visitor>
  void for_each(const Visitor& visit) const {
    for_each(words_, visit);
  }

  // The same, for words that are kept elsewhere.

  static bool contains(std::span<const uint64_t> words, uint32_t number) {
    return (words[number / kWordBits] & mask(number)) != 0;
  }

  template <typename Visitor>
  static void for_each(std::span<const uint64_t> words, const Visitor& visit) {
    for (uint32_t index = 0; index < words.size(); ++index) {
      for (uint64_t rest = words[index]; rest != 0; rest &= rest - 1) {
        visit(index * kWordBits + static_cast<uint32_t>(std::countr_zero(rest)));
      }
    }
  }

 private:
  static uint64_t mask(uint32_t number) { return uint64_t{1} << number % kWordBits; }

  std::vector<uint64_t> words_;
};

}  // namespace landfall
