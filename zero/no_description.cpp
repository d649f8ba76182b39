// The build puts the code that it generates from a CPU description in this file's place.

#include "share/compiler/assembler/cpu_description.hpp"

namespace landfall {

const CpuDescription* port_description() {
  return nullptr;
}

}  // namespace landfall
