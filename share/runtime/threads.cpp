#include "share/runtime/threads.hpp"

#include <algorithm>
#include <memory>
#include <tuple>

#include "share/classfile/class_loader_data.hpp"
#include "share/classfile/thread_fields.hpp"
#include "share/gc/heap.hpp"
#include "share/objects/java_string.hpp"
#include "share/runtime/exceptions.hpp"
#include "share/runtime/java_frames.hpp"
#include "share/runtime/java_thread.hpp"
#include "share/runtime/monitors.hpp"
#include "share/runtime/native_headroom.hpp"
#include "share/runtime/parking.hpp"
#include "share/runtime/safepoint.hpp"
#include "share/runtime/thread_record.hpp"
#include "share/runtime/thread_snapshot.hpp"
#include "share/utilities/host.hpp"
#include "share/utilities/log.hpp"

namespace landfall {
namespace {

constexpr int32_t kNormalPriority = 5;
constexpr int32_t kServicePriority = 9;
constexpr int32_t kMaxPriority = 10;

constinit const LibraryClass kThreadGroup{"java/lang/ThreadGroup"};
constinit const LibraryMethod kNewSystemGroup{kThreadGroup, "<init>", "()V"};
constinit const LibraryMethod kNewGroup{kThreadGroup, "<init>",
                                        "(Ljava/lang/Void;Ljava/lang/ThreadGroup;Ljava/lang/String;)V"};
constinit const LibraryMethod kNewGroupWithLimit{kThreadGroup, "<init>",
                                                 "(Ljava/lang/ThreadGroup;Ljava/lang/String;IZ)V"};
constinit const LibraryMethod kAddToGroup{kThreadGroup, "add", "(Ljava/lang/Thread;)V"};
constinit const LibraryMethod kNewNamedThread{library::kThread, "<init>",
                                              "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V"};
constinit const LibraryMethod kNewNumberedThread{library::kThread, "<init>",
                                                 "(Ljava/lang/ThreadGroup;Ljava/lang/Runnable;)V"};
constinit const LibraryMethod kRun{library::kThread, "run", "()V"};
constinit const LibraryMethod kExit{library::kThread, "exit", "()V"};
constinit const LibraryMethod kDispatchUncaught{library::kThread, "dispatchUncaughtException",
                                                "(Ljava/lang/Throwable;)V"};

constinit const RootCell* system_group = nullptr;
constinit const RootCell* main_group = nullptr;
alignas(8) constinit int64_t next_thread_id = 0;

struct ThreadStart {
  JavaThread* thread;
  void (*run)();
};

/// Runs `body`, and returns false if it left an exception pending.
template <typename Body>
bool completes(const Body& body) {
  try {
    body();
    return true;
  } catch (...) {
    make_caught_exception_pending();
    return false;
  }
}

void run_thread_object() {
  const Local self(JavaThread::current().thread_object());
  if (jdk().has_virtual_threads || !thread_fields::kStillborn.get(self.get())) {
    kRun.call_virtual(self);
  }
}

/// Those that have yet to make their first allocation.
constinit uint32_t starting_threads = 0;

void count_starting_threads(int32_t change) {
  AtomicAccess::fetch_then_add(&starting_threads, static_cast<uint32_t>(change));
}

/// When memory is short, this waits to see what the starting threads really take.
bool has_room_for_thread(size_t native_stack_size) {
  const uint32_t starting = AtomicAccess::load(&starting_threads);
  if (leaves_headroom_for_thread(native_stack_size, starting)) {
    return true;
  }
  while (AtomicAccess::load(&starting_threads) != 0) {
    os::yield();
  }
  return starting != 0 && leaves_headroom_for_thread(native_stack_size, 0);
}

void thread_main(void* raw_start) {
  const ThreadStart start = *std::unique_ptr<ThreadStart>(static_cast<ThreadStart*>(raw_start));
  count_starting_threads(-1);
  JavaThread& thread = *start.thread;
  thread.bind();
  Safepoint::become_running(thread);
  completes([&] {
    os::set_current_thread_name(Threads::name_of(thread));
    log_message(LogTag::Thread, LogLevel::Info, "Thread is alive (tid: {}).", thread.os_id());
    start.run();
  });
  Threads::end_current();
  log_message(LogTag::Thread, LogLevel::Info, "Thread finished (tid: {}).", thread.os_id());
  Threads::detach();
}

void set_status_field(Object* thread_object, ThreadStatus status) {
  thread_fields::kStatus.set(thread_object, status);
  OrderAccess::fence();
}

void add_to_group(Handle group, Handle thread_object) {
  if (!jdk().has_virtual_threads) {
    kAddToGroup.call(group, thread_object);
  }
}

/// Whether `target`, if suspended, runs no more Java code. Each wait that sets a status looks for suspension at its
/// end. The world is stopped.
bool is_at_rest(JavaThread& target) {
  return &target == &JavaThread::current() || target.record().is_resting || target.status() != ThreadStatus::Runnable ||
         JavaFrames(target).done() || is_in_native_code(target);
}

/// The count is settled within the safe region, because a running thread may be waiting for it.
bool start_os_thread(ThreadStart& start, size_t native_stack_size) {
  const SafeRegion safe;
  count_starting_threads(1);
  bool has_started = false;
  try {
    has_started = os::start_thread(thread_main, &start, native_stack_size);
  } catch (const std::bad_alloc&) {
    has_started = false;
  }
  if (!has_started) {
    count_starting_threads(-1);
  }
  return has_started;
}

bool try_start(Handle thread_object, void (*run)()) {
  const auto stack_size =
      static_cast<size_t>(std::clamp<int64_t>(thread_fields::kStackSize.get(thread_object.get()), 0, INT32_MAX));
  auto thread = std::make_unique<JavaThread>(stack_size);
  if (!has_room_for_thread(JavaThread::native_stack_size(stack_size))) {
    return false;
  }
  auto start = std::make_unique<ThreadStart>(ThreadStart{.thread = thread.get(), .run = run});
  {
    const ThreadListLock lock;
    ThreadList::add(*thread, thread_fields::kDaemon.get(thread_object.get()));
    thread->adopt(thread_object.get());
    set_status_field(thread_object.get(), ThreadStatus::Runnable);
  }
  const bool has_started = start_os_thread(*start, JavaThread::native_stack_size(stack_size));
  if (has_started) {
    // Both now belong to the new thread.
    std::ignore = start.release();
    std::ignore = thread.release();
    return true;
  }
  const ThreadListLock lock;
  set_status_field(thread_object.get(), ThreadStatus::New);
  thread->disown();
  ThreadList::count_as_ended(*thread);
  ThreadList::remove(*thread);
  return false;
}

void start_running(Handle thread_object, void (*run)()) {
  bool has_started = false;
  try {
    has_started = try_start(thread_object, run);
  } catch (const std::bad_alloc&) {
    has_started = false;
  }
  if (!has_started) {
    throw_new(errors::kOutOfMemoryError,
              "unable to create native thread: possibly out of memory or process/resource limits reached");
  }
}

/// Thread's constructor takes its defaults from currentThread(), which here is the object being constructed.
void construct_current_thread(const char* name, Handle group) {
  const Local thread_object(library::kThread.allocate());
  thread_fields::kPriority.set(thread_object.get(), kNormalPriority);
  JavaThread::current().adopt(thread_object.get());
  if (name == nullptr) {
    kNewNumberedThread.call(thread_object, group, nullptr);
  } else {
    const Local name_string(JavaString::create(name));
    kNewNamedThread.call(thread_object, group, name_string);
  }
}

void report_uncaught(JavaThread& thread, Handle thread_object) {
  const Local throwable(thread.take_pending_exception());
  if (throwable.is_null() || completes([&] { kDispatchUncaught.call(thread_object, throwable); })) {
    return;
  }
  print_error(fmt::format("\nException: {} thrown from the UncaughtExceptionHandler in thread \"{}\"\n",
                          thread.take_pending_exception()->klass()->external_name(), Threads::name_of(thread)));
}

}  // namespace

void Threads::start(Handle thread_object) {
  if (ThreadRecord::of(thread_object.get()) != nullptr) {
    throw_new(errors::kIllegalThreadStateException);
  }
  start_running(thread_object, run_thread_object);
}

void Threads::start_service(std::string_view name, void (*run)()) {
  const Handle group(&system_group->object);
  const Local name_string(JavaString::create(name));
  const Local thread_object(kNewNamedThread.construct(group, name_string));
  thread_fields::kDaemon.set(thread_object.get(), true);
  thread_fields::kPriority.set(thread_object.get(), kServicePriority);
  add_to_group(group, thread_object);
  start_running(thread_object, run);
}

JavaThread& Threads::attach(bool is_daemon) {
  auto thread = std::make_unique<JavaThread>(0);
  const ThreadListLock lock;
  ThreadList::add(*thread, is_daemon);
  thread->bind();
  Safepoint::become_running(*thread);
  return *thread.release();
}

void Threads::create_main_thread_object() {
  const Local system(kNewSystemGroup.construct());
  const Local name(JavaString::create("main"));
  const Local main(jdk().has_virtual_threads
                       ? kNewGroupWithLimit.construct(system, name, kMaxPriority, /*daemon=*/false)
                       : kNewGroup.construct(nullptr, system, name));
  system_group = ClassLoaderData::boot().add_root(system.get());
  main_group = ClassLoaderData::boot().add_root(main.get());
  // System.initPhase1() adds it to its group.
  construct_current_thread("main", main);
  JavaThread::current().set_status(ThreadStatus::Runnable);
  next_thread_id = thread_fields::kId.get(JavaThread::current().thread_object()) + 1;
}

int64_t* Threads::next_id_address() {
  return &next_thread_id;
}

void Threads::create_thread_object(const char* name, Handle group, bool is_daemon) {
  const Handle chosen_group = group.is_null() ? Handle(&main_group->object) : group;
  construct_current_thread(name, chosen_group);
  const Local thread_object(JavaThread::current().thread_object());
  thread_fields::kDaemon.set(thread_object.get(), is_daemon);
  add_to_group(chosen_group, thread_object);
  JavaThread::current().set_status(ThreadStatus::Runnable);
}

void Threads::end_current() {
  JavaThread& thread = JavaThread::current();
  const Local thread_object(thread.thread_object());
  if (!thread_object.is_null()) {
    report_uncaught(thread, thread_object);
    // A Thread.stop() that arrives now must not leave the thread in its group.
    if (!completes([&] { kExit.call(thread_object); })) {
      thread.take_pending_exception();
      completes([&] { kExit.call(thread_object); });
    }
  }
  thread.take_pending_exception();
  Monitors::exit_all_from_jni();
  {
    const ThreadListLock lock;
    ThreadList::count_as_ended(thread);
  }
  if (!thread_object.is_null()) {
    const ObjectLocker locker(thread_object);
    set_status_field(thread_object.get(), ThreadStatus::Terminated);
    thread.disown();
    Monitors::notify_all(thread_object.get());
  }
}

void Threads::detach() {
  const std::unique_ptr<JavaThread> thread(&JavaThread::current());
  const ThreadListLock lock;
  ThreadList::remove(*thread);
  Heap::retire_thread();
  JavaThread::unbind();
}

void Threads::stop(Handle thread_object, Handle throwable) {
  require_non_null(throwable.get());
  if (thread_object.get() == JavaThread::current().thread_object()) {
    throw_object(throwable.get());
  }
  const StopTheWorld world;
  if (JavaThread* const target = ThreadList::find(thread_object.get()); target != nullptr) {
    target->send_async_exception(throwable.get());
  } else {
    thread_fields::kStillborn.set(thread_object.get(), true);
  }
}

void Threads::suspend(Handle thread_object) {
  constexpr int64_t kNapNanos = 200'000;
  const auto try_suspend = [&] {
    const StopTheWorld world;
    JavaThread* const target = ThreadList::find(thread_object.get());
    if (target == nullptr) {
      return true;
    }
    target->suspend();
    return is_at_rest(*target);
  };
  while (!try_suspend()) {
    const SafeRegion safe;
    os::Parker().park_for(kNapNanos);
  }
  throw_if_stopped(JavaThread::current());
}

void Threads::resume(Handle thread_object) {
  const ThreadListLock lock;
  if (JavaThread* const target = ThreadList::find(thread_object.get()); target != nullptr) {
    target->resume();
  }
}

std::vector<JavaThread*> Threads::visible() {
  std::vector<JavaThread*> threads;
  for (JavaThread* const thread : ThreadList::all()) {
    if (thread->thread_object() != nullptr && thread_fields::kId.get(thread->thread_object()) != 0) {
      threads.push_back(thread);
    }
  }
  std::ranges::sort(threads, {}, &JavaThread::start_nanos);
  return threads;
}

Object* Threads::to_array(const LocalList& thread_objects) {
  Array* const array = library::kThread.allocate_array(static_cast<int32_t>(thread_objects.size()));
  for (int32_t index = 0; index < array->length; index++) {
    array->set_element(index, thread_objects[static_cast<size_t>(index)].get());
  }
  return array;
}

std::string Threads::name_of(const JavaThread& thread) {
  Object* const thread_object = thread.thread_object();
  Object* const name = thread_object == nullptr ? nullptr : thread_fields::kName.get(thread_object);
  return name == nullptr ? "<no name>" : JavaString::to_utf8(name);
}

}  // namespace landfall
