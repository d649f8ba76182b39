#include "tools/landfall/object_checks/compiler_check.hpp"

#include <fmt/ranges.h>

namespace landfall::tool::object_checks {
namespace {

constexpr std::string_view kClobberAdvice = "an asm statement needs a \"memory\" clobber, and a builtin an order";

bool must_stop_earlier(const Primitive& primitive) {
  return primitive.stops_compiler || primitive.promise.orders_earlier();
}

bool must_stop_later(const Primitive& primitive) {
  return primitive.stops_compiler || primitive.promise.orders_later();
}

bool is_relaxed_access(const Primitive& primitive) {
  return (primitive.operation == Operation::Load || primitive.operation == Operation::Store) &&
         !must_stop_earlier(primitive) && !must_stop_later(primitive);
}

bool is_tempted(const Primitive& primitive) {
  return (must_stop_earlier(primitive) || must_stop_later(primitive) || is_relaxed_access(primitive)) &&
         (primitive.has_result || primitive.operation < Operation::Update);
}

/// A function that tempts the compiler to drop a store before the primitive, and a load after it. The object needs the
/// symbol kept_PROBE only if the store remains, and reloaded_PROBE only if the load does.
std::string temptation_for(const Primitive& primitive) {
  const std::string around =
      fmt::format("earlier = kept_{0}(); const int seen = later; {1}; earlier = 0; if (later != seen) reloaded_{0}();",
                  primitive.probe, primitive.call);
  const std::string twice =
      fmt::format(primitive.operation == Operation::Load ? fmt::runtime("if ({1} != {1}) reloaded_{0}();")
                                                         : fmt::runtime("value = kept_{0}(); {1}; value = 0; {1};"),
                  primitive.probe, primitive.call);
  return fmt::format(
      "extern \"C\" [[gnu::const]] int kept_{0}() noexcept;\n"
      "extern \"C\" void reloaded_{0}() noexcept;\n"
      "alignas(8) extern {1} cell_{0};\n"
      "extern \"C\" void tempt_{0}({1} value, {1} expected) {{ auto* const target = &cell_{0}; {2} }}\n",
      primitive.probe, type_of_size(std::max(primitive.size, 1)), is_relaxed_access(primitive) ? twice : around);
}

void check_temptations(const Prober& prober, const std::vector<Primitive>& primitives, Findings& findings) {
  std::string source = probe_source({}) + "extern int earlier, later;\n" + temptation_for({.probe = "control"});
  for (const Primitive& primitive : primitives) {
    source += is_tempted(primitive) ? temptation_for(primitive) : "";
  }
  const Compiled compiled = prober.compile("temptations", source);
  if (compiled.names("kept_control") || compiled.names("reloaded_control")) {
    findings.doubt("", "the compiler moves no access even without a barrier, so the object code shows nothing");
    return;
  }
  for (const Primitive& primitive : primitives) {
    if (!is_tempted(primitive)) {
      continue;
    }
    const bool kept = compiled.names("kept_" + primitive.probe);
    const bool reloaded = compiled.names("reloaded_" + primitive.probe);
    if (is_relaxed_access(primitive) && !kept && !reloaded) {
      findings.fault(primitive.name, "the compiler merged two of them into one: the access must be volatile or atomic");
    } else if (must_stop_earlier(primitive) && !kept) {
      findings.fault(primitive.name, fmt::format("the compiler dropped a store before it: {}", kClobberAdvice));
    } else if (must_stop_later(primitive) && !reloaded) {
      findings.fault(primitive.name, fmt::format("the compiler dropped a load after it: {}", kClobberAdvice));
    }
  }
}

/// The first word of each line, after any label.
Words mnemonics_of(const Statement& statement) {
  Words mnemonics;
  for (const std::string& line : statement.instructions) {
    const Words words = split(line, " \t");
    const auto first = std::ranges::find_if(words, [](const std::string& word) { return !word.ends_with(':'); });
    if (first != words.end()) {
      mnemonics.push_back(*first);
    }
  }
  return mnemonics;
}

std::string assembly_line(const Statement& statement) {
  return replace_each(fmt::format("asm(\"{}\")", fmt::join(statement.instructions, "; ")), "\t", "");
}

Words assembly_without_clobber(const OptimizedFunction& function) {
  Words lines;
  for (const auto& [label, block] : function.blocks) {
    for (const Statement& statement : block.statements) {
      if (statement.is_assembly && !statement.stops_earlier) {
        lines.push_back("without a \"memory\" clobber: " + assembly_line(statement));
      }
    }
  }
  return lines;
}

}  // namespace

OptimizedCode optimized_code_of(const Prober& prober, const Compiled& compiled) {
  return prober.uses_clang() ? parse_llvm_ir(compiled.optimized) : parse_gimple(compiled.optimized);
}

void check_assembly_statements(const Family& family, const OptimizedFunction& function, const std::string& primitive,
                               Findings& findings) {
  for (const auto& [label, block] : function.blocks) {
    for (const Statement& statement : block.statements) {
      const bool declares_flags =
          std::ranges::find_first_of(statement.clobbers, family.flag_clobbers) != statement.clobbers.end();
      for (const std::string& mnemonic : mnemonics_of(statement)) {
        if (!declares_flags && family.flag_setters.matches(mnemonic)) {
          findings.fault(primitive,
                         fmt::format("`{}` sets the flags, but its asm statement has no \"{}\" clobber", mnemonic,
                                     family.flag_clobbers.front()),
                         {assembly_line(statement)});
        }
        const Rule* const rule =
            statement.stops_earlier || statement.has_memory_operand ? nullptr : family.instruction(mnemonic, mnemonic);
        if (rule != nullptr && rule->roles.find_first_of("SDX") != std::string::npos) {
          findings.fault(primitive,
                         fmt::format("`{}` accesses memory, but its asm statement has neither a memory operand nor a "
                                     "\"memory\" clobber",
                                     mnemonic),
                         {assembly_line(statement)});
        }
      }
    }
  }
}

CheckResult check_compiler_is_stopped(const Prober& prober, const std::vector<Primitive>& primitives,
                                      const Compiled& probes, const std::string& file) {
  Findings findings;
  const OptimizedCode code = optimized_code_of(prober, probes);
  size_t stopping = 0;
  for (const Primitive& primitive : primitives) {
    const auto found = code.find(primitive.probe);
    if (found == code.end() || found->second.blocks.empty()) {
      findings.doubt(primitive.name, "the compiler's optimized code could not be read");
      continue;
    }
    const OptimizedFunction& function = found->second;
    const bool is_barrier = primitive.operation == Operation::Barrier;
    stopping += must_stop_earlier(primitive) || must_stop_later(primitive) ? 1 : 0;
    if ((must_stop_earlier(primitive) && !stops_earlier_accesses(function, is_barrier)) ||
        (must_stop_later(primitive) && !stops_later_accesses(function, is_barrier))) {
      findings.fault(primitive.name, fmt::format("the compiler may move accesses across it: {}", kClobberAdvice),
                     assembly_without_clobber(function));
    }
    if (prober.family() != nullptr) {
      check_assembly_statements(*prober.family(), function, primitive.name, findings);
    }
  }
  check_temptations(prober, primitives, findings);
  return findings.result(
      "compiler barriers",
      fmt::format("the compiler moves no access across any of the {} forms that forbid it", stopping), file);
}

}  // namespace landfall::tool::object_checks
