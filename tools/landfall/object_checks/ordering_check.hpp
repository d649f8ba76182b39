// Decides whether instruction sequences keep their promises. It does not matter who emitted them.
#pragma once

#include <string>
#include <vector>

#include "tools/landfall/object_checks/findings.hpp"
#include "tools/landfall/object_checks/herd.hpp"
#include "tools/landfall/object_checks/litmus.hpp"

namespace landfall::tool::object_checks {

/// herd7 decides each test that its model can express, and the family's table the rest. The sequences that are added
/// must outlive it.
class OrderingCheck {
 public:
  explicit OrderingCheck(const Family& family) : family_(family) {}

  void add(const Obligation& obligation, bool thoroughly);
  void add_sequential(const Obligation& load, const Obligation& store, bool thoroughly);

  /// Notes what fails in `findings`, and returns what has been shown if nothing does.
  std::string decide(const fs::path& root, const fs::path& scratch, Findings& findings);

 private:
  struct Entry {
    Words primitives;
    Words instructions;
    LitmusCase litmus;
    std::optional<std::string> text{};  ///< For herd7.
  };

  void add_cases(const std::string& key, const std::string& primitive, const Words& instructions,
                 const std::function<std::vector<LitmusCase>()>& make);
  std::string decide_by_herd(Herd& herd, Findings& findings) const;
  size_t decide_by_table(Findings& findings) const;
  static void blame(const Entry& entry, const std::string& judge, const Words& more, Findings& findings);

  const Family& family_;
  std::vector<Entry> entries_;
  std::map<std::string, std::vector<size_t>> alike_;  ///< The entries of sequences that differ only in registers.
};

}  // namespace landfall::tool::object_checks
