#include "share/classfile/initialization.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <unordered_map>

#include "share/classfile/class_loader_data.hpp"
#include "share/classfile/library.hpp"
#include "share/classfile/library_fields.hpp"
#include "share/classfile/thread_fields.hpp"
#include "share/classfile/throwable_text.hpp"
#include "share/compiler/optimizer/assumptions.hpp"
#include "share/objects/java_string.hpp"
#include "share/runtime/exceptions.hpp"
#include "share/runtime/java_thread.hpp"
#include "share/runtime/safepoint.hpp"
#include "share/runtime/suspension.hpp"
#include "share/utilities/log.hpp"

namespace landfall {

namespace {

constinit const LibraryClass kInitializerError{"java/lang/ExceptionInInitializerError"};
constinit const LibraryMethod kWrapInInitializerError{kInitializerError, "<init>", "(Ljava/lang/Throwable;)V"};
constinit const LibraryMethod kGetStackTrace{library::kThrowable, "getStackTrace", "()[Ljava/lang/StackTraceElement;"};
constinit const LibraryField<Object*> kStackTrace{library::kThrowable, "stackTrace"};

/// One lock stands for the initialization locks of all classes: it is held only to change a state.
struct Initializers {
  std::mutex mutex;
  std::condition_variable finished;
  std::unordered_map<const Class*, const JavaThread*> threads;
  /// What an erroneous class gives as the cause of each later NoClassDefFoundError.
  std::unordered_map<const Class*, const RootCell*> causes;
};

Initializers& initializers = *new Initializers;

enum class Turn : uint8_t { Ours, Done, Failed };

Turn wait_for_turn(Class* klass) {
  const JavaThread* const thread = &JavaThread::current();
  while (true) {
    {
      const std::scoped_lock lock(initializers.mutex);
      switch (AtomicAccess::load(&klass->state)) {
        case ClassState::Initialized:
          return Turn::Done;
        case ClassState::Erroneous:
          return Turn::Failed;
        case ClassState::BeingInitialized:
          if (initializers.threads.at(klass) == thread) {
            return Turn::Done;
          }
          break;
        default:
          initializers.threads.emplace(klass, thread);
          AtomicAccess::release_store(&klass->state, ClassState::BeingInitialized);
          return Turn::Ours;
      }
    }
    // The mutex is released before the thread runs again, which may mean waiting for a collection.
    const RestRegion rest;
    std::unique_lock lock(initializers.mutex);
    initializers.finished.wait(lock, [&] { return !initializers.threads.contains(klass); });
  }
}

void finish(Class* klass, ClassState outcome) {
  const std::scoped_lock lock(initializers.mutex);
  AtomicAccess::release_store(&klass->state, outcome);
  initializers.threads.erase(klass);
  initializers.finished.notify_all();
}

[[noreturn]] void throw_earlier_failure(const Class* klass) {
  Local cause;
  {
    const std::scoped_lock lock(initializers.mutex);
    const auto found = initializers.causes.find(klass);
    cause.set(found != initializers.causes.end() ? found->second->object : nullptr);
  }
  const std::string message = "Could not initialize class " + klass->external_name();
  if (cause.is_null()) {
    throw_new(errors::kNoClassDefFoundError, message);
  }
  throw_new(errors::kNoClassDefFoundError, message, cause);
}

/// Keeps the text and stack trace of `thrown` but not the object, which could keep other loaders alive.
void remember_cause(Class* klass, Handle thrown) {
  JavaThread& thread = JavaThread::current();
  try {
    Object* const name =
        thread.mounted_thread() != nullptr ? thread_fields::kName.get(thread.mounted_thread()) : nullptr;
    const std::string message = fmt::format("Exception {} [in thread \"{}\"]", summarize_throwable(thrown.get()),
                                            name != nullptr ? JavaString::to_utf8(name) : "");
    const Local cause(new_throwable(errors::kExceptionInInitializerError, message));
    Object* const trace = kGetStackTrace.call_virtual(thrown).as<Object*>();
    kStackTrace.set(cause.get(), trace);
    library::kThrowableBacktrace.set(cause.get(), nullptr);
    const RootCell* const cell = klass->loader_data->add_root(cause.get());
    const std::scoped_lock lock(initializers.mutex);
    initializers.causes.emplace(klass, cell);
  } catch (...) {
    // Out of stack or memory, most likely. Later errors then have no cause.
    thread.take_pending_exception();
  }
}

bool awaits_initialization(const Class* interface) {
  if (!interface->declares_default_methods || interface->is_initialized()) {
    return false;
  }
  const std::scoped_lock lock(initializers.mutex);
  const auto found = initializers.threads.find(interface);
  return found == initializers.threads.end() || found->second != &JavaThread::current();
}

void check_stack_for_next_level() {
  if (JavaThread::current().is_native_stack_low()) {
    throw_stack_overflow();
  }
}

/// Depth first, passing over the parts of the hierarchy that have nothing left to initialize.
void initialize_superinterfaces(const Class* klass) {
  for (Class* interface : klass->direct_interfaces) {
    if (std::ranges::any_of(interface->all_interfaces, awaits_initialization)) {
      check_stack_for_next_level();
      initialize_superinterfaces(interface);
    }
    if (interface->declares_default_methods) {
      initialize_class(interface);
    }
  }
}

void initialize_supertypes(const Class* klass) {
  if (klass->is_interface()) {
    return;
  }
  if (klass->super != nullptr && !klass->super->is_initialized()) {
    check_stack_for_next_level();
    initialize_class_slowly(klass->super);
  }
  initialize_superinterfaces(klass);
}

/// Code that is quickened or translated from now on does not check that the class is initialized, and so acquires
/// nothing. A thread that is stopped and restarted has acquired all that the initializer wrote, wherever that was.
void show_effects_to_all_threads() {
  if constexpr (!OrderAccess::kStoresAreOrdered) {
    const StopTheWorld handshake;
  }
}

void run_initializer(const Class* klass) {
  static const Symbol* const name = Symbol::intern("<clinit>");
  static const Symbol* const descriptor = Symbol::intern("()V");
  Method* const initializer = klass->find_method(name, descriptor);
  log_message(LogTag::ClassInit, LogLevel::Info, "Initializing '{}'{}", klass->name->view(),
              initializer == nullptr ? "(no method)" : "");
  if (initializer != nullptr && initializer->is_static()) {
    call_java(initializer);
    show_effects_to_all_threads();
  }
}

/// The exception is pending.
[[noreturn]] void fail(Class* klass, bool is_from_initializer) {
  const bool needs_wrapping = is_from_initializer && !is_pending_exception(errors::kError);
  const Local thrown(JavaThread::current().take_pending_exception());
  remember_cause(klass, thrown);
  finish(klass, ClassState::Erroneous);
  throw_object(needs_wrapping ? kWrapInInitializerError.construct(thrown) : thrown.get());
}

}  // namespace

void initialize_class_slowly(Class* klass) {
  link_class(klass);
  Assumptions::await_invalidations();
  const Turn turn = wait_for_turn(klass);
  if (turn == Turn::Failed) {
    throw_earlier_failure(klass);
  }
  if (turn == Turn::Done) {
    return;
  }
  bool has_reached_initializer = false;
  try {
    initialize_supertypes(klass);
    has_reached_initializer = true;
    run_initializer(klass);
  } catch (...) {
    make_caught_exception_pending();
    fail(klass, has_reached_initializer);
  }
  finish(klass, ClassState::Initialized);
}

void forget_unreached_initialization_failures() {
  const std::scoped_lock lock(initializers.mutex);
  std::erase_if(initializers.causes, [](const auto& entry) { return !entry.first->loader_data->is_reached(); });
}

}  // namespace landfall
