# The target `image`: a JAVA_HOME in <build>/image whose only VM is Landfall.

# The program from which an image, or an installation, makes its start-up snapshot.
set(LANDFALL_REHEARSAL "${PROJECT_BINARY_DIR}/rehearsal")
add_custom_command(OUTPUT "${LANDFALL_REHEARSAL}/Rehearsal.class"
  COMMAND "${LANDFALL_HOST_JDK_HOME}/bin/javac" -J-XX:TieredStopAtLevel=1 --release 17 -encoding UTF-8 -Xlint:all
    -d "${LANDFALL_REHEARSAL}" "${LANDFALL_ROOT}/tools/rehearsal/Rehearsal.java"
  DEPENDS "${LANDFALL_ROOT}/tools/rehearsal/Rehearsal.java"
  VERBATIM)
add_custom_target(rehearsal DEPENDS "${LANDFALL_REHEARSAL}/Rehearsal.class")

if(NOT LANDFALL_RUNNABLE)
  return()
endif()

set(LANDFALL_IMAGE "${PROJECT_BINARY_DIR}/image")

# Programs that this machine cannot start as they are get a wrapper that puts a command in front of them.
set(_launch_prefix ${LANDFALL_SANITIZER_PREFIX} ${CMAKE_CROSSCOMPILING_EMULATOR})
set(_wrapper "")
if(_launch_prefix)
  set(_wrapper "${PROJECT_BINARY_DIR}/host/launch_wrapper")
  landfall_add_host_binary("${_wrapper}" "${LANDFALL_ROOT}/tools/launch_wrapper/main.cpp")
endif()

# The image's description, one "key value" a line, for the wrapper and the landfall tool.
set(_description "port ${LANDFALL_PORT}\njdk ${LANDFALL_JDK_HOME}\nhost-jdk ${LANDFALL_HOST_JDK_HOME}\n")
if(CMAKE_SYSROOT)
  string(APPEND _description "sysroot ${CMAKE_SYSROOT}\n")
endif()
if(LANDFALL_REMOTE)
  string(APPEND _description "remote ${LANDFALL_REMOTE}\n")
endif()
foreach(_word IN LISTS _launch_prefix)
  string(APPEND _description "prefix ${_word}\n")
endforeach()
file(SHA256 "${LANDFALL_JDK_HOME}/release" _release_hash)
string(APPEND _description "jdk-release ${_release_hash}\n")
file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/landfall-image" CONTENT "${_description}")

add_custom_command(OUTPUT "${LANDFALL_IMAGE}/landfall-image"
  COMMAND "${CMAKE_COMMAND}" -E rm -rf "${LANDFALL_IMAGE}"
  COMMAND "${LANDFALL_ROOT}/tools/make-image" "${LANDFALL_JDK_HOME}" "${LANDFALL_IMAGE}" ${_wrapper}
  COMMAND "${CMAKE_COMMAND}" -E copy "${PROJECT_BINARY_DIR}/landfall-image" "${LANDFALL_IMAGE}"
  DEPENDS "${LANDFALL_ROOT}/tools/make-image" "${PROJECT_BINARY_DIR}/landfall-image" ${_wrapper}
    $<$<BOOL:${LANDFALL_REMOTE}>:remote_tools>
  COMMENT "Making the JAVA_HOME image"
  VERBATIM)

# Renamed into place, so that running VMs keep the library that they have mapped.
set(_installed_jvm "${LANDFALL_IMAGE}/lib/server/libjvm${CMAKE_SHARED_LIBRARY_SUFFIX}")
add_custom_command(OUTPUT "${_installed_jvm}"
  COMMAND "${CMAKE_COMMAND}" -E copy "$<TARGET_FILE:jvm>" "${_installed_jvm}.new"
  COMMAND "${CMAKE_COMMAND}" -E rename "${_installed_jvm}.new" "${_installed_jvm}"
  COMMAND "${CMAKE_COMMAND}" "-DIMAGE=${LANDFALL_IMAGE}" "-DCLASSES=${LANDFALL_REHEARSAL}"
    "-DSKIP=${LANDFALL_OUT_OF_LINE}" -P "${CMAKE_CURRENT_LIST_DIR}/make_snapshot.cmake"
  DEPENDS jvm "${LANDFALL_IMAGE}/landfall-image" "${LANDFALL_REHEARSAL}/Rehearsal.class"
  COMMENT "Putting libjvm and its start-up snapshot in the image"
  VERBATIM)
add_custom_target(image ALL DEPENDS "${_installed_jvm}")
add_dependencies(image rehearsal)
