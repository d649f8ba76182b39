#include "tools/landfall/object_checks/optimized_code.hpp"

#include <algorithm>
#include <set>

#include "tools/landfall/object_checks/pattern.hpp"

namespace landfall::tool::object_checks {
namespace {

bool has_part(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

/// What stands between each `opening` and the next of the `closing` letters.
Words parts_after(const std::string& text, const std::string& opening, const char* closing) {
  Words parts;
  for (size_t at = text.find(opening); at != std::string::npos; at = text.find(opening, at)) {
    at += opening.size();
    const size_t end = std::min(text.find_first_of(closing, at), text.size());
    parts.push_back(text.substr(at, end - at));
    at = std::min(end + 1, text.size());
  }
  return parts;
}

void finish_assembly(Statement& statement, const std::string& assembly, bool has_operands) {
  statement.is_assembly = true;
  statement.instructions = split(assembly, "\n;");
  statement.stops_earlier = std::ranges::count(statement.clobbers, "memory") != 0;
  statement.stops_later = statement.stops_earlier;
  statement.accesses = has_operands;
  statement.may_store = has_operands;
}

Statement llvm_statement(const std::string& line) {
  Statement statement;
  statement.text = line;
  const Words words = split(line, " ,");
  const auto has = [&](std::string_view word) { return std::ranges::count(words, word) != 0; };
  if (has("asm")) {
    const Words quoted = parts_after(line, "\"", "\"");
    statement.clobbers = parts_after(quoted.at(1), "~{", "}");
    statement.has_memory_operand = has_part(line, "elementtype(");
    finish_assembly(statement, replace_each(replace_each(quoted[0], "\\0A", "\n"), "\\09", " "),
                    has_part(line, "ptr "));
    if (has_part(quoted[1], "={@cc")) {
      statement.clobbers.emplace_back("cc");
    }
  } else if (has("call") || has("invoke")) {
    statement.stops_earlier = !has_part(line, "@llvm.");
    statement.stops_later = statement.stops_earlier;
  } else {
    // LLVM moves nothing across a fence that acquires, but looks past one that only releases.
    const bool is_both = has("acq_rel") || has("seq_cst") || (has("fence") && has("acquire"));
    const bool updates = has("atomicrmw") || has("cmpxchg");
    statement.stops_earlier = is_both || has("release");
    statement.stops_later = is_both || has("acquire");
    statement.accesses = updates || has("volatile") || has("atomic");
    statement.may_store = updates || (statement.accesses && has("store"));
  }
  return statement;
}

Statement gimple_statement(const std::string& text) {
  static const Pattern kCall(R"((.* = )?[.A-Za-z_][^=]* \(.*\);.*)");
  Statement statement;
  statement.text = text;
  if (text.starts_with("__asm__")) {
    const size_t start = text.find('"') + 1;
    const size_t end = text.find('"', start);
    const std::string operands = text.substr(end + 1);
    // Constraints and the names of operands are quoted too, but none is spelt like a clobber.
    statement.clobbers = parts_after(operands, "\"", "\"");
    statement.has_memory_operand = has_part(operands, "MEM") || has_part(operands, " *");
    finish_assembly(statement, text.substr(start, end - start), has_part(operands, "_"));
    if (has_part(operands, "=@cc")) {
      statement.clobbers.emplace_back("cc");
    }
  } else if (has_part(text, "={v}") && !has_part(text, "{CLOBBER")) {
    statement.accesses = true;
    statement.may_store = text.starts_with("MEM") || text.starts_with('*');
  } else if (kCall.matches(text) && (!has_part(text, "__builtin_") || has_part(text, "__atomic"))) {
    statement.stops_earlier = true;
    statement.stops_later = true;
  }
  return statement;
}

/// Whether some path breaks a rule. `visit(statement, flag)` updates a flag that the path carries, and returns false
/// at a statement that breaks the rule; a path that returns with its flag set does too, if `counts_at_end`.
template <typename Visit>
bool some_path_breaks(const OptimizedFunction& function, bool initial, bool counts_at_end, Visit visit) {
  std::set<std::pair<std::string, bool>> seen;
  std::vector<std::pair<std::string, bool>> waiting{{function.entry, initial}};
  while (!waiting.empty()) {
    auto [label, flag] = waiting.back();
    waiting.pop_back();
    const auto block = function.blocks.find(label);
    if (block == function.blocks.end() || !seen.emplace(label, flag).second) {
      continue;
    }
    for (const Statement& statement : block->second.statements) {
      if (!visit(statement, flag)) {
        return true;
      }
    }
    if (block->second.returns && flag && counts_at_end) {
      return true;
    }
    for (const std::string& successor : block->second.successors) {
      waiting.emplace_back(successor, flag);
    }
  }
  return false;
}

}  // namespace

OptimizedCode parse_llvm_ir(const std::string& text) {
  OptimizedCode code;
  OptimizedFunction* function = nullptr;
  BasicBlock* block = nullptr;
  for (const std::string& line : split(text, "\n")) {
    if (line.starts_with("define ")) {
      function = &code[parts_after(line, "@", "(").at(0)];
      block = nullptr;
    } else if (function == nullptr || line == "}") {
      function = nullptr;
    } else {
      const bool is_label = !line.starts_with(' ');
      if (is_label || block == nullptr) {
        const std::string label = is_label ? line.substr(0, line.find(':')) : "(entry)";
        function->entry = block == nullptr ? label : function->entry;
        block = &function->blocks[label];
      }
      if (!is_label) {
        append(block->successors, parts_after(line, "label %", ", ]"));
        block->returns = block->returns || line.starts_with("  ret ");
        block->statements.push_back(llvm_statement(line));
      }
    }
  }
  return code;
}

OptimizedCode parse_gimple(const std::string& text) {
  OptimizedCode code;
  OptimizedFunction* function = nullptr;
  BasicBlock* block = nullptr;
  std::string statement;
  for (const std::string& line : split(text, "\n")) {
    if (line.starts_with(";; Function ")) {
      function = &code[split(line, " ").at(2)];
      block = nullptr;
    } else if (function != nullptr && line.starts_with("  <bb ")) {
      const std::string label = parts_after(line, "<bb ", ">").front();
      if (block == nullptr) {
        function->entry = label;
      } else if (block->successors.empty() && !block->returns) {
        block->successors.push_back(label);
      }
      block = &function->blocks[label];
    } else if (block != nullptr) {
      statement += line.substr(statement.empty() ? std::min(line.find_first_not_of(' '), line.size()) : 0);
      if (statement.starts_with("__asm__") && !statement.ends_with(");")) {
        statement += '\n';
        continue;
      }
      append(block->successors, parts_after(statement, "goto <bb ", ">"));
      block->returns = block->returns || statement.starts_with("return");
      block->statements.push_back(gimple_statement(std::exchange(statement, "")));
    }
  }
  return code;
}

bool stops_earlier_accesses(const OptimizedFunction& function, bool is_barrier) {
  return !some_path_breaks(function, true, is_barrier, [](const Statement& statement, bool& is_open) {
    is_open = is_open && !statement.stops_earlier;
    return !is_open || !statement.may_store;
  });
}

bool stops_later_accesses(const OptimizedFunction& function, bool is_barrier) {
  return !some_path_breaks(function, is_barrier, true, [](const Statement& statement, bool& is_open) {
    is_open = (is_open || statement.accesses) && !statement.stops_later;
    return true;
  });
}

}  // namespace landfall::tool::object_checks
