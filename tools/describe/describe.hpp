#pragma once

#include <string>
#include <string_view>

namespace landfall::describe {

/// Translates a CPU description to the C++ that defines port_description(). Throws DescriptionError.
std::string translate_description(std::string_view source, std::string_view file_name);

}  // namespace landfall::describe
