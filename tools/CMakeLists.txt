# The landfall tool. The entry script builds this folder as a project of its own; the main build adds it for tests.
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  cmake_minimum_required(VERSION 3.25)
  project(LandfallTool LANGUAGES CXX)
  include(../cmake/port.cmake)
  include(../cmake/compiler.cmake)
  landfall_describe_host_port()
endif()

find_package(fmt QUIET)
if(NOT fmt_FOUND)
  message(FATAL_ERROR "fmt is missing: install libfmt-dev")
endif()
find_package(nlohmann_json QUIET)
find_package(pugixml QUIET)
if(NOT nlohmann_json_FOUND OR NOT pugixml_FOUND)
  message(FATAL_ERROR "A library for the tool's reports is missing: install nlohmann-json3-dev and libpugixml-dev")
endif()
find_package(Threads REQUIRED)

file(GLOB_RECURSE _sources CONFIGURE_DEPENDS landfall/*.cpp)
list(FILTER _sources EXCLUDE REGEX "/main\\.cpp$")
add_library(landfall_tool_library OBJECT ${_sources})
target_include_directories(landfall_tool_library PUBLIC "${LANDFALL_ROOT}")
include(../cmake/jdk_versions.cmake)
include(../cmake/version.cmake)
target_compile_definitions(landfall_tool_library PRIVATE
  LANDFALL_HOST_PORT="${LANDFALL_PORT}" LANDFALL_DEFAULT_JDK="${LANDFALL_DEFAULT_JDK}"
  LANDFALL_VERSION="${LANDFALL_VERSION}")
target_link_libraries(landfall_tool_library PUBLIC fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml Threads::Threads)
target_precompile_headers(landfall_tool_library PRIVATE <fmt/format.h> <filesystem> <functional> <map>)

add_executable(landfall_tool landfall/main.cpp)
target_link_libraries(landfall_tool PRIVATE landfall_tool_library)

# For the VM's developers; see docs/performance.md.
add_executable(choose_superinstructions superinstructions/main.cpp)
target_include_directories(choose_superinstructions PRIVATE "${LANDFALL_ROOT}")
target_link_libraries(choose_superinstructions PRIVATE fmt::fmt)

# Images and sysroots compile these for themselves; the targets put them under the project's warnings and lint.
add_executable(launch_wrapper launch_wrapper/main.cpp)
if(LANDFALL_SYSTEM STREQUAL "linux")
  add_library(readdir_shim OBJECT readdir_shim/readdir.cpp)
  file(GLOB _runner_sources CONFIGURE_DEPENDS remote/runner/*.cpp)
  add_executable(landfall_remote ${_runner_sources} remote/channel.cpp)
  target_link_libraries(landfall_remote PRIVATE landfall_tool_library)
endif()

# The tool only waits for other programs, so its build time matters and its speed does not.
target_compile_options(landfall_tool_library PUBLIC -O0)
