#pragma once

#include "share/objects/method.hpp"

namespace landfall {

/// -XX:CompileCommand's `compileonly`, `exclude` and `dontinline`, as HotSpot spells them. A method that is excluded
/// is not inlined either.
class CompileCommands {
 public:
  static bool allow_compiling(const Method& method);
  static bool allow_inlining(const Method& method);
};

}  // namespace landfall
