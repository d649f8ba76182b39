// StackWalker. A walk lives in the C++ frame of JVM_CallStackWalk, under the Java code that consumes its frames, so
// the frames that it has yet to visit cannot go away.

#include <fmt/core.h>

#include "share/classfile/class_loader_data.hpp"
#include "share/prims/jni_handles.hpp"
#include "share/prims/live_frames.hpp"
#include "share/prims/member_name.hpp"
#include "share/prims/vm_entry.hpp"
#include "share/runtime/java_frames.hpp"
#include "share/runtime/stack_trace.hpp"
#include "share/utilities/flags.hpp"

namespace landfall {
namespace {

constinit const LibraryClass kStackWalker{"java/lang/StackWalker"};
constinit const LibraryClass kAbstractWalker{"java/lang/StackStreamFactory$AbstractStackWalker"};
constinit const LibraryMethod kDoStackWalk{kAbstractWalker, "doStackWalk", "(JIIII)Ljava/lang/Object;"};
constinit const LibraryClass kFrameInfo{"java/lang/StackFrameInfo"};
constinit const LibraryField<Object*> kFrameMember{kFrameInfo, "memberName"};
constinit const LibraryField<int32_t> kFrameBci{kFrameInfo, "bci"};

// The modes of StackStreamFactory.
constexpr jlong kClassesOnly = 0x2;
constexpr jlong kGetCallerClass = 0x4;
constexpr jlong kShowHiddenFrames = 0x20;
constexpr jlong kLiveFrames = 0x100;

class StackWalk {
 public:
  StackWalk() : frames_(JavaThread::current()), outer_(innermost_) { innermost_ = this; }
  StackWalk(const StackWalk&) = delete;
  StackWalk& operator=(const StackWalk&) = delete;
  ~StackWalk() { innermost_ = outer_; }

  /// Throws unless `anchor` is that of a walk which the current thread has in progress.
  static StackWalk& at(jlong anchor) {
    for (StackWalk* walk = innermost_; walk != nullptr; walk = walk->outer_) {
      if (walk->anchor() == anchor) {
        return *walk;
      }
    }
    throw_new(errors::kInternalError, "doStackWalk: corrupted buffers");
  }

  jlong anchor() const { return static_cast<jlong>(reinterpret_cast<uintptr_t>(this)); }

  /// Skips the walker's own frames, and then `count` more.
  void skip(int32_t count) {
    const Class* const walker = kStackWalker.get();
    const Class* const traverser = kAbstractWalker.get();
    while (!frames_.done() &&
           (frames_.method()->holder == walker || frames_.method()->holder->is_subtype_of(traverser))) {
      frames_.next();
    }
    for (; count > 0 && !frames_.done(); --count) {
      frames_.next();
    }
  }

  /// Describes up to `count` frames in `buffer` from `start` on, and returns the index after the last.
  int32_t fill(jlong mode, Handle buffer, int32_t start, int32_t count) {
    require_non_null(buffer.get());
    if (start < 0 || count < 0 || count > buffer.array()->length - start) {
      throw_new(errors::kIllegalArgumentException, "not enough space in buffers");
    }
    const bool show_hidden =
        flags().show_hidden_frames || (mode & (kShowHiddenFrames | kGetCallerClass)) == kShowHiddenFrames;
    int32_t index = start;
    for (; !frames_.done() && index < start + count; frames_.next()) {
      Method* const method = frames_.method();
      if (method->is_hidden && !show_hidden) {
        continue;
      }
      if ((mode & kGetCallerClass) != 0 && index == start && method->is_caller_sensitive) {
        throw_new(errors::kUnsupportedOperationException,
                  fmt::format("StackWalker::getCallerClass called from @CallerSensitive '{}' method",
                              method->external_name()));
      }
      if ((mode & kClassesOnly) != 0) {
        buffer.array()->set_element(index++, method->holder->mirror());
      } else {
        const Local info(buffer.array()->element(index++));
        kFrameBci.set(info.get(), frames_.bci());
        const Local member(kFrameMember.get(info.get()));
        MemberName::bind(member, method);
        if ((mode & kLiveFrames) != 0) {
          describe_live_frame(info, frames_);
        }
      }
    }
    return index;
  }

 private:
  static inline constinit thread_local StackWalk* innermost_ = nullptr;

  JavaFrames frames_;
  StackWalk* outer_;
};

}  // namespace

JVM_EXPORT jobject JVM_CallStackWalk(JNIEnv*, jobject walker, jlong mode, jint skipped, jint count, jint start,
                                     jobjectArray buffer) {
  return enter_vm([&] {
    StackWalk walk;
    walk.skip(skipped);
    const int32_t end = walk.fill(mode, handle_of(buffer), start, count);
    return local(kDoStackWalk.call(handle_of(walker), walk.anchor(), skipped, count, start, end).reference);
  });
}

JVM_EXPORT jint JVM_MoreStackWalk(JNIEnv*, jobject, jlong mode, jlong anchor, jint count, jint start,
                                  jobjectArray buffer) {
  return enter_vm([&] { return StackWalk::at(anchor).fill(mode, handle_of(buffer), start, count); });
}

JVM_EXPORT void JVM_InitStackTraceElement(JNIEnv*, jobject element, jobject frame_info) {
  enter_vm([&] {
    Object* const info = object_of(frame_info);
    const StackEntry entry{MemberName::method(kFrameMember.get(info)), kFrameBci.get(info)};
    initialize_stack_trace_element(handle_of(element), entry);
  });
}

}  // namespace landfall
