# The libFuzzer target `class_fuzzer`, which tests/fuzz/run builds and runs. Without LANDFALL_FUZZ its sources can still
# be compiled, which is what clang-tidy needs.
landfall_glob_sources(_fuzzer_sources tests/fuzz)
add_library(class_fuzzer_objects OBJECT EXCLUDE_FROM_ALL ${_fuzzer_sources})
target_link_libraries(class_fuzzer_objects PRIVATE landfall_options)
if(NOT LANDFALL_FUZZ)
  return()
endif()

# Only the code that reads classes guides the search: the collector's and the interpreter's paths would be noise.
landfall_glob_sources(_guiding_sources share/classfile/parser share/classfile/verifier share/code)
list(FILTER _guiding_sources EXCLUDE REGEX "/intrinsics/")
foreach(_name IN ITEMS class_builder field_layout mirrors subtype_tables vtable_builder)
  list(APPEND _guiding_sources "${LANDFALL_ROOT}/share/classfile/${_name}.cpp")
endforeach()
set_property(SOURCE ${_guiding_sources} "${LANDFALL_ROOT}/share/prims/jvm_verifier.cpp" TARGET_DIRECTORY landfall_vm
  APPEND PROPERTY COMPILE_OPTIONS -fsanitize-coverage=inline-8bit-counters,pc-table)

# The program stands in for libjvm: it has that library's place, name and symbol version.
set(_versions "${CMAKE_CURRENT_BINARY_DIR}/class_fuzzer.map")
file(GENERATE OUTPUT "${_versions}" CONTENT "SUNWprivate_1.1 { global: JNI_*; JVM_*; jio_*; };\n")
add_executable(class_fuzzer EXCLUDE_FROM_ALL)
add_dependencies(class_fuzzer image)
target_link_libraries(class_fuzzer PRIVATE class_fuzzer_objects landfall_port landfall_vm landfall_identity
  -static-libsan)
target_link_options(class_fuzzer PRIVATE -fsanitize=fuzzer "LINKER:-soname,libjvm.so,--version-script,${_versions}")
set_target_properties(class_fuzzer PROPERTIES ENABLE_EXPORTS ON LINK_DEPENDS "${LANDFALL_IMAGE}/landfall-image"
  RUNTIME_OUTPUT_DIRECTORY "${LANDFALL_IMAGE}/lib/server")
