// Choosing a new port's sysroot, compiler and emulator. Nothing is known of any CPU: each choice is tried.
#include "tools/landfall/new_port/port_plan.hpp"

#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <map>

#include "tools/landfall/build.hpp"
#include "tools/landfall/error.hpp"

namespace landfall::tool {
namespace {

constexpr const char* kDefaultCrossCompiler = "clang++-19";

/// Debian has no packages of the architecture in the suite.
class NoSuchArchitecture : public Error {
 public:
  using Error::Error;
};

/// This compiler will not do, but another may.
class UnusableCompiler : public Error {
 public:
  using Error::Error;
};

/// A folder outside the checkout, in which a toolchain file finds cmake/ as it would in toolchains/.
class TrialFolder {
 public:
  explicit TrialFolder(const fs::path& root) {
    std::string pattern = fs::temp_directory_path() / "landfall-port-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) {
      throw Error("cannot make a folder in {}", fs::temp_directory_path().string());
    }
    path_ = pattern;
    fs::create_directory(path_ / "toolchains");
    fs::create_directory_symlink(root / "cmake", path_ / "cmake");
    fs::create_directory_symlink(root / "tools", path_ / "tools");
  }
  TrialFolder(const TrialFolder&) = delete;
  TrialFolder& operator=(const TrialFolder&) = delete;
  ~TrialFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

using Answers = std::map<std::string, Words>;

Answers ask_cmake(const fs::path& root, const std::string& definition) {
  std::string log;
  const Words command{"cmake", "-D" + definition, "-P", root / "cmake/resolve_toolchain.cmake"};
  const int status = run_reading_lines(command, [&](const std::string& line) {
    log += line + '\n';
    if (line.starts_with("-- Making ") || line.starts_with("-- Waiting ")) {
      fmt::print(stderr, "{}\n", line);
    }
  });
  if (log.find("did not find any indices for architecture") != std::string::npos) {
    throw NoSuchArchitecture("no packages");
  }
  if (status != 0) {
    const Words lines = split(log, "\n");
    const auto apt = std::ranges::find_if(lines, [](const std::string& line) { return line.starts_with("E: "); });
    if (apt != lines.end()) {
      throw Error("Debian's packages could not be fetched: {}", apt->substr(3));
    }
    if (log.find("_landfall_add_readdir_shim") != std::string::npos) {
      throw UnusableCompiler("{}", complaint_of({.status = status, .output = log, .errors = ""}));
    }
    throw Error("{}", first_cmake_error(log));
  }
  Answers answers;
  for (const auto& [key, value] : parse_key_values(log)) {
    answers[key].push_back(value);
  }
  return answers;
}

/// What dpkg calls the target, or its triple; empty if dpkg does not know it.
std::string ask_dpkg(const std::string& option, const std::string& variable) {
  const Outcome outcome =
      capture({"env", "-i", "PATH=" + environment_variable("PATH"), "dpkg-architecture", option, "--query", variable});
  const Words words = split(outcome.output, "\n");
  return outcome.status != 0 || words.empty() ? "" : words.front();
}

Words bare_compiler(const PortPlan& plan) {
  Words command{plan.compiler.empty() ? kDefaultCrossCompiler : plan.compiler};
  if (fs::path(command.front()).filename().string().find("clang") != std::string::npos) {
    command.push_back("--target=" + plan.triple);
  }
  append(command, plan.flags);
  return command;
}

class Planner {
 public:
  Planner(const fs::path& root, PortPlan wishes) : root_(root), wishes_(std::move(wishes)), folder_(root) {}

  PortPlan plan() {
    identify_target();
    if (ask_cmake(root_, "TRIPLE=" + wishes_.triple).contains("host")) {
      return plan_for_this_machine();
    }
    find_emulators();
    if (!wishes_.sysroot.empty()) {
      return with_a_compiler(wishes_);
    }
    const Words suites = wishes_.debian_suite.empty() ? Words{"bookworm", "sid"} : Words{wishes_.debian_suite};
    for (const std::string& suite : suites) {
      PortPlan plan = wishes_;
      plan.debian_suite = suite;
      try {
        return with_a_compiler(plan);
      } catch (const NoSuchArchitecture&) {
        report_progress(fmt::format("Debian {} has no packages for {}", suite, plan.debian_arch));
      }
    }
    return with_cross_packages();
  }

 private:
  /// Refuses a wrong triple before anything is fetched.
  void identify_target() {
    const std::string& triple = wishes_.triple;
    const std::string arch = ask_dpkg("-t" + triple, "DEB_HOST_ARCH");
    gnu_triple_ = arch.empty() ? triple : ask_dpkg("-a" + arch, "DEB_HOST_GNU_TYPE");
    is_debians_ = !arch.empty();
    const bool has_gcc = capture({"env", triple + "-g++", "--version"}).status == 0;
    if (!is_debians_ && !has_gcc) {
      try {
        TargetFacts::ask(root_, bare_compiler(wishes_));
      } catch (const Error& error) {
        throw UsageError("neither Debian nor the compiler knows the triple {} ({})", triple, error.what());
      }
    }
    if (!wishes_.sysroot.empty()) {
      return;
    }
    if (wishes_.debian_arch.empty()) {
      wishes_.debian_arch = arch;
    }
    if (wishes_.debian_arch.empty()) {
      throw UsageError("Debian has no architecture with the triple {}: give --debian-arch, or --sysroot DIR", triple);
    }
    const std::string its_triple = ask_dpkg("-a" + wishes_.debian_arch, "DEB_HOST_GNU_TYPE");
    if (its_triple.empty()) {
      throw UsageError("Debian has no architecture named '{}'{}", wishes_.debian_arch,
                       is_debians_ ? fmt::format("; {} is its {}", triple, arch) : "");
    }
    if (is_debians_ && arch != wishes_.debian_arch) {
      throw UsageError("the triple of Debian's {} is {}, not {}", wishes_.debian_arch, its_triple, triple);
    }
    gnu_triple_ = its_triple;
    is_debians_ = true;
  }

  PortPlan plan_for_this_machine() const {
    if (fs::exists(toolchain_file(root_, host_port_name()))) {
      throw UsageError("{} is this machine's CPU, which has the port {}", wishes_.triple, host_port_name());
    }
    PortPlan plan = wishes_;
    plan.debian_arch.clear();
    plan.qemu.clear();
    plan.facts = TargetFacts::ask(root_, {"c++"});
    return plan;
  }

  void find_emulators() {
    if (wishes_.qemu == "none") {
      return;
    }
    if (!wishes_.qemu.empty()) {
      emulators_ = ask_cmake(root_, "EMULATOR=" + wishes_.qemu).at("emulator");
      return;
    }
    const fs::path any = ask_cmake(root_, "EMULATOR=qemu-x86_64").at("emulator").front();
    for (const fs::directory_entry& entry : fs::directory_iterator(any.parent_path())) {
      if (!entry.is_symlink() && entry.path().filename().string().starts_with("qemu-")) {
        emulators_.push_back(entry.path());
      }
    }
    std::ranges::sort(emulators_);
  }

  void install_gcc() const {
    const std::string gcc = gnu_triple_ + "-g++";
    if (capture({"env", gcc, "--version"}).status == 0) {
      return;
    }
    if (!is_debians_ || !is_cross_gcc_name(gcc)) {
      throw UnusableCompiler("it is not on PATH");
    }
    if (run_showing_progress({root_ / "tools/install-packages", gcc}) != 0) {
      throw UnusableCompiler("it could not be installed");
    }
  }

  PortPlan with_cross_packages() const {
    try {
      install_gcc();
    } catch (const UnusableCompiler&) {
      throw Error("no Debian packages for {} could be had, native or cross: give --sysroot DIR", wishes_.triple);
    }
    report_progress("taking the C and C++ libraries of Debian's cross compiler instead");
    PortPlan plan = wishes_;
    plan.sysroot = "/usr/" + gnu_triple_;
    plan.compiler = gnu_triple_ + "-g++";
    return with_a_compiler(plan);
  }

  /// Clang and lld if they can do it, since they need no package for each CPU; otherwise the CPU's GCC.
  PortPlan with_a_compiler(PortPlan plan) const {
    Words complaints;
    for (const std::string& compiler : plan.compiler.empty() ? Words{"", gnu_triple_ + "-g++"} : Words{plan.compiler}) {
      plan.compiler = compiler;
      try {
        if (compiler == gnu_triple_ + "-g++") {
          install_gcc();
        }
        return tried(plan);
      } catch (const UnusableCompiler& error) {
        complaints.push_back(fmt::format("{}: {}", bare_compiler(plan).front(), error.what()));
      }
    }
    throw Error("no compiler makes a working program for {}. {}", plan.triple, fmt::join(complaints, ". "));
  }

  template <typename Action>
  static auto blaming_the_compiler(const Action& action) {
    try {
      return action();
    } catch (const Error& error) {
      throw UnusableCompiler("{}", error.what());
    }
  }

  PortPlan tried(PortPlan plan) const {
    plan.facts = blaming_the_compiler([&] { return TargetFacts::ask(root_, bare_compiler(plan)); });
    plan.qemu.clear();
    const fs::path file = toolchain_file(folder_.path(), plan.name);
    write_file(file, plan.as_toolchain_file());
    Answers answers = ask_cmake(root_, "TOOLCHAIN=" + file.string());
    const TrialProgram trial =
        blaming_the_compiler([&] { return TrialProgram(root_, answers["compile"], answers["link"], folder_.path()); });

    std::string fault;
    for (const std::string& emulator : emulators_) {
      const std::string complaint = trial.fault_under({emulator, "-L", answers.at("sysroot").front()});
      if (complaint.empty()) {
        plan.qemu = wishes_.qemu.empty() ? fs::path(emulator).filename().string() : wishes_.qemu;
        return plan;
      }
      if (complaint.find("Invalid ELF image") == std::string::npos) {
        fault = fmt::format("under {}, {}", fs::path(emulator).filename().string(), complaint);
      }
    }
    if (!fault.empty()) {
      throw UnusableCompiler("{}", fault);
    }
    if (wishes_.qemu.empty()) {
      throw Error("no emulator of Debian's qemu-user runs {}: give --qemu PROGRAM, or --qemu none", plan.triple);
    }
    if (wishes_.qemu != "none") {
      throw Error("{} is an emulator for another CPU than {}; without --qemu, one is chosen", wishes_.qemu,
                  plan.triple);
    }
    return plan;
  }

  fs::path root_;
  PortPlan wishes_;
  TrialFolder folder_;
  std::string gnu_triple_;  ///< As GCC's programs are named.
  bool is_debians_ = false;
  Words emulators_;
};

}  // namespace

PortPlan complete_plan(const fs::path& root, PortPlan wishes) {
  install_packages(root, {"cross", "triples"});
  if (wishes.debian_mirror.find("debian-ports") != std::string::npos) {
    install_packages(root, {"debian-ports"});
  }
  return Planner(root, std::move(wishes)).plan();
}

}  // namespace landfall::tool
