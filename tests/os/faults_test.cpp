#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

#include "share/port/atomic_access.hpp"
#include "share/port/copy.hpp"
#include "share/port/os.hpp"
#include "share/port/os_faults.hpp"
#include "tests/os/scratch_directory.hpp"

namespace landfall::os {
namespace {

using testing::ExitedWithCode;
using testing::KilledBySignal;

/// Maps two pages of a file that is one page long. Each test runs in a child, as the crash handler cannot be removed.
class MemoryAccessDeathTest : public testing::Test {
 protected:
  void SetUp() override {
    const ScratchDirectory directory;
    file_ = open((directory.path() + "/mapped").c_str(), O_RDWR | O_CREAT, S_IRUSR | S_IWUSR);
    // Where the guest's pages are larger than the host's, QEMU maps plain memory for what the file does not have yet.
    ASSERT_TRUE(resize(2));
    void* const start = mmap(nullptr, 2 * page_size(), PROT_READ | PROT_WRITE, MAP_SHARED, file_, 0);
    ASSERT_NE(start, MAP_FAILED);
    within_ = static_cast<uint64_t*>(start);
    ASSERT_TRUE(resize(1));
  }

  void TearDown() override {
    munmap(within_, 2 * page_size());
    close(file_);
  }

  bool resize(size_t pages) const { return ftruncate(file_, static_cast<off_t>(pages * page_size())) == 0; }
  uint64_t* within() const { return within_; }
  uint64_t* beyond() const { return within_ + (page_size() / sizeof(uint64_t)); }

  static void touch(uint64_t* address) { *reinterpret_cast<volatile char*>(address) = 1; }

  /// Prints "+" for an access that completes and "-" for one that is abandoned.
  template <typename Access>
  static void attempt(Access access) {
    write_error(try_memory_access(access) ? "+" : "-");
  }

  /// An access that waits for an abandoned lock is ended by the alarm.
  template <typename Body>
  static void run(Body body) {
    constexpr unsigned kTimeoutSeconds = 30;
    const rlimit no_core_file{};
    setrlimit(RLIMIT_CORE, &no_core_file);
    install_crash_handler([](const CrashReport& /*report*/) { write_error("crashed"); });
    alarm(kTimeoutSeconds);
    body();
    os::exit(0);
  }

 private:
  int file_ = -1;
  uint64_t* within_ = nullptr;
};

TEST_F(MemoryAccessDeathTest, AccessBeyondTheFileIsAbandonedEveryTime) {
  const auto body = [this] {
    attempt([this] { touch(within()); });
    attempt([this] { touch(beyond()); });
    attempt([this] { AtomicAccess::load(reinterpret_cast<const uint8_t*>(beyond())); });
    resize(2);
    attempt([this] { touch(beyond()); });
  };
  EXPECT_EXIT(run(body), ExitedWithCode(0), "^\\+--\\+$");
}

TEST_F(MemoryAccessDeathTest, AbandonedDoublewordAccessLeavesNoLockHeld) {
  const auto body = [this] {
    constexpr size_t kBytes = 2 * sizeof(uint64_t);
    for (const size_t pages : {1, 2}) {
      resize(pages);
      attempt([&] { Copy::fill_memory_atomic(beyond() - 1, kBytes, 1); });
      attempt([&] { Copy::conjoint_memory_atomic(within(), beyond() - 1, kBytes); });
      attempt([&] { Copy::conjoint_memory_atomic(beyond() - 1, within(), kBytes); });
      attempt([&] { AtomicAccess::xchg(fault_before_locking(beyond()), 1); });
    }
  };
  EXPECT_EXIT(run(body), ExitedWithCode(0), "^----\\+\\+\\+\\+$");
}

TEST_F(MemoryAccessDeathTest, BusErrorAfterwardsIsACrash) {
  for (uint64_t* const first : {within(), beyond()}) {
    const auto body = [&] {
      attempt([&] { touch(first); });
      touch(beyond());
    };
    EXPECT_EXIT(run(body), KilledBySignal(SIGBUS), "^[-+]crashed");
  }
}

TEST_F(MemoryAccessDeathTest, BusErrorThatIsNotRedirectedIsACrash) {
  const auto body = [this] {
    const bool is_asked = redirect_bus_errors([](uintptr_t /*pc*/) {
      write_error("asked, ");
      return uintptr_t{0};
    });
    write_error(is_asked ? "" : "asked, ");
    touch(beyond());
  };
  EXPECT_EXIT(run(body), KilledBySignal(SIGBUS), "^asked, crashed");
}

TEST_F(MemoryAccessDeathTest, OtherSignalsAreCrashes) {
  EXPECT_EXIT(run([] { attempt([] { raise(SIGSEGV); }); }), KilledBySignal(SIGSEGV), "^crashed");
}

}  // namespace
}  // namespace landfall::os
