#pragma once

#include "share/compiler/optimizer/task.hpp"

namespace landfall::optimizer {

/// Takes a task through all the stages, and installs its code unless a class has been loaded that makes it wrong. False
/// if the method has to stay in the tier below.
bool compile(Task& task);

}  // namespace landfall::optimizer
