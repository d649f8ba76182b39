#include "share/utilities/log_option.hpp"

#include <algorithm>
#include <stdexcept>

#include "share/utilities/words.hpp"

namespace landfall {
namespace {

constexpr std::string_view kLevelNames[] = {"trace", "debug", "info", "warning", "error", "off"};

/// The long and short name of each LogDecorator.
constexpr std::string_view kDecoratorNames[] = {"time t",          "utctime utc",  "uptime u",       "timemillis tm",
                                                "uptimemillis um", "timenanos tn", "uptimenanos un", "hostname hn",
                                                "pid p",           "tid ti",       "level l",        "tags tg"};

/// HotSpot's tags are all accepted, so that existing scripts start. Most select nothing here.
constexpr std::string_view kTagNames =
    "add age alloc annotation arguments attach barrier biasedlocking blocks bot breakpoint bytecode cds census class "
    "classhisto cleanup codecache codestrings compaction compilation constantpool constraints container coops cpu cset "
    "data datacreation dcmd decoder defaultmethods director dump dynamic ergo event exceptions exit fingerprint free "
    "freelist gc handshake hashtables heap humongous ihop iklass indy init inlining install instrument interpreter "
    "itables jfr jit jni jvmci jvmti lambda library liveness load loader logging malloc map mark marking membername "
    "memops metadata metaspace methodcomparator methodhandles mirror mmu module monitorinflation monitormismatch "
    "nestmates nmethod nmt normalize numa objecttagging obsolete oldobject oom oopmap oops oopstorage os owner "
    "pagesize parser patch path perf periodic phases plab placeholders preorder preview promotion protectiondomain "
    "ptrqueue purge record redefine ref refine region reloc remset resolve safepoint sampling scavenge sealed setting "
    "smr stackbarrier stackmap stacktrace stackwalk start startup startuptime state stats streaming stringdedup "
    "stringtable subclass survivor suspend sweep symboltable system table task thread throttle time timer tlab "
    "tracking trim unload unshareable update valuebasedclasses verification verify vmmutex vmoperation vmthread "
    "vtables vtablestubs workgang";

LogLevel parse_level(std::string_view name) {
  const auto* const found = std::ranges::find(kLevelNames, lower_case(name));
  if (found == std::end(kLevelNames)) {
    throw std::invalid_argument(fmt::format("Invalid level '{}' in log selection.", name));
  }
  return static_cast<LogLevel>(found - std::begin(kLevelNames));
}

LogSelector parse_selector(std::string_view text) {
  LogSelector selector;
  if (const size_t equals = text.find('='); equals != std::string_view::npos) {
    selector.level = parse_level(text.substr(equals + 1));
    text = text.substr(0, equals);
  }
  if (lower_case(text) == "all") {
    selector.is_wildcard = true;
    return selector;
  }
  if (text.ends_with('*')) {
    selector.is_wildcard = true;
    text.remove_suffix(1);
  }
  for (const std::string_view tag : split(text, '+')) {
    selector.tags.push_back(lower_case(tag));
    if (!is_one_of(selector.tags.back(), kTagNames)) {
      throw std::invalid_argument(fmt::format("Invalid tag '{}' in log selection.", tag));
    }
  }
  return selector;
}

std::string parse_output(std::string_view text) {
  if (text.empty() || text == "stdout" || text == "#0") {
    return "stdout";
  }
  if (text == "stderr" || text == "#1") {
    return "stderr";
  }
  const size_t equals = text.find('=');
  if (text.starts_with("file=")) {
    text.remove_prefix(equals + 1);
  } else if (equals != std::string_view::npos && equals < text.find('"')) {
    throw std::invalid_argument(fmt::format("Unsupported log output type: {}", text.substr(0, equals + 1)));
  }
  if (text.size() >= 2 && text.front() == '"' && text.back() == '"') {
    text = text.substr(1, text.size() - 2);
  }
  return fmt::format("file={}", text);
}

std::vector<LogDecorator> parse_decorators(std::string_view text) {
  std::vector<LogDecorator> decorators;
  if (lower_case(text) == "none") {
    return decorators;
  }
  for (const std::string_view name : split(text, ',')) {
    const auto* const found = std::ranges::find_if(
        kDecoratorNames, [name](std::string_view names) { return is_one_of(lower_case(name), names); });
    if (found == std::end(kDecoratorNames)) {
      throw std::invalid_argument(fmt::format("Invalid decorator '{}'.", name));
    }
    decorators.push_back(static_cast<LogDecorator>(found - std::begin(kDecoratorNames)));
  }
  std::ranges::sort(decorators);
  decorators.erase(std::unique(decorators.begin(), decorators.end()), decorators.end());
  return decorators;
}

void parse_output_options(std::string_view text, LogOption& option) {
  for (const std::string_view setting : split(text, ',')) {
    const std::string_view key = setting.substr(0, setting.find('='));
    const std::optional<uint64_t> value = parse_size(setting.substr(std::min(key.size() + 1, setting.size())));
    if (key == "filecount" && value.has_value()) {
      option.file_count = *value;
    } else if (key == "filesize" && value.has_value()) {
      option.file_size = *value;
    } else if (key != "foldmultilines") {
      throw std::invalid_argument(fmt::format("Invalid option '{}' for log output ({}).", setting, option.output));
    }
  }
}

/// Removes the text up to the next colon that is not between quotes.
std::string_view take_part(std::string_view& text) {
  bool is_quoted = false;
  size_t end = 0;
  for (; end < text.size() && (is_quoted || text[end] != ':'); end++) {
    is_quoted = is_quoted != (text[end] == '"');
  }
  if (is_quoted) {
    throw std::invalid_argument("Missing terminating quote in -Xlog option.");
  }
  const std::string_view part = text.substr(0, end);
  text.remove_prefix(std::min(end + 1, text.size()));
  return part;
}

}  // namespace

std::string_view name_of(LogTag tag) {
  switch (tag) {
    case LogTag::ClassLoad:
      return "class,load";
    case LogTag::ClassInit:
      return "class,init";
    case LogTag::ClassUnload:
      return "class,unload";
    case LogTag::Module:
      return "module,load";
    case LogTag::Gc:
      return "gc";
    case LogTag::GcHeap:
      return "gc,heap";
    case LogTag::Safepoint:
      return "safepoint";
    case LogTag::Thread:
      return "os,thread";
    case LogTag::Jni:
      return "jni,resolve";
    case LogTag::Compiler:
      return "compilation";
    case LogTag::Snapshot:
      return "cds";
    case LogTag::Exceptions:
      return "exceptions";
  }
  return {};
}

std::string_view name_of(LogLevel level) {
  return kLevelNames[static_cast<size_t>(level)];
}

bool LogSelector::matches(LogTag tag) const {
  const std::vector<std::string_view> own = split(name_of(tag), ',');
  const auto is_own = [&own](const std::string& name) { return std::ranges::find(own, name) != own.end(); };
  return std::ranges::all_of(tags, is_own) && (is_wildcard || tags.size() == own.size());
}

LogOption parse_log_option(std::string_view text) {
  LogOption option;
  const std::string_view selectors = take_part(text);
  for (const std::string_view selector : split(selectors.empty() ? "all" : selectors, ',')) {
    option.selectors.push_back(parse_selector(selector));
  }
  option.output = parse_output(take_part(text));
  if (const std::string_view decorators = take_part(text); !decorators.empty()) {
    option.decorators = parse_decorators(decorators);
  }
  if (!text.empty()) {
    parse_output_options(text, option);
  }
  return option;
}

std::string log_help() {
  std::string help =
      "-Xlog Usage: -Xlog[:[selections][:[output][:[decorators][:output-options]]]]\n"
      "  selections      tag1[+tag2...][*][=level], separated by commas; 'all' selects everything\n"
      "  output          stdout, stderr or file=<name>, in which %p is the process id and %t the start time\n"
      "  output-options  filecount=<count>,filesize=<size>\n"
      "-Xlog:disable turns all logging off, warnings too.\n\nAvailable log levels:\n";
  for (const std::string_view level : kLevelNames) {
    help += fmt::format(" {}", level);
  }
  help += "\n\nAvailable log decorators, with their short names:\n";
  for (const std::string_view names : kDecoratorNames) {
    help += fmt::format(" {}\n", names);
  }
  help += "\nTag sets that Landfall writes to:\n";
  for (uint8_t tag = 0; !name_of(static_cast<LogTag>(tag)).empty(); tag++) {
    std::string name(name_of(static_cast<LogTag>(tag)));
    std::ranges::replace(name, ',', '+');
    help += fmt::format(" {}\n", name);
  }
  return help;
}

}  // namespace landfall
