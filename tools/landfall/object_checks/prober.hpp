// Compiles probes as the port is compiled, and disassembles them.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "tools/landfall/ladder/step.hpp"
#include "tools/landfall/object_checks/machine.hpp"

namespace landfall::tool::object_checks {

/// A compiled source file.
struct Compiled {
  /// Whether the object defines or needs `symbol`. This takes no knowledge of the CPU.
  bool names(const std::string& symbol) const { return contents.find(symbol + '\0') != std::string::npos; }

  fs::path object;
  std::string contents;
  std::string optimized;  ///< The compiler's own form of the code, if it was asked for: LLVM IR or GIMPLE.
};

class Prober {
 public:
  explicit Prober(const CheckContext& context);

  const CheckContext& context() const { return context_; }
  const fs::path& scratch() const { return scratch_; }
  bool uses_clang() const { return uses_clang_; }
  int word() const { return word_; }

  /// Null if cpu/families has no file for the CPU.
  const Family* family() const { return family_ ? &*family_ : nullptr; }

  /// Throws Error if the source does not compile.
  Compiled compile(const std::string& name, const std::string& source, bool with_optimized = false) const;

  /// Removes the symbols by which some CPUs' objects say that bytes are no instructions.
  void mark_data_as_code(const Compiled& compiled) const;

  /// Adds an object to the code that the machine follows. Throws NotUnderstood if it cannot be read.
  Machine& load(const Compiled& compiled);

 private:
  void run_compiler(const Words& arguments) const;
  std::string ask_compiler(const std::string& option) const;
  std::string disassemble(const fs::path& object) const;
  void add_libraries();

  const CheckContext& context_;
  fs::path scratch_;
  bool uses_clang_ = false;
  int word_ = 0;
  std::optional<Family> family_;
  std::unique_ptr<Listing> listing_;
  std::unique_ptr<Machine> machine_;
};

}  // namespace landfall::tool::object_checks
