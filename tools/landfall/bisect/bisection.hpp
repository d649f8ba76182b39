// Narrows a failure of generated code down to methods and patterns. It knows a program only by its runs.
#pragma once

#include <functional>

#include "tools/landfall/text.hpp"

namespace landfall::tool {

/// What a run may use: `methods` are as CompileCommand takes them, and `disabled` as -XX:DisablePatterns does.
struct EngineLimits {
  Words methods{};
  Words disabled{};
};

/// What -XX:+PrintCompilation and -XX:+PrintAssembly show. Each name stands once, in the order of its first mention.
struct CompiledCode {
  static CompiledCode parse(const std::string& output);

  Words methods;
  /// As in "Add.i32 (x86_64.cpu:312)".
  Words patterns;
};

struct BisectedProgram {
  std::function<bool(const EngineLimits&)> fails;
  std::function<CompiledCode(const EngineLimits&)> compiled_code;
};

/// Of `candidates`, with which the program fails, some that it fails with and of which none can be spared. It must pass
/// with none. Empty if the failure comes and goes.
Words bisect_methods(const BisectedProgram& program, Words candidates);

struct PatternSuspects {
  /// Without any one of these the methods are still compiled, and the program passes.
  Words patterns;
  /// Those without which the methods are not compiled, so that no run can clear them.
  Words indispensable;
};

PatternSuspects bisect_patterns(const BisectedProgram& program, const Words& methods);

}  // namespace landfall::tool
