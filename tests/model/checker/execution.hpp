#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "tests/model/checker/checker.hpp"
#include "tests/model/checker/memory.hpp"
#include "tests/model/checker/scheduler.hpp"
#include "tests/model/checker/trace.hpp"

namespace landfall::model {

/// Carries out what the checked code does, for one check. There is one at a time.
class Execution {
 public:
  /// What a mutex and a semaphore both are.
  struct Permits {
    const void* address;
    uint32_t initial_count;
  };

  /// Lasts for a call from the checked code. The checker shares templates and `new` with that code, and its own use of
  /// them must not be taken for the model's.
  class Entry {
   public:
    Entry() : is_from_checked_code_(std::exchange(is_in_checked_code, false)) {}
    Entry(const Entry&) = delete;
    Entry& operator=(const Entry&) = delete;
    ~Entry() { is_in_checked_code = is_from_checked_code_; }

    explicit operator bool() const { return is_from_checked_code_; }
    Execution* operator->() const { return &current(); }

   private:
    bool is_from_checked_code_;
  };

  explicit Execution(const Options& options);
  Execution(const Execution&) = delete;
  Execution& operator=(const Execution&) = delete;
  ~Execution();

  static Execution& current();
  static void run_checked(const std::function<void()>& body);

  /// Returns the fault that ended the threads, or nothing. They come after all that has run before.
  std::string run(std::span<const std::function<void()>> threads, Search& search);
  /// Hands over the steps since the last call.
  void take_steps(std::vector<Step>& steps);
  bool has_weakened() const;
  CodeAddress last_access() const { return last_access_; }

  Sandbox& sandbox() { return sandbox_; }
  Scheduler& scheduler() { return scheduler_; }

  void plain_load(CodeAddress site, const void* address, size_t bytes);
  void plain_store(CodeAddress site, void* address, size_t bytes);
  uint64_t load(CodeAddress site, Operation operation, const void* address, size_t bytes);
  void store(CodeAddress site, Operation operation, void* address, size_t bytes, uint64_t value);
  /// `change` gives the value to store, if any, from the old one, which is returned.
  uint64_t update(CodeAddress site, Operation operation, MemoryOrder order, void* address, size_t bytes,
                  const std::function<std::optional<uint64_t>(uint64_t)>& change);
  void barrier(CodeAddress site, Operation operation);
  void spin_pause();

  bool try_take(CodeAddress site, Permits permits);
  void take(CodeAddress site, Permits permits);
  void give(CodeAddress site, Permits permits);

 private:
  struct PermitState {
    uint32_t count;
    Clock released;
  };

  /// The loads that a thread has made since it last did anything else, and whether it has paused among them.
  struct Spin {
    std::vector<CodeAddress> loads;
    bool has_paused = false;
  };

  static inline bool is_in_checked_code = false;

  bool is_weakened(CodeAddress site, Operation operation);
  bool is_spinning_at(CodeAddress site);
  void begin_change();
  void fence();
  void finish_access(const Access& access);
  PermitState& state_of(Permits permits);

  std::optional<Weakening> weakening_;
  std::unordered_map<CodeAddress, bool> weakened_sites_;
  Sandbox sandbox_;
  Memory memory_;
  Scheduler scheduler_;
  std::unordered_map<const void*, PermitState> permits_;
  std::array<Spin, kMaxThreads> spins_;
  std::vector<Step> steps_;
  CodeAddress last_access_{};
};

inline CodeAddress site_of(const void* return_address) {
  return static_cast<CodeAddress>(reinterpret_cast<uintptr_t>(return_address));
}

}  // namespace landfall::model
