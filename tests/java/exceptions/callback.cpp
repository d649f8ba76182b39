#include <jni.h>

/// Holds a monitor while it calls back, and leaves any exception pending.
extern "C" JNIEXPORT void JNICALL Java_ExhaustionRoutes_callBack(JNIEnv* env, jclass /*test*/, jobject lock,
                                                                 jobject task) {
  jclass type = env->GetObjectClass(task);
  jmethodID run = env->GetMethodID(type, "run", "()V");
  if (run != nullptr && env->MonitorEnter(lock) == JNI_OK) {
    env->CallVoidMethod(task, run);
    env->MonitorExit(lock);
  }
}
