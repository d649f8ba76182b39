#pragma once

#include <cstddef>
#include <vector>

#include "share/objects/root_visitor.hpp"

namespace landfall {

/// One thread's JNI local references: a stack of frames of roots that never move.
///
/// A reference is deleted by storing null in it. When a block fills up, the current frame is searched for such holes,
/// so a native method that deletes what it makes runs in constant space.
class LocalReferences {
  struct Frame {
    size_t block = 0;
    Object** start = nullptr;
    /// The entries of `holes_` and `pushed_` below these belong to older frames and older calls.
    size_t first_hole = 0;
    size_t first_pushed = 0;
  };

 public:
  /// The frame of one native call. It also ends the frames that the native code pushed and did not pop.
  class CallFrame {
   public:
    explicit CallFrame(LocalReferences& references)
        : references_(references), outer_(references.frame_), own_(references.frame_at_top(references.pushed_.size())) {
      // A copy of `own_` would read in wide loads what was just stored word by word, which stalls.
      references.frame_ = references.frame_at_top(own_.first_pushed);
    }
    CallFrame(const CallFrame&) = delete;
    CallFrame& operator=(const CallFrame&) = delete;

    ~CallFrame() {
      references_.release(own_);
      references_.pushed_.resize(own_.first_pushed);
      references_.frame_ = outer_;
    }

   private:
    LocalReferences& references_;
    Frame outer_;
    Frame own_;
  };

  LocalReferences();

  /// `object` is not null. Throws std::bad_alloc.
  Object** add(Object* object) {
    Object** const root = top_ != end_ ? top_++ : find_room();
    *root = object;
    return root;
  }

  void push_frame();
  /// Does nothing if the current call has pushed none.
  void pop_frame();

  bool contains(Object* const* root) const;
  void visit_roots(RootVisitor& visitor);

  /// Roots that there is memory for.
  size_t capacity() const;

 private:
  static constexpr size_t kFirstBlockSize = 64;

  Frame frame_at_top(size_t first_pushed) const { return {block_, top_, holes_.size(), first_pushed}; }

  void release(const Frame& frame) {
    if (block_ != frame.block) [[unlikely]] {
      return_to_block(frame.block);
    }
    top_ = frame.start;
    holes_.resize(frame.first_hole);
  }

  void return_to_block(size_t block);
  Object** find_room();
  bool collect_holes();

  /// Each is twice as large as the one before. All below `block_` are full.
  std::vector<std::vector<Object*>> blocks_;
  size_t block_ = 0;
  Object** top_;
  Object** end_;
  Frame frame_;
  std::vector<Object**> holes_;
  /// What `frame_` was before each push_frame().
  std::vector<Frame> pushed_;
};

}  // namespace landfall
