# The port's tests that cannot be part of port_tests. Each is one program, with the label `port`.

function(landfall_add_ladder_program name)
  add_executable(${name}_tests ladder/${name}_test.cpp ${ARGN})
  target_link_libraries(${name}_tests PRIVATE landfall_options landfall_googletest)
  gtest_discover_tests(${name}_tests TEST_PREFIX "port/" DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 120
    PROPERTIES LABELS port TIMEOUT ${LANDFALL_TEST_TIMEOUT})
endfunction()

# These two use no primitive, so that they neither wait for one nor are rebuilt with it.
landfall_add_ladder_program(arithmetic)
if(NOT LANDFALL_VM_OBSTACLE)
  landfall_add_ladder_program(native_call ../zero/native_call.cpp ../zero/ffi_types.cpp ../zero/word_calls.cpp)
  target_include_directories(native_call_tests PRIVATE ../zero/port/defaults)
endif()

if(LANDFALL_SYSTEM STREQUAL "linux")
  landfall_add_ladder_program(page_size)
  target_link_libraries(page_size_tests PRIVATE landfall_port)
  target_link_options(page_size_tests PRIVATE LINKER:--wrap=sysconf)
endif()

# A misaligned access then traps on every CPU, and with no run-time library.
set(_trap -fsanitize-undefined-trap-on-error)
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  set(_trap -fsanitize-trap=alignment)
endif()
set_source_files_properties(port/unaligned_test.cpp PROPERTIES
  COMPILE_OPTIONS "-fsanitize=alignment;${_trap}" SKIP_PRECOMPILE_HEADERS ON)
