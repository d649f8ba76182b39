# With LANDFALL_REMOTE, the port's programs run on a board: the runner of tools/remote takes the emulator's place.
set(LANDFALL_REMOTE "" CACHE STRING "[USER@]HOST[:PORT] of a board that runs the port's programs, through ssh")

# Sets `result` to one source file that includes those which the patterns in ARGN match.
function(landfall_joined_source result name)
  list(TRANSFORM ARGN PREPEND "${LANDFALL_ROOT}/" OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${LANDFALL_ROOT}" ${patterns})
  list(TRANSFORM sources REPLACE "(.+)" "#include \"\\1\"\n")
  string(JOIN "" text ${sources})
  set(${result} "${PROJECT_BINARY_DIR}/host/${name}.cpp")
  file(CONFIGURE OUTPUT "${${result}}" CONTENT "${text}")
  return(PROPAGATE ${result})
endfunction()

# The libraries of the port that a board may lack. Its C library is always its own.
function(_landfall_portable_libraries result)
  set(${result} "")
  foreach(name atomic benchmark ffi fmt gcc_s spdlog stdc++ z)
    list(TRANSFORM CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES APPEND "/lib${name}.so.*" OUTPUT_VARIABLE patterns)
    file(GLOB files ${patterns})
    if(files)
      # The name that programs ask for is a prefix of the file's own.
      list(GET files 0 file)
      list(APPEND ${result} "${file}")
    endif()
  endforeach()
  return(PROPAGATE ${result})
endfunction()

function(_landfall_describe_board)
  set(text "remote ${LANDFALL_REMOTE}\nport ${LANDFALL_PORT}\nagent $<TARGET_FILE:landfall_agent>\n")
  file(REAL_PATH "${PROJECT_BINARY_DIR}" real_folder)
  foreach(jdk "${PROJECT_BINARY_DIR}/image" "${real_folder}/image" ${LANDFALL_JDK_HOME})
    string(APPEND text "jdk ${jdk}\n")
  endforeach()
  _landfall_portable_libraries(libraries)
  foreach(library IN LISTS libraries)
    cmake_path(NORMAL_PATH library)
    string(APPEND text "library ${library}\n")
  endforeach()
  file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/landfall-board" CONTENT "${text}")
endfunction()

# A native build has both programs for their own tests.
if(NOT LANDFALL_REMOTE AND (CMAKE_CROSSCOMPILING OR NOT BUILD_TESTING OR NOT LANDFALL_SYSTEM STREQUAL "linux"))
  return()
elseif(NOT LANDFALL_SYSTEM STREQUAL "linux")
  message(FATAL_ERROR "Only a Linux port can run on a board")
endif()

file(GLOB _agent_sources CONFIGURE_DEPENDS "${LANDFALL_ROOT}/tools/remote/agent/*.cpp")
add_executable(landfall_agent ${_agent_sources} tools/remote/channel.cpp)
target_include_directories(landfall_agent PRIVATE "${LANDFALL_ROOT}")
target_compile_definitions(landfall_agent PRIVATE _FILE_OFFSET_BITS=64)
target_compile_options(landfall_agent PRIVATE -O0)
target_link_libraries(landfall_agent PRIVATE ${CMAKE_DL_LIBS} ${LANDFALL_PORT_LIBRARIES})
target_link_options(landfall_agent PRIVATE -static-libstdc++ -static-libgcc -s LINKER:--gc-sections,--as-needed)
cmake_language(DEFER CALL _landfall_describe_board)

if(LANDFALL_REMOTE)
  set(_runner "${PROJECT_BINARY_DIR}/host/landfall_remote")
  landfall_joined_source(_runner_source landfall_remote
    tools/remote/runner/*.cpp tools/remote/channel.cpp tools/landfall/board.cpp tools/landfall/process.cpp
    tools/landfall/text.cpp)
  landfall_add_host_binary("${_runner}" "${_runner_source}" -O0 "-I${LANDFALL_ROOT}" -lfmt)
  add_custom_target(remote_tools ALL DEPENDS "${_runner}" landfall_agent)
  set(CMAKE_CROSSCOMPILING_EMULATOR "${_runner}" "${PROJECT_BINARY_DIR}/landfall-board")
  set(LANDFALL_RUNNABLE TRUE)
endif()
