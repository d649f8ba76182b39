#include "share/classfile/loading_in_progress.hpp"

#include <algorithm>
#include <mutex>
#include <vector>

#include "share/classfile/library.hpp"
#include "share/runtime/exceptions.hpp"
#include "share/runtime/java_thread.hpp"

namespace landfall {

namespace {

constinit const LibraryField<Object*> kParallelLockMap{library::kClassLoader, "parallelLockMap"};

/// So many levels may run in the C stack's reserve, so that the VM can load what it needs to report an overflow.
constexpr int kLevelsInReserve = 6;

std::mutex mutex;
std::vector<const LoadingInProgress*>& in_progress = *new std::vector<const LoadingInProgress*>;

}  // namespace

LoaderLock::LoaderLock(const ClassLoaderData& loader_data) {
  if (!loader_data.is_boot() && kParallelLockMap.get(loader_data.loader().get()) == nullptr) {
    locker_.emplace(loader_data.loader());
  }
}

LoadingInProgress::LoadingInProgress(const ClassLoaderData& loader, std::string_view name, const Symbol* supertype)
    : thread_(&JavaThread::current()), loader_(&loader), name_(name), supertype_(supertype) {
  const bool is_stack_low = thread_->is_native_stack_low();
  std::unique_lock lock(mutex);
  if (is_stack_low && std::ranges::count(in_progress, thread_, &LoadingInProgress::thread_) >= kLevelsInReserve) {
    lock.unlock();
    throw_stack_overflow();
  }
  const bool is_circular = std::ranges::any_of(in_progress, [&](const LoadingInProgress* other) {
    return other->thread_ == thread_ && other->loader_ == loader_ && other->name_ == name_ &&
           (other->supertype_ == nullptr) == (supertype_ == nullptr);
  });
  if (is_circular) {
    lock.unlock();
    throw_new(errors::kClassCircularityError, name);
  }
  in_progress.push_back(this);
}

LoadingInProgress::~LoadingInProgress() {
  const std::scoped_lock lock(mutex);
  std::erase(in_progress, this);
}

const Symbol* LoadingInProgress::awaited_supertype(const ClassLoaderData& loader, std::string_view name) {
  const std::scoped_lock lock(mutex);
  const auto found = std::ranges::find_if(in_progress, [&](const LoadingInProgress* step) {
    return step->supertype_ != nullptr && step->loader_ == &loader && step->name_ == name;
  });
  return found != in_progress.end() ? (*found)->supertype_ : nullptr;
}

void LoadingInProgress::yield_to_earlier_load(const ClassLoaderData& loader, std::string_view name) {
  const auto is_loaded_elsewhere = [&] {
    const std::scoped_lock lock(mutex);
    return std::ranges::any_of(in_progress, [&](const LoadingInProgress* step) {
      return step->thread_ != &JavaThread::current() && step->supertype_ == nullptr && step->loader_ == &loader &&
             step->name_ == name;
    });
  };
  while (is_loaded_elsewhere()) {
    Monitors::notify_all(loader.loader().get());
    Monitors::lend(loader.loader());
  }
}

}  // namespace landfall
