// The files with which a port's own code starts. They are copies of tools/scaffold.
#pragma once

#include "tools/landfall/ports.hpp"

namespace landfall::tool {

/// Where `port` has, or would have, its own `header`, relative to the checkout.
std::string scaffold_path(const Port& port, const std::string& header);

/// Writes the headers that the port does not have yet, and returns their paths.
Words write_scaffold(const fs::path& root, const Port& port);

/// Where a new CPU description of `port` goes, relative to the checkout.
std::string description_path(const Port& port);

/// Writes there a description that says what the CPU is, and in comments what comes next.
void write_skeleton_description(const fs::path& root, const Port& port);

/// Whether `file`, relative to the checkout, is a default header, or a scaffolded one whose code is as it was.
bool is_generic_header(const fs::path& root, const std::string& file);

}  // namespace landfall::tool
