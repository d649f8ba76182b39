#pragma once

#include <jni.h>

#include <cassert>
#include <type_traits>

#include "share/runtime/exceptions.hpp"
#include "share/runtime/java_thread.hpp"
#include "share/runtime/safepoint.hpp"

/// Starts the definition of a function that the JDK's native libraries import.
#define JVM_EXPORT extern "C" JNIEXPORT

namespace landfall {

/// Makes a thread that native code runs on running for its lifetime.
class RunningRegion {
 public:
  RunningRegion() : thread_(JavaThread::current()) { Safepoint::become_running(thread_); }
  RunningRegion(const RunningRegion&) = delete;
  RunningRegion& operator=(const RunningRegion&) = delete;
  ~RunningRegion() { Safepoint::become_safe(thread_); }

 private:
  JavaThread& thread_;
};

/// The body of every JNI and JVM_ function that touches the heap or metadata. If it throws, the exception is left
/// pending and the result is zero.
///
///     JVM_EXPORT jboolean JVM_IsInterface(JNIEnv*, jclass mirror) {
///       return enter_vm([&]() -> jboolean { return class_of(mirror)->is_interface(); });
///     }
template <typename Body>
std::invoke_result_t<Body> enter_vm(const Body& body) {
  const RunningRegion running;
  try {
    return body();
  } catch (const JavaException&) {
    assert(JavaThread::current().pending_exception() != nullptr);
  } catch (...) {
    make_caught_exception_pending();
  }
  return std::invoke_result_t<Body>();
}

}  // namespace landfall
