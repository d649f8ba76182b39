// A package holds no file of the JDK, so each JAVA_HOME is made where it runs, and again when the JDK or the VM
// changes. It goes beside the prefix's JDKs or, for a user who cannot write there, into that user's cache.
#pragma once

#include "tools/installed/installation.hpp"

namespace landfall::tool {

/// An up-to-date JAVA_HOME for `jdk`. Its path is the same after every update.
fs::path current_home(const Installation& installation, const StockJdk& jdk);

/// The homes that `installation` has made, as far as this user can change them.
std::vector<fs::path> made_homes(const Installation& installation);

}  // namespace landfall::tool
