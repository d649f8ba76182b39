// The native half of Natives.java.
#include <jni.h>

#include <array>
#include <numeric>

// NOLINTBEGIN(readability-identifier-naming): JNI fixes the names.
extern "C" {

JNIEXPORT jint JNICALL Java_Natives_add(JNIEnv* /*env*/, jclass /*holder*/, jint left, jint right) {
  return left + right;
}

JNIEXPORT jint JNICALL Java_Natives_spans(JNIEnv* /*env*/, jclass /*holder*/, jlong state, jobject from,
                                          jint from_start, jint from_length, jobject to, jint to_start,
                                          jint to_length) {
  return static_cast<jint>(state) + (from != nullptr ? from_start + from_length : 0) +
         (to != nullptr ? to_start + to_length : 0);
}

JNIEXPORT jdouble JNICALL Java_Natives_mix(JNIEnv* /*env*/, jclass /*holder*/, jint a, jlong b, jfloat c, jdouble d,
                                           jobject e, jbyte f, jshort g, jdouble h) {
  return static_cast<jdouble>(a + b + (e != nullptr ? f : 0) + g) + c + d + h;
}

JNIEXPORT jint JNICALL Java_Natives_sumRegion(JNIEnv* env, jclass /*holder*/, jintArray values) {
  std::array<jint, 16> region{};
  env->GetIntArrayRegion(values, 0, region.size(), region.data());
  return std::accumulate(region.begin(), region.end(), 0);
}

JNIEXPORT jint JNICALL Java_Natives_lastCritical(JNIEnv* env, jclass /*holder*/, jintArray values) {
  const jsize length = env->GetArrayLength(values);
  void* const elements = env->GetPrimitiveArrayCritical(values, nullptr);
  const jint last = static_cast<jint*>(elements)[length - 1];
  env->ReleasePrimitiveArrayCritical(values, elements, JNI_ABORT);
  return last;
}

JNIEXPORT jint JNICALL Java_Natives_lastElement(JNIEnv* env, jclass /*holder*/, jintArray values) {
  jint* const elements = env->GetIntArrayElements(values, nullptr);
  const jint last = elements[env->GetArrayLength(values) - 1];
  env->ReleaseIntArrayElements(values, elements, 0);
  return last;
}

JNIEXPORT jstring JNICALL Java_Natives_echo(JNIEnv* env, jclass /*holder*/, jstring text) {
  const char* const bytes = env->GetStringUTFChars(text, nullptr);
  jstring copy = env->NewStringUTF(bytes);
  env->ReleaseStringUTFChars(text, bytes);
  return copy;
}

JNIEXPORT void JNICALL Java_Natives_fail(JNIEnv* env, jclass /*holder*/) {
  env->ThrowNew(env->FindClass("java/lang/IllegalStateException"), "thrown");
}

JNIEXPORT jlong JNICALL Java_Natives_callBack(JNIEnv* env, jobject self, jint count) {
  jmethodID next = env->GetMethodID(env->GetObjectClass(self), "next", "(I)I");
  jlong sum = 0;
  for (jint index = 0; index < count; ++index) {
    sum += env->CallIntMethod(self, next, index);
  }
  return sum;
}

JNIEXPORT jlong JNICALL Java_Natives_readField(JNIEnv* env, jobject self, jint count) {
  jfieldID field = env->GetFieldID(env->GetObjectClass(self), "field", "I");
  jlong sum = 0;
  for (jint index = 0; index < count; ++index) {
    sum += env->GetIntField(self, field);
  }
  return sum;
}

JNIEXPORT jlong JNICALL Java_Natives_construct(JNIEnv* env, jobject self, jint count) {
  jclass holder = env->GetObjectClass(self);
  jmethodID constructor = env->GetMethodID(holder, "<init>", "()V");
  jlong made = 0;
  for (jint index = 0; index < count; ++index) {
    jobject object = env->NewObject(holder, constructor);
    made += object != nullptr ? 1 : 0;
    env->DeleteLocalRef(object);
  }
  return made;
}

JNIEXPORT jlong JNICALL Java_Natives_holdGlobally(JNIEnv* env, jobject self, jint count) {
  jlong held = 0;
  for (jint index = 0; index < count; ++index) {
    jobject global = env->NewGlobalRef(self);
    held += env->IsSameObject(global, self);
    env->DeleteGlobalRef(global);
  }
  return held;
}

JNIEXPORT jlong JNICALL Java_Natives_lookUp(JNIEnv* env, jobject /*self*/, jint count) {
  jlong found = 0;
  for (jint index = 0; index < count; ++index) {
    jclass string = env->FindClass("java/lang/String");
    found += env->GetMethodID(string, "trim", "()Ljava/lang/String;") != nullptr ? 1 : 0;
    env->DeleteLocalRef(string);
  }
  return found;
}

}  // extern "C"
// NOLINTEND(readability-identifier-naming)
