// The file has a line for the key, one for the count of core classes, and then lines of these forms:
//
//     class java/lang/String 1 7 13     a class, and the resolved entries of its constant pool
//     method 3 12                       the 13th method of the fourth class

#include "share/snapshot/startup_record.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <map>
#include <stdexcept>

#include "share/classfile/class_loader_data.hpp"
#include "share/code/code.hpp"
#include "share/objects/class.hpp"
#include "share/port/os_files.hpp"
#include "share/snapshot/snapshot_key.hpp"
#include "share/utilities/flags.hpp"
#include "share/utilities/host.hpp"
#include "share/utilities/words.hpp"

namespace landfall {
namespace {

std::string key_line() {
  const SnapshotKey key = SnapshotKey::of_this_run();
  return fmt::format("key {:x} {:x} {:x}", key.vm, key.library, key.options);
}

// Until something is unloaded, metadata lies in the order in which it was made, and that is how times are told here.

/// Oldest first, so each follows its supertypes.
std::vector<const Class*> named_boot_classes() {
  std::vector<const Class*> classes;
  for (const Class* klass = ClassLoaderData::boot().first_class(); klass != nullptr; klass = klass->next_in_loader) {
    if (!klass->is_hidden) {
      classes.push_back(klass);
    }
  }
  std::ranges::reverse(classes);
  return classes;
}

size_t count_core_classes(const std::vector<const Class*>& classes) {
  std::vector<Class*> others = ClassLoaderData::all_classes();
  std::erase_if(others, [](const Class* klass) { return klass->loader_data->is_boot(); });
  const Class* const first_other = others.empty() ? nullptr : std::ranges::min(others);
  const auto is_later = [&](const Class* klass) { return first_other != nullptr && klass > first_other; };
  return static_cast<size_t>(std::ranges::find_if(classes, is_later) - classes.begin());
}

const Code* first_translation(const Method& method) {
  const Code* code = AtomicAccess::load_acquire(&method.code).get();
  while (code != nullptr && code->older) {
    code = code->older.get();
  }
  return code;
}

std::string describe_this_run() {
  const std::vector<const Class*> classes = named_boot_classes();
  std::string text = fmt::format("{}\ncore {}\n", key_line(), count_core_classes(classes));
  std::map<const Code*, std::string> method_lines;
  for (size_t number = 0; number < classes.size(); ++number) {
    const Class& klass = *classes[number];
    text += fmt::format("class {}", klass.name->view());
    for (uint16_t index = 1; index < klass.pool.length(); ++index) {
      text += klass.pool.resolved<void>(index) != nullptr ? fmt::format(" {}", index) : "";
    }
    text += '\n';
    for (size_t position = 0; position < klass.methods.size(); ++position) {
      if (const Code* const code = first_translation(klass.methods[position])) {
        method_lines[code] = fmt::format("method {} {}\n", number, position);
      }
    }
  }
  for (const auto& [code, line] : method_lines) {
    text += line;
  }
  return text;
}

/// False if the line is malformed.
bool parse_line(std::string_view line, StartupRecord& record) {
  const std::vector<std::string_view> words = split(line, ' ');
  const bool is_class = words.size() >= 2 && words[0] == "class";
  std::vector<uint32_t> numbers;
  for (size_t index = is_class ? 2 : 1; index < words.size(); ++index) {
    const std::optional<uint64_t> number = parse_size(words[index]);
    if (!number || *number > UINT16_MAX) {
      return false;
    }
    numbers.push_back(static_cast<uint32_t>(*number));
  }
  if (is_class) {
    record.classes.push_back({std::string(words[1]), std::move(numbers)});
  } else if (numbers.size() == 2 && words[0] == "method" && numbers[0] < record.classes.size()) {
    record.methods.push_back({numbers[0], numbers[1]});
  } else if (numbers.size() == 1 && words[0] == "core") {
    record.core_count = numbers[0];
  } else {
    return line.empty();
  }
  return true;
}

}  // namespace

void StartupRecord::save_if_asked() {
  const std::string& path = flags().record_startup_to;
  if (!path.empty() && !os::replace_file(path, describe_this_run())) {
    print_warning(fmt::format("Cannot write {}: {}", path, std::strerror(errno)));
  }
}

StartupRecord StartupRecord::load(const std::string& path) {
  const std::optional<std::string> text = os::read_file(path);
  if (!text) {
    throw std::runtime_error(fmt::format("Cannot read {}: {}", path, std::strerror(errno)));
  }
  const std::vector<std::string_view> lines = split(*text, '\n');
  if (lines.empty() || lines.front() != key_line()) {
    throw std::runtime_error(fmt::format("{} was not recorded with this VM, JDK and options", path));
  }
  StartupRecord record;
  for (size_t index = 1; index < lines.size(); ++index) {
    if (!parse_line(lines[index], record)) {
      throw std::runtime_error(fmt::format("Line {} of {} is malformed", index + 1, path));
    }
  }
  return record;
}

}  // namespace landfall
