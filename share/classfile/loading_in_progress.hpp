#pragma once

#include <optional>
#include <string_view>

#include "share/classfile/class_loader_data.hpp"
#include "share/runtime/monitors.hpp"

namespace landfall {

class JavaThread;

/// Holds the monitor of a loader that is not parallel capable, as the VM must while it loads or defines through one.
class LoaderLock {
 public:
  explicit LoaderLock(const ClassLoaderData& loader_data);

  bool is_held() const { return locker_.has_value(); }

 private:
  std::optional<ObjectLocker> locker_;
};

/// Says, for its lifetime, that the current thread is loading a class, or one of that class's supertypes.
class LoadingInProgress {
 public:
  /// `supertype` is null for the class itself. Throws ClassCircularityError if this thread is already at that step,
  /// and StackOverflowError if the C stack has no room for another level of the hierarchy.
  LoadingInProgress(const ClassLoaderData& loader, std::string_view name, const Symbol* supertype);
  LoadingInProgress(const LoadingInProgress&) = delete;
  LoadingInProgress& operator=(const LoadingInProgress&) = delete;
  ~LoadingInProgress();

  /// The supertype for which some thread's definition of this class waits, or null. Reaches no safepoint.
  static const Symbol* awaited_supertype(const ClassLoaderData& loader, std::string_view name);

  /// For a loader whose monitor this thread holds. If another thread is loading the class, the loader has let go of the
  /// monitor by `wait()`. Wakes it, and waits until it has finished, so that no class is loaded twice.
  static void yield_to_earlier_load(const ClassLoaderData& loader, std::string_view name);

 private:
  const JavaThread* thread_;
  const ClassLoaderData* loader_;
  std::string_view name_;
  const Symbol* supertype_;
};

}  // namespace landfall
