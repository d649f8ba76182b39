// Compiled to assembly, with FLUSH defined as the function to look at.
#include "os_cpu_instruction_cache.hpp"
#include "zero/port/generic_instruction_cache.hpp"

extern "C" void landfall_flush_failed();

extern "C" [[gnu::flatten]] void landfall_flush(char* start, size_t size) {
  using namespace landfall::os;
  [[maybe_unused]] const auto nothing = [](char* /*start*/, size_t /*size*/) { return true; };
  if (!FLUSH(start, size)) {
    landfall_flush_failed();
  }
}
