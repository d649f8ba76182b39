#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "share/port/os_memory.hpp"
#include "tests/port/implementations.hpp"
#include "tests/port/racing.hpp"

namespace landfall {
namespace {

/// Bytes that do not repeat at any short period.
struct alignas(64) Buffer : std::array<uint8_t, 2048> {
  Buffer() {
    uint32_t state = 1;
    for (uint8_t& byte : *this) {
      state = (state * 1664525) + 1013904223;
      byte = static_cast<uint8_t>(state >> 24);
    }
  }
};

/// Compares `copy` with memmove for every size up to `most_bytes`, at every alignment and short distance.
void check_against_memmove(size_t unit, size_t most_bytes, void (*copy)(const void* from, void* to, size_t bytes)) {
  constexpr ptrdiff_t kMiddle = 704;
  const Buffer original;
  std::vector<ptrdiff_t> distances = {-640, -136, -64, 64, 136, 640};
  for (ptrdiff_t distance = -40; distance <= 40; distance += static_cast<ptrdiff_t>(unit)) {
    distances.push_back(distance);
  }
  size_t variant = 0;
  for (size_t bytes = 0; bytes <= most_bytes; bytes += unit) {
    for (const ptrdiff_t distance : distances) {
      for (int repeat = 0; repeat < 3; repeat++) {
        const size_t from = kMiddle + (variant++ * unit % 32);
        Buffer expected = original;
        Buffer actual = original;
        std::memmove(&expected[from + distance], &expected[from], bytes);
        copy(&actual[from], &actual[from + distance], bytes);
        ASSERT_TRUE(actual == expected) << bytes << " bytes from " << from << " to " << from + distance;
      }
    }
  }
}

template <typename Case>
class ElementCopyTest : public testing::Test {
 protected:
  using T = typename Case::Value;

  [[gnu::noinline]] static void copy(const void* from, void* to, size_t bytes) {
    Case::Copier::conjoint(static_cast<const T*>(from), static_cast<T*>(to), bytes / sizeof(T));
  }

  /// Copies of each kind of length, in both directions, at relative alignments that differ.
  static void copy_around(T* from, T* to, size_t round) {
    constexpr std::array<size_t, 6> kCounts = {1, 3, 7, 15, 31, 150};
    copy(from + (round % 5), to + (round % 7), kCounts[round / 35 % kCounts.size()] * sizeof(T));
  }

  struct alignas(64) Elements : std::array<T, 176> {};
};

using Cases = testing::Types<AtWidth<PortImplementation, uint16_t>, AtWidth<PortImplementation, uint32_t>,
                             AtWidth<PortImplementation, uint64_t>, AtWidth<GenericImplementation, uint16_t>,
                             AtWidth<GenericImplementation, uint32_t>, AtWidth<GenericImplementation, uint64_t>>;
TYPED_TEST_SUITE(ElementCopyTest, Cases, ImplementationName);

TYPED_TEST(ElementCopyTest, AgreesWithMemmove) {
  check_against_memmove(sizeof(typename TestFixture::T), 600, this->copy);
}

TYPED_TEST(ElementCopyTest, StaysWithinItsPages) {
  constexpr size_t kUnit = sizeof(typename TestFixture::T);
  const size_t page = os::page_size();
  char* const reserved = static_cast<char*>(os::reserve_memory(3 * page, 0));
  char* const start = reserved + page;
  char* const end = start + page;
  ASSERT_TRUE(os::commit_memory(start, page));
  std::memset(start, 1, page);
  for (size_t bytes = 0; bytes < 400; bytes += kUnit) {
    for (size_t gap = 0; gap < 16; gap += kUnit) {
      this->copy(start, start + gap, bytes);
      this->copy(start + gap, start, bytes);
      this->copy(end - bytes, end - bytes - gap, bytes);
      this->copy(end - bytes - gap, end - bytes, bytes);
    }
  }
  EXPECT_EQ(std::count(start, end, 1), static_cast<ptrdiff_t>(page));
  os::release_memory(reserved, 3 * page);
}

TYPED_TEST(ElementCopyTest, StoresDoNotTear) {
  using T = typename TestFixture::T;
  typename TestFixture::Elements source{};
  typename TestFixture::Elements shared{};
  for (size_t i = 0; i < source.size(); i++) {
    source[i] = repeated<T>(static_cast<uint8_t>(i));
  }
  size_t round = 0;
  int torn = 0;
  race_reader_with_writer(
      [&] {
        round++;
        this->copy_around(source.data(), shared.data(), round);
        this->copy_around(shared.data(), shared.data(), round);
      },
      [&] {
        uint64_t sum = 0;
        for (const T& element : shared) {
          const T seen = AtomicAccess::load(&element);
          torn += !is_whole(seen);
          sum += seen;
        }
        return sum;
      });
  EXPECT_EQ(torn, 0);
}

TYPED_TEST(ElementCopyTest, LoadsDoNotTear) {
  using T = typename TestFixture::T;
  typename TestFixture::Elements shared{};
  typename TestFixture::Elements copied{};
  uint8_t byte = 0;
  size_t round = 0;
  int torn = 0;
  race_reader_with_writer(
      [&] {
        byte++;
        for (T& element : shared) {
          AtomicAccess::store(&element, repeated<T>(byte));
        }
      },
      [&] {
        round++;
        this->copy_around(shared.data(), copied.data(), round);
        this->copy_around(shared.data(), shared.data(), round);
        torn += !std::all_of(copied.begin(), copied.end(), is_whole<T>);
        return uint64_t{copied[8]};
      });
  EXPECT_EQ(torn, 0);
}

TEST(CopyTest, ConjointFormsAgreeWithMemmove) {
  check_against_memmove(1, 72, Copy::conjoint_bytes);
  check_against_memmove(1, 72, Copy::conjoint_memory_atomic);
  check_against_memmove(8, 160,
                        [](const void* from, void* to, size_t bytes) { Copy::conjoint_words(from, to, bytes / 8); });
}

TEST(CopyTest, ConjointAtomicTakesStructs) {
  struct Reference {
    uint32_t bits;
  };
  check_against_memmove(4, 80, [](const void* from, void* to, size_t bytes) {
    Copy::conjoint_atomic(static_cast<const Reference*>(from), static_cast<Reference*>(to), bytes / 4);
  });
}

TEST(CopyTest, WordFormsTouchExactlyTheirWords) {
  for (size_t count = 0; count < 20; count++) {
    Buffer expected;
    Buffer actual;
    std::memcpy(&expected[520], &expected[8], 8 * count);
    std::memset(&expected[1032], 0, 8 * count);
    Copy::disjoint_words(&actual[8], &actual[520], count);
    Copy::zero_words(&actual[1032], count);
    ASSERT_TRUE(actual == expected) << count;
  }
}

TEST(CopyTest, AtomicFillAgreesWithMemset) {
  const Buffer original;
  for (size_t start = 0; start < 16; start++) {
    for (size_t bytes = 0; bytes < 150; bytes++) {
      Buffer expected = original;
      Buffer actual = original;
      std::memset(&expected[start], 0xa5, bytes);
      Copy::fill_memory_atomic(&actual[start], bytes, 0xa5);
      ASSERT_TRUE(actual == expected) << bytes << " bytes at " << start;
    }
  }
}

TEST(CopyTest, MemoryAtomicFormsDoNotTearLongs) {
  alignas(8) std::array<uint64_t, 10> shared{};
  uint8_t byte = 0;
  int torn = 0;
  race_reader_with_writer(
      [&] {
        Copy::fill_memory_atomic(shared.data(), 40, ++byte);
        Copy::conjoint_memory_atomic(shared.data(), &shared[5], 40);
      },
      [&] {
        for (const uint64_t& element : shared) {
          torn += !is_whole(AtomicAccess::load(&element));
        }
        return AtomicAccess::load(&shared[9]);
      });
  EXPECT_EQ(torn, 0);
}

TEST(CopyTest, SwapReversesEachElementAtAnyAlignmentAndOverlap) {
  const Buffer original;
  for (const size_t size : {2, 4, 8}) {
    for (size_t to = 0; to < 40; to++) {
      for (const size_t count : {0, 1, 2, 37}) {
        constexpr size_t kFrom = 19;
        Buffer expected = original;
        Buffer actual = original;
        for (size_t offset = 0; offset < count * size; offset += size) {
          std::reverse_copy(&original[kFrom + offset], &original[kFrom + offset + size], &expected[to + offset]);
        }
        Copy::conjoint_swap(&actual[kFrom], &actual[to], count * size, size);
        ASSERT_TRUE(actual == expected) << count << " of size " << size << " to " << to;
      }
    }
  }
}

}  // namespace
}  // namespace landfall
