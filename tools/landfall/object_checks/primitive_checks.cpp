// The barriers and the atomic accesses, compiled or emitted.
#include "tools/landfall/object_checks/compiler_check.hpp"
#include "tools/landfall/object_checks/object_checks.hpp"
#include "tools/landfall/object_checks/order_table.hpp"
#include "tools/landfall/object_checks/ordering_check.hpp"

namespace landfall::tool::object_checks {
namespace {

/// The width that is tested in every shape. The others get one shape for each order.
constexpr int kThoroughSize = 4;

struct Examined {
  const Primitive* primitive;
  Implementation implementation;
};

/// The probes of some primitives, compiled and followed.
class ProbedPrimitives {
 public:
  ProbedPrimitives(Prober& prober, const std::string& name, std::vector<Primitive> primitives, std::string file)
      : prober_(prober),
        primitives_(std::move(primitives)),
        file_(std::move(file)),
        compiled_(prober.compile(name, probe_source(primitives_), true)) {
    try {
      if (!primitives_.front().bytes.empty()) {
        prober.mark_data_as_code(compiled_);
      }
      examine_all(prober.load(compiled_));
    } catch (const NotUnderstood& error) {
      not_understood_.doubt("", error.what());
    }
  }

  CheckResult check_compiler() const { return check_compiler_is_stopped(prober_, primitives_, compiled_, file_); }

  CheckResult check_single_accesses() const {
    Findings findings = not_understood_;
    std::map<Mechanism, Words> wide;
    for (const auto& [primitive, implementation] : examined_) {
      if (!implementation.fault.empty()) {
        findings.fault(primitive->name, implementation.fault, implementation.evidence);
      } else if (primitive->size == 8) {
        wide[implementation.mechanism].push_back(primitive->name);
      }
    }
    if (wide.size() > 1 && wide.contains(Mechanism::Lock)) {
      for (const std::string& name : wide.begin()->second) {
        findings.fault(name, fmt::format("it bypasses the lock that {} takes", wide[Mechanism::Lock].front()));
      }
    }
    const std::string exception = wide.contains(Mechanism::Lock) ? ", or for 64 bits goes through a lock" : "";
    return findings.result("single accesses",
                           fmt::format("each of {} forms is one atomic {}{}", examined_.size(),
                                       uses_library() ? "access or a call that promises one" : "access", exception),
                           file_);
  }

  CheckResult check_ordering() const {
    Findings findings = not_understood_;
    if (prober_.family() == nullptr) {
      return findings.result("memory model", "", file_);
    }
    OrderingCheck check(*prober_.family());
    for (const auto& [primitive, implementation] : examined_) {
      if (!implementation.fault.empty()) {
        findings.doubt(primitive->name, "it is not atomic, so its order was not checked");
      }
      for (const Obligation& obligation : implementation.obligations) {
        check.add(obligation, primitive->size == kThoroughSize || primitive->operation == Operation::Barrier);
      }
      for (const std::vector<Obligation>* const part : {&implementation.lock_takes, &implementation.lock_obligations}) {
        for (const Obligation& obligation : *part) {
          check.add(obligation, false);
        }
      }
    }
    add_sequential(check);
    const std::string shown = check.decide(prober_.context().root, prober_.scratch(), findings);
    return findings.result("memory model", shown, file_);
  }

  Words hints() const {
    Words hints;
    for (const auto& [primitive, implementation] : examined_) {
      const Pairs promised = primitive->promise.across;
      if (promised != 0 && primitive->stops_compiler && !implementation.obligations.empty()) {
        const Sequence& barrier = implementation.obligations.front().sequence;
        if (const std::string lighter = lighter_barrier(*prober_.family(), promised, barrier); !lighter.empty()) {
          hints.push_back(fmt::format("{} is `{}`, where {} would do", primitive->name, barrier.text(), lighter));
        }
      }
    }
    return hints;
  }

 private:
  void examine_all(Machine& machine) {
    for (const Primitive& primitive : primitives_) {
      try {
        // What promises the CPU nothing may be any instruction.
        if (primitive.operation != Operation::Barrier || primitive.promise.across != 0) {
          examined_.push_back({&primitive, examine(primitive, machine.paths(primitive.probe))});
        }
      } catch (const NotUnderstood& error) {
        not_understood_.doubt(primitive.name, error.what());
      }
    }
    // A reader that takes no lock must see that the lock is taken before it sees any part of the new value.
    if (std::ranges::any_of(examined_,
                            [](const Examined& each) { return each.implementation.reads_without_locking; })) {
      for (Examined& each : examined_) {
        for (Obligation& take : each.implementation.lock_takes) {
          take.promise.after |= kStoreStore;
        }
      }
    }
  }

  bool uses_library() const {
    return std::ranges::any_of(
        examined_, [](const Examined& each) { return each.implementation.mechanism == Mechanism::Library; });
  }

  /// Conservative updates join the order of these by being full fences. Any other update that is to join it stands in
  /// for the store, or for the load if it stores nothing.
  void add_sequential(OrderingCheck& check) const {
    struct Access {
      const Obligation* obligation;
      bool is_update;
    };
    std::map<std::pair<int, bool>, std::vector<Access>> by_size_and_storing;
    for (const auto& [primitive, implementation] : examined_) {
      const bool is_update = primitive->operation != Operation::Load && primitive->operation != Operation::Store;
      for (const Obligation& obligation : implementation.obligations) {
        if (primitive->is_sequential) {
          const bool stores = is_update ? obligation.sequence.stores() : primitive->operation == Operation::Store;
          by_size_and_storing[{primitive->size, stores}].push_back({&obligation, is_update});
        }
      }
    }
    for (const int size : {4, 8, 2, 1}) {
      for (const Access& load : by_size_and_storing[{size, false}]) {
        for (const Access& store : by_size_and_storing[{size, true}]) {
          if (!load.is_update || !store.is_update) {
            check.add_sequential(*load.obligation, *store.obligation,
                                 size == kThoroughSize && !load.is_update && !store.is_update);
          }
        }
      }
    }
  }

  Prober& prober_;
  std::vector<Primitive> primitives_;
  std::string file_;
  Compiled compiled_;
  std::vector<Examined> examined_;
  Findings not_understood_;
};

CheckResults check_barriers(Prober& prober) {
  const ProbedPrimitives barriers(prober, "barriers", barrier_primitives(),
                                  prober.context().header("cpu_order_access.hpp"));
  CheckResult ordering = barriers.check_ordering();
  ordering.hints = barriers.hints();
  return {ordering, barriers.check_compiler()};
}

CheckResults check_atomics(Prober& prober) {
  const ProbedPrimitives atomics(prober, "atomics", atomic_primitives(),
                                 prober.context().header("cpu_atomic_access.hpp"));
  CheckResults results{atomics.check_single_accesses(), atomics.check_ordering(), atomics.check_compiler()};
  if (std::ranges::count(results, CheckVerdict::Failed, &CheckResult::verdict) == 0) {
    return results;
  }
  // Atomics are built on the barriers, whose faults are for their own step to show.
  for (const CheckResult& barriers : check_barriers(prober)) {
    CheckResult& same = *std::ranges::find(results, barriers.name, &CheckResult::name);
    if (barriers.verdict == CheckVerdict::Failed && same.verdict == CheckVerdict::Failed) {
      same = {.name = same.name,
              .verdict = CheckVerdict::NotCheckable,
              .reason = "the barriers must be mended first: " + barriers.reason};
    }
  }
  return results;
}

CheckResults check_emitted(Prober& prober, const std::vector<EmittedProbe>& probes) {
  std::vector<Primitive> contracts = atomic_primitives();
  std::ranges::copy(barrier_primitives(), std::back_inserter(contracts));
  std::vector<Primitive> primitives;
  for (const EmittedProbe& probe : probes) {
    const auto contract = std::ranges::find(contracts, probe.contract, &Primitive::name);
    if (contract == contracts.end()) {
      throw Error("{} is to be like {}, which is no primitive", probe.name, probe.contract);
    }
    Primitive& emitted = primitives.emplace_back(*contract);
    emitted.name = probe.name;
    emitted.probe = fmt::format("emitted_{}", primitives.size());
    emitted.bytes = probe.bytes;
    emitted.is_sequential = emitted.operation != Operation::Barrier;
  }
  // One thread may be in generated code and another in the zero engine.
  std::ranges::copy_if(contracts, std::back_inserter(primitives), &Primitive::is_sequential);
  const ProbedPrimitives probed(prober, "emitted", std::move(primitives), prober.context().description());
  CheckResult ordering = probed.check_ordering();
  ordering.hints = probed.hints();
  return {probed.check_single_accesses(), ordering};
}

}  // namespace
}  // namespace landfall::tool::object_checks

namespace landfall::tool {

CheckResults check_atomics_code(const CheckContext& context) {
  object_checks::Prober prober(context);
  return object_checks::check_atomics(prober);
}

CheckResults check_emitted_code(const CheckContext& context, const std::vector<EmittedProbe>& probes) {
  object_checks::Prober prober(context);
  return object_checks::check_emitted(prober, probes);
}

CheckResults check_barriers_code(const CheckContext& context) {
  object_checks::Prober prober(context);
  return object_checks::check_barriers(prober);
}

}  // namespace landfall::tool
