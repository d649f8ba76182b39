#include "share/classfile/prebuilt_classes.hpp"

#include <algorithm>

namespace landfall {
namespace {

constinit PrebuiltClasses installed_classes{};

}  // namespace

void PrebuiltClasses::install(const PrebuiltClasses& classes) {
  installed_classes = classes;
}

const PrebuiltClasses& PrebuiltClasses::installed() {
  return installed_classes;
}

Class* PrebuiltClasses::find(const Symbol* name) const {
  const auto found = std::ranges::lower_bound(by_name, Narrow(name).bits(), {}, &Entry::key);
  return found != by_name.end() && found->name.get() == name ? found->klass.get() : nullptr;
}

}  // namespace landfall
