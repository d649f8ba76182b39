#include "tools/landfall/object_checks/litmus.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <set>

namespace landfall::tool::object_checks {
namespace {

using Role = LitmusStep::Role;

/// What a thread of a shape needs, beyond keeping its two accesses in order.
enum class Needs { Order, Cumulativity, FullFence };

/// In a shape, "Wx2" stores 2 to x and "Rx2" loads 2 from it. Stores take effect in the order of their values, which
/// are even so that a read-modify-write in the place of a load can store the next one.
struct Placement {
  std::string_view name;
  std::string_view shape;
  size_t thread;
  Needs needs;
  bool is_basic;
};

constexpr std::string_view kMp = "Wx2 Wy2 | Ry2 Rx0";
constexpr std::string_view kSb = "Wx2 Ry0 | Wy2 Rx0";
constexpr std::string_view kLb = "Rx2 Wy2 | Ry2 Wx2";
constexpr std::string_view kS = "Wx4 Wy2 | Ry2 Wx2";
constexpr std::string_view kR = "Wx2 Wy2 | Wy4 Rx0";
constexpr std::string_view kTwoPlusTwoW = "Wx4 Wy2 | Wy4 Wx2";
constexpr std::string_view kWrc = "Wx2 | Rx2 Wy2 | Ry2 Rx0";
constexpr std::string_view kRwc = "Wx2 | Rx2 Ry0 | Wy2 Rx0";
constexpr std::string_view kIriw = "Wx2 | Wy2 | Rx2 Ry0 | Ry2 Rx0";

constexpr std::array<Placement, 11> kPlacements{{{"MP", kMp, 0, Needs::Order, true},
                                                 {"MP", kMp, 1, Needs::Order, true},
                                                 {"SB", kSb, 0, Needs::Order, true},
                                                 {"LB", kLb, 0, Needs::Order, true},
                                                 {"S", kS, 0, Needs::Order, false},
                                                 {"S", kS, 1, Needs::Order, false},
                                                 {"2+2W", kTwoPlusTwoW, 0, Needs::Order, false},
                                                 {"R", kR, 1, Needs::Order, false},
                                                 {"R", kR, 0, Needs::FullFence, false},
                                                 {"WRC", kWrc, 1, Needs::Cumulativity, false},
                                                 {"IRIW", kIriw, 2, Needs::FullFence, false}}};

LitmusTest parse_shape(std::string_view name, std::string_view shape) {
  LitmusTest test;
  test.shape = name;
  for (const std::string& accesses : split(shape, "|")) {
    LitmusThread& thread = test.threads.emplace_back();
    for (const std::string& access : split(accesses, " ")) {
      const int value = access[2] - '0';
      thread.push_back(access[0] == 'W' ? LitmusStep{.role = Role::Store, .location = access[1], .stores = value}
                                        : LitmusStep{.role = Role::Load, .location = access[1], .loads = value});
    }
  }
  return test;
}

/// Gives the subjects' further accesses their values, and numbers the stores to each location from 1.
LitmusTest settled(LitmusTest test) {
  std::map<char, std::set<int>> values;
  for (LitmusThread& thread : test.threads) {
    for (LitmusStep& step : thread) {
      if (step.subject != nullptr && step.subject->stores() && !step.stores) {
        step.stores = step.loads.value_or(0) + 1;
      }
      values[step.location].insert({0, step.stores.value_or(0)});
    }
  }
  for (LitmusThread& thread : test.threads) {
    for (LitmusStep& step : thread) {
      const std::set<int>& stored = values[step.location];
      for (std::optional<int>* const value : {&step.loads, &step.stores}) {
        if (*value) {
          *value = static_cast<int>(std::distance(stored.begin(), stored.find(**value)));
        }
      }
      if (step.subject != nullptr && step.subject->loads() && !step.loads) {
        step.loads = step.stores.value_or(1) - 1;
      }
    }
  }
  return test;
}

const char* noun_for(const LitmusStep& step) {
  return step.role == Role::Store ? "store" : "load";
}

bool can_be(const LitmusStep& step, const Sequence& subject) {
  return step.role == Role::Store ? subject.stores() : subject.loads();
}

void add_placed_cases(std::vector<LitmusCase>& cases, const Placement& placement, const Promise& promise,
                      const Sequence& subject) {
  LitmusTest control = parse_shape(placement.name, placement.shape);
  for (size_t index = 0; index < control.threads.size(); index++) {
    LitmusThread& thread = control.threads[index];
    if (index != placement.thread && thread.size() == 2) {
      thread.insert(thread.begin() + 1, LitmusStep{});
    }
  }
  const LitmusStep first = control.threads[placement.thread].front();
  const LitmusStep second = control.threads[placement.thread].back();
  const auto add = [&](const LitmusThread& thread, const std::string& broken_promise) {
    LitmusTest test = control;
    test.threads[placement.thread] = thread;
    test.broken_promise = placement.needs == Needs::Order ? broken_promise : "other threads can disagree on its order";
    cases.push_back({settled(test), settled(control)});
  };
  const auto done_by_subject = [&](LitmusStep step) {
    step.subject = &subject;
    return step;
  };

  const Pairs pair = pair_of(first.role == Role::Store, second.role == Role::Store);
  const bool is_promised = placement.needs != Needs::Cumulativity || promise.cumulative;
  if (placement.needs == Needs::FullFence ? promise.across == kAllPairs : is_promised && (promise.across & pair) != 0) {
    add({first, done_by_subject({}), second},
        fmt::format("a {} after it can pass a {} before it", noun_for(second), noun_for(first)));
  }
  // Where the order across it is tested in every shape, one shape will do for each order with its own access.
  if (placement.needs == Needs::FullFence || !is_promised || (promise.across != 0 && !placement.is_basic)) {
    return;
  }
  if ((promise.before & pair) != 0 && can_be(second, subject)) {
    add({first, done_by_subject(second)},
        fmt::format("its {} can pass an earlier {}", noun_for(second), noun_for(first)));
  }
  if ((promise.after & pair) != 0 && can_be(first, subject) && placement.needs == Needs::Order) {
    add({done_by_subject(first), second}, fmt::format("a later {} can pass its {}", noun_for(second), noun_for(first)));
  }
}

std::string describe_step(const LitmusStep& step) {
  Words parts;
  if (step.loads) {
    parts.push_back(fmt::format("load {} gives {}", step.location, *step.loads));
  }
  if (step.stores) {
    parts.push_back(fmt::format("store {} = {}", step.location, *step.stores));
  }
  const std::string accesses = fmt::format("{}", fmt::join(parts, ", "));
  if (step.subject == nullptr) {
    return parts.empty() ? "full barrier" : accesses;
  }
  return fmt::format("[{}]", parts.empty() ? "the barrier" : accesses);
}

}  // namespace

std::map<char, int> LitmusTest::final_values() const {
  std::map<char, int> values;
  for (const LitmusThread& thread : threads) {
    for (const LitmusStep& step : thread) {
      if (step.stores.value_or(0) > 1) {
        values[step.location] = std::max(values[step.location], *step.stores);
      }
    }
  }
  return values;
}

Words LitmusTest::describe() const {
  Words lines{fmt::format("the forbidden outcome of {}, from all zeros, with the primitive in brackets:", shape)};
  for (const LitmusThread& thread : threads) {
    Words steps;
    std::ranges::transform(thread, std::back_inserter(steps), describe_step);
    lines.push_back(fmt::format("  thread {}: {}", lines.size() - 1, fmt::join(steps, "; ")));
  }
  for (const auto& [location, value] : final_values()) {
    lines.push_back(fmt::format("  in the end, {} is {}", location, value));
  }
  return lines;
}

std::vector<LitmusCase> cases_for(const Promise& promise, const Sequence& subject, bool thoroughly) {
  std::vector<LitmusCase> cases;
  if (promise.indivisible && subject.loads() && subject.stores()) {
    LitmusTest test = parse_shape("RMW", "Rx0 | Wx1");
    test.threads[0][0].stores = 2;
    test.threads[0][0].subject = &subject;
    test.broken_promise = "another thread's store can fall between its load and its store, and be lost";
    test.tests_indivisibility = true;
    cases.push_back({test, std::nullopt});
  }
  for (const Placement& placement : kPlacements) {
    if (thoroughly || placement.is_basic) {
      add_placed_cases(cases, placement, promise, subject);
    }
  }
  return cases;
}

std::vector<LitmusCase> sequential_cases(const Sequence& load, const Sequence& store, bool thoroughly) {
  std::vector<LitmusTest> controls{parse_shape("SB", kSb), parse_shape("IRIW", kIriw)};
  if (thoroughly) {
    controls.insert(controls.end(), {parse_shape("MP", kMp), parse_shape("R", kR), parse_shape("2+2W", kTwoPlusTwoW),
                                     parse_shape("WRC", kWrc), parse_shape("RWC", kRwc)});
  }
  std::vector<LitmusCase> cases;
  for (const LitmusTest& control : controls) {
    LitmusTest test = control;
    test.broken_promise = "they are not sequentially consistent";
    for (LitmusThread& thread : test.threads) {
      for (LitmusStep& step : thread) {
        step.subject = step.role == Role::Store ? &store : &load;
      }
    }
    cases.push_back({settled(test), settled(control)});
  }
  return cases;
}

}  // namespace landfall::tool::object_checks
