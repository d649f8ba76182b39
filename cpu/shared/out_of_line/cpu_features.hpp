#pragma once

// A VM that only has to boot uses no optional feature.
#include "zero/port/defaults/cpu_features.hpp"
