# The libraries that the VM links, as the target landfall_dependencies.
add_library(landfall_dependencies INTERFACE)
find_package(Threads REQUIRED)
target_link_libraries(landfall_dependencies INTERFACE Threads::Threads ${CMAKE_DL_LIBS} ${LANDFALL_PORT_LIBRARIES})
if(LANDFALL_VM_OBSTACLE)
  return() # The port layer needs no more.
endif()
target_link_libraries(landfall_dependencies INTERFACE landfall_jni)

function(landfall_require found package)
  if(NOT ${found})
    message(FATAL_ERROR "A library is missing from ${CMAKE_SYSROOT}/usr: install ${package}")
  endif()
endfunction()

if(LANDFALL_BSD_LIBRARIES)
  target_include_directories(landfall_dependencies SYSTEM INTERFACE "${LANDFALL_BSD_LIBRARIES}/include")
  # This fmt cannot check format strings at compile time with the Clang in zig; the Linux builds check them.
  target_compile_definitions(landfall_dependencies INTERFACE FMT_CONSTEVAL= SPDLOG_FMT_EXTERNAL)
  add_library(landfall_fmt STATIC "${LANDFALL_BSD_FMT_SOURCE}")
  target_include_directories(landfall_fmt SYSTEM PRIVATE "${LANDFALL_BSD_LIBRARIES}/include")
  target_compile_definitions(landfall_fmt PRIVATE FMT_CONSTEVAL=)
  target_compile_options(landfall_fmt PRIVATE -fPIC -fvisibility=hidden -w)
  target_link_libraries(landfall_dependencies INTERFACE landfall_fmt "${LANDFALL_BSD_LIBRARIES}/lib/libffi.a")
  # zig hands a compiled header to its linker, unless it is asked for assembly.
  set(CMAKE_CXX_COMPILE_OPTIONS_CREATE_PCH -S -Xclang -emit-pch -Xclang -include -Xclang <PCH_HEADER>)
  return()
endif()

find_package(fmt QUIET)
landfall_require(fmt_FOUND libfmt-dev)
find_package(spdlog QUIET)
landfall_require(spdlog_FOUND libspdlog-dev)
find_path(LANDFALL_FFI_INCLUDE ffi.h PATH_SUFFIXES ffi)
find_library(LANDFALL_FFI_LIBRARY ffi)
landfall_require(LANDFALL_FFI_INCLUDE libffi-dev)
landfall_require(LANDFALL_FFI_LIBRARY libffi-dev)

target_include_directories(landfall_dependencies SYSTEM INTERFACE "${LANDFALL_FFI_INCLUDE}")
target_link_libraries(landfall_dependencies INTERFACE spdlog::spdlog fmt::fmt "${LANDFALL_FFI_LIBRARY}")

if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND LANDFALL_SYSTEM STREQUAL "linux")
  include(CheckCXXSourceCompiles)
  # Debian 13 builds its 32-bit libraries with a 64-bit time_t, which only its own compilers know by default.
  set(CMAKE_REQUIRED_LIBRARIES spdlog::spdlog)
  check_cxx_source_compiles([[
    #define _FILE_OFFSET_BITS 64
    #define _TIME_BITS 64
    #include <spdlog/details/os.h>
    int main() { return spdlog::details::os::gmtime(0).tm_sec; }
    ]] LANDFALL_LIBRARIES_HAVE_WIDE_TIME)
  unset(CMAKE_REQUIRED_LIBRARIES)
  if(LANDFALL_LIBRARIES_HAVE_WIDE_TIME)
    add_compile_definitions(_FILE_OFFSET_BITS=64 _TIME_BITS=64)
  endif()
endif()
