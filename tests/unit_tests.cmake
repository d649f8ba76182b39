# The GoogleTest programs and the port layer's benchmark.
include(GoogleTest)

if(LANDFALL_PORT_GOOGLETEST_FROM_SOURCE)
  set(_googletest "${CMAKE_SYSROOT}/usr/src/googletest")
  add_library(landfall_googletest STATIC "${_googletest}/googletest/src/gtest-all.cc"
    "${_googletest}/googlemock/src/gmock-all.cc" "${_googletest}/googlemock/src/gmock_main.cc")
  target_include_directories(landfall_googletest PRIVATE "${_googletest}/googletest" "${_googletest}/googlemock")
  target_compile_options(landfall_googletest PRIVATE -O0 -w)
else()
  find_package(GTest CONFIG QUIET)
  if(NOT TARGET GTest::gmock_main)
    message(FATAL_ERROR "GoogleTest is missing from ${CMAKE_SYSROOT}/usr: install libgtest-dev and libgmock-dev")
  endif()
  add_library(landfall_googletest INTERFACE)
  target_link_libraries(landfall_googletest INTERFACE GTest::gmock_main)
endif()

# Adds the program `<label>_tests` from the sources in tests/<FOLDERS>, if there are any.
function(landfall_add_unit_tests label)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;LIBRARIES")
  list(TRANSFORM arg_FOLDERS PREPEND "tests/")
  landfall_glob_sources(sources ${arg_FOLDERS})
  if(NOT sources)
    return()
  endif()
  add_executable(${label}_tests ${sources})
  target_link_libraries(${label}_tests PRIVATE ${arg_LIBRARIES} landfall_googletest)
  target_precompile_headers(${label}_tests PRIVATE <gtest/gtest.h> "${LANDFALL_CMAKE_DIR}/precompiled.hpp")
  if(NOT label STREQUAL "port")
    # Optimizing test bodies only costs build time. The port's tests race, and need the code that the VM gets.
    target_compile_options(${label}_tests PRIVATE -O0)
  endif()
  gtest_discover_tests(${label}_tests TEST_PREFIX "${label}/" DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 120
    PROPERTIES LABELS ${label} TIMEOUT ${LANDFALL_TEST_TIMEOUT} ENVIRONMENT "LANDFALL_HOME=${LANDFALL_IMAGE}")
endfunction()

landfall_add_unit_tests(port FOLDERS port os LIBRARIES landfall_port)
add_library(changes_rounding MODULE fixtures/changes_rounding.cpp)
add_dependencies(port_tests changes_rounding)
target_compile_definitions(port_tests PRIVATE LANDFALL_CHANGES_ROUNDING_LIBRARY="$<TARGET_FILE:changes_rounding>")

file(GLOB _vm_folders CONFIGURE_DEPENDS RELATIVE "${LANDFALL_ROOT}/share" "${LANDFALL_ROOT}/share/*")
list(REMOVE_ITEM _vm_folders port)
landfall_add_unit_tests(vm FOLDERS ${_vm_folders} zero LIBRARIES landfall_port landfall_vm landfall_identity)

landfall_glob_sources(_port_benchmarks tests/benchmarks/port)
find_package(benchmark QUIET)
if(_port_benchmarks AND benchmark_FOUND)
  add_executable(port_benchmarks EXCLUDE_FROM_ALL ${_port_benchmarks})
  target_link_libraries(port_benchmarks PRIVATE landfall_port benchmark::benchmark)
endif()
