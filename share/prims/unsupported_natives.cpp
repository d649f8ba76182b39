#include "share/objects/class.hpp"
#include "share/objects/java_string.hpp"
#include "share/prims/library_natives.hpp"
#include "share/runtime/exceptions.hpp"
#include "share/runtime/java_frames.hpp"
#include "share/runtime/java_thread.hpp"

namespace landfall {
namespace {

Slot refuse(Slot* /*arguments*/) {
  const Method* const method = JavaFrames(JavaThread::current()).method();
  throw_unimplemented(method->holder->external_name() + "." + method->name->c_str());
}

bool answer_no() {
  return false;
}

/// With no vector registers, the Vector API runs its plain Java code.
int32_t max_lane_count() {
  return -1;
}

Object* vector_features() {
  return JavaString::create("");
}

constexpr VmNative kVectorSupport[] = {{"getCPUFeatures", "", vm_native<vector_features>},
                                       {"registerNatives", "", do_nothing},
                                       {"getMaxLaneCount", "", vm_native<max_lane_count>}};

// The incubating foreign linker. Its classes initialize, so that memory segments and C strings work; calls fail.
constexpr VmNative kForeignLinker[] = {
    {"registerNatives", "", do_nothing},
    {"supportsOptimizedUpcalls", "", vm_native<answer_no>},
    {"vmStorageToVMReg", "", refuse},
    {"generateAdapter", "", refuse},
    {"invokeNative", "", refuse},
    {"allocateUpcallStub", "", refuse},
    {"allocateOptimizedUpcallStub", "", refuse},
};

// Every use of these classes starts with one of these.
constexpr VmNative kHotSpotTool[] = {{"registerNatives", "", refuse}, {"initializeRuntime", "", refuse}};

constexpr VmNativeClass kClasses[] = {
    {"jdk/internal/vm/vector/VectorSupport", kVectorSupport},
    {"jdk/internal/invoke/NativeEntryPoint", kForeignLinker},
    {"jdk/internal/foreign/abi/ProgrammableInvoker", kForeignLinker},
    {"jdk/internal/foreign/abi/ProgrammableUpcallHandler", kForeignLinker},
    {"jdk/jfr/internal/JVM", kHotSpotTool},
    {"jdk/test/whitebox/WhiteBox", kHotSpotTool},
    {"sun/hotspot/WhiteBox", kHotSpotTool},
    {"jdk/vm/ci/runtime/JVMCI", kHotSpotTool},
    {"jdk/vm/ci/hotspot/CompilerToVM", kHotSpotTool},
};

}  // namespace

std::span<const VmNativeClass> unsupported_natives() {
  return kClasses;
}

}  // namespace landfall
