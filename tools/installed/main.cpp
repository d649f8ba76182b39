// `landfall` as it is installed: the commands for running Java, without those that need the sources.
#include "tools/installed/homes.hpp"
#include "tools/installed/registration.hpp"
#include "tools/landfall/commands.hpp"
#include "tools/landfall/error.hpp"
#include "tools/landfall/image.hpp"
#include "tools/landfall/process.hpp"

namespace landfall::tool {
namespace {

constexpr Option kStockJdkOption{"--jdk", "N|PATH", "the JDK release, or the folder of a stock JDK"};

StockJdk chosen_jdk(const fs::path& root, const Arguments& arguments) {
  return StockJdk::find({root}, arguments.value(kStockJdkOption));
}

/// Of the JDKs in the usual places.
std::vector<fs::path> registered_jdks(const Installation& installation) {
  std::vector<fs::path> homes;
  for (const StockJdk& jdk : StockJdk::all(installation)) {
    if (is_registered(installation, jdk.home)) {
      homes.push_back(jdk.home);
    }
  }
  return homes;
}

int run_java(const fs::path& root, const Arguments& arguments) {
  Words command{current_home({root}, chosen_jdk(root, arguments)) / "bin/java"};
  append(command, arguments.rest());
  become(command);
}

int run_home(const fs::path& root, const Arguments& arguments) {
  fmt::print("{}\n", current_home({root}, chosen_jdk(root, arguments)).string());
  return 0;
}

int run_register(const fs::path& root, const Arguments& arguments) {
  const fs::path home = chosen_jdk(root, arguments).home;
  register_vm({root}, home);
  report_progress(
      fmt::format("{0}/bin/java -landfall runs Landfall; to undo: landfall unregister --jdk {0}", home.string()));
  return 0;
}

int run_unregister(const fs::path& root, const Arguments& arguments) {
  const fs::path home = chosen_jdk(root, arguments).home;
  unregister_vm(home);
  report_progress(fmt::format("{} does not offer Landfall", home.string()));
  return 0;
}

int run_refresh(const fs::path& root, const Arguments& /*arguments*/) {
  for (const fs::path& home : made_homes({root})) {
    if (const fs::path jdk = Image::read(home).jdk; fs::exists(jdk / "lib/modules")) {
      current_home({root}, StockJdk::find({root}, jdk));
    } else {
      report_progress(fmt::format("removing {}, whose JDK {} is gone", home.string(), jdk.string()));
      fs::remove_all(home);
    }
  }
  current_home({root}, StockJdk::find({root}, ""));
  for (const fs::path& jdk : registered_jdks({root})) {
    register_vm({root}, jdk);
  }
  return 0;
}

int run_clean(const fs::path& root, const Arguments& /*arguments*/) {
  for (const fs::path& jdk : registered_jdks({root})) {
    unregister_vm(jdk);
  }
  for (const fs::path& home : made_homes({root})) {
    fs::remove_all(home);
    std::error_code holds_jdks;
    fs::remove(home.parent_path(), holds_jdks);
  }
  return 0;
}

}  // namespace

std::vector<Command> all_commands() {
  return {{"java", "JAVA-ARGUMENTS...", "Run java on Landfall.", false, {kStockJdkOption}, run_java},
          {"home", "", "Print a JAVA_HOME whose VM is Landfall.", false, {kStockJdkOption}, run_home},
          {"register", "", "Add Landfall to a JDK's VMs, as `java -landfall`.", false, {kStockJdkOption}, run_register},
          {"unregister", "", "Undo `register`.", false, {kStockJdkOption}, run_unregister},
          {"refresh", "", "Bring each JAVA_HOME and registration up to date with its JDK.", false, {}, run_refresh},
          {"clean", "", "Remove each JAVA_HOME and registration, before uninstalling.", false, {}, run_clean},
          completion_command()};
}

}  // namespace landfall::tool

int main(int argc, char** argv) {
  using namespace landfall::tool;
  std::error_code no_proc;
  const fs::path folder = fs::read_symlink("/proc/self/exe", no_proc).parent_path();
  if (no_proc) {
    report_progress("/proc is not mounted, and Java's launcher needs it");
    return 1;
  }
  return dispatch((folder / LANDFALL_BIN_TO_ROOT).lexically_normal(), Words(argv + 1, argv + argc));
}
