#include "tools/landfall/object_checks/ordering_check.hpp"

#include "tools/landfall/error.hpp"
#include "tools/landfall/object_checks/herd_text.hpp"
#include "tools/landfall/object_checks/order_table.hpp"

namespace landfall::tool::object_checks {
namespace {

/// All that either judge sees of a sequence.
std::string signature_of(const Sequence& sequence) {
  std::string signature = sequence.is_indivisible ? "" : "divisible";
  for (const Event& event : sequence.events) {
    const Ordering& order = event.ordering;
    signature += event.kind == Kind::Branch ? "branch;"
                 : event.kind == Kind::Barrier
                     ? event.text() + ';'
                     : fmt::format("{} {} {} {:d}{:d}{:d}{:d}{:d};", fmt::ptr(event.rule), static_cast<int>(event.kind),
                                   event.size, event.stores(), event.place == Place::Target, order.acquire,
                                   order.release, order.sequential);
  }
  return signature;
}

}  // namespace

void OrderingCheck::add(const Obligation& obligation, bool thoroughly) {
  const Promise& promise = obligation.promise;
  add_cases(fmt::format("{} {} {} {} {} {} {}", promise.across, promise.before, promise.after, promise.cumulative,
                        promise.indivisible, thoroughly, signature_of(obligation.sequence)),
            obligation.primitive, {"instructions: " + obligation.sequence.text()},
            [&] { return cases_for(promise, obligation.sequence, thoroughly); });
}

void OrderingCheck::add_sequential(const Obligation& load, const Obligation& store, bool thoroughly) {
  add_cases(fmt::format("{} {} and {}", thoroughly, signature_of(load.sequence), signature_of(store.sequence)),
            load.primitive + " and " + store.primitive,
            {"the load: " + load.sequence.text(), "the store: " + store.sequence.text()},
            [&] { return sequential_cases(load.sequence, store.sequence, thoroughly); });
}

void OrderingCheck::add_cases(const std::string& key, const std::string& primitive, const Words& instructions,
                              const std::function<std::vector<LitmusCase>()>& make) {
  const auto [alike, is_new] = alike_.try_emplace(key);
  if (is_new) {
    for (LitmusCase& litmus : make()) {
      alike->second.push_back(entries_.size());
      std::optional<std::string> text = herd_text(family_, litmus.test);
      entries_.push_back({{}, instructions, std::move(litmus), std::move(text)});
    }
  }
  for (const size_t index : alike->second) {
    entries_[index].primitives.push_back(primitive);
  }
}

std::string OrderingCheck::decide(const fs::path& root, const fs::path& scratch, Findings& findings) {
  std::string by_herd;
  if (std::ranges::any_of(entries_, [](const Entry& entry) { return entry.text.has_value(); })) {
    try {
      Herd herd(root, scratch, family_.herd);
      by_herd = decide_by_herd(herd, findings);
    } catch (const Error& error) {
      findings.doubt(
          "", fmt::format("only the table of cpu/families/{}.isa was used, since {}", family_.name, error.what()));
      for (Entry& entry : entries_) {
        entry.text.reset();
      }
    }
  }
  const size_t by_table = decide_by_table(findings);
  if (by_table == 0) {
    return by_herd;
  }
  const std::string table = fmt::format("the table of cpu/families/{}.isa forbids {}", family_.name, by_table);
  if (by_herd.empty()) {
    return fmt::format("{} litmus outcomes; this is the weaker check, as herd7 has no model of {}", table,
                       family_.herd.architecture.empty() ? "this CPU" : "these instructions or library calls");
  }
  return fmt::format("{}; {}, which is the weaker check, for what the model {}", by_herd, table,
                     family_.herd.partial ? "lacks or takes for granted" : "lacks");
}

std::string OrderingCheck::decide_by_herd(Herd& herd, Findings& findings) const {
  std::set<std::string> tests;
  std::set<std::string> controls;
  for (const Entry& entry : entries_) {
    if (entry.text && tests.insert(*entry.text).second && entry.litmus.control) {
      controls.insert(herd_text(family_, *entry.litmus.control).value());
    }
  }
  const std::map<std::string, bool> allowed = herd.allowed(tests);
  const std::map<std::string, bool> reachable = herd.reachable(tests);
  for (const Entry& entry : entries_) {
    if (entry.text && allowed.at(*entry.text)) {
      blame(entry, "herd7", {"the test: " + herd.save(*entry.text).string()}, findings);
    } else if (entry.text && !reachable.at(*entry.text)) {
      findings.doubt(entry.primitives.front(), "a test cannot fail even where nothing is ordered",
                     {"the test: " + herd.save(*entry.text).string()});
    }
  }

  // The model must allow a control exactly where the family's file says that the CPU reorders.
  const std::map<std::string, bool> allowed_controls = herd.allowed(controls);
  for (const Entry& entry : entries_) {
    if (entry.text && entry.litmus.control && !family_.herd.partial && !table_forbids(family_, *entry.litmus.control)) {
      const std::string control = herd_text(family_, *entry.litmus.control).value();
      if (const auto found = allowed_controls.find(control); found != allowed_controls.end() && !found->second) {
        findings.doubt("",
                       fmt::format("{} forbids {} even without a barrier", family_.herd.model, entry.litmus.test.shape),
                       {"the test: " + herd.save(control).string()});
      }
    }
  }
  const auto failing = std::ranges::count_if(allowed_controls, [](const auto& control) { return control.second; });
  return fmt::format("herd7's {} forbids the outcomes of {} litmus tests, and allows {} of their {} controls",
                     family_.herd.model, tests.size(), failing, controls.size());
}

size_t OrderingCheck::decide_by_table(Findings& findings) const {
  size_t decided = 0;
  for (const Entry& entry : entries_) {
    if (!entry.text || family_.herd.partial) {
      decided++;
      if (!table_forbids(family_, entry.litmus.test)) {
        blame(entry, fmt::format("the table of cpu/families/{}.isa", family_.name), {}, findings);
      }
    }
  }
  return decided;
}

void OrderingCheck::blame(const Entry& entry, const std::string& judge, const Words& more, Findings& findings) {
  const LitmusTest& test = entry.litmus.test;
  Words evidence = entry.instructions;
  append(evidence, test.describe());
  append(evidence, more);
  for (const std::string& primitive : entry.primitives) {
    findings.fault(primitive, fmt::format("{} ({} allows {})", test.broken_promise, judge, test.shape), evidence);
  }
}

}  // namespace landfall::tool::object_checks
