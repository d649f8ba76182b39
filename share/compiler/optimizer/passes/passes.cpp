#include "share/compiler/optimizer/passes/passes.hpp"

namespace landfall::optimizer {
namespace {

/// One object may have been held only by another, and a field's value may decide a type test.
constexpr int kEscapeRounds = 4;

}  // namespace

void optimize(ValueNumbering& numbering, const std::function<void()>& after_pass) {
  const auto clean_up = [&] {
    for (const auto pass : {simplify_control, remove_redundancy, simplify_control}) {
      pass(numbering);
      after_pass();
    }
  };
  clean_up();
  for (int round = 0; round < kEscapeRounds && replace_scalars(numbering); ++round) {
    clean_up();
  }
  if (!numbering.graph().loops().empty()) {
    optimize_loops(numbering);
    clean_up();
  }
  recover_floats(numbering);
  after_pass();
}

}  // namespace landfall::optimizer
