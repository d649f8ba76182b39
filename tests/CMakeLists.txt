# Every test is found by its place and name; docs/testing.md lists the kinds.

# Seconds that one test may take. Emulation and sanitizers each cost about an order of magnitude.
set(LANDFALL_TEST_TIMEOUT 180)
if(CMAKE_CROSSCOMPILING_EMULATOR OR LANDFALL_SANITIZE)
  set(LANDFALL_TEST_TIMEOUT 600)
endif()
set(LANDFALL_TEST_ENVIRONMENT "LANDFALL_HOME=${LANDFALL_IMAGE}" "STOCK_HOME=${LANDFALL_HOST_JDK_HOME}")

# Adds a test that gets the image and the stock JDK in its environment. Exit status 77 means skipped.
function(landfall_add_test name label)
  add_test(NAME "${name}" COMMAND ${ARGN})
  set_tests_properties("${name}" PROPERTIES
    LABELS "${label}" TIMEOUT ${LANDFALL_TEST_TIMEOUT} ENVIRONMENT "${LANDFALL_TEST_ENVIRONMENT}" SKIP_RETURN_CODE 77)
  if(label MATCHES "^(java|stress|templates|optimizer|launcher|examples|generated)$")
    set_tests_properties("${name}" PROPERTIES FIXTURES_REQUIRED landfall_image)
  endif()
endfunction()

# Adds each tests/<folder>/*.sh as a test.
function(landfall_add_shell_tests folder)
  file(GLOB scripts CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.sh")
  foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    landfall_add_test("${folder}/${name}" "${folder}" bash "${script}")
  endforeach()
endfunction()

# What no JDK takes part in is tested where the VM is compiled.
if(NOT LANDFALL_PREBUILT_JVM)
  include(unit_tests.cmake)
endif()
if(LANDFALL_VM_OBSTACLE)
  return()
endif()

landfall_add_test(image/is_landfall image "${CMAKE_CURRENT_SOURCE_DIR}/harness/image-is-landfall")
set_tests_properties(image/is_landfall PROPERTIES FIXTURES_SETUP landfall_image)

include(java_tests.cmake)
add_executable(embedder fixtures/embedder.cpp)
target_link_libraries(embedder PRIVATE landfall_jni Threads::Threads ${CMAKE_DL_LIBS})
list(APPEND LANDFALL_TEST_ENVIRONMENT "LANDFALL_EMBEDDER=$<TARGET_FILE:embedder>" "LANDFALL_NATIVES=${_natives}")
landfall_add_shell_tests(launcher)
landfall_add_shell_tests(examples)
if(LANDFALL_DESCRIPTION)
  include(pattern_tests.cmake)
  landfall_add_shell_tests(templates)
  landfall_add_shell_tests(optimizer)
  landfall_add_shell_tests(generated)
endif()

if(NOT CMAKE_CROSSCOMPILING AND NOT LANDFALL_PREBUILT_JVM AND NOT LANDFALL_REMOTE)
  include(fuzz/fuzzer.cmake)
  include(assembler_tests.cmake)
  landfall_add_shell_tests(layout)
  # The model checker uses the compiler's instrumentation for ThreadSanitizer, which exists for 64-bit CPUs and
  # excludes other sanitizers.
  if(LANDFALL_SYSTEM STREQUAL "linux" AND CMAKE_SIZEOF_VOID_P EQUAL 8 AND NOT LANDFALL_SANITIZE)
    add_subdirectory(model)
  endif()

  add_subdirectory(../tools "${PROJECT_BINARY_DIR}/tools")
  landfall_add_unit_tests(tools FOLDERS tools LIBRARIES landfall_tool_library)
  target_compile_definitions(tools_tests PRIVATE LANDFALL_CHECKOUT="${LANDFALL_ROOT}")
  list(APPEND LANDFALL_TEST_ENVIRONMENT
    "LANDFALL_TOOL=$<TARGET_FILE:landfall_tool>" "LANDFALL_WRAPPER=$<TARGET_FILE:launch_wrapper>"
    "LANDFALL_DESCRIBE=${PROJECT_BINARY_DIR}/host/describe")
  landfall_add_shell_tests(tools)
  if(TARGET landfall_remote AND NOT LANDFALL_SANITIZE)
    list(APPEND LANDFALL_TEST_ENVIRONMENT "LANDFALL_RUNNER=$<TARGET_FILE:landfall_remote>")
    landfall_add_shell_tests(remote)
  endif()
  if(TARGET installed_tool AND NOT LANDFALL_SANITIZE)
    landfall_add_shell_tests(install)
  endif()
endif()
