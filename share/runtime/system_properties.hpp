#pragma once

#include <string>
#include <vector>

#include "share/runtime/options.hpp"

namespace landfall {

/// The JDK that this library serves. Throws std::runtime_error.
std::string find_java_home();

/// Throws std::runtime_error if the command line names a folder in which no library could be opened.
void check_boot_library_path();

/// The properties that the VM gives the class library, its own and the command line's. The last of a name wins.
std::vector<Property> system_properties();

}  // namespace landfall
