# Script: answers the questions of `landfall port new` in "key value" lines, and fetches what they are about.
#   cmake -DTRIPLE=T -P resolve_toolchain.cmake           whether that is this machine
#   cmake -DEMULATOR=PROGRAM -P resolve_toolchain.cmake   where an emulator is
#   cmake -DTOOLCHAIN=FILE -P resolve_toolchain.cmake     a toolchain file's sysroot, and how it compiles and links
cmake_minimum_required(VERSION 3.25)

if(TRIPLE)
  include("${CMAKE_CURRENT_LIST_DIR}/port.cmake")
  set(LANDFALL_SYSTEM linux)
  set(LANDFALL_PORT_TRIPLE "${TRIPLE}")
  _landfall_is_host_port(is_host)
  if(is_host)
    message("host yes")
  endif()
elseif(EMULATOR)
  include("${CMAKE_CURRENT_LIST_DIR}/debian.cmake")
  landfall_emulator(path "${EMULATOR}")
  message("emulator ${path}")
else()
  include("${TOOLCHAIN}")
  message("sysroot ${CMAKE_SYSROOT}")
  list(TRANSFORM CMAKE_CXX_COMPILER_TARGET PREPEND --target=)
  foreach(word "${CMAKE_CXX_COMPILER}" ${CMAKE_CXX_COMPILER_TARGET} "--sysroot=${CMAKE_SYSROOT}" ${LANDFALL_PORT_FLAGS}
      -std=c++20 -O2)
    message("compile ${word}")
  endforeach()
  list(TRANSFORM LANDFALL_PORT_LIBRARIES PREPEND -l)
  foreach(word ${CMAKE_EXE_LINKER_FLAGS_INIT} ${LANDFALL_PORT_LIBRARIES} -ldl)
    message("link ${word}")
  endforeach()
endif()
