# Script: makes the start-up snapshot of IMAGE from the rehearsal in CLASSES.
# A port that cannot run Java yet must still build, so a failure is only reported.
cmake_minimum_required(VERSION 3.25)

file(REMOVE "${IMAGE}/lib/server/startup.snapshot")
if(SKIP) # The ladder's VM for booting is relinked after every edit, and starts only a few times.
  return()
endif()
execute_process(COMMAND "${CMAKE_CURRENT_LIST_DIR}/../tools/rehearsal/make-snapshot" "${CLASSES}" "${IMAGE}/bin/java"
  TIMEOUT 120 RESULT_VARIABLE result OUTPUT_VARIABLE output ERROR_VARIABLE output)
if(NOT result EQUAL 0)
  message(WARNING "The image has no start-up snapshot, because the VM could not make one (${result}):\n${output}")
endif()
