#include <gtest/gtest.h>
#include <unistd.h>

#include <array>
#include <cfenv>
#include <ctime>

#include "share/port/os.hpp"
#include "tests/os/scratch_directory.hpp"

namespace landfall::os {
namespace {

TEST(ProcessTest, DescribesTheMachine) {
  EXPECT_EQ(process_id(), getpid());
  EXPECT_GE(active_processor_count(), 1);
  EXPECT_LE(active_processor_count(), sysconf(_SC_NPROCESSORS_CONF));
  EXPECT_GT(physical_memory(), uint64_t{16} << 20);
  EXPECT_NEAR(wall_clock_nanos() / 1e9, std::time(nullptr), 60);
  std::array<double, 5> averages{};
  EXPECT_EQ(load_average(averages), 3);
}

TEST(FileTest, ReadsEveryByte) {
  const ScratchDirectory scratch;
  std::string contents = "a line\r\n";
  contents.resize(20'000);
  scratch.write("data", contents);
  scratch.write("empty", "");
  EXPECT_EQ(read_file(scratch.path() + "/data"), contents);
  EXPECT_EQ(read_file(scratch.path() + "/empty"), "");
  EXPECT_EQ(read_file(scratch.path() + "/missing"), std::nullopt);
  EXPECT_EQ(errno, ENOENT);
  EXPECT_EQ(read_file(scratch.path()), std::nullopt);
  EXPECT_EQ(errno, EISDIR);
}

TEST(FileTest, ResolvesAndClassifiesPaths) {
  const ScratchDirectory scratch;
  scratch.write("folder/file", "");
  const std::string link = scratch.path() + "/link";
  std::filesystem::create_symlink("folder", link);
  EXPECT_EQ(real_path(link + "/./file"), scratch.path() + "/folder/file");
  EXPECT_EQ(real_path(link + "/missing"), std::nullopt);
  EXPECT_TRUE(is_directory(link));
  EXPECT_FALSE(is_directory(link + "/file"));
  EXPECT_TRUE(exists(link + "/file"));
  EXPECT_FALSE(exists(link + "/missing"));
  EXPECT_TRUE(is_directory(temp_directory()));
}

TEST(LibraryTest, LoadsALibraryByThePathOfItsCode) {
  void* const function = find_symbol_in_process("cbrt");
  ASSERT_NE(function, nullptr);
  EXPECT_EQ(find_symbol(process_library(), "cbrt"), function);
  std::string error;
  void* const library = load_library(library_path_of(function), error);
  ASSERT_NE(library, nullptr) << error;
  EXPECT_EQ(find_symbol(library, "cbrt"), function);
  EXPECT_EQ(find_symbol(library, "no_such_symbol"), nullptr);
  unload_library(library);
  EXPECT_EQ(library_path_of(nullptr), "");
}

TEST(LibraryTest, LoadingKeepsTheFloatingPointMode) {
  std::string error;
  const std::string program = library_path_of(reinterpret_cast<const void*>(&load_library));
  const std::string folder = program.substr(0, program.rfind('/') + 1);
  void* const library = load_library(folder + LANDFALL_CHANGES_ROUNDING_LIBRARY, error);
  ASSERT_NE(library, nullptr) << error;
  if (!*static_cast<const bool*>(find_symbol(library, "kChangedRounding"))) {
    GTEST_SKIP() << "this CPU has one rounding mode";
  }
  EXPECT_EQ(std::fegetround(), FE_TONEAREST);
  const volatile double tiny = 0x1p-100;
  const volatile double sum = 1.0 + tiny;
  EXPECT_EQ(sum, 1.0);
}

TEST(LibraryTest, FailureNamesTheFile) {
  std::string error;
  EXPECT_EQ(load_library("/missing/" + library_file_name("absent"), error), nullptr);
  EXPECT_NE(error.find("/missing/libabsent."), std::string::npos) << error;
}

TEST(LibraryTest, DefaultPathHasNoEmptyEntry) {
  const std::string path = default_library_path();
  EXPECT_FALSE(path.starts_with(kPathSeparator) || path.ends_with(kPathSeparator)) << path;
  EXPECT_NE(path.find("/usr/"), std::string::npos);
}

}  // namespace
}  // namespace landfall::os
