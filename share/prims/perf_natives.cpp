// The library's performance counters. They live in the C heap, where no other process can attach to them.

#include <algorithm>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "share/objects/java_string.hpp"
#include "share/prims/direct_buffers.hpp"
#include "share/prims/library_natives.hpp"
#include "share/runtime/exceptions.hpp"
#include "share/utilities/host.hpp"

namespace landfall {
namespace {

// The values of sun.management.counter.Variability and Units.
constexpr int32_t kConstant = 1;
constexpr int32_t kVariable = 3;
constexpr int32_t kUnitsNone = 1;
constexpr int32_t kUnitsString = 5;
constexpr int32_t kUnitsHertz = 6;

constexpr int64_t kTicksPerSecond = 1'000'000'000;

void require(bool condition) {
  if (!condition) {
    throw_new(errors::kIllegalArgumentException);
  }
}

/// Zeroed and aligned memory that is never freed, or null if the name is taken.
void* add_counter(const std::string& name, size_t bytes) {
  static std::mutex mutex;
  static auto* const counters = new std::map<std::string, std::vector<int64_t>>;
  const std::lock_guard lock(mutex);
  const auto [counter, is_new] = counters->try_emplace(name, bytes / sizeof(int64_t) + 1);
  return is_new ? counter->second.data() : nullptr;
}

Object* create_long(Object* /*perf*/, Object* name, int32_t variability, int32_t units, int64_t value) {
  require_non_null(name);
  require(variability >= kConstant && variability <= kVariable && units >= kUnitsNone && units <= kUnitsHertz);
  auto* const counter = static_cast<int64_t*>(add_counter(JavaString::to_utf8(name), sizeof(value)));
  if (counter == nullptr) {
    throw_new(errors::kIllegalArgumentException, "PerfLong name already exists");
  }
  *counter = value;
  return new_direct_buffer(counter, sizeof(value));
}

Object* create_byte_array(Object* /*perf*/, Object* name, int32_t variability, int32_t units, Array* value,
                          int32_t max_length) {
  require_non_null(name);
  require_non_null(value);
  require((variability == kConstant || variability == kVariable) && units == kUnitsString && max_length >= 0);
  const int32_t length = variability == kConstant ? value->length : max_length;
  auto* const text = static_cast<char*>(add_counter(JavaString::to_utf8(name), static_cast<size_t>(length)));
  if (text == nullptr) {
    throw_new(errors::kIllegalArgumentException, "PerfByteArray name already exists");
  }
  std::copy_n(value->data<char>(), std::min(value->length, length), text);
  return new_direct_buffer(text, int64_t{length} + 1);
}

void attach() {
  throw_new(errors::kIllegalArgumentException, "Landfall does not share performance counters");
}

int64_t high_res_frequency() {
  return kTicksPerSecond;
}

constexpr VmNative kPerf[] = {
    {"registerNatives", "", do_nothing},
    {"createLong", "", vm_native<create_long>},
    {"createByteArray", "", vm_native<create_byte_array>},
    {"attach", "", vm_native<attach>},
    {"attach0", "", vm_native<attach>},
    {"detach", "", do_nothing},
    {"highResCounter", "", vm_native<uptime_nanos>},
    {"highResFrequency", "", vm_native<high_res_frequency>},
};

constexpr VmNativeClass kClasses[] = {{"jdk/internal/perf/Perf", kPerf}};

}  // namespace

std::span<const VmNativeClass> perf_natives() {
  return kClasses;
}

}  // namespace landfall
