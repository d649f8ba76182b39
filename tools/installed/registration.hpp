// `java -landfall`: a stock JDK's launcher takes -NAME for the VM in lib/NAME, if its lib/jvm.cfg lists that name.
#pragma once

#include "tools/installed/installation.hpp"

namespace landfall::tool {

/// Whether `java -landfall` of the JDK in `home` runs this installation's VM.
bool is_registered(const Installation& installation, const fs::path& home);

/// Leaves the JDK's default VM as it is. If the result does not run Landfall, undoes everything and throws.
void register_vm(const Installation& installation, const fs::path& home);

void unregister_vm(const fs::path& home);

}  // namespace landfall::tool
