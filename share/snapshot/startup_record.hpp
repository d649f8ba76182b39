#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace landfall {

/// What a run needed of the boot loader's classes. Its numbers suit only the VM and the JDK that made it.
struct StartupRecord {
  struct LoadedClass {
    std::string name;
    /// Constant pool indexes.
    std::vector<uint32_t> resolved;
  };

  struct CalledMethod {
    /// In `classes`, and in that class's methods.
    uint32_t holder;
    uint32_t position;
  };

  /// Both in the order of their first use.
  std::vector<LoadedClass> classes;
  std::vector<CalledMethod> methods;
  /// How many classes came before the program's first.
  uint32_t core_count = 0;

  /// Writes the file of -XX:RecordStartupTo, if that was given. Called as the VM ends.
  static void save_if_asked();

  /// Throws std::runtime_error unless the file is a record of this VM, JDK and options.
  static StartupRecord load(const std::string& path);
};

}  // namespace landfall
