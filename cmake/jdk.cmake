# Finds two stock JDKs, which are the same one in a native build:
#   LANDFALL_JDK_HOME       the target's, whose launcher and libraries the image is made of
#   LANDFALL_HOST_JDK_HOME  this machine's, which compiles the Java tests and gives their expected output
include("${CMAKE_CURRENT_LIST_DIR}/cache.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/jdk_versions.cmake")
set(LANDFALL_JDK "${LANDFALL_DEFAULT_JDK}" CACHE STRING "A JDK release number, or the folder of a JDK for the target")

# Sets `result` to the feature release of the JDK in `home`, or to nothing if there is no JDK.
function(_landfall_jdk_version result home)
  set(version "")
  if(EXISTS "${home}/release" AND EXISTS "${home}/lib/modules")
    file(STRINGS "${home}/release" line REGEX "^JAVA_VERSION=")
    string(REGEX MATCH "[0-9]+" version "${line}")
  endif()
  set(${result} "${version}" PARENT_SCOPE)
endfunction()

# conda-forge's builds run on any recent Linux, which those of a newer Debian do not.
function(_landfall_make_jdk folder version)
  find_program(conda NAMES micromamba mamba conda NO_CACHE NO_CMAKE_FIND_ROOT_PATH)
  if(NOT conda)
    message(FATAL_ERROR "No JDK ${version} found: install openjdk-${version}-jdk-headless, name a JDK with "
      "--jdk PATH, or install micromamba to fetch one")
  endif()
  execute_process(
    COMMAND "${conda}" create --quiet --yes --prefix "${folder}" --override-channels -c conda-forge openjdk=${version}
    COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# Sets `result` to the first stock JDK of release `version` in the usual places under `root`, or in ARGN. One that this
# machine lacks is fetched, unless it is the default, which the system's packages provide.
function(_landfall_find_jdk result version root)
  file(GLOB homes "${root}/usr/lib/jvm/*" "${root}/usr/local/openjdk*" "${root}/usr/pkg/java/*"
    "${root}/Library/Java/JavaVirtualMachines/*/Contents/Home")
  foreach(home IN LISTS homes ARGN)
    _landfall_jdk_version(found "${home}")
    if(found STREQUAL version AND EXISTS "${home}/bin/javac" AND NOT EXISTS "${home}/landfall-image")
      file(REAL_PATH "${home}" home)
      set(${result} "${home}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
  if(root)
    message(FATAL_ERROR "No JDK ${version} in ${root}/usr/lib/jvm: name the target's JDK with --jdk PATH")
  endif()
  if(version EQUAL LANDFALL_DEFAULT_JDK)
    message(FATAL_ERROR "No JDK ${version} found: install openjdk-${version}-jdk-headless")
  endif()
  landfall_cached(prefix "jdks/openjdk-${version}" _landfall_make_jdk "${version}")
  set(${result} "${prefix}/lib/jvm" PARENT_SCOPE)
endfunction()

if(LANDFALL_JDK MATCHES "^[0-9]+$")
  set(LANDFALL_JDK_VERSION "${LANDFALL_JDK}")
  landfall_require_supported_jdk("${LANDFALL_JDK_VERSION}")
  # A port that is only built has no sysroot, and needs nothing of a JDK but the host's jni.h.
  if(CMAKE_SYSROOT)
    _landfall_find_jdk(LANDFALL_JDK_HOME "${LANDFALL_JDK_VERSION}" "${CMAKE_SYSROOT}")
  else()
    _landfall_find_jdk(LANDFALL_JDK_HOME "${LANDFALL_JDK_VERSION}" "" $ENV{JAVA_HOME})
  endif()
else()
  file(REAL_PATH "${LANDFALL_JDK}" LANDFALL_JDK_HOME)
  _landfall_jdk_version(LANDFALL_JDK_VERSION "${LANDFALL_JDK_HOME}")
  if(NOT LANDFALL_JDK_VERSION)
    message(FATAL_ERROR "${LANDFALL_JDK} is not a JDK: it needs the files release and lib/modules")
  elseif(EXISTS "${LANDFALL_JDK_HOME}/landfall-image")
    message(FATAL_ERROR "${LANDFALL_JDK} is a Landfall image; name a stock JDK")
  endif()
  landfall_require_supported_jdk("${LANDFALL_JDK_VERSION}")
endif()

if(CMAKE_CROSSCOMPILING OR NOT EXISTS "${LANDFALL_JDK_HOME}/bin/javac")
  _landfall_find_jdk(LANDFALL_HOST_JDK_HOME "${LANDFALL_JDK_VERSION}" "" $ENV{JAVA_HOME})
else()
  set(LANDFALL_HOST_JDK_HOME "${LANDFALL_JDK_HOME}")
endif()

# Sets `result` to the folders of jni.h and jni_md.h. A JRE has neither; they do not depend on the CPU.
function(landfall_jni_includes result home)
  if(NOT EXISTS "${home}/include/jni.h")
    set(home "${LANDFALL_HOST_JDK_HOME}")
  endif()
  file(GLOB machine_header "${home}/include/*/jni_md.h")
  cmake_path(GET machine_header PARENT_PATH machine_folder)
  set(${result} "${home}/include" ${machine_folder} PARENT_SCOPE)
endfunction()

landfall_jni_includes(_jni_includes "${LANDFALL_JDK_HOME}")
add_library(landfall_jni INTERFACE)
target_include_directories(landfall_jni SYSTEM INTERFACE ${_jni_includes})

# An upgrade of the JDK must renew the image's copies of its launchers.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${LANDFALL_JDK_HOME}/release")
message(STATUS "Landfall ${LANDFALL_PORT} on JDK ${LANDFALL_JDK_VERSION}: ${LANDFALL_JDK_HOME}")
