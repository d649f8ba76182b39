#include "tools/landfall/ladder/step.hpp"

namespace landfall::tool {

std::string CheckContext::header(const std::string& name) const {
  for (const std::string& folder : port.folders) {
    if (fs::exists(root / folder / name)) {
      return folder + "/" + name;
    }
  }
  return "zero/port/defaults/" + name;
}

}  // namespace landfall::tool
