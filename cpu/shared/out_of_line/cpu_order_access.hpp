#pragma once

#include "cpu/shared/out_of_line/declarations.hpp"

namespace landfall {

using CpuBarriers = OutOfLineBarriers;

}  // namespace landfall
