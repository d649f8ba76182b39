// AES (FIPS 197), GHASH (NIST SP 800-38D) and ChaCha20 (RFC 8439). As in the library's Java, AES looks up tables, and
// the others have no branch or address that depends on their data.
#include <algorithm>
#include <array>
#include <bit>

#include "share/classfile/library.hpp"
#include "share/code/intrinsics/leaf.hpp"
#include "share/code/intrinsics/tables.hpp"
#include "share/port/unaligned.hpp"

namespace landfall {
namespace {

constexpr int32_t kBlockBytes = 16;
constexpr size_t kColumns = 4;

using ByteMap = std::array<uint8_t, 256>;

/// In GF(2^8).
constexpr uint8_t field_product(uint8_t left, uint8_t right) {
  unsigned product = 0;
  for (unsigned term = left; right != 0; right >>= 1) {
    product ^= (right & 1) * term;
    term = (term << 1) ^ ((term >> 7) * 0x11b);
  }
  return static_cast<uint8_t>(product);
}

constexpr ByteMap make_substitution() {
  // 3 generates the field's non-zero elements, and 0xf6 is its inverse.
  ByteMap box{0x63};
  uint8_t element = 1;
  uint8_t inverse = 1;
  do {
    box[element] =
        inverse ^ std::rotl(inverse, 1) ^ std::rotl(inverse, 2) ^ std::rotl(inverse, 3) ^ std::rotl(inverse, 4) ^ 0x63;
    element = field_product(element, 3);
    inverse = field_product(inverse, 0xf6);
  } while (element != 1);
  return box;
}

constexpr ByteMap inverse_of(const ByteMap& box) {
  ByteMap inverse{};
  for (size_t value = 0; value < box.size(); ++value) {
    inverse[box[value]] = static_cast<uint8_t>(value);
  }
  return inverse;
}

struct RoundTables {
  constexpr RoundTables(const ByteMap& box, const std::array<uint8_t, 4>& coefficients) : substituted(box) {
    for (size_t value = 0; value < box.size(); ++value) {
      for (const uint8_t coefficient : coefficients) {
        mixed[value] = mixed[value] << 8 | field_product(box[value], coefficient);
      }
    }
  }

  ByteMap substituted;
  /// What a byte of the first row adds to its column. The other rows' parts are rotations of it.
  std::array<uint32_t, 256> mixed{};
};

constexpr RoundTables kEncryption(make_substitution(), {2, 1, 1, 3});
constexpr RoundTables kDecryption(inverse_of(kEncryption.substituted), {14, 9, 13, 11});

using Columns = std::array<uint32_t, kColumns>;

/// The byte that shifting the rows brings to this place.
template <bool kEncrypts>
uint8_t shifted_byte(const Columns& state, size_t column, size_t row) {
  return static_cast<uint8_t>(state[(kEncrypts ? column + row : column - row) % kColumns] >> (24 - 8 * row));
}

/// Decryption is the standard's "equivalent inverse cipher".
template <bool kEncrypts>
void run_rounds(const uint8_t* input, uint8_t* output, std::span<const uint32_t> keys, const uint32_t* last_key) {
  constexpr const RoundTables& kTables = kEncrypts ? kEncryption : kDecryption;
  Columns state;
  for (size_t column = 0; column < kColumns; ++column) {
    state[column] = Unaligned::load_big_endian<uint32_t>(input + 4 * column) ^ keys[column];
  }
  for (size_t key = kColumns; key < keys.size(); key += kColumns) {
    const auto mix = [&](size_t column) {
      const auto part = [&](int row) {
        return std::rotr(kTables.mixed[shifted_byte<kEncrypts>(state, column, row)], 8 * row);
      };
      return keys[key + column] ^ part(0) ^ part(1) ^ part(2) ^ part(3);
    };
    state = {mix(0), mix(1), mix(2), mix(3)};
  }
#pragma GCC unroll 16
  for (size_t index = 0; index < kBlockBytes; ++index) {
    const size_t column = index / 4;
    const size_t row = index % 4;
    output[index] = kTables.substituted[shifted_byte<kEncrypts>(state, column, row)] ^
                    static_cast<uint8_t>(last_key[column] >> (24 - 8 * row));
  }
}

constinit const LibraryClass kAesClass{"com/sun/crypto/provider/AESCrypt"};
constinit const LibraryField<Object*> kRoundKeys{kAesClass, "K"};
/// The number of words in all round keys but one.
constinit const LibraryField<int32_t> kLimit{kAesClass, "limit"};

template <bool kEncrypts>
[[gnu::flatten]] Outcome crypt_block(Object* cipher, Array* input, int32_t input_offset, Array* output,
                                     int32_t output_offset) {
  Array* const key_array = as_array(kRoundKeys.get(cipher));
  const int32_t limit = kLimit.get(cipher);
  if ((limit != 40 && limit != 48 && limit != 56) || !has_range(key_array, limit, kColumns) ||
      !has_range(input, input_offset, kBlockBytes) || !has_range(output, output_offset, kBlockBytes)) {
    return Outcome::Declined;
  }
  // For decryption the library stores the last round's key first.
  const auto* const keys = key_array->data<uint32_t>();
  run_rounds<kEncrypts>(input->data<uint8_t>() + input_offset, output->data<uint8_t>() + output_offset,
                        {kEncrypts ? keys : keys + kColumns, static_cast<size_t>(limit)},
                        kEncrypts ? keys + limit : keys);
  return Outcome::Done;
}

/// An element of GF(2^128). The top bit of `first` is the coefficient of x^0.
struct Polynomial {
  uint64_t first;
  uint64_t second;
};

Polynomial field_product(Polynomial left, Polynomial right) {
  constexpr uint64_t kReduction = uint64_t{0xe1} << 56;
  Polynomial product{};
  for (uint64_t bits : {left.first, left.second}) {
    for (int count = 0; count < 64; ++count, bits <<= 1) {
      const uint64_t is_term = 0 - (bits >> 63);
      product = {product.first ^ (right.first & is_term), product.second ^ (right.second & is_term)};
      const uint64_t overflows = 0 - (right.second & 1);
      right = {(right.first >> 1) ^ (kReduction & overflows), right.second >> 1 | right.first << 63};
    }
  }
  return product;
}

Outcome hash_blocks(Array* input, int32_t offset, int32_t count, Array* state_array, Array* key_array) {
  if (!has_range(input, offset, int64_t{count} * kBlockBytes) || !has_range(state_array, 0, 2) ||
      !has_range(key_array, 0, 2)) {
    return Outcome::Declined;
  }
  Polynomial& state = *state_array->data<Polynomial>();
  const uint8_t* block = input->data<uint8_t>() + offset;
  for (; count > 0; --count, block += kBlockBytes) {
    state.first ^= Unaligned::load_big_endian<uint64_t>(block);
    state.second ^= Unaligned::load_big_endian<uint64_t>(block + 8);
    state = field_product(state, *key_array->data<Polynomial>());
  }
  return Outcome::Done;
}

Outcome hash_block(Array* input, int32_t offset, Array* state, Array* key) {
  return hash_blocks(input, offset, 1, state, key);
}

using ChaChaState = std::array<uint32_t, 16>;

/// Over a column of the state if `slant` is zero, and over a diagonal if it is one.
void quarter_round(ChaChaState& state, size_t column, size_t slant) {
  const auto word = [&](size_t row) -> uint32_t& { return state[kColumns * row + (column + slant * row) % kColumns]; };
  const auto step = [](uint32_t& sum, uint32_t addend, uint32_t& rotated, int distance) {
    sum += addend;
    rotated = std::rotl(rotated ^ sum, distance);
  };
  step(word(0), word(1), word(3), 16);
  step(word(2), word(3), word(1), 12);
  step(word(0), word(1), word(3), 8);
  step(word(2), word(3), word(1), 7);
}

/// Returns the number of bytes that it has written.
[[gnu::flatten]] std::optional<int32_t> chacha_block(Array* input, Array* output) {
  ChaChaState initial{0x61707865, 0x3320646e, 0x79622d32, 0x6b206574};
  if (!has_range(input, 0, initial.size()) || !has_range(output, 0, sizeof(initial))) {
    return std::nullopt;
  }
  std::copy_n(input->data<uint32_t>() + kColumns, initial.size() - kColumns, initial.begin() + kColumns);
  ChaChaState state = initial;
  for (int double_round = 0; double_round < 10; ++double_round) {
#pragma GCC unroll 8
    for (size_t quarter = 0; quarter < 2 * kColumns; ++quarter) {
      quarter_round(state, quarter % kColumns, quarter / kColumns);
    }
  }
  for (size_t index = 0; index < state.size(); ++index) {
    const uint32_t sum = state[index] + initial[index];
    output->data<uint32_t>()[index] = Unaligned::load_little_endian<uint32_t>(&sum);
  }
  return static_cast<int32_t>(sizeof(state));
}

constexpr Intrinsic kAes[] = {
    {"implEncryptBlock", "([BI[BI)V", instance_leaf<crypt_block<true>>},
    {"implDecryptBlock", "([BI[BI)V", instance_leaf<crypt_block<false>>},
};

constexpr Intrinsic kGhash[] = {
    {"processBlock", "([BI[J[J)V", leaf<hash_block>},
    {"processBlocks", "([BII[J[J)V", leaf<hash_blocks>},
};

constexpr Intrinsic kChaCha[] = {{"implChaCha20Block", "([I[B)I", leaf<chacha_block>}};

constexpr IntrinsicClass kClasses[] = {
    {"com/sun/crypto/provider/ChaCha20Cipher", kChaCha},
    {"com/sun/crypto/provider/AESCrypt", kAes},
    {"com/sun/crypto/provider/GHASH", kGhash},
};

}  // namespace

std::span<const IntrinsicClass> cipher_intrinsics() {
  return kClasses;
}

}  // namespace landfall
