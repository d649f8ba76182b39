#include "share/runtime/suspension.hpp"

#include "share/runtime/safepoint.hpp"
#include "share/runtime/thread_record.hpp"

namespace landfall {

RestRegion::RestRegion() : thread_(JavaThread::current()) {
  thread_.record().is_resting = true;
  Safepoint::become_safe(thread_);
}

RestRegion::~RestRegion() {
  Safepoint::become_running(thread_);
  while (thread_.is_suspended()) {
    const SafeRegion safe;
    thread_.record().event.park();
  }
  thread_.record().is_resting = false;
}

}  // namespace landfall
