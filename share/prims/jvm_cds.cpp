#include "share/prims/vm_entry.hpp"

// Class-data sharing. Landfall reads and writes none of HotSpot's archives, so it answers as HotSpot does under
// -Xshare:off.

namespace landfall {

namespace {

void refuse_archive_use() {
  enter_vm([] { throw_new(errors::kUnsupportedOperationException, "Landfall has no class-data sharing archives"); });
}

}  // namespace

JVM_EXPORT jboolean JVM_IsSharingEnabled(JNIEnv*) {
  return JNI_FALSE;
}

JVM_EXPORT jboolean JVM_IsCDSDumpingEnabled(JNIEnv*) {
  return JNI_FALSE;
}

JVM_EXPORT jboolean JVM_IsDumpingClassList(JNIEnv*) {
  return JNI_FALSE;
}

/// A set of flags.
JVM_EXPORT jint JVM_GetCDSConfigStatus() {
  return 0;
}

JVM_EXPORT jboolean JVM_NeedsClassInitBarrierForCDS(JNIEnv*, jclass) {
  return JNI_FALSE;
}

JVM_EXPORT jboolean JVM_AOTEndRecording(JNIEnv*) {
  return JNI_FALSE;
}

/// Zero tells the library to choose its own seed.
JVM_EXPORT jlong JVM_GetRandomSeedForDumping() {
  return 0;
}

/// The library finds the archived fields still null, and computes them.
JVM_EXPORT void JVM_InitializeFromArchive(JNIEnv*, jclass) {}

// The library calls the next four only when one of the answers above is yes.

JVM_EXPORT void JVM_DefineArchivedModules(JNIEnv*, jobject, jobject) {
  refuse_archive_use();
}

JVM_EXPORT void JVM_LogLambdaFormInvoker(JNIEnv*, jstring) {
  refuse_archive_use();
}

JVM_EXPORT void JVM_RegisterLambdaProxyClassForArchiving(JNIEnv*, jclass, jstring, jobject, jobject, jobject, jobject,
                                                         jclass) {
  refuse_archive_use();
}

JVM_EXPORT jclass JVM_LookupLambdaProxyClassFromArchive(JNIEnv*, jclass, jstring, jobject, jobject, jobject, jobject) {
  return nullptr;
}

JVM_EXPORT void JVM_DumpClassListToFile(JNIEnv*, jstring) {
  refuse_archive_use();
}

JVM_EXPORT void JVM_DumpDynamicArchive(JNIEnv*, jstring) {
  refuse_archive_use();
}

}  // namespace landfall
