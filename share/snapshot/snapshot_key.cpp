#include "share/snapshot/snapshot_key.hpp"

#include <fmt/core.h>

#include <string>

#include "share/port/os_files.hpp"
#include "share/runtime/flag_table.hpp"
#include "share/utilities/words.hpp"

namespace landfall {
namespace {

/// The options that change neither the metadata of a boot class nor its first translation. Any other is part of the
/// key, so a new option is safe before anybody has thought about it.
constexpr std::string_view kUnrelatedFlags =
    "ActiveProcessorCount AutoBoxCacheMax CompileLimit CompileThreshold CrashOnOutOfMemoryError DisableCpuFeatures "
    "DisableExplicitGC DisablePatterns DisablePatternsPercent DisablePatternsSeed DumpPerfMapAtExit "
    "ExitOnOutOfMemoryError IgnoreUnrecognizedVMOptions InitialHeapSize Inline MakeSnapshotFrom MaxDirectMemorySize "
    "MaxHeapSize MaxJavaStackTraceDepth MaxMetaspaceSize MaxNewSize MaxRAM MaxRAMPercentage NewSize ParallelGCThreads "
    "PatternLimit PrintAssembly PrintCompilation PrintFlagsFinal PrintWarnings RecordStartupTo ReduceSignalUsage "
    "ReservedCodeCacheSize ShortcutConcatenation ShortcutLambdas ShortcutRecordMethods ShortcutSwitches "
    "ShortcutVarHandles ShowCodeDetailsInExceptionMessages ShowHiddenFrames SnapshotFile StressGC StressGCInterval "
    "ThreadStackSize TieredStopAtLevel UseSnapshot";

std::string describe_options() {
  std::string text = flags().verify == VerifyMode::All ? "verified" : "trusted";
  text += flags().mode == ExecutionMode::Compiled ? " compiled" : "";
  for (const std::string& patch : flags().patch_modules) {
    text += patch.starts_with("java.base=") ? patch : "";
  }
  for (const FlagValue& flag : flag_values(flags())) {
    if (!is_one_of(flag.name, kUnrelatedFlags)) {
      text.append(" ").append(flag.name).append("=").append(flag.value);
    }
  }
  return text;
}

std::string describe_library() {
  const os::FileStamp stamp = os::stamp_of(flags().java_home + "/lib/modules").value_or(os::FileStamp{});
  return fmt::format("{} {}", stamp.size, stamp.modified_seconds);
}

}  // namespace

/// The hash of the symbol table, so a C++ library that changes it also changes every key.
uint64_t snapshot_digest(std::string_view bytes) {
  return std::hash<std::string_view>()(bytes);
}

SnapshotKey SnapshotKey::of_this_run() {
  return {snapshot_digest(kBuildIdentity), snapshot_digest(describe_library()), snapshot_digest(describe_options())};
}

std::string_view SnapshotKey::difference_from(const SnapshotKey& other) const {
  if (vm != other.vm) {
    return "another VM";
  }
  if (library != other.library) {
    return "another JDK";
  }
  return options != other.options ? "other options" : "";
}

}  // namespace landfall
