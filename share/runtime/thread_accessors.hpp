#pragma once

#include "share/runtime/java_thread.hpp"

// The methods of java.lang.Thread that are bound both as natives and as intrinsics.
namespace landfall {

inline Object* current_carrier() {
  return JavaThread::current().thread_object();
}

inline void set_current_thread(Object* /*carrier*/, Object* thread) {
  JavaThread::current().set_mounted_thread(thread);
}

inline Object* scoped_value_cache() {
  return JavaThread::current().scoped_value_cache();
}

inline void set_scoped_value_cache(Object* cache) {
  JavaThread::current().set_scoped_value_cache(cache);
}

}  // namespace landfall
