# `cmake --install` and CPack. Nothing of the JDK is installed, and no absolute path is compiled in; docs/installing.md
# has the layout.
include(GNUInstallDirs)
if(CMAKE_SYSROOT AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND NOT CMAKE_STRIP MATCHES "llvm-strip")
  # CMake has settled for the host's strip, which cannot read another CPU's files.
  string(REGEX MATCH "^[0-9]+" _llvm "${CMAKE_CXX_COMPILER_VERSION}")
  set(CMAKE_STRIP "llvm-strip-${_llvm}")
endif()

if(LANDFALL_PREBUILT_JVM)
  # CMake strips only what it has built itself.
  install(FILES "${LANDFALL_PREBUILT_JVM}" DESTINATION "${CMAKE_INSTALL_LIBDIR}/landfall")
  install(CODE "
    cmake_path(APPEND CMAKE_INSTALL_PREFIX \"${CMAKE_INSTALL_LIBDIR}/landfall/libjvm.so\" OUTPUT_VARIABLE library)
    if(CMAKE_INSTALL_DO_STRIP)
      execute_process(COMMAND \"${CMAKE_STRIP}\" \"\$ENV{DESTDIR}\${library}\" COMMAND_ERROR_IS_FATAL ANY)
    endif()")
else()
  install(TARGETS jvm DESTINATION "${CMAKE_INSTALL_LIBDIR}/landfall")
endif()
if(NOT LANDFALL_SYSTEM STREQUAL "linux")
  return()
endif()

set(_packaging "${LANDFALL_ROOT}/packaging")
set(_generated "${PROJECT_BINARY_DIR}/packaging")
set(_root "${CMAKE_INSTALL_DATADIR}/landfall")
set(_documents "${CMAKE_INSTALL_DATAROOTDIR}/doc/landfall")
file(RELATIVE_PATH _bin_to_root "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_DATADIR}/landfall")
file(RELATIVE_PATH _root_to_library "${CMAKE_INSTALL_FULL_DATADIR}/landfall" "${CMAKE_INSTALL_FULL_LIBDIR}/landfall")
file(RELATIVE_PATH _root_to_jvm "${CMAKE_INSTALL_FULL_DATADIR}/landfall" "${CMAKE_INSTALL_PREFIX}/lib/jvm")
list(JOIN LANDFALL_SUPPORTED_JDKS " " _releases)

file(GLOB _sources CONFIGURE_DEPENDS "${LANDFALL_ROOT}/tools/installed/*.cpp")
foreach(_name arguments completion dispatch fingerprint image process text)
  list(APPEND _sources "${LANDFALL_ROOT}/tools/landfall/${_name}.cpp")
endforeach()
add_executable(installed_tool ${_sources})
set_target_properties(installed_tool PROPERTIES
  OUTPUT_NAME landfall RUNTIME_OUTPUT_DIRECTORY "${_generated}" POSITION_INDEPENDENT_CODE ON)
if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
  set_target_properties(installed_tool PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endif()
target_include_directories(installed_tool PRIVATE "${LANDFALL_ROOT}")
target_compile_definitions(installed_tool PRIVATE _FILE_OFFSET_BITS=64
  LANDFALL_VERSION="${PROJECT_VERSION}" LANDFALL_PORT_NAME="${LANDFALL_PORT}"
  LANDFALL_SUPPORTED_JDKS="${_releases}" LANDFALL_PACKAGED_JDK="${LANDFALL_JDK_VERSION}"
  LANDFALL_BIN_TO_ROOT="${_bin_to_root}" LANDFALL_ROOT_TO_LIBRARY_FOLDER="${_root_to_library}"
  LANDFALL_ROOT_TO_JVM_FOLDER="${_root_to_jvm}")
target_compile_options(installed_tool PRIVATE -O1 -g0)
target_link_libraries(installed_tool PRIVATE fmt::fmt ${LANDFALL_PORT_LIBRARIES})
target_link_options(installed_tool PRIVATE -pie LINKER:--as-needed,-z,relro,-z,now)

if(NOT CPACK_PACKAGE_CONTACT)
  execute_process(COMMAND git var GIT_AUTHOR_IDENT WORKING_DIRECTORY "${LANDFALL_ROOT}" OUTPUT_VARIABLE _user ERROR_QUIET)
  string(REGEX MATCH "^[^>]+>" CPACK_PACKAGE_CONTACT "${_user}")
  if(DEFINED ENV{DEBEMAIL})
    set(CPACK_PACKAGE_CONTACT "$ENV{DEBFULLNAME} <$ENV{DEBEMAIL}>")
  elseif(NOT CPACK_PACKAGE_CONTACT)
    set(CPACK_PACKAGE_CONTACT "Landfall <landfall@example.org>")
  endif()
endif()

# The sources' date, so that two builds of one commit agree.
if(NOT DEFINED ENV{SOURCE_DATE_EPOCH})
  execute_process(COMMAND git log -1 --format=%ct WORKING_DIRECTORY "${LANDFALL_ROOT}"
    OUTPUT_VARIABLE _time OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  set(ENV{SOURCE_DATE_EPOCH} "${_time}")
endif()
string(TIMESTAMP LANDFALL_DATE "%a, %d %b %Y %H:%M:%S +0000" UTC)
foreach(_file landfall.1 debian/changelog)
  configure_file("${_packaging}/${_file}" "${_generated}/${_file}" @ONLY)
  add_custom_command(OUTPUT "${_generated}/${_file}.gz"
    COMMAND gzip -9 --no-name --keep --force "${_generated}/${_file}" DEPENDS "${_generated}/${_file}" VERBATIM)
endforeach()
add_custom_command(OUTPUT "${_generated}/rehearsal.jar"
  COMMAND "${LANDFALL_HOST_JDK_HOME}/bin/jar" --create --file "${_generated}/rehearsal.jar" -C "${LANDFALL_REHEARSAL}" .
  DEPENDS "${LANDFALL_REHEARSAL}/Rehearsal.class"
  VERBATIM)
add_custom_target(installable ALL
  DEPENDS "${_generated}/landfall.1.gz" "${_generated}/debian/changelog.gz" "${_generated}/rehearsal.jar")
add_dependencies(installable jvm installed_tool rehearsal)

install(TARGETS installed_tool)
install(PROGRAMS tools/make-image DESTINATION "${_root}/tools")
install(PROGRAMS tools/rehearsal/make-snapshot DESTINATION "${_root}/tools/rehearsal")
install(FILES "${_generated}/rehearsal.jar" DESTINATION "${_root}/tools/rehearsal")
install(FILES tools/completion/landfall.bash tools/completion/landfall.zsh DESTINATION "${_root}/tools/completion")
install(FILES tools/completion/landfall.bash DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions"
  RENAME landfall)
install(FILES "${_generated}/landfall.1.gz" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES README.md docs/installing.md docs/options.md DESTINATION "${_documents}")

# The rest depends on whether this becomes a Debian package, which packaging/debian/control.cmake tells.
install(CODE "
  if(\"\$ENV{LANDFALL_PACKAGE_KIND}\" STREQUAL DEB)
    set(documents \"${_packaging}/debian/copyright\" \"${_generated}/debian/changelog.gz\")
    set(zsh_functions vendor-completions)
  else()
    set(documents \"${LANDFALL_ROOT}/LICENSE\")
    set(zsh_functions site-functions)
  endif()
  cmake_path(APPEND CMAKE_INSTALL_PREFIX \"${CMAKE_INSTALL_DATAROOTDIR}\" OUTPUT_VARIABLE share)
  file(INSTALL DESTINATION \"\${share}/doc/landfall\" TYPE FILE FILES \${documents})
  file(INSTALL DESTINATION \"\${share}/zsh/\${zsh_functions}\" TYPE FILE RENAME _landfall
    FILES \"${LANDFALL_ROOT}/tools/completion/landfall.zsh\")")

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_NAME landfall)
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
set(CPACK_PACKAGE_FILE_NAME "landfall-${PROJECT_VERSION}-${LANDFALL_PORT}")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "portable Java virtual machine for OpenJDK's class library")
set(CPACK_PACKAGE_DESCRIPTION_FILE "${_packaging}/description.txt")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS "${_packaging}/permissions.cmake")
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PROJECT_CONFIG_FILE "${_packaging}/debian/control.cmake")
# For that file.
set(CPACK_LANDFALL_ARCHITECTURE "${LANDFALL_PORT_DEBIAN_ARCH}")
set(CPACK_LANDFALL_IS_CROSS "${CMAKE_CROSSCOMPILING}")
set(CPACK_LANDFALL_TRIPLE "${LANDFALL_PORT_TRIPLE}")
set(CPACK_LANDFALL_JDK "${LANDFALL_JDK_VERSION}")
set(CPACK_LANDFALL_BINARIES "${_generated}/landfall" "${PROJECT_BINARY_DIR}/libjvm.so")
set(CPACK_LANDFALL_LIBRARY_FOLDERS ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES})
include(CPack)
