#include <jni.h>

#include <numeric>
#include <string>
#include <thread>

/// Sums the values through each way of reaching an array, and returns the text with the sum after it.
extern "C" JNIEXPORT jstring JNICALL Java_Chores_describe(JNIEnv* env, jclass /*chores*/, jstring text,
                                                          jintArray values) {
  const jsize length = env->GetArrayLength(values);
  auto* const global = static_cast<jintArray>(env->NewGlobalRef(values));
  auto* const weak = static_cast<jintArray>(env->NewWeakGlobalRef(values));
  auto* const pinned = static_cast<jint*>(env->GetPrimitiveArrayCritical(global, nullptr));
  std::this_thread::yield();
  jlong sum = std::accumulate(pinned, pinned + length, jlong{0});
  env->ReleasePrimitiveArrayCritical(global, pinned, JNI_ABORT);
  jint* const copy = env->GetIntArrayElements(weak, nullptr);
  sum = std::accumulate(copy, copy + length, sum);
  env->ReleaseIntArrayElements(weak, copy, JNI_ABORT);
  env->DeleteWeakGlobalRef(weak);
  env->DeleteGlobalRef(global);

  const char* const letters = env->GetStringUTFChars(text, nullptr);
  const std::string result = letters + std::to_string(sum);
  env->ReleaseStringUTFChars(text, letters);
  return env->NewStringUTF(result.c_str());
}

/// Runs the task on a new native thread, and throws what it throws.
extern "C" JNIEXPORT void JNICALL Java_Chores_runAttached(JNIEnv* env, jclass /*chores*/, jobject task) {
  JavaVM* vm = nullptr;
  env->GetJavaVM(&vm);
  jmethodID run = env->GetMethodID(env->GetObjectClass(task), "run", "()V");
  jobject shared_task = env->NewGlobalRef(task);
  jobject thrown = nullptr;
  std::thread([&] {
    JNIEnv* own = nullptr;
    if (vm->AttachCurrentThread(reinterpret_cast<void**>(&own), nullptr) != JNI_OK) {
      return;
    }
    own->CallVoidMethod(shared_task, run);
    jthrowable pending = own->ExceptionOccurred();
    own->ExceptionClear();
    thrown = own->NewGlobalRef(pending);
    vm->DetachCurrentThread();
  }).join();
  env->DeleteGlobalRef(shared_task);
  if (thrown != nullptr) {
    env->Throw(static_cast<jthrowable>(thrown));
    env->DeleteGlobalRef(thrown);
  }
}
