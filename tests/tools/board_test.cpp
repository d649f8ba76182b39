#include "tools/landfall/board.hpp"

#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tools/landfall/error.hpp"

namespace landfall::tool {
namespace {

std::string session_with(std::string_view address) {
  return fmt::to_string(fmt::join(Board(address).session_command("true"), " "));
}

TEST(Boards, AnAddressMayHaveAUserAndAPort) {
  EXPECT_THAT(session_with("pi"), testing::EndsWith("=yes pi true"));
  EXPECT_THAT(session_with("me@lab@pi.local:2222"), testing::EndsWith(" -p 2222 me@lab@pi.local true"));
  EXPECT_THAT(session_with("ssh://me@pi:22"), testing::EndsWith(" -p 22 me@pi true"));
  EXPECT_THAT(session_with("me@[::1]:22"), testing::EndsWith(" -p 22 me@::1 true"));
  EXPECT_THAT(session_with("::1"), testing::EndsWith("=yes ::1 true"));
}

TEST(Boards, NothingElseIsAnAddress) {
  for (const char* text : {"", "@pi", "me@", "-oProxyCommand=x", "me@-x", "a b", "a;b", "pi:", "pi:0", "pi:65536",
                           "pi:ssh", "pi:22/folder"}) {
    EXPECT_THROW(Board{text}, UsageError) << text;
  }
}

}  // namespace
}  // namespace landfall::tool
