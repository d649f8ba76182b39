#include "tests/model/checker/fibers.hpp"

#include <link.h>
#include <ucontext.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "share/utilities/sizes.hpp"

namespace landfall::model {
namespace {

struct Fiber {
  ucontext_t context;
  std::vector<uint8_t> thread_locals;
};

std::span<uint8_t> find_thread_locals() {
  std::span<uint8_t> found;
  const auto visit = [](dl_phdr_info* program, size_t /*size*/, void* result) {
    for (const auto& header : std::span(program->dlpi_phdr, program->dlpi_phnum)) {
      if (header.p_type == PT_TLS) {
        *static_cast<std::span<uint8_t>*>(result) = {static_cast<uint8_t*>(program->dlpi_tls_data), header.p_memsz};
      }
    }
    return 1;  // The program comes first, and its libraries are of no interest.
  };
  dl_iterate_phdr(visit, &found);
  return found;
}

const std::span<uint8_t> kThreadLocals = find_thread_locals();

alignas(64) uint8_t stacks[kMaxThreads][256 * kKilobyte];
std::array<Fiber, kMaxThreads + 1> fibers;
ThreadId running = Fibers::kMain;

bool is_within(const void* address, const void* start, size_t bytes) {
  return reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(start) < bytes;
}

}  // namespace

void Fibers::prepare(ThreadId fiber, void (*entry)()) {
  ucontext_t& context = fibers[fiber].context;
  getcontext(&context);
  context.uc_stack.ss_sp = stacks[fiber];
  context.uc_stack.ss_size = sizeof(stacks[fiber]);
  makecontext(&context, entry, 0);
  fibers[fiber].thread_locals.assign(kThreadLocals.begin(), kThreadLocals.end());
}

void Fibers::switch_to(ThreadId fiber) {
  if (fiber != running) {
    Fiber& leaving = fibers[std::exchange(running, fiber)];
    leaving.thread_locals.assign(kThreadLocals.begin(), kThreadLocals.end());
    std::ranges::copy(fibers[fiber].thread_locals, kThreadLocals.begin());
    swapcontext(&leaving.context, &fibers[fiber].context);
  }
}

ThreadId Fibers::current() {
  return running;
}

bool Fibers::is_on_a_stack(const void* address) {
  return is_within(address, stacks, sizeof(stacks));
}

bool Fibers::is_thread_local(const void* address) {
  return is_within(address, kThreadLocals.data(), kThreadLocals.size());
}

}  // namespace landfall::model
