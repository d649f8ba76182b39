#pragma once

#include <cstddef>
#include <cstdint>
#include <random>

#include "tests/fuzz/class_model.hpp"

namespace landfall::fuzz {

/// The class that is being changed, and the random choices that change it. Most choices keep the file well-formed, so
/// that the change reaches the verifier and the translator.
class Mutation {
 public:
  Mutation(ClassModel& changed, uint32_t seed) : model(changed), random_(seed) {}

  /// Zero for a bound of zero.
  uint32_t below(size_t bound) { return bound == 0 ? 0 : static_cast<uint32_t>(random_() % bound); }
  bool one_in(size_t times) { return below(times) == 0; }

  /// `items` is not empty.
  template <typename Items>
  auto& pick(Items& items) {
    return items[below(std::size(items))];
  }

  /// Some entry with that tag, or zero.
  uint16_t entry(ConstantTag tag);
  /// Mostly one with the tag of the entry `index`.
  uint16_t entry_like(uint16_t index);
  /// A neighbour of `value`, or a number at the edge of some range.
  uint16_t number_near(uint16_t value);

  /// One of libFuzzer's own changes.
  void damage(Buffer& bytes);
  void change_attributes(std::vector<AttributeModel>& attributes);

  ClassModel& model;

 private:
  std::minstd_rand random_;
};

/// Each makes one change.
void mutate_class(Mutation& mutation);
void mutate_code(Mutation& mutation, CodeModel& code);

}  // namespace landfall::fuzz
