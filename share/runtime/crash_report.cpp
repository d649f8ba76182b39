// The report runs in a signal handler, in a process that may be broken anywhere. So it writes each line as soon as it
// has it, and leaves for last what allocates or follows the VM's own pointers.

#include "share/runtime/crash_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string>

#include "share/objects/class.hpp"
#include "share/port/os.hpp"
#include "share/runtime/java_frames.hpp"
#include "share/runtime/java_thread.hpp"
#include "share/runtime/threads.hpp"
#include "share/utilities/host.hpp"

namespace landfall {
namespace {

constexpr size_t kAddressDigits = 2 * sizeof(void*);
constexpr size_t kRegistersInLine = 4;
constexpr size_t kMaxJavaFrames = 100;

/// Does not allocate, and cuts what is too long.
template <typename... Arguments>
void print(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  std::array<char, 1024> buffer{};
  const size_t size =
      fmt::format_to_n(buffer.data(), buffer.size(), format, std::forward<Arguments>(arguments)...).size;
  os::write_error({buffer.data(), std::min(size, buffer.size())});
}

void print_heading(const os::CrashReport& report) {
  print("#\n# A fatal error has been detected by the Java Runtime Environment:\n#\n");
  print("#  {} ({:#x}) at pc=0x{:0{}x}, pid={}, tid={}\n", report.signal_name, report.signal, report.pc, kAddressDigits,
        os::process_id(), os::current_thread_id());
  print("#  si_code={}, si_addr=0x{:0{}x}\n#\n", report.code, report.fault_address, kAddressDigits);
  print("# Java VM: {} ({}, port {})\n#\n", kVmName, LANDFALL_VERSION, os::port_name());
}

void print_registers(std::span<const os::Register> registers) {
  if (registers.empty()) {
    print("\nRegisters: unknown, since this port has no signal context in os_cpu/.\n");
    return;
  }
  print("\nRegisters:\n");
  for (size_t index = 0; index < registers.size(); index++) {
    const bool ends_line = (index + 1) % kRegistersInLine == 0 || index + 1 == registers.size();
    print("{:>7}=0x{:0{}x}{}", registers[index].name, registers[index].value, kAddressDigits, ends_line ? "\n" : " ");
  }
}

/// The library and offset are what `addr2line -e LIBRARY OFFSET` takes.
void print_native_frames(std::span<const os::NativeFrame> frames) {
  print("\nNative frames:\n");
  for (const os::NativeFrame& frame : frames) {
    print("  0x{:0{}x}  [{}+{:#x}]", frame.pc, kAddressDigits, frame.library, frame.library_offset);
    if (!frame.symbol.empty()) {
      print("  {}+{:#x}", frame.symbol, frame.symbol_offset);
    }
    print("\n");
  }
}

void print_java_frames(JavaThread& thread) {
  // An engine keeps its position in machine registers, and stores it only before it leaves Java code.
  print("\nJava frames, as of the thread's last call into the VM or native code:\n");
  size_t count = 0;
  for (JavaFrames frames(thread); !frames.done(); frames.next()) {
    if (count++ == kMaxJavaFrames) {
      print("  ...\n");
      return;
    }
    const Method& method = *frames.method();
    print("  {}.{}{}", method.holder->name->view(), method.name->view(), method.descriptor->view());
    if (method.bytecode == nullptr) {
      print(" (native)\n");
    } else {
      print(" bci {} (opcode 0x{:02x}), line {}\n", frames.bci(), method.bytecode[frames.bci()],
            method.line_number(frames.bci()));
    }
  }
}

void report_crash(const os::CrashReport& report) {
  print_heading(report);
  print_registers(report.registers);
  print_native_frames(report.backtrace);
  if (JavaThread* const thread = JavaThread::current_or_null(); thread == nullptr) {
    print("\nThe current thread is not a Java thread.\n");
  } else {
    print_java_frames(*thread);
    print("\nCurrent thread: \"{}\", in {}\n", Threads::name_of(*thread),
          thread->is_safe() ? "native code" : "Java code or the VM");
  }
  if (host_hooks().abort != nullptr) {
    host_hooks().abort();
  }
}

}  // namespace

void install_crash_report() {
  os::install_crash_handler(report_crash, os::OtherHandlers::Chain);
}

}  // namespace landfall
