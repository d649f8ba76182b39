#pragma once

#include <cstdint>
#include <vector>

#include "share/objects/object.hpp"

namespace landfall {

/// Soft references that were last read before a certain time count as weak, and the rest as strong.
struct SoftReferencePolicy {
  /// On the scale of SoftReference.clock.
  int64_t oldest_kept_timestamp;
  /// Makes the references of every other kind strong too.
  bool keeps_every_referent = false;

  static constexpr SoftReferencePolicy clear_all() { return {INT64_MAX}; }
};

/// The live references that one worker has met whose referents may turn out to be unreachable.
class ReferenceDiscovery {
 public:
  explicit ReferenceDiscovery(SoftReferencePolicy soft_policy)
      : soft_policy_(soft_policy), is_stopped_(soft_policy.keeps_every_referent) {}

  /// False if the referent must be traced like any other field.
  bool discover(Object* reference);

  /// From now on, every referent is traced.
  void stop() { is_stopped_ = true; }

  const std::vector<HeapReference>& soft_and_weak() const { return soft_and_weak_; }
  const std::vector<HeapReference>& finals() const { return finals_; }
  const std::vector<HeapReference>& phantoms() const { return phantoms_; }

 private:
  std::vector<HeapReference>* list_for(Object* reference);

  SoftReferencePolicy soft_policy_;
  bool is_stopped_;
  std::vector<HeapReference> soft_and_weak_;
  std::vector<HeapReference> finals_;
  std::vector<HeapReference> phantoms_;
};

}  // namespace landfall
