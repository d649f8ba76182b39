# The program `model_tests`: parts of the VM, compiled for a port whose atomics and barriers are a model checker.
# docs/internals/model-checking.md explains it.

set(_checked_sources
  share/classfile/initialization.cpp
  share/classfile/method_selection.cpp
  share/code/code.cpp
  share/code/linkage.cpp
  share/code/stubs.cpp
  share/code/translator.cpp
  share/port/os_threads.cpp
  share/runtime/jdk_release.cpp
  share/runtime/local_references.cpp
  share/runtime/inflated_monitor.cpp
  share/runtime/java_frames.cpp
  share/runtime/java_stack.cpp
  share/runtime/java_thread.cpp
  share/runtime/lock_stack.cpp
  share/runtime/monitor_table.cpp
  share/runtime/monitors.cpp
  share/runtime/parking.cpp
  share/runtime/safepoint.cpp
  share/runtime/suspension.cpp
  share/runtime/thread_list.cpp
  share/runtime/thread_record.cpp
  share/runtime/thread_status.cpp
  share/utilities/flags.cpp
  zero/activation.cpp
  zero/detours.cpp
  zero/interpreter.cpp
  zero/java_calls.cpp
  zero/quickening.cpp)
list(TRANSFORM _checked_sources PREPEND "${LANDFALL_ROOT}/")
landfall_glob_sources(_models tests/model/models)
landfall_glob_sources(_checker tests/model/checker)

add_library(model_options INTERFACE)
target_include_directories(model_options INTERFACE "${LANDFALL_ROOT}" port "${LANDFALL_ROOT}/zero/port/defaults")
target_link_libraries(model_options INTERFACE landfall_jni fmt::fmt)
target_compile_options(model_options INTERFACE -fno-pie -fno-strict-aliasing)

add_library(model_checked OBJECT ${_checked_sources} ${_models})
target_link_libraries(model_checked PUBLIC model_options)
# Assertions would add ordered loads that the product does not have.
target_compile_definitions(model_checked PRIVATE NDEBUG LANDFALL_FEW_SUPERINSTRUCTIONS)
# GCC does not report the store of a struct that a call returns, so small functions must be inlined.
# A return address must name the line of the call, and the guard of a static must be plain memory, to be rolled back.
# In Clang's DWARF 5, the addr2line of binutils 2.40 overlooks an inlined function whose code is in several pieces.
target_compile_options(model_checked PRIVATE
  -fsanitize=thread -O1 -gdwarf-4 -g1 -fno-optimize-sibling-calls -fno-threadsafe-statics)
target_precompile_headers(model_checked PRIVATE "${LANDFALL_CMAKE_DIR}/precompiled.hpp" <functional>)

add_library(model_checker OBJECT ${_checker})
target_link_libraries(model_checker PUBLIC model_options)
target_compile_options(model_checker PRIVATE -O2 -g0)

add_executable(model_tests protocols_test.cpp)
target_compile_options(model_tests PRIVATE -O0 -g0)
target_link_libraries(model_tests PRIVATE model_checked model_checker landfall_googletest)
# The rest of the VM is left out. A model that calls into it crashes, and the checker reports that.
target_link_options(model_tests PRIVATE -no-pie LINKER:--unresolved-symbols=ignore-all
  LINKER:--wrap=pthread_mutex_lock,--wrap=pthread_mutex_trylock,--wrap=pthread_mutex_unlock)
gtest_discover_tests(model_tests TEST_PREFIX "model/" DISCOVERY_MODE PRE_TEST
  PROPERTIES LABELS model TIMEOUT ${LANDFALL_TEST_TIMEOUT})
