// The linker sends the port layer's calls of sysconf here, which makes the system seem to have pages of 64 KiB.
#include <gtest/gtest.h>
#include <unistd.h>

#include "share/port/os_memory.hpp"

namespace {

constexpr size_t kLargePageBytes = size_t{64} * 1024;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the linker's names.
extern "C" long __real_sysconf(int name);

extern "C" long __wrap_sysconf(int name) {
  return name == _SC_PAGESIZE ? kLargePageBytes : __real_sysconf(name);
}
// NOLINTEND(readability-identifier-naming)

TEST(PageSizeTest, ComesFromTheSystem) {
  EXPECT_EQ(landfall::os::page_size(), kLargePageBytes) << "the page size must be asked for at run time";
}
