# Applies LANDFALL_SANITIZE to landfall_options. The stock launcher is not instrumented, so the image must load
# the sanitizer's runtime ahead of it: LANDFALL_SANITIZER_PREFIX is the command that does.
if(NOT LANDFALL_SANITIZE)
  return()
endif()

target_compile_options(landfall_options INTERFACE
  -fsanitize=${LANDFALL_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
target_link_options(landfall_options INTERFACE -fsanitize=${LANDFALL_SANITIZE})

if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  # A native method is called by its Java signature, and a C function by its layouts: all pointers are jobjects.
  set_source_files_properties(zero/native_call.cpp zero/word_calls.cpp zero/c_call.cpp PROPERTIES
    COMPILE_OPTIONS -fno-sanitize=function SKIP_PRECOMPILE_HEADERS ON)
endif()

if(LANDFALL_SANITIZE MATCHES "address")
  set(_runtime asan)
elseif(LANDFALL_SANITIZE MATCHES "thread")
  set(_runtime tsan)
  target_compile_definitions(landfall_options INTERFACE LANDFALL_THREAD_SANITIZER)
else()
  set(_runtime ubsan)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  set(_runtime_file "lib${_runtime}.so")
else()
  string(REPLACE ubsan ubsan_standalone _runtime "${_runtime}")
  set(_runtime_file "libclang_rt.${_runtime}-${CMAKE_SYSTEM_PROCESSOR}.so")
endif()
execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=${_runtime_file}
  OUTPUT_VARIABLE _runtime_path OUTPUT_STRIP_TRAILING_WHITESPACE)
if(NOT EXISTS "${_runtime_path}")
  message(FATAL_ERROR "${CMAKE_CXX_COMPILER} has no ${_runtime_file}: install its sanitizer runtimes")
endif()
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  cmake_path(GET _runtime_path PARENT_PATH _runtime_folder)
  target_link_options(landfall_options INTERFACE -shared-libsan "LINKER:-rpath,${_runtime_folder}")
endif()

# ASan looks up __cxa_throw when it starts, so the C++ library must be there by then. Leak checks are off because
# the JDK's own libraries, and every child process, would fail them. A sanitizer's signal handlers would be chained,
# and take the place of the VM's crash report.
set(_no_handlers "handle_segv=0:handle_sigbus=0:handle_sigfpe=0")
set(LANDFALL_SANITIZER_PREFIX /usr/bin/env "LD_PRELOAD=${_runtime_path}:libstdc++.so.6"
  "ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1:detect_stack_use_after_return=0:${_no_handlers}"
  "TSAN_OPTIONS=${_no_handlers}" "UBSAN_OPTIONS=${_no_handlers}")
