#include "share/runtime/options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "share/port/os_files.hpp"
#include "share/runtime/flag_table.hpp"
#include "share/runtime/java_thread.hpp"
#include "share/utilities/host.hpp"
#include "share/utilities/log_option.hpp"
#include "share/utilities/sizes.hpp"
#include "share/utilities/words.hpp"

namespace landfall {
namespace {

/// The launcher's module options become properties. Those that end in a dot are numbered.
struct ModuleOption {
  std::string_view prefix;
  std::string_view property;
};

constexpr ModuleOption kModuleOptions[] = {
    {"--add-exports=", "jdk.module.addexports."},
    {"--add-modules=", "jdk.module.addmods."},
    {"--add-opens=", "jdk.module.addopens."},
    {"--add-reads=", "jdk.module.addreads."},
    {"--enable-native-access=", "jdk.module.enable.native.access."},
    {"--illegal-native-access=", "jdk.module.illegal.native.access"},
    {"--limit-modules=", "jdk.module.limitmods"},
    {"--module-path=", "jdk.module.path"},
    {"--patch-module=", "jdk.module.patch."},
    {"--upgrade-module-path=", "jdk.module.upgrade.path"},
};

struct SizeOption {
  std::string_view prefix;
  uint64_t Flags::* member;
  std::string_view meaning;
  uint64_t minimum = 0;
  uint64_t maximum = INT64_MAX;
};

constexpr SizeOption kSizeOptions[] = {
    {"-Xmx", &Flags::max_heap_size, "maximum heap size", 1},
    {"-XX:MaxHeapSize=", &Flags::max_heap_size, "maximum heap size", 1},
    {"-Xms", &Flags::initial_heap_size, "initial heap size"},
    {"-Xmn", &Flags::young_size, "initial young generation size", 1},
    {"-Xss", &Flags::thread_stack_size, "thread stack size", 0, kGigabyte},
};

/// Options that stand for others.
struct Alias {
  std::string_view option;
  std::string_view meaning;
};

constexpr Alias kAliases[] = {
    {"-verbose", "-Xlog:class+load,class+unload"},
    {"-verbose:class", "-Xlog:class+load,class+unload"},
    {"-verbose:gc", "-Xlog:gc"},
    {"-verbose:jni", "-Xlog:jni+resolve=debug"},
    {"-verbose:module", "-Xlog:module+load"},
    {"-XX:+PrintGC", "-Xlog:gc"},
    {"-XX:+PrintGCDetails", "-Xlog:gc*"},
    {"-Xlog", "-Xlog:all"},
    {"-Xrs", "-XX:+ReduceSignalUsage"},
    {"-Xshare:auto", "-XX:+UseSnapshot"},
    {"-Xshare:on", "-XX:+UseSnapshot"},
    {"-Xshare:off", "-XX:-UseSnapshot"},
    {"-Xfuture", "-Xverify:all"},
    {"-Xverify", "-Xverify:all"},
    {"-noverify", "-Xverify:none"},
    {"-XX:+BytecodeVerificationLocal", "-Xverify:all"},
    {"-XX:+BytecodeVerificationRemote", "-Xverify:remote"},
    {"-XX:-BytecodeVerificationRemote", "-Xverify:none"},
    {"-Xbatch", "-XX:-BackgroundCompilation"},
    {"-XX:+VerifyIterativeGVN", "-XX:VerifyIterativeGVN=1"},
    {"-XX:-VerifyIterativeGVN", "-XX:VerifyIterativeGVN=0"},
};

/// They choose among engines and checks of HotSpot's, and a program cannot tell the difference.
constexpr std::string_view kIgnoredOptions =
    "-Xcheck:jni -Xnoclassgc -Xdebug -Xnoagent "
    "-Xdiag -Xlog:async -XX:-PrintGC -XX:-PrintGCDetails -XX:-BytecodeVerificationLocal";
constexpr std::string_view kIgnoredPrefixes[] = {"-XX:Flags=", "-XXaltjvm=", "-Xmaxf", "-Xminf", "-Xmaxjitcodesize"};

constexpr std::string_view kAgentPrefixes[] = {"-agentlib:", "-agentpath:", "-javaagent:", "-Xrun"};

bool starts_with_any(std::string_view text, std::span<const std::string_view> prefixes) {
  return std::ranges::any_of(prefixes, [text](std::string_view prefix) { return text.starts_with(prefix); });
}

/// Removes `prefix` from `text` if it is there.
bool strip(std::string_view& text, std::string_view prefix) {
  const bool is_there = text.starts_with(prefix);
  text.remove_prefix(is_there ? prefix.size() : 0);
  return is_there;
}

bool is_reserved_module_property(std::string_view name) {
  return std::ranges::any_of(kModuleOptions, [name](const ModuleOption& option) {
    const std::string_view stem = option.property.substr(0, option.property.find_last_not_of('.') + 1);
    return name.starts_with(stem) && (name.size() == stem.size() || name[stem.size()] == '.');
  });
}

bool is_from_launcher(std::string_view option) {
  constexpr std::string_view kPrefixes[] = {"-Djava.class.path", "-Dsun.java.command", "-Dsun.java.launcher"};
  return starts_with_any(option, kPrefixes);
}

class OptionParser {
 public:
  OptionParser(Flags& flags, Options& options) : flags_(flags), options_(options) {}

  /// Each of these returns whether the option was of its kind.
  bool parse(std::string_view option) {
    if (const Alias* const alias = std::ranges::find(kAliases, option, &Alias::option); alias != std::end(kAliases)) {
      option = alias->meaning;
    }
    return parse_property(option) || parse_module_option(option) || parse_size_option(option) ||
           parse_assertions(option) || is_one_of(option, kIgnoredOptions) ||
           starts_with_any(option, kIgnoredPrefixes) || parse_logging(option) || parse_verification(option) ||
           parse_engine(option) || parse_boot_path(option) || parse_other(option);
  }

 private:
  bool parse_property(std::string_view option) {
    if (!strip(option, "-D")) {
      return false;
    }
    const std::string_view name = option.substr(0, option.find('='));
    if (is_reserved_module_property(name)) {
      print_warning(fmt::format("Ignoring system property option '{}': the name is reserved for internal use.", name));
      return true;
    }
    const std::string_view value = option.substr(std::min(name.size() + 1, option.size()));
    if (is_one_of(name, "java.ext.dirs java.endorsed.dirs") && !value.empty() && value != "\"\"") {
      throw OptionError(
          fmt::format("-D{} is not supported. Use the class path or --upgrade-module-path instead.", option));
    }
    if (name == "com.sun.management.jmxremote.port") {
      print_warning(fmt::format("Ignoring -D{}: Landfall does not start the remote management agent.", name));
    }
    if (name.starts_with("jdk.internal.lambda.")) {
      flags_.shortcut_lambdas = false;  // Only the library's own factory heeds these.
    }
    add_property(name, value);
    return true;
  }

  bool parse_module_option(std::string_view option) {
    for (size_t index = 0; index < std::size(kModuleOptions); index++) {
      const auto& [prefix, property] = kModuleOptions[index];
      if (!strip(option, prefix)) {
        continue;
      }
      if (prefix == "--patch-module=") {
        add_patch(option);
      }
      const std::string number = property.ends_with('.') ? std::to_string(module_option_counts_[index]++) : "";
      add_property(std::string(property) + number, option);
      return true;
    }
    return false;
  }

  void add_patch(std::string_view patch) {
    constexpr std::string_view kBase = "java.base=";
    if (patch.find('=') == std::string_view::npos) {
      throw OptionError("Missing '=' after module name");
    }
    if (patch.starts_with(kBase) && std::exchange(is_base_patched_, true)) {
      throw OptionError("Cannot specify java.base more than once to --patch-module");
    }
    flags_.patch_modules.emplace_back(patch);
  }

  bool parse_size_option(std::string_view option) {
    for (const SizeOption& known : kSizeOptions) {
      if (!option.starts_with(known.prefix)) {
        continue;
      }
      const std::optional<uint64_t> size = parse_size(option.substr(known.prefix.size()));
      if (!size.has_value() || *size < known.minimum) {
        throw OptionError(fmt::format("Invalid {}: {}", known.meaning, option));
      }
      if (*size > known.maximum) {
        throw OptionError(fmt::format("Invalid {}: {}\nThe specified size exceeds the maximum representable size.",
                                      known.meaning, option));
      }
      flags_.*known.member = *size;
      return true;
    }
    return false;
  }

  bool parse_assertions(std::string_view option) {
    const std::string_view name = option.substr(0, option.find(':'));
    const bool is_enabled = name.starts_with("-e");
    if (is_one_of(option, "-esa -dsa -enablesystemassertions -disablesystemassertions")) {
      options_.assertions.system_default = is_enabled;
    } else if (!is_one_of(name, "-ea -da -enableassertions -disableassertions")) {
      return false;
    } else if (option.size() <= name.size() + 1) {
      options_.assertions.user_default = is_enabled;
    } else {
      options_.assertions.add(option.substr(name.size() + 1), is_enabled);
    }
    return true;
  }

  bool parse_logging(std::string_view option) {
    std::string_view text = option;
    const bool is_gc_file = strip(text, "-Xloggc:");
    if (!is_gc_file && !strip(text, "-Xlog:")) {
      return false;
    }
    try {
      if (is_gc_file) {
        apply_log_option(parse_log_option(fmt::format("gc:file=\"{}\"", text)));
      } else if (text == "help") {
        options_.wants_log_help = true;
      } else if (text == "disable") {
        disable_logging();
      } else {
        apply_log_option(parse_log_option(text));
      }
    } catch (const std::exception& error) {
      throw OptionError(fmt::format("{}\nInvalid -Xlog option '{}'", error.what(), option));
    }
    return true;
  }

  bool parse_verification(std::string_view option) {
    if (option == "-Xverify:all") {
      flags_.verify = VerifyMode::All;
    } else if (option == "-Xverify:remote") {
      flags_.verify = VerifyMode::Remote;
    } else if (option == "-Xverify:none") {
      flags_.verify = VerifyMode::None;
      print_warning("Options -Xverify:none and -noverify are deprecated.");
    } else if (option.starts_with("-Xverify")) {
      throw OptionError(fmt::format("Unrecognized verification option: {}", option));
    } else {
      return false;
    }
    return true;
  }

  bool parse_engine(std::string_view option) {
    if (option == "-Xint") {
      flags_.mode = ExecutionMode::Interpreted;
    } else if (option == "-Xmixed") {
      flags_.mode = ExecutionMode::Mixed;
    } else if (option == "-Xcomp") {
      flags_.mode = ExecutionMode::Compiled;
    } else if (!strip(option, "-XX:CompileCommand=")) {
      return false;
    } else if (const std::optional<CompileCommand> command = CompileCommand::parse(option)) {
      flags_.compile_commands.push_back(*command);
    } else {
      print_warning(fmt::format("Ignoring CompileCommand '{}': name a method as in java/lang/String.indexOf", option));
    }
    return true;
  }

  bool parse_boot_path(std::string_view option) {
    if (option.starts_with("-Xbootclasspath:") || option.starts_with("-Xbootclasspath/p:")) {
      throw OptionError(fmt::format("{} is no longer a supported option.", option.substr(0, option.find(':'))));
    }
    if (!strip(option, "-Xbootclasspath/a:")) {
      return false;
    }
    for (const std::string_view entry : split(option, os::kPathSeparator)) {
      if (!entry.empty()) {
        flags_.boot_class_path_append.emplace_back(entry);
      }
    }
    return true;
  }

  bool parse_other(std::string_view option) {
    if (starts_with_any(option, kAgentPrefixes)) {
      throw OptionError(fmt::format("Landfall does not support agents or debuggers: {}", option));
    }
    if (option.starts_with("-XX:StartFlightRecording") || option == "-Xshare:dump") {
      throw OptionError(fmt::format("Landfall does not support {}", option));
    }
    if (option == "--enable-preview") {
      flags_.enable_preview = true;
      return true;
    }
    if (strip(option, "--finalization=")) {
      if (option != "enabled" && option != "disabled") {
        throw OptionError(fmt::format("Invalid finalization value '{}', must be 'disabled' or 'enabled'.", option));
      }
      flags_.finalization = option == "enabled";
      return true;
    }
    if (strip(option, "--sun-misc-unsafe-memory-access=")) {
      if (!is_one_of(option, "allow warn debug deny")) {
        throw OptionError(
            fmt::format("Value specified to --sun-misc-unsafe-memory-access not recognized: '{}'", option));
      }
      add_property("sun.misc.unsafe.memory.access", option);
      return true;
    }
    if (option.starts_with("--illegal-access=")) {
      print_warning(fmt::format("Ignoring option {}; support was removed in 17.0", option));
      return true;
    }
    if (option.starts_with("-XX:OnError=") || option.starts_with("-XX:OnOutOfMemoryError=")) {
      print_warning(fmt::format("Ignoring option {}; Landfall runs no commands on errors.", option));
    }
    return strip(option, "-XX:") && set_flag(flags_, option);
  }

  void add_property(std::string_view name, std::string_view value) {
    options_.properties.push_back({.name = std::string(name), .value = std::string(value)});
  }

  Flags& flags_;
  Options& options_;
  uint32_t module_option_counts_[std::size(kModuleOptions)] = {};
  bool is_base_patched_ = false;
};

[[noreturn]] void refuse_unknown(std::string_view option) {
  if (!strip(option, "-XX:")) {
    throw OptionError(fmt::format("Unrecognized option: {}", option));
  }
  std::ignore = strip(option, "+") || strip(option, "-");
  const std::string suggestion = suggest_flag(flag_name_of(option));
  const std::string hint = suggestion.empty() ? "" : fmt::format("\nDid you mean '{}'?", suggestion);
  throw OptionError(fmt::format("Unrecognized VM option '{}'{}", option, hint));
}

}  // namespace

Options parse_options(std::span<const std::string> arguments, bool ignore_unknown, Flags& flags) {
  // These two govern the options before them too.
  for (const std::string_view option : arguments) {
    if (option.starts_with("-XX:") &&
        (option.ends_with("IgnoreUnrecognizedVMOptions") || option.ends_with("PrintWarnings"))) {
      set_flag(flags, option.substr(option.find(':') + 1));
    }
  }
  const bool ignores_all = flags.ignore_unrecognized_options;

  Options options;
  OptionParser parser(flags, options);
  for (const std::string& option : arguments) {
    const bool may_be_unknown =
        ignores_all || (ignore_unknown && (option.starts_with("-X") || option.starts_with('_')));
    if (!parser.parse(option) && !may_be_unknown) {
      refuse_unknown(option);
    }
    if (!is_from_launcher(option)) {
      options.input_arguments.push_back(option);
    }
  }
  if (flags.thread_stack_size != 0 && flags.thread_stack_size < JavaThread::kMinimumStackSize) {
    throw OptionError(fmt::format("The Java thread stack size specified is too small. Specify at least {}k",
                                  JavaThread::kMinimumStackSize / kKilobyte));
  }
  if (flags.max_heap_size == 0 && flags.max_ram != 0) {
    flags.max_heap_size = static_cast<uint64_t>(static_cast<double>(flags.max_ram) * flags.max_ram_percentage / 100);
  }
  return options;
}

Options& vm_options() {
  static Options& options = *new Options;  // Never destroyed: daemon threads outlive the destructors of statics.
  return options;
}

}  // namespace landfall
