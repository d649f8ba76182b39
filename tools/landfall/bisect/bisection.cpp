#include "tools/landfall/bisect/bisection.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

namespace landfall::tool {
namespace {

/// A hidden class has another address in its name in every run.
std::string method_pattern_of(const std::string& name) {
  const size_t slash = name.find('/');
  return slash == std::string::npos ? name : name.substr(0, slash) + '*' + name.substr(name.rfind("::"));
}

std::string operation_of(const std::string& pattern) {
  return pattern.substr(0, pattern.find(' '));
}

/// "Add.i32:312" for "Add.i32 (x86_64.cpu:312)".
std::string flag_value_of(const std::string& pattern) {
  const size_t colon = pattern.rfind(':');
  return operation_of(pattern) + pattern.substr(colon, pattern.size() - 1 - colon);
}

/// Switching off a sound pattern also cures the program if it takes the faulty one's instruction to the zero engine.
/// But the sound one is then still at work in the runs that are cured by switching off others.
Words least_cleared(const std::map<std::string, Words>& used_when_cured) {
  std::map<size_t, Words> by_clearings;
  for (const auto& [suspect, own_run] : used_when_cured) {
    size_t clearings = 0;
    for (const auto& [other, used] : used_when_cured) {
      clearings += std::ranges::count(used, suspect);
    }
    by_clearings[clearings].push_back(suspect);
  }
  return by_clearings.empty() ? Words{} : by_clearings.begin()->second;
}

}  // namespace

CompiledCode CompiledCode::parse(const std::string& output) {
  CompiledCode code;
  std::set<std::string> seen;
  const auto add = [&](Words& names, const std::string& name) {
    if (seen.insert(name).second) {
      names.push_back(name);
    }
  };
  for (const std::string& line : split(output, "\n")) {
    const size_t size = line.rfind(" (", line.find(" bytes), generation "));
    if (line.ends_with(" bytes of code") && size != std::string::npos && line.find("::") != std::string::npos) {
      add(code.methods, method_pattern_of(split(line.substr(0, size), " ").back()));
    } else if (line.ends_with(')') && line.find(".cpu:") != std::string::npos && line.find("; ") != std::string::npos) {
      add(code.patterns, line.substr(line.rfind("; ") + 2));
    }
  }
  return code;
}

Words bisect_methods(const BisectedProgram& program, Words candidates) {
  Words needed;
  const auto fails_with_first = [&](size_t count) {
    EngineLimits limits{.methods = needed};
    limits.methods.insert(limits.methods.end(), candidates.begin(), candidates.begin() + count);
    return program.fails(limits);
  };
  // It passes with `needed`, and fails with all the candidates too.
  while (!candidates.empty()) {
    size_t passing = 0;
    size_t failing = candidates.size();
    while (failing - passing > 1) {
      const size_t middle = (passing + failing) / 2;
      (fails_with_first(middle) ? failing : passing) = middle;
    }
    needed.push_back(candidates[passing]);
    candidates.resize(passing);
    if (fails_with_first(0)) {
      return needed;
    }
  }
  return {};
}

PatternSuspects bisect_patterns(const BisectedProgram& program, const Words& methods) {
  // Nothing if the program still fails.
  const auto code_when_cured_by = [&](const std::string& disabled) {
    const EngineLimits limits{.methods = methods, .disabled = {disabled}};
    return program.fails(limits) ? std::nullopt : std::optional(program.compiled_code(limits));
  };
  const auto is_compiled = [&](const CompiledCode& code) { return code.methods.size() >= methods.size(); };
  std::map<std::string, Words> by_operation;
  for (const std::string& pattern : program.compiled_code({.methods = methods}).patterns) {
    by_operation[operation_of(pattern)].push_back(pattern);
  }

  PatternSuspects suspects;
  std::map<std::string, Words> used_when_cured;
  for (const auto& [operation, patterns] : by_operation) {
    const std::optional<CompiledCode> without_all = code_when_cured_by(operation);
    const size_t earlier = used_when_cured.size();
    for (const std::string& pattern : without_all ? patterns : Words{}) {
      const std::optional<CompiledCode> without_one = code_when_cured_by(flag_value_of(pattern));
      if (without_one && is_compiled(*without_one)) {
        used_when_cured[pattern] = without_one->patterns;
      } else if (without_one) {
        suspects.indispensable.push_back(pattern);
      }
    }
    // The pattern that takes the place of one that is off may have the same fault.
    if (without_all && is_compiled(*without_all) && used_when_cured.size() == earlier) {
      for (const std::string& pattern : patterns) {
        used_when_cured[pattern] = without_all->patterns;
      }
    }
  }
  suspects.patterns = least_cleared(used_when_cured);
  return suspects;
}

}  // namespace landfall::tool
