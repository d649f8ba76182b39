# Fetches OpenJDK's tests for a JDK from a Debian source package, and prints their folder and the jtreg that runs them:
#   cmake -DJDK=/usr/lib/jvm/... -DRELEASE=17 -P openjdk_tests.cmake
cmake_minimum_required(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/debian.cmake")
set(_properties "${CMAKE_CURRENT_LIST_DIR}/../tests/conformance/jtreg/LandfallProperties.java")

# Downloads a source package with apt state of its own, since most machines list no deb-src and the user may not be root.
function(_landfall_download_source scratch package version)
  cmake_host_system_information(RESULT release QUERY DISTRIB_VERSION_CODENAME)
  execute_process(COMMAND apt-get indextargets --no-release-info --format "deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)"
    OUTPUT_VARIABLE sources COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "deb-src [^ ]+ ${release}(-security|-updates)? main\n" sources "${sources}")
  list(REMOVE_DUPLICATES sources)
  file(WRITE "${scratch}/sources.list" ${sources})
  file(MAKE_DIRECTORY "${scratch}/lists/partial" "${scratch}/none")
  set(apt apt-get -qq -o "Dir::Etc::SourceList=${scratch}/sources.list" -o "Dir::Etc::SourceParts=${scratch}/none"
    -o "Dir::State::Lists=${scratch}/lists" -o "Dir::Cache=${scratch}" -o APT::Sandbox::User=root -o Acquire::Retries=3)
  execute_process(COMMAND ${apt} update)
  execute_process(COMMAND ${apt} source --download-only "${package}=${version}"
    WORKING_DIRECTORY "${scratch}" RESULT_VARIABLE failed)
  if(failed)
    file(REMOVE_RECURSE "${scratch}")
    message(FATAL_ERROR "Debian's source of ${package} ${version} cannot be fetched. Check the network; and since "
      "Debian drops old versions, upgrade the JDK if a newer one is out.")
  endif()
endfunction()

# Puts what `apt-get ARGN` fetches from Debian's `suite` into `scratch`, whichever system this machine runs.
function(_landfall_download_from_suite scratch suite)
  list(JOIN ARGN " " request)
  landfall_mmdebstrap("${scratch}" "${suite}" --include=base-files
    [[--setup-hook=sed -i -n -e 1p -e '1s/^deb /deb-src /p' "$1/etc/apt/sources.list"]]
    "--extract-hook=cd \"$1\" && APT_CONFIG=$MMDEBSTRAP_APT_CONFIG apt-get ${request}")
endfunction()

# apt cannot work in a folder with a space in its name, which the cache may have.
function(_landfall_make_scratch result)
  execute_process(COMMAND mktemp -d OUTPUT_VARIABLE scratch OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(${result} "${scratch}" PARENT_SCOPE)
endfunction()

# The stock class that answers @requires needs HotSpot's WhiteBox, so ours takes its place. No test is changed.
function(_landfall_replace_properties folder root)
  file(READ "${folder}/test/${root}/TEST.ROOT" settings)
  if(NOT settings MATCHES "\nrequires\\.extraPropDefns")
    return()
  endif()
  string(REPLACE "\\\n" "" settings "${settings}")
  string(REGEX MATCH "--add-exports java.base/jdk.internal.foreign=ALL-UNNAMED" export "${settings}")
  string(REGEX REPLACE "\nrequires\\.extraPropDefns[^\n]*" "" settings "${settings}")
  file(RELATIVE_PATH class "${folder}/test/${root}" "${folder}/LandfallProperties.java")
  string(APPEND settings "\nrequires.extraPropDefns = ${class}\n")
  if(export)
    string(APPEND settings "requires.extraPropDefns.vmOpts = ${export}\n")
  endif()
  file(WRITE "${folder}/test/${root}/TEST.ROOT" "${settings}")
endfunction()

# Calls `download(<folder> ARGN...)` for the source package.
function(_landfall_make_openjdk_tests folder download)
  _landfall_make_scratch(scratch)
  cmake_language(CALL ${download} "${scratch}" ${ARGN})
  # Some tests read src/ and make/, so all of it is kept.
  file(GLOB archive "${scratch}/*.orig.tar.*")
  file(MAKE_DIRECTORY "${folder}")
  execute_process(COMMAND tar -x -f "${archive}" -C "${folder}" --strip-components=1 COMMAND_ERROR_IS_FATAL ANY)
  file(REMOVE_RECURSE "${scratch}")
  foreach(root jdk hotspot/jtreg langtools)
    _landfall_replace_properties("${folder}" "${root}")
  endforeach()
endfunction()

# It conflicts with the installed jtreg7, and holds all the jars that it needs.
function(_landfall_make_jtreg8 folder)
  _landfall_make_scratch(scratch)
  _landfall_download_from_suite("${scratch}" trixie download jtreg8)
  file(GLOB package "${scratch}/jtreg8_*.deb")
  file(MAKE_DIRECTORY "${folder}")
  execute_process(COMMAND dpkg-deb --extract "${package}" "${folder}" COMMAND_ERROR_IS_FATAL ANY)
  file(REMOVE_RECURSE "${scratch}")
endfunction()

file(REAL_PATH "${JDK}/bin/javac" _javac)
execute_process(COMMAND dpkg-query --search "${_javac}" OUTPUT_VARIABLE _owner ERROR_QUIET)
if(_owner MATCHES "^(openjdk-[^ ]+): ")
  execute_process(COMMAND dpkg-query --show "--showformat=\${source:Package};\${source:Version}" "${CMAKE_MATCH_1}"
    OUTPUT_VARIABLE _source COMMAND_ERROR_IS_FATAL ANY)
  # Tests turn their paths into URLs and class paths, so the name has only plain characters.
  string(REGEX REPLACE "[^A-Za-z0-9.]" "-" _name "${_source}")
  set(_download _landfall_download_source ${_source})
else()
  # Another maker's JDK gets the tests of the update of its release that Debian has.
  set(_suite trixie)
  if(RELEASE EQUAL 17)
    set(_suite bookworm)
  endif()
  set(_name "openjdk-${RELEASE}-${_suite}")
  set(_download _landfall_download_from_suite ${_suite} source --download-only "openjdk-${RELEASE}")
endif()
landfall_cached(_folder "openjdk-tests/${_name}" _landfall_make_openjdk_tests ${_download})
file(COPY_FILE "${_properties}" "${_folder}/LandfallProperties.java" ONLY_IF_DIFFERENT)
message(STATUS "tests: ${_folder}/test")

file(STRINGS "${_folder}/test/jdk/TEST.ROOT" _needs_jtreg8 REGEX "^requiredVersion *= *8")
if(_needs_jtreg8)
  landfall_cached(_jtreg jtreg/trixie _landfall_make_jtreg8)
  message(STATUS "jtreg: ${_jtreg}/usr/share/jtreg/bin/jtreg")
else()
  message(STATUS "jtreg: jtreg")
endif()
