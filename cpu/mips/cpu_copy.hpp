#pragma once

#include "zero/port/generic_copy.hpp"

namespace landfall {

/// An unaligned access traps, and the left and right loads take two accesses for a word where shifting takes one, so
/// the copy stays aligned. There are registers enough for eight words at a time.
using CpuCopy = AlignedCopy<RegisterMover<8>>;

}  // namespace landfall
