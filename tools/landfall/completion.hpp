#pragma once

#include "tools/landfall/commands.hpp"

namespace landfall::tool {

/// What may stand in the place of the last of `words`, for the scripts that `landfall completion` prints.
/// A line is a word, a tab and its description; or one of :files, :folders and :hosts, which the shell expands.
std::string complete(const fs::path& root, const std::vector<Command>& commands, std::span<const std::string> words);

}  // namespace landfall::tool
