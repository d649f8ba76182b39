#include "tools/landfall/object_checks/primitives.hpp"

#include <fmt/format.h>

#include <array>

namespace landfall::tool::object_checks {
namespace {

constexpr Promise kAcquiresAndReleases{.before = kReleases.before, .after = kAcquires.after, .cumulative = true};
constexpr Promise kBetweenFences{.across = kAllPairs, .before = kAllPairs, .after = kAllPairs, .cumulative = true};

void add_accesses(std::vector<Primitive>& primitives, int size) {
  const auto add = [&](const std::string& name, Operation operation, const Promise& promise) {
    const bool loads = operation == Operation::Load;
    primitives.push_back({.name = fmt::format("{}({})", name, type_of_size(size)),
                          .probe = fmt::format("probe_{}_{}", name, size),
                          .call = fmt::format("AtomicAccess::{}(target{})", name, loads ? "" : ", value"),
                          .operation = operation,
                          .size = size,
                          .promise = promise,
                          .is_sequential = name.ends_with("seq_cst"),
                          .has_result = loads});
  };
  add("load", Operation::Load, {});
  add("load_acquire", Operation::Load, kAcquires);
  add("load_seq_cst", Operation::Load, kAcquires);
  add("store", Operation::Store, {});
  add("release_store", Operation::Store, kReleases);
  add("store_seq_cst", Operation::Store, kReleases);
  add("release_store_fence", Operation::Store, kBetweenFences);
}

/// A compiler may choose another instruction where the result is not used, so each update is probed both ways.
void add_updates(std::vector<Primitive>& primitives, int size, const std::string& order, Promise promise) {
  promise.indivisible = true;
  for (const std::string name :
       {"cmpxchg", "xchg", "fetch_then_add", "fetch_then_and", "fetch_then_or", "fetch_then_xor"}) {
    const bool compares = name == "cmpxchg";
    for (const bool used : {true, false}) {
      primitives.push_back(
          {.name = fmt::format("{}({}, {}){}", name, type_of_size(size), order, used ? "" : " with its result unused"),
           .probe = fmt::format("probe_{}_{}_{}{}", name, order, size, used ? "" : "_unused"),
           .call = fmt::format("AtomicAccess::{}(target, {}value, MemoryOrder::{})", name, compares ? "expected, " : "",
                               order),
           .operation = compares ? Operation::CompareExchange : Operation::Update,
           .size = size,
           .promise = promise,
           .has_result = used});
    }
  }
}

}  // namespace

std::vector<Primitive> barrier_primitives() {
  std::vector<Primitive> primitives;
  const auto add = [&](const std::string& name, Pairs pairs, bool cumulative = false) {
    primitives.push_back({.name = name + "()",
                          .probe = "probe_" + name,
                          .call = fmt::format("OrderAccess::{}()", name),
                          .promise = {.across = pairs, .cumulative = cumulative},
                          .stops_compiler = true});
  };
  add("fence", kAllPairs, true);
  add("acquire", kLoadLoad | kLoadStore);
  add("release", kLoadStore | kStoreStore, true);
  add("loadload", kLoadLoad);
  add("loadstore", kLoadStore);
  add("storeload", kStoreLoad);
  add("storestore", kStoreStore);
  add("compiler_barrier", 0);
  add("spin_pause", 0);
  primitives.push_back({.name = "kStoresAreOrdered",
                        .probe = "probe_stores_are_ordered",
                        .call = "OrderAccess::kStoresAreOrdered ? OrderAccess::compiler_barrier() : "
                                "OrderAccess::storestore()",
                        .promise = {.across = kStoreStore}});
  return primitives;
}

std::vector<Primitive> atomic_primitives() {
  std::vector<Primitive> primitives;
  for (const int size : {4, 8, 2, 1}) {
    add_accesses(primitives, size);
    add_updates(primitives, size, "Conservative", kBetweenFences);
    add_updates(primitives, size, "AcquireRelease", kAcquiresAndReleases);
    add_updates(primitives, size, "Acquire", kAcquires);
    add_updates(primitives, size, "Release", kReleases);
    add_updates(primitives, size, "Relaxed", {});
  }
  return primitives;
}

std::string probe_source(const std::vector<Primitive>& primitives) {
  std::string source = "#include \"share/port/atomic_access.hpp\"\nusing namespace landfall;\n";
  for (const Primitive& primitive : primitives) {
    if (!primitive.bytes.empty()) {
      source += fmt::format(R"(asm(".pushsection .text.{0},\"ax\"\n.balign 4\n{0}:\n.byte {1}\n.popsection");)"
                            "\n",
                            primitive.probe, primitive.bytes);
      continue;
    }
    const std::string type = type_of_size(primitive.size);
    source += fmt::format("extern \"C\" [[gnu::no_icf]] {} {}({}) {{ {}{}; }}\n", primitive.has_result ? type : "void",
                          primitive.probe,
                          primitive.size == 0 ? "" : fmt::format("{0}* target, {0} value, {0} expected", type),
                          primitive.has_result ? "return " : "", primitive.call);
  }
  return source;
}

std::string type_of_size(int size) {
  return fmt::format("uint{}_t", 8 * size);
}

}  // namespace landfall::tool::object_checks
