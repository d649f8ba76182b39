#include <jni.h>

#include <string>

namespace {

void JNICALL do_nothing(JNIEnv* /*env*/, jclass /*holder*/) {}

}  // namespace

extern "C" JNIEXPORT void JNICALL Java_Rebinding_rebind(JNIEnv* env, jclass /*own*/, jclass holder, jstring name) {
  const char* const characters = env->GetStringUTFChars(name, nullptr);
  std::string text = characters;
  env->ReleaseStringUTFChars(name, characters);
  std::string descriptor = "()V";
  const JNINativeMethod method{text.data(), descriptor.data(), reinterpret_cast<void*>(do_nothing)};
  env->RegisterNatives(holder, &method, 1);
}
