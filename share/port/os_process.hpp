#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace landfall::os {

/// Such as "linux-riscv64".
std::string_view port_name();

/// The machine's memory in bytes, or the container's limit if that is lower.
uint64_t physical_memory();

/// The processors that this process may use, given its affinity and its container's quota. At least 1.
int active_processor_count();

/// Whether a container limits the memory or the processor time of this process.
bool has_container_limits();

/// Fills in up to three load averages (1, 5 and 15 minutes). Returns how many, or -1.
int load_average(std::span<double> averages);

/// Time since an arbitrary origin. It never goes back.
int64_t monotonic_nanos();

/// Time since 1970-01-01T00:00Z.
int64_t wall_clock_nanos();

/// The processor time that all threads of the process have used.
int64_t process_cpu_nanos();

int process_id();

std::string host_name();

/// Flushes C's streams and ends the process. Neither C++ destructors nor atexit handlers run, since other threads may
/// still be using what they would destroy.
[[noreturn]] void exit(int status);

/// Ends the process by SIGABRT, without calling the crash handler.
[[noreturn]] void abort();

}  // namespace landfall::os
