// The element-atomic copies and fills.
#include "tools/landfall/object_checks/compiler_check.hpp"
#include "tools/landfall/object_checks/object_checks.hpp"
#include "tools/landfall/object_checks/sequences.hpp"

namespace landfall::tool::object_checks {
namespace {

struct CopyProbe {
  std::string name;
  std::string function;
  int size = 0;
  int pointers = 2;
};

/// What a compiler makes of a loop depends on what it knows, so a copy is also probed with ranges that cannot overlap,
/// and with a small constant count.
std::string copy_source(int size, std::vector<CopyProbe>& probes) {
  const std::string name = fmt::format("conjoint_atomic({})", type_of_size(size));
  probes.push_back({name, fmt::format("probe_copy_{}", size), size});
  probes.push_back({name + " of disjoint ranges", fmt::format("probe_disjoint_{}", size), size});
  probes.push_back({name + " of 5 elements", fmt::format("probe_five_{}", size), size});
  return fmt::format(R"(
extern "C" [[gnu::no_icf]] void probe_copy_{0}(const {1}* from, {1}* to, size_t count) {{
  Copy::conjoint_atomic(from, to, count);
}}
extern "C" [[gnu::no_icf]] void probe_disjoint_{0}(const {1}* __restrict from, {1}* __restrict to, size_t count) {{
  Copy::conjoint_atomic(from, to, count);
}}
extern "C" [[gnu::no_icf]] void probe_five_{0}(const {1}* __restrict from, {1}* __restrict to) {{
  Copy::conjoint_atomic(from, to, 5);
}}
)",
                     size, type_of_size(size));
}

/// The loop of one unit, without the choice among them, in which a fill of bytes rightly calls memset.
std::string fill_source(int size, std::vector<CopyProbe>& probes) {
  probes.push_back(
      {fmt::format("fill_memory_atomic({})", type_of_size(size)), fmt::format("probe_fill_{}", size), size, 1});
  return fmt::format(
      "extern \"C\" [[gnu::flatten]] void probe_fill_{}({}* to, size_t count, uint8_t value) {{ fill_elements(to, "
      "count, value); }}\n",
      size, type_of_size(size));
}

/// The port's own 64-bit load and store, with which those of a copy must agree.
std::vector<Primitive> doubleword_accesses() {
  std::vector<Primitive> accesses = atomic_primitives();
  std::erase_if(accesses, [](const Primitive& p) { return p.probe != "probe_load_8" && p.probe != "probe_store_8"; });
  return accesses;
}

class CopyCheck {
 public:
  CopyCheck(Machine& machine, int word, Findings& findings) : machine_(machine), findings_(findings) {
    if (word < 8) {
      find_locked_code();
    }
  }

  /// Returns the number of instructions that access elements.
  size_t check(const CopyProbe& probe) {
    const std::vector<Event> accesses = machine_.accesses(probe.function, probe.pointers);
    size_t count = 0;
    bool stores = false;
    for (const Event& access : accesses) {
      if (access.place == Place::Global || access.place == Place::Stack) {
        continue;
      }
      count++;
      stores = stores || access.may_store();
      if (probe.size != 8 || !locked_code_.contains(access.position.section)) {
        check_access(probe, access, accesses);
      }
    }
    if (!stores) {
      findings_.doubt(probe.name, "no store of an element was found");
    }
    return count;
  }

 private:
  /// Notes the functions that the port's 64-bit accesses call, if those have been shown to take a lock.
  void find_locked_code() {
    for (const Primitive& primitive : doubleword_accesses()) {
      if (examine(primitive, machine_.paths(primitive.probe)).mechanism == Mechanism::Lock) {
        uses_lock_ = true;
        for (const Event& access : machine_.accesses(primitive.probe, 1)) {
          locked_code_.insert(access.position.section);
        }
      }
    }
  }

  void check_access(const CopyProbe& probe, const Event& access, const std::vector<Event>& all) {
    const Words evidence{
        fmt::format("at {:#x} of {}", access.position.instruction().address, access.position.section->name)};
    const auto is_near = [&](const Event& other) { return other.position.section == access.position.section; };
    if (access.kind == Kind::Bulk) {
      findings_.fault(probe.name, fmt::format("`{}` moves memory in pieces of any size", access.text()), evidence);
    } else if (probe.size == 8 && uses_lock_) {
      if (std::ranges::any_of(all, [&](const Event& other) { return is_near(other) && other.place == Place::Table; })) {
        findings_.doubt(probe.name, "the lock of its 64-bit accesses is inlined: mark the locked functions noinline");
      } else {
        findings_.fault(probe.name, fmt::format("`{}` bypasses the lock of 64-bit accesses", access.text()), evidence);
      }
    } else if (!access.keeps_whole(probe.size)) {
      if (access.kind == Kind::Load && guesses_for_exchange(probe, access, all)) {
        findings_.doubt(probe.name, fmt::format("`{}` may only guess for a compare-and-exchange", access.text()));
      } else {
        findings_.fault(probe.name, fmt::format("`{}` can tear an element of {} bytes", access.text(), probe.size),
                        evidence);
      }
    }
  }

  static bool guesses_for_exchange(const CopyProbe& probe, const Event& load, const std::vector<Event>& all) {
    const auto whole = std::ranges::find_if(
        all, [&](const Event& event) { return event.position > load.position && event.keeps_whole(probe.size); });
    return whole != all.end() && whole->kind == Kind::CompareExchange;
  }

  Machine& machine_;
  Findings& findings_;
  bool uses_lock_ = false;
  std::set<const Section*> locked_code_;
};

CheckResult check_whole_elements(const CheckContext& context) {
  Prober prober(context);
  std::vector<CopyProbe> probes;
  std::string copies = "#include \"share/port/copy.hpp\"\n" + probe_source(doubleword_accesses());
  std::string fills = "#include \"share/port/copy.cpp\"\nusing namespace landfall;\n";
  for (const int size : {8, 4, 2}) {
    copies += copy_source(size, probes);
    fills += fill_source(size, probes);
  }
  const Compiled compiled = prober.compile("copies", copies, true);

  Findings findings;
  size_t accesses = 0;
  try {
    prober.load(compiled);
    CopyCheck check(prober.load(prober.compile("fills", fills)), prober.word(), findings);
    for (const CopyProbe& probe : probes) {
      try {
        accesses += check.check(probe);
      } catch (const NotUnderstood& error) {
        findings.doubt(probe.name, error.what());
      }
    }
    for (const auto& [name, function] : optimized_code_of(prober, compiled)) {
      check_assembly_statements(*prober.family(), function, "conjoint_atomic", findings);
    }
  } catch (const NotUnderstood& error) {
    findings.doubt("", error.what());
  }
  // This much shows on any CPU.
  for (const char* const routine : {"memmove", "memcpy"}) {
    if (compiled.names(routine) && prober.family() == nullptr) {
      findings.fault("conjoint_atomic", fmt::format("it calls {}, which moves memory in pieces of any size", routine));
    }
  }
  return findings.result(
      "whole elements",
      fmt::format("no copy or fill calls the C library, and their {} accesses keep elements whole", accesses),
      context.header("cpu_copy.hpp"));
}

}  // namespace
}  // namespace landfall::tool::object_checks

namespace landfall::tool {

CheckResults check_copy_code(const CheckContext& context) {
  return {object_checks::check_whole_elements(context)};
}

}  // namespace landfall::tool
