#include <jni.h>

namespace {

jobject apply(JNIEnv* env, jobject function, jint argument) {
  jmethodID method = env->GetMethodID(env->GetObjectClass(function), "apply", "(I)Ljava/lang/Object;");
  return env->CallObjectMethod(function, method, argument);
}

}  // namespace

extern "C" JNIEXPORT jobject JNICALL Java_NativeCallers_apply(JNIEnv* env, jclass /*holder*/, jobject function,
                                                              jint argument) {
  return apply(env, function, argument);
}

extern "C" JNIEXPORT jobject JNICALL Java_NativeCallers_applyLocked(JNIEnv* env, jclass /*holder*/, jobject function,
                                                                    jint argument) {
  return apply(env, function, argument);
}

extern "C" JNIEXPORT jlong JNICALL Java_NativeCallers_widen(JNIEnv* /*env*/, jclass /*holder*/, jint value) {
  return jlong{value} * 0x1'0000'0003;
}

extern "C" JNIEXPORT jdouble JNICALL Java_NativeCallers_scale(JNIEnv* /*env*/, jclass /*holder*/, jfloat factor,
                                                              jint value) {
  return jdouble{factor} * value;
}
