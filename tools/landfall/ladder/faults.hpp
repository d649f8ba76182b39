// Planted faults: edits that the ladder must catch. tests/ladder/faults.txt has the project's, and their format.
#pragma once

#include <string>
#include <vector>

#include "tools/landfall/text.hpp"

namespace landfall::tool {

struct PlantedFault {
  struct Edit {
    std::string file;
    std::string old_text;
    std::string new_text;
  };

  /// What the file of `edit` holds once it is applied to `contents`. Throws unless the old text is there exactly once.
  std::string apply(const Edit& edit, std::string contents) const;

  std::string name;
  std::string port;
  std::string step;  ///< Where the ladder must first fail.
  std::vector<Edit> edits;
};

/// Throws Error, with `source` and the line, for a mistake in `text`.
std::vector<PlantedFault> parse_faults(const std::string& text, const std::string& source);

/// Plants each fault in a copy of the checkout and climbs to its step. Prints the results, and counts those not caught.
int try_faults(const fs::path& root, const std::vector<PlantedFault>& faults, bool verbose);

}  // namespace landfall::tool
