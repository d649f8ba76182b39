// libffi has neither unions nor arrays, so each becomes a structure that the platform passes in the same way. What
// matters is which parts travel in floating-point registers, and ABIs differ in that. Rather than list them, the VM
// asks the compiler that built it.

#include "zero/ffi_types.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <bitset>

#include "share/prims/jni_values.hpp"
#include "share/utilities/debug.hpp"

namespace landfall::zero {
namespace {

constexpr std::array<uint64_t, 2> kProbeBits = {0x4012'3456'789A'BCDE, 0x4023'4567'89AB'CDEF};
constexpr double kProbeDouble = 0.75;
constexpr int64_t kProbeInteger = 0x1357'9BDF'0246'8ACE;

/// If the aggregate is sent in the wrong registers, one of the other two is displaced.
template <typename Aggregate>
int32_t arrives_intact(Aggregate aggregate, double real, int64_t integer) {
  const auto words = std::bit_cast<std::array<uint64_t, sizeof(Aggregate) / sizeof(uint64_t)>>(aggregate);
  return std::equal(words.begin(), words.end(), kProbeBits.begin()) && real == kProbeDouble && integer == kProbeInteger;
}

ffi_type structure_of(ffi_type** members) {
  return {.size = 0, .alignment = 0, .type = FFI_TYPE_STRUCT, .elements = members};
}

template <typename Function, size_t kCount>
bool passes_probe(Function* probe, std::array<ffi_type*, kCount> types, std::array<void*, kCount> values) {
  ffi_cif interface{};
  if (ffi_prep_cif(&interface, FFI_DEFAULT_ABI, kCount, &ffi_type_sint32, types.data()) != FFI_OK) {
    fatal("libffi refuses a small structure");
  }
  return call_for_scalar(interface, BasicType::Int, reinterpret_cast<void*>(probe), values.data()).i != 0;
}

/// Whether C passes an `Aggregate` as it does a structure of 64-bit integers.
template <typename Aggregate>
bool travels_as_integers() {
  std::array<ffi_type*, kProbeBits.size() + 1> members{};
  std::fill_n(members.begin(), sizeof(Aggregate) / sizeof(uint64_t), &ffi_type_uint64);
  ffi_type integers = structure_of(members.data());
  auto bits = kProbeBits;
  double real = kProbeDouble;
  int64_t integer = kProbeInteger;
  return passes_probe(arrives_intact<Aggregate>, std::array{&integers, &ffi_type_double, &ffi_type_sint64},
                      std::array<void*, 3>{bits.data(), &real, &integer});
}

struct Halves {
  int64_t integer;
  double real;
};

int32_t survives_halves(double real, int64_t /*1*/, int64_t /*2*/, int64_t /*3*/, int64_t /*4*/, int64_t /*5*/,
                        Halves /*halves*/) {
  return real == kProbeDouble ? 1 : 0;
}

bool libffi_mishandles_halves() {
  ffi_type* const wide = &ffi_type_sint64;
  std::array<ffi_type*, 3> members = {wide, &ffi_type_double, nullptr};
  ffi_type halves = structure_of(members.data());
  double real = kProbeDouble;
  Halves zeros{};
  return !passes_probe(survives_halves, std::array{&ffi_type_double, wide, wide, wide, wide, wide, &halves},
                       std::array<void*, 7>{&real, &zeros, &zeros, &zeros, &zeros, &zeros, &zeros});
}

union Uniform {
  double first;
  double second;
};

union Mixed {
  float narrow;
  double wide;
};

struct BesideUnion {
  double real;
  union {
    int64_t integer;
  } other;
};

struct InArray {
  double elements[1];
};

/// Where floating-point members can still travel as such.
struct FloatRules {
  /// In a union whose members all have one floating-point type: AArch64, ARM, PowerPC and x86-64.
  bool in_uniform_unions = !travels_as_integers<Uniform>();
  /// In any part of a union that no integer overlaps: x86-64.
  bool in_mixed_unions = !travels_as_integers<Mixed>();
  /// In a structure that also holds a union: all but RISC-V, LoongArch and s390x.
  bool beside_unions = in_uniform_unions || !travels_as_integers<BesideUnion>();
  /// In an array: all but MIPS and s390x.
  bool in_arrays = !travels_as_integers<InArray>();
};

const FloatRules& float_rules() {
  static const FloatRules rules;
  return rules;
}

/// No ABI looks for floating-point members in a larger union.
constexpr size_t kLargestExamined = 128;

/// What the members of a small aggregate cover.
struct Coverage {
  void add(const CType& type, size_t offset) {
    if (type.kind == CType::Kind::Array) {
      for (size_t at = 0; at < type.size; at += type.members[0].size) {
        add(type.members[0], offset + at);
      }
    } else if (type.is_aggregate()) {
      for (const CType& member : type.members) {
        add(member, offset + member.offset);
      }
    } else if (type.scalar == BasicType::Float) {
      has_float = true;
    } else if (type.scalar == BasicType::Double) {
      has_double = true;
    } else {
      integer_starts.set(offset);
    }
  }

  bool has_integer_in(size_t offset, size_t size) const {
    return ((integer_starts >> offset) << (kLargestExamined - size)).any();
  }

  std::bitset<kLargestExamined> integer_starts;
  bool has_float = false;
  bool has_double = false;
};

bool holds_union(const CType& type) {
  return type.kind == CType::Kind::Union || std::ranges::any_of(type.members, holds_union);
}

ffi_type* integer_of_size(size_t size) {
  switch (size) {
    case sizeof(uint8_t):
      return &ffi_type_uint8;
    case sizeof(uint16_t):
      return &ffi_type_uint16;
    case sizeof(uint32_t):
      return &ffi_type_uint32;
    default:
      return &ffi_type_uint64;
  }
}

class Lowering {
 public:
  explicit Lowering(Arena& arena) : arena_(arena) {}

  ffi_type* lower(const CType& type) {
    switch (type.kind) {
      case CType::Kind::Scalar:
        return ffi_type_of(type.scalar);
      case CType::Kind::Struct:
        return structure(type.members.size(), [&](size_t index) { return lower(type.members[index]); });
      case CType::Kind::Array:
        return float_rules().in_arrays ? repeat(lower(type.members[0]), type.size / type.members[0].size)
                                       : as_integers(type);
      case CType::Kind::Union:
        return lower_union(type);
    }
    unreachable();
  }

  ffi_type* as_integers(const CType& type) {
    return repeat(integer_of_size(type.alignment), type.size / type.alignment);
  }

 private:
  template <typename MemberAt>
  ffi_type* structure(size_t count, const MemberAt& member_at) {
    const std::span<ffi_type*> members = arena_.create_array<ffi_type*>(count + 1);
    for (size_t index = 0; index < count; ++index) {
      members[index] = member_at(index);
    }
    auto* const type = arena_.create<ffi_type>();
    *type = structure_of(members.data());
    return type;
  }

  /// A long run is two of the same half, so it takes memory only by its logarithm.
  ffi_type* repeat(ffi_type* element, size_t count) {
    if (count <= kLargestExamined) {
      return structure(count, [element](size_t /*index*/) { return element; });
    }
    ffi_type* const half = repeat(element, count / 2);
    return structure(2 + count % 2, [&](size_t index) { return index < 2 ? half : element; });
  }

  /// Into pieces as wide as its alignment.
  ffi_type* lower_union(const CType& type) {
    const size_t width = type.alignment;
    if (type.size > kLargestExamined || !float_rules().in_uniform_unions) {
      return as_integers(type);
    }
    Coverage coverage;
    coverage.add(type, 0);
    if (coverage.integer_starts.none() && coverage.has_float != coverage.has_double) {
      ffi_type* const element = coverage.has_float ? &ffi_type_float : &ffi_type_double;
      return repeat(element, type.size / element->size);
    }
    if (!float_rules().in_mixed_unions) {
      return as_integers(type);
    }
    ffi_type* const real = width == sizeof(float) ? &ffi_type_float : &ffi_type_double;
    return structure(type.size / width, [&](size_t index) {
      return coverage.has_integer_in(index * width, width) ? integer_of_size(width) : real;
    });
  }

  Arena& arena_;
};

}  // namespace

ffi_type* ffi_type_of(BasicType type) {
  switch (type) {
    case BasicType::Boolean:
      return &ffi_type_uint8;
    case BasicType::Byte:
      return &ffi_type_sint8;
    case BasicType::Char:
      return &ffi_type_uint16;
    case BasicType::Short:
      return &ffi_type_sint16;
    case BasicType::Int:
      return &ffi_type_sint32;
    case BasicType::Long:
      return &ffi_type_sint64;
    case BasicType::Float:
      return &ffi_type_float;
    case BasicType::Double:
      return &ffi_type_double;
    case BasicType::Reference:
      return &ffi_type_pointer;
    case BasicType::Void:
      return &ffi_type_void;
  }
  unreachable();
}

ffi_type* ffi_type_of(Arena& arena, const CType& type) {
  Lowering lowering(arena);
  return holds_union(type) && !float_rules().beside_unions ? lowering.as_integers(type) : lowering.lower(type);
}

bool is_mishandled_in_registers(const CType& type) {
  constexpr size_t kHalf = sizeof(int64_t);
  if (type.size <= kHalf || type.size > 2 * kHalf) {
    return false;
  }
  static const bool kHasFault = libffi_mishandles_halves();
  Coverage coverage;
  coverage.add(type, 0);
  return kHasFault && coverage.has_integer_in(0, kHalf) && !coverage.has_integer_in(kHalf, kHalf);
}

jvalue call_for_scalar(const ffi_cif& interface, BasicType result, void* function, void** arguments) {
  union {
    ffi_arg widened;
    jvalue value;
  } returned{.value = {.j = 0}};
  // libffi only reads a prepared interface.
  ffi_call(const_cast<ffi_cif*>(&interface), FFI_FN(function), &returned, arguments);

  // An integer narrower than a register comes back as an ffi_arg, whose first bytes are not its own on big-endian CPUs.
  jvalue value = returned.value;
  with_member(value, result, [&]<typename T>(T& member) {
    if constexpr (std::is_integral_v<T> && sizeof(T) < sizeof(ffi_arg)) {
      member = static_cast<T>(returned.widened);
    }
  });
  return value;
}

}  // namespace landfall::zero
