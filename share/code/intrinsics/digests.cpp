// The compression functions of MD5 (RFC 1321) and of SHA-1 and SHA-2 (FIPS 180-4), and the permutation of SHA-3 (FIPS
// 202). The working variables keep the letters that the standards give them.
#include <array>
#include <bit>
#include <utility>

#include "share/classfile/library.hpp"
#include "share/code/intrinsics/leaf.hpp"
#include "share/code/intrinsics/tables.hpp"
#include "share/port/unaligned.hpp"

namespace landfall {
namespace {

constexpr size_t kBlockWords = 16;

template <typename Word>
constexpr Word choose(Word selector, Word if_set, Word if_clear) {
  return if_clear ^ (selector & (if_set ^ if_clear));
}

template <typename Word>
constexpr Word majority(Word first, Word second, Word third) {
  return (first & second) | (third & (first | second));
}

template <typename Word, size_t kCount>
void accumulate(Word* state, const std::array<Word, kCount>& variables) {
  for (size_t index = 0; index < kCount; ++index) {
    state[index] += variables[index];
  }
}

struct Md5 {
  using Word = uint32_t;
  static constexpr int32_t kStateWords = 4;

  /// The integer part of 2^32 * |sin(step + 1)|.
  static constexpr Word kSines[] = {
      0xd76aa478, 0xe8c7b756, 0x242070db, 0xc1bdceee, 0xf57c0faf, 0x4787c62a, 0xa8304613, 0xfd469501,
      0x698098d8, 0x8b44f7af, 0xffff5bb1, 0x895cd7be, 0x6b901122, 0xfd987193, 0xa679438e, 0x49b40821,
      0xf61e2562, 0xc040b340, 0x265e5a51, 0xe9b6c7aa, 0xd62f105d, 0x02441453, 0xd8a1e681, 0xe7d3fbc8,
      0x21e1cde6, 0xc33707d6, 0xf4d50d87, 0x455a14ed, 0xa9e3e905, 0xfcefa3f8, 0x676f02d9, 0x8d2a4c8a,
      0xfffa3942, 0x8771f681, 0x6d9d6122, 0xfde5380c, 0xa4beea44, 0x4bdecfa9, 0xf6bb4b60, 0xbebfbc70,
      0x289b7ec6, 0xeaa127fa, 0xd4ef3085, 0x04881d05, 0xd9d4d039, 0xe6db99e5, 0x1fa27cf8, 0xc4ac5665,
      0xf4292244, 0x432aff97, 0xab9423a7, 0xfc93a039, 0x655b59c3, 0x8f0ccc92, 0xffeff47d, 0x85845dd1,
      0x6fa87e4f, 0xfe2ce6e0, 0xa3014314, 0x4e0811a1, 0xf7537e82, 0xbd3af235, 0x2ad7d2bb, 0xeb86d391,
  };
  static constexpr int kRotations[4][4] = {{7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};
  /// Each round reads the block from its first word, at its stride.
  static constexpr size_t kFirstWords[] = {0, 1, 5, 0};
  static constexpr size_t kStrides[] = {1, 5, 3, 7};

  static void compress(Word* state, const uint8_t* block) {
    std::array variables{state[0], state[1], state[2], state[3]};
#pragma GCC unroll 64
    for (size_t step = 0; step < 64; ++step) {
      const auto [a, b, c, d] = variables;
      const size_t round = step / kBlockWords;
      const Word mixes[] = {choose(b, c, d), choose(d, b, c), b ^ c ^ d, c ^ (b | ~d)};
      const size_t index = (kFirstWords[round] + kStrides[round] * step) % kBlockWords;
      const Word sum = a + kSines[step] + Unaligned::load_little_endian<Word>(block + 4 * index) + mixes[round];
      variables = {d, b + std::rotl(sum, kRotations[round][step % 4]), b, c};
    }
    accumulate(state, variables);
  }
};

struct Sha1 {
  using Word = uint32_t;
  static constexpr int32_t kStateWords = 5;
  static constexpr Word kConstants[] = {0x5a827999, 0x6ed9eba1, 0x8f1bbcdc, 0xca62c1d6};

  static void compress(Word* state, const uint8_t* block) {
    std::array variables{state[0], state[1], state[2], state[3], state[4]};
    Word schedule[80];
#pragma GCC unroll 80
    for (size_t step = 0; step < 80; ++step) {
      if (step < kBlockWords) {
        schedule[step] = Unaligned::load_big_endian<Word>(block + 4 * step);
      } else {
        schedule[step] =
            std::rotl(schedule[step - 3] ^ schedule[step - 8] ^ schedule[step - 14] ^ schedule[step - 16], 1);
      }
      const auto [a, b, c, d, e] = variables;
      const size_t round = step / 20;
      const Word mixes[] = {choose(b, c, d), b ^ c ^ d, majority(b, c, d), b ^ c ^ d};
      variables = {e + kConstants[round] + schedule[step] + mixes[round] + std::rotl(a, 5), a, std::rotl(b, 30), c, d};
    }
    accumulate(state, variables);
  }
};

/// The fractions of the cube roots of the first 80 primes. SHA-256 uses their upper halves.
constexpr uint64_t kCubeRoots[] = {
    0x428a2f98d728ae22, 0x7137449123ef65cd, 0xb5c0fbcfec4d3b2f, 0xe9b5dba58189dbbc, 0x3956c25bf348b538,
    0x59f111f1b605d019, 0x923f82a4af194f9b, 0xab1c5ed5da6d8118, 0xd807aa98a3030242, 0x12835b0145706fbe,
    0x243185be4ee4b28c, 0x550c7dc3d5ffb4e2, 0x72be5d74f27b896f, 0x80deb1fe3b1696b1, 0x9bdc06a725c71235,
    0xc19bf174cf692694, 0xe49b69c19ef14ad2, 0xefbe4786384f25e3, 0x0fc19dc68b8cd5b5, 0x240ca1cc77ac9c65,
    0x2de92c6f592b0275, 0x4a7484aa6ea6e483, 0x5cb0a9dcbd41fbd4, 0x76f988da831153b5, 0x983e5152ee66dfab,
    0xa831c66d2db43210, 0xb00327c898fb213f, 0xbf597fc7beef0ee4, 0xc6e00bf33da88fc2, 0xd5a79147930aa725,
    0x06ca6351e003826f, 0x142929670a0e6e70, 0x27b70a8546d22ffc, 0x2e1b21385c26c926, 0x4d2c6dfc5ac42aed,
    0x53380d139d95b3df, 0x650a73548baf63de, 0x766a0abb3c77b2a8, 0x81c2c92e47edaee6, 0x92722c851482353b,
    0xa2bfe8a14cf10364, 0xa81a664bbc423001, 0xc24b8b70d0f89791, 0xc76c51a30654be30, 0xd192e819d6ef5218,
    0xd69906245565a910, 0xf40e35855771202a, 0x106aa07032bbd1b8, 0x19a4c116b8d2d0c8, 0x1e376c085141ab53,
    0x2748774cdf8eeb99, 0x34b0bcb5e19b48a8, 0x391c0cb3c5c95a63, 0x4ed8aa4ae3418acb, 0x5b9cca4f7763e373,
    0x682e6ff3d6b2b8a3, 0x748f82ee5defb2fc, 0x78a5636f43172f60, 0x84c87814a1f0ab72, 0x8cc702081a6439ec,
    0x90befffa23631e28, 0xa4506cebde82bde9, 0xbef9a3f7b2c67915, 0xc67178f2e372532b, 0xca273eceea26619c,
    0xd186b8c721c0c207, 0xeada7dd6cde0eb1e, 0xf57d4f7fee6ed178, 0x06f067aa72176fba, 0x0a637dc5a2c898a6,
    0x113f9804bef90dae, 0x1b710b35131c471b, 0x28db77f523047d84, 0x32caab7b40c72493, 0x3c9ebe0a15c9bebc,
    0x431d67c49c100d4c, 0x4cc5d4becb3e42b6, 0x597f299cfc657e2a, 0x5fcb6fab3ad6faec, 0x6c44198c4a475817,
};

/// The distances of SHA-2's four sigma functions. The last of each schedule function is a shift.
struct Sigmas {
  int of_a[3];
  int of_e[3];
  int of_early_word[3];
  int of_late_word[3];
};
constexpr Sigmas kSha256Sigmas{{2, 13, 22}, {6, 11, 25}, {7, 18, 3}, {17, 19, 10}};
constexpr Sigmas kSha512Sigmas{{28, 34, 39}, {14, 18, 41}, {1, 8, 7}, {19, 61, 6}};

template <typename ItsWord, size_t kSteps, const Sigmas& kSigmas>
struct Sha2 {
  using Word = ItsWord;
  static constexpr int32_t kStateWords = 8;

  static Word round_sigma(Word word, const int (&by)[3]) {
    return std::rotr(word, by[0]) ^ std::rotr(word, by[1]) ^ std::rotr(word, by[2]);
  }

  static Word schedule_sigma(Word word, const int (&by)[3]) {
    return std::rotr(word, by[0]) ^ std::rotr(word, by[1]) ^ (word >> by[2]);
  }

  static void compress(Word* state, const uint8_t* block) {
    Word schedule[kSteps];
    for (size_t step = 0; step < kBlockWords; ++step) {
      schedule[step] = Unaligned::load_big_endian<Word>(block + sizeof(Word) * step);
    }
    for (size_t step = kBlockWords; step < kSteps; ++step) {
      schedule[step] = schedule[step - 16] + schedule_sigma(schedule[step - 15], kSigmas.of_early_word) +
                       schedule[step - 7] + schedule_sigma(schedule[step - 2], kSigmas.of_late_word);
    }
    std::array variables{state[0], state[1], state[2], state[3], state[4], state[5], state[6], state[7]};
#pragma GCC unroll 8
    for (size_t step = 0; step < kSteps; ++step) {
      const auto [a, b, c, d, e, f, g, h] = variables;
      const auto constant = static_cast<Word>(kCubeRoots[step] >> (64 - 8 * sizeof(Word)));
      const Word sum = h + constant + schedule[step] + choose(e, f, g) + round_sigma(e, kSigmas.of_e);
      variables = {sum + round_sigma(a, kSigmas.of_a) + majority(a, b, c), a, b, c, d + sum, e, f, g};
    }
    accumulate(state, variables);
  }
};

using Sha256 = Sha2<uint32_t, 64, kSha256Sigmas>;
using Sha512 = Sha2<uint64_t, 80, kSha512Sigmas>;

struct Keccak {
  static constexpr size_t kSide = 5;
  static constexpr size_t kLanes = kSide * kSide;

  constexpr Keccak() {
    for (size_t step = 0, x = 1, y = 0; step < kLanes - 1; ++step) {
      rotations[x + kSide * y] = static_cast<int>((step + 1) * (step + 2) / 2 % 64);
      x = std::exchange(y, (2 * x + 3 * y) % kSide);
    }
    unsigned shift_register = 1;
    for (uint64_t& constant : round_constants) {
      for (int power = 1; power <= 64; power *= 2) {
        constant |= uint64_t{shift_register & 1} << (power - 1);
        shift_register = (shift_register << 1) ^ ((shift_register >> 7) * 0x171);
      }
    }
  }

  std::array<int, kLanes> rotations{};
  std::array<uint64_t, 24> round_constants{};
};

Outcome permute_lanes(Array* state) {
  static constexpr Keccak kKeccak;
  constexpr size_t kSide = Keccak::kSide;
  if (!has_range(state, 0, Keccak::kLanes)) {
    return Outcome::Declined;
  }
  auto* const a = state->data<uint64_t>();
  for (const uint64_t constant : kKeccak.round_constants) {
    std::array<uint64_t, kSide> c{};
    std::array<uint64_t, Keccak::kLanes> moved;
#pragma GCC unroll 25
    for (size_t lane = 0; lane < Keccak::kLanes; ++lane) {
      c[lane % kSide] ^= a[lane];
    }
#pragma GCC unroll 25
    for (size_t lane = 0; lane < Keccak::kLanes; ++lane) {
      const size_t x = lane % kSide;
      const size_t y = lane / kSide;
      const uint64_t d = c[(x + kSide - 1) % kSide] ^ std::rotl(c[(x + 1) % kSide], 1);
      moved[y + kSide * ((2 * x + 3 * y) % kSide)] = std::rotl(a[lane] ^ d, kKeccak.rotations[lane]);
    }
#pragma GCC unroll 25
    for (size_t lane = 0; lane < Keccak::kLanes; ++lane) {
      const size_t row = lane - lane % kSide;
      a[lane] = moved[lane] ^ (~moved[row + (lane + 1) % kSide] & moved[row + (lane + 2) % kSide]);
    }
    a[0] ^= constant;
  }
  return Outcome::Done;
}

constinit const LibraryClass kMd5Class{"sun/security/provider/MD5"};
constinit const LibraryClass kSha1Class{"sun/security/provider/SHA"};
constinit const LibraryClass kSha256Class{"sun/security/provider/SHA2"};
constinit const LibraryClass kSha512Class{"sun/security/provider/SHA5"};

template <typename Algorithm, const LibraryClass& kClass>
Outcome compress(Object* digest, Array* input, int32_t offset) {
  using Word = typename Algorithm::Word;
  static constinit const LibraryField<Object*> kState{kClass, "state"};
  Array* const state = as_array(kState.get(digest));
  if (!has_range(state, 0, Algorithm::kStateWords) || !has_range(input, offset, kBlockWords * sizeof(Word))) {
    return Outcome::Declined;
  }
  Algorithm::compress(state->data<Word>(), input->data<uint8_t>() + offset);
  return Outcome::Done;
}

template <typename Algorithm, const LibraryClass& kClass>
constexpr Intrinsic kDigest[] = {{"implCompress0", "([BI)V", instance_leaf<compress<Algorithm, kClass>>}};

constexpr Intrinsic kSha3[] = {{"keccak", "([J)V", leaf<permute_lanes>}};

constexpr IntrinsicClass kClasses[] = {
    {"sun/security/provider/MD5", kDigest<Md5, kMd5Class>},
    {"sun/security/provider/SHA", kDigest<Sha1, kSha1Class>},
    {"sun/security/provider/SHA2", kDigest<Sha256, kSha256Class>},
    {"sun/security/provider/SHA5", kDigest<Sha512, kSha512Class>},
    {"sun/security/provider/SHA3", kSha3},
};

}  // namespace

std::span<const IntrinsicClass> digest_intrinsics() {
  return kClasses;
}

}  // namespace landfall
