# The VM. Its sources are compiled once, into two object libraries that libjvm and the unit tests share:
#   landfall_port  the port layer, which stands alone so that a new port can be tested before it runs Java
#   landfall_vm    everything else
include(CheckCXXCompilerFlag)

# Sets `result` to the sources under the folders in ARGN.
function(landfall_glob_sources result)
  list(TRANSFORM ARGN REPLACE "(.+)" "${LANDFALL_ROOT}/\\1/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  set(${result} "${sources}" PARENT_SCOPE)
endfunction()

set(_port_folders "")
if(NOT LANDFALL_ZERO)
  # A port's first header adds a folder to the include path, so the build must notice new folders too.
  file(GLOB _watched CONFIGURE_DEPENDS "${LANDFALL_ROOT}/cpu/*" "${LANDFALL_ROOT}/os_cpu/*")
  landfall_port_folders(_port_folders)
endif()
landfall_glob_sources(_port_sources share/port zero/port os/posix os/${LANDFALL_OS} ${_port_folders})
landfall_glob_sources(_vm_sources share zero)
if(_port_sources)
  list(REMOVE_ITEM _vm_sources ${_port_sources})
endif()

# How all code that includes the VM's headers is compiled.
add_library(landfall_options INTERFACE)
target_link_libraries(landfall_options INTERFACE landfall_dependencies)
# A port overrides a generic header by having one of the same name, so the defaults come last.
target_include_directories(landfall_options INTERFACE . ${_port_folders} zero/port/defaults)
target_compile_options(landfall_options INTERFACE
  -fPIC -fvisibility=hidden -fvisibility-inlines-hidden -ffunction-sections -fdata-sections
  -fno-strict-aliasing # The heap and the Java stack are read through many types.
  -ffp-contract=off    # Java rounds after every operation.
  -fasynchronous-unwind-tables # Crash reports need them, and not every target has them by default.
  -fno-math-errno)
if(LANDFALL_SYSTEM STREQUAL "linux" AND NOT LANDFALL_PORT_TRIPLE MATCHES "musl")
  # glibc keeps static TLS in reserve for libraries that are loaded later; other C libraries need not.
  target_compile_options(landfall_options INTERFACE -ftls-model=initial-exec)
endif()
if(CMAKE_SIZEOF_VOID_P EQUAL 4)
  target_compile_definitions(landfall_options INTERFACE _FILE_OFFSET_BITS=64)
endif()
include("${CMAKE_CURRENT_LIST_DIR}/sanitizers.cmake")

add_library(landfall_port OBJECT ${_port_sources})
add_library(landfall_vm OBJECT ${_vm_sources})
target_link_libraries(landfall_port PUBLIC landfall_options)
target_link_libraries(landfall_vm PUBLIC landfall_options)
target_compile_definitions(landfall_options INTERFACE
  LANDFALL_PORT_NAME="${LANDFALL_PORT}" LANDFALL_VERSION="${PROJECT_VERSION}")
if(CMAKE_LIBRARY_ARCHITECTURE)
  target_compile_definitions(landfall_port PRIVATE LANDFALL_MULTIARCH="${CMAKE_LIBRARY_ARCHITECTURE}")
endif()
target_precompile_headers(landfall_vm PRIVATE "${CMAKE_CURRENT_LIST_DIR}/precompiled.hpp")

# The interpreter is one function whose handlers each end in their own indirect jump, which gives the branch
# predictor a history for each. These flags stop the compiler from merging those jumps or padding the handlers.
set(_interpreter_flags -O2 -fno-stack-protector)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  list(APPEND _interpreter_flags -fno-gcse -fno-crossjumping -fno-tree-vectorize)
else()
  list(APPEND _interpreter_flags -fno-slp-vectorize)
  # Copying the jump once, after register allocation, gives the same code in a third of the time.
  list(APPEND _interpreter_flags -mllvm=-disable-early-taildup -mllvm=-tail-dup-placement=false
    -mllvm=-disable-branch-fold)
  check_cxx_compiler_flag("-mllvm=-tail-dup-pred-size=10000" LANDFALL_HAS_TAIL_DUP_LIMITS)
  if(LANDFALL_HAS_TAIL_DUP_LIMITS)
    list(APPEND _interpreter_flags -mllvm=-tail-dup-pred-size=10000 -mllvm=-tail-dup-succ-size=10000)
  endif()
endif()
if(LANDFALL_SANITIZE)
  # Instrumenting so many jumps takes the compiler gigabytes, and ASan finds nothing in mapped memory anyway.
  list(APPEND _interpreter_flags -g1 -fno-sanitize=all)
  if(LANDFALL_SANITIZE MATCHES "undefined")
    list(APPEND _interpreter_flags -fsanitize=alignment)
  endif()
endif()
check_cxx_compiler_flag(-fcf-protection=none LANDFALL_HAS_CF_PROTECTION)
if(LANDFALL_HAS_CF_PROTECTION)
  list(APPEND _interpreter_flags -fcf-protection=none)
endif()
set_source_files_properties(zero/interpreter.cpp PROPERTIES
  COMPILE_OPTIONS "${_interpreter_flags}" SKIP_PRECOMPILE_HEADERS ON)

# A start-up snapshot suits only the very code that wrote it.
set(_objects "$<TARGET_OBJECTS:landfall_port>;$<TARGET_OBJECTS:landfall_vm>")
file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/vm-objects" CONTENT "$<JOIN:${_objects},\n>")
add_custom_command(OUTPUT build_identity.cpp
  COMMAND "${CMAKE_COMMAND}" -DOBJECTS=vm-objects -DOUTPUT=build_identity.cpp
    -P "${CMAKE_CURRENT_LIST_DIR}/build_identity.cmake"
  DEPENDS "${_objects}" "${CMAKE_CURRENT_LIST_DIR}/build_identity.cmake"
  VERBATIM)
add_library(landfall_identity OBJECT build_identity.cpp)
target_link_libraries(landfall_identity PRIVATE landfall_options)

add_library(jvm SHARED)
target_link_libraries(jvm PRIVATE landfall_port landfall_vm landfall_identity)
if(APPLE)
  target_link_options(jvm PRIVATE LINKER:-dead_strip)
else()
  set(_version_script "${CMAKE_CURRENT_LIST_DIR}/libjvm.map")
  set_target_properties(jvm PROPERTIES LINK_DEPENDS "${_version_script}")
  # Every relocation and needed library is paid for at each start of the VM.
  target_link_options(jvm PRIVATE "LINKER:--version-script,${_version_script}"
    LINKER:-z,defs LINKER:-z,noexecstack LINKER:-Bsymbolic LINKER:--gc-sections
    "$<$<PLATFORM_ID:Linux>:LINKER:--as-needed,-O1>")
endif()
