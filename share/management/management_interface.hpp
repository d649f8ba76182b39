#pragma once

#include <jni.h>

#include <cstdint>

/// The binary interface through which libmanagement and libmanagement_ext call the VM. The numbers, the order of the
/// members and their types are fixed by those libraries.
namespace landfall::jmm {

/// From this version on, `get_total_allocated_bytes` precedes `get_allocated_bytes`, and its old place is unused.
inline constexpr jint kReorderedVersion = 0x20040000;

struct OptionalSupport {
  unsigned low_memory_detection : 1;
  unsigned compilation_time : 1;
  unsigned thread_contention : 1;
  unsigned current_thread_cpu_time : 1;
  unsigned other_thread_cpu_time : 1;
  unsigned monitor_usage : 1;
  unsigned synchronizer_usage : 1;
  unsigned thread_allocated_memory : 1;
  unsigned diagnostic_commands : 1;
};

/// The others are counters of HotSpot's own, which read as -1.
enum class Counter : int32_t {
  ClassesLoaded = 1,
  ClassesUnloaded = 2,
  ThreadsStarted = 3,
  LiveThreads = 4,
  PeakThreads = 5,
  DaemonThreads = 6,
  StartTimeMillis = 7,
  CompilationMillis = 8,
  CollectionMillis = 9,
  Collections = 10,
  UptimeMillis = 11,
  Flags = 104,
  InternalThreads = 109,
  ProcessId = 201,
  PhysicalMemory = 202,
  CollectorAttributes = 401,
};

enum class Switch : int32_t { VerboseGc = 21, VerboseClass, ThreadContention, ThreadCpuTime, ThreadAllocatedMemory };
enum class Statistic : int32_t { PeakThreads = 801, ContentionTimes = 803, PeakPoolUsage = 805 };
enum class Threshold : int32_t { UsageHigh = 901, UsageLow, CollectionUsageHigh, CollectionUsageLow };

struct Flag {
  enum class Type : int32_t { Boolean = 1, String, Long, Double };
  enum class Origin : int32_t { Default = 1, CommandLine };

  jstring name;
  jvalue value;
  Type type;
  Origin origin;
  unsigned is_writeable : 1;
  unsigned is_external : 1;
  void* reserved[2];
};

struct CollectorAttribute {
  const char* name;
  char type;
  const char* description;
};

struct LastCollection {
  jlong index;
  jlong start_millis;
  jlong end_millis;
  jobjectArray usages_before;
  jobjectArray usages_after;
  jint attribute_capacity;
  jvalue* attributes;
  jint attribute_count;
};

struct Interface {
  void* reserved[2];
  jint (*get_version)(JNIEnv*);
  jint (*get_optional_support)(JNIEnv*, OptionalSupport* support);
  jint (*get_thread_info)(JNIEnv*, jlongArray ids, jint max_depth, jobjectArray infos);
  jobjectArray (*get_pools)(JNIEnv*, jobject manager);
  jobjectArray (*get_managers)(JNIEnv*, jobject pool);
  jobject (*get_pool_usage)(JNIEnv*, jobject pool);
  jobject (*get_peak_pool_usage)(JNIEnv*, jobject pool);
  jlong (*get_allocated_bytes)(JNIEnv*, jlong id);
  void (*get_each_allocated_bytes)(JNIEnv*, jlongArray ids, jlongArray results);
  jobject (*get_memory_usage)(JNIEnv*, jboolean of_heap);
  jlong (*get_counter)(JNIEnv*, jobject bean, Counter counter);
  jboolean (*get_switch)(JNIEnv*, Switch which);
  jboolean (*set_switch)(JNIEnv*, Switch which, jboolean is_on);
  /// No library calls it.
  void* get_counters;
  jobjectArray (*find_monitor_deadlocks)(JNIEnv*);
  /// No library calls it.
  void* get_legacy_cpu_time;
  jobjectArray (*get_flag_names)(JNIEnv*);
  jint (*get_flags)(JNIEnv*, jobjectArray names, Flag* flags, jint count);
  jint (*get_internal_thread_times)(JNIEnv*, jobjectArray names, jlongArray times);
  jboolean (*reset_statistic)(JNIEnv*, jvalue subject, Statistic statistic);
  void (*set_sensor)(JNIEnv*, jobject pool, Threshold threshold, jobject sensor);
  jlong (*set_threshold)(JNIEnv*, jobject pool, Threshold threshold, jlong bytes);
  jobject (*get_collection_usage)(JNIEnv*, jobject pool);
  jint (*get_collector_attributes)(JNIEnv*, jobject manager, CollectorAttribute* attributes, jint count);
  void (*get_last_collection)(JNIEnv*, jobject manager, LastCollection* collection);
  jlong (*get_cpu_time)(JNIEnv*, jlong id, jboolean with_kernel);
  void (*get_each_cpu_time)(JNIEnv*, jlongArray ids, jlongArray results, jboolean with_kernel);
  jint (*dump_heap)(JNIEnv*, jstring path, jboolean only_live);
  jobjectArray (*find_deadlocks)(JNIEnv*, jboolean only_monitors);
  void (*set_flag)(JNIEnv*, jstring name, jvalue value);
  jlong (*get_total_allocated_bytes)(JNIEnv*);
  jobjectArray (*dump_threads)(JNIEnv*, jlongArray ids, jboolean monitors, jboolean synchronizers, jint max_depth);
  void (*report_collections)(JNIEnv*, jobject manager, jboolean is_enabled);
  /// Called only where OptionalSupport::diagnostic_commands is set.
  void* diagnostic_commands[5];
};

// Each fills in the entries of one topic.
void add_thread_entries(Interface& table);
void add_memory_entries(Interface& table);
void add_flag_entries(Interface& table);

}  // namespace landfall::jmm
