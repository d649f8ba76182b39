# The port layer, as the object library landfall_port. It stands alone, so that a new port can be tested before it
# runs Java.

# Sets `result` to the sources under the folders in ARGN.
function(landfall_glob_sources result)
  list(TRANSFORM ARGN REPLACE "(.+)" "${LANDFALL_ROOT}/\\1/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  set(${result} "${sources}" PARENT_SCOPE)
endfunction()

set(_port_folders "")
if(NOT LANDFALL_ZERO)
  # A new header hides the default of its name, and a port's first one adds a folder to the include path.
  file(GLOB _watched CONFIGURE_DEPENDS
    "${LANDFALL_ROOT}/cpu/${LANDFALL_CPU}/*.?pp" "${LANDFALL_ROOT}/os_cpu/${LANDFALL_OS}_${LANDFALL_CPU}/*.?pp")
  landfall_port_folders(_port_folders)
endif()
landfall_glob_sources(_port_sources share/port zero/port os/posix os/${LANDFALL_OS} ${_port_folders})

# How all code that includes the VM's headers is compiled.
add_library(landfall_options INTERFACE)
target_link_libraries(landfall_options INTERFACE landfall_dependencies)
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

target_compile_definitions(landfall_options INTERFACE
  LANDFALL_PORT_NAME="${LANDFALL_PORT}" LANDFALL_VERSION="${PROJECT_VERSION}")
# An assertion names its file from the root of the tree, so that a package of a debug build holds no path of the build.
target_compile_options(landfall_options INTERFACE "$<$<CONFIG:Debug>:-fmacro-prefix-map=${LANDFALL_ROOT}/=>")

include(CheckCXXSourceCompiles)
check_cxx_source_compiles("int main() { return __ARM_EABI__ + __SOFTFP__; }" LANDFALL_ARM_SOFT_FLOAT)
if(LANDFALL_ARM_SOFT_FLOAT)
  add_library(landfall_soft_float OBJECT "${LANDFALL_ROOT}/cpu/shared/soft_float/arm_addition.cpp")
  target_compile_options(landfall_soft_float PRIVATE -fPIC -fvisibility=hidden)
  target_link_libraries(landfall_options INTERFACE landfall_soft_float "$<TARGET_OBJECTS:landfall_soft_float>")
  target_link_options(landfall_options INTERFACE LINKER:--wrap=__aeabi_dadd,--wrap=__aeabi_dsub)
endif()

add_library(landfall_port OBJECT ${_port_sources})
target_link_libraries(landfall_port PUBLIC landfall_options)
if(CMAKE_LIBRARY_ARCHITECTURE)
  target_compile_definitions(landfall_port PRIVATE LANDFALL_MULTIARCH="${CMAKE_LIBRARY_ARCHITECTURE}")
endif()

# A port overrides a generic header by having one of the same name, so the defaults come last.
set(_primitive_folders ${_port_folders} zero/port/defaults)
list(TRANSFORM _primitive_folders PREPEND "${LANDFALL_ROOT}/")
if(LANDFALL_OUT_OF_LINE)
  # All code gets headers that only declare the primitives, except the port's own and the file that defines them.
  set(_declarations "${LANDFALL_ROOT}/cpu/shared/out_of_line")
  landfall_glob_sources(_own_sources cpu/shared/out_of_line ${_port_folders})
  target_sources(landfall_port PRIVATE "${_declarations}/definitions.cpp")
  set_source_files_properties(${_own_sources} PROPERTIES INCLUDE_DIRECTORIES "${_primitive_folders}")
  target_include_directories(landfall_port PRIVATE "${_declarations}" ${_primitive_folders})
  target_include_directories(landfall_options INTERFACE . "${_declarations}")
  target_compile_options(landfall_options INTERFACE -UNDEBUG)
else()
  target_include_directories(landfall_options INTERFACE . ${_primitive_folders})
endif()

# Neither Ninja nor ccache notices that a new header hides one that was used. A change of the command line tells them.
if(_port_folders)
  file(GLOB _generic RELATIVE "${LANDFALL_ROOT}/zero/port/defaults" "${LANDFALL_ROOT}/zero/port/defaults/*")
  list(TRANSFORM _watched REPLACE ".*/" "")
  list(REMOVE_ITEM _generic "" ${_watched})
  foreach(_header IN LISTS _generic)
    string(MAKE_C_IDENTIFIER "LANDFALL_GENERIC_${_header}" _macro)
    if(_header MATCHES "^os_cpu_" OR LANDFALL_OUT_OF_LINE)
      target_compile_definitions(landfall_port PRIVATE ${_macro})
    else()
      target_compile_definitions(landfall_options INTERFACE ${_macro})
    endif()
  endforeach()
endif()

# What the ladder needs to know of this build, one "key value" a line.
set(_port_description "obstacle ${LANDFALL_VM_OBSTACLE}\n")
separate_arguments(_link_words UNIX_COMMAND "${CMAKE_EXE_LINKER_FLAGS}")
set(_library_words ${LANDFALL_PORT_LIBRARIES} ${CMAKE_DL_LIBS})
list(TRANSFORM _library_words PREPEND -l)
foreach(_word IN LISTS _link_words _library_words)
  string(APPEND _port_description "link ${_word}\n")
endforeach()
foreach(_word IN LISTS CMAKE_CROSSCOMPILING_EMULATOR)
  string(APPEND _port_description "emulator ${_word}\n")
endforeach()
file(WRITE "${PROJECT_BINARY_DIR}/landfall-port" "${_port_description}")
