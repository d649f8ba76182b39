#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace landfall::model {

/// A depth-first walk over the choices of an execution, which is run again from its start for each path.
class Search {
 public:
  explicit Search(uint32_t depth) : depth_(depth) {}

  /// One of `count` equally ordinary options.
  size_t choose(size_t count) {
    if (count == 1) {
      return 0;
    }
    if (position_ == path_.size()) {
      path_.push_back({0, count});
    }
    return path_[position_++].taken;
  }

  /// Option 0 is the ordinary one. An execution takes at most `depth` others.
  size_t deviate(size_t count) {
    const size_t taken = may_deviate() ? choose(count) : 0;
    deviations_ += taken != 0 ? 1 : 0;
    return taken;
  }

  bool may_deviate() const { return deviations_ < depth_; }

  /// Turns to the next path. False if there is none.
  bool advance() {
    while (!path_.empty() && ++path_.back().taken == path_.back().count) {
      path_.pop_back();
    }
    position_ = 0;
    deviations_ = 0;
    return !path_.empty();
  }

 private:
  struct Choice {
    size_t taken;
    size_t count;
  };

  std::vector<Choice> path_;
  size_t position_ = 0;
  uint32_t depth_;
  uint32_t deviations_ = 0;
};

}  // namespace landfall::model
