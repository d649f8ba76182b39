#include "tools/landfall/ladder/faults.hpp"

#include <algorithm>
#include <cstdio>
#include <sstream>

#include "tools/landfall/error.hpp"
#include "tools/landfall/folder_lock.hpp"
#include "tools/landfall/ladder/output.hpp"

namespace landfall::tool {
namespace {

void add_fault_line(std::vector<PlantedFault>& faults, const std::string& key, const std::string& value) {
  if (key == "fault") {
    faults.emplace_back().name = value;
    return;
  }
  if (faults.empty()) {
    throw Error("'{}' comes before any 'fault'", key);
  }
  PlantedFault& fault = faults.back();
  if (key == "port") {
    fault.port = value;
  } else if (key == "step") {
    fault.step = find_step(value).name;
  } else if (key == "file") {
    const fs::path file = fs::path(value).lexically_normal();
    if (file.empty() || file.is_absolute() || *file.begin() == "..") {
      throw Error("'{}' is not a path within the checkout", value);
    }
    fault.edits.emplace_back().file = file;
  } else if (key != "old" && key != "new") {
    throw Error("'{}' is none of fault, port, step, file, old and new", key);
  } else if (fault.edits.empty()) {
    throw Error("'{}' comes before any 'file'", key);
  } else {
    std::string& text = key == "old" ? fault.edits.back().old_text : fault.edits.back().new_text;
    text += (text.empty() ? "" : "\n") + value;
  }
}

/// Touches only the files that differ, so that the copy's builds stay warm. Build folders are left alone.
void mirror_checkout(const fs::path& from, const fs::path& to, bool is_top = true) {
  const auto is_left_alone = [&](const fs::path& name) {
    return is_top && (name == "build" || name.string().starts_with('.'));
  };
  fs::create_directories(to);
  for (const fs::path& old : std::vector<fs::path>(fs::directory_iterator(to), {})) {
    if (!is_left_alone(old.filename()) && !fs::exists(from / old.filename())) {
      fs::remove_all(old);
    }
  }
  for (const fs::directory_entry& entry : fs::directory_iterator(from)) {
    const fs::path copy = to / entry.path().filename();
    if (is_left_alone(copy.filename())) {
      continue;
    }
    if (entry.is_directory()) {
      mirror_checkout(entry.path(), copy, false);
    } else if (entry.is_regular_file() && (!fs::exists(copy) || read_file(copy) != read_file(entry.path()))) {
      fs::copy_file(entry.path(), copy, fs::copy_options::overwrite_existing);
    }
  }
}

void plant(const PlantedFault& fault, const fs::path& copy) {
  for (const PlantedFault::Edit& edit : fault.edits) {
    write_file(copy / edit.file, fault.apply(edit, read_file(copy / edit.file)));
  }
}

bool is_in_description(const PlantedFault& fault) {
  return std::ranges::all_of(fault.edits, [](const PlantedFault::Edit& edit) { return edit.file.ends_with(".cpu"); });
}

/// A fault in a description can show only in the steps that read it, and must show there without the VM.
Climb climb_copy(const fs::path& copy, const PlantedFault& fault) {
  ClimbRequest request{.root = copy,
                       .configuration = {},
                       .port_options = {"--port", fault.port},
                       .steps = steps_until(find_step(fault.step)),
                       .stops_at_failure = true,
                       .without_vm = is_in_description(fault)};
  request.configuration.port = fault.port;
  std::erase_if(request.steps, [&](const Step* step) { return is_in_description(fault) && !step->reads_description; });
  return climb_ladder(request, [](const StepResult& /*result*/) {});
}

/// A ladder that fails anyway would seem to catch everything.
void require_sound_port(const fs::path& copy, const std::string& port, const std::vector<PlantedFault>& faults) {
  std::map<bool, const PlantedFault*> highest_of_kind;
  for (const PlantedFault& fault : faults) {
    if (fault.port == port) {
      const PlantedFault*& highest = highest_of_kind[is_in_description(fault)];
      highest = highest == nullptr || &find_step(fault.step) > &find_step(highest->step) ? &fault : highest;
    }
  }
  for (const auto& [kind, highest] : highest_of_kind) {
    report_progress(fmt::format("climbing {} to \"{}\" with no fault", port, find_step(highest->step).title));
    const Climb climb = climb_copy(copy, *highest);
    if (const StepResult* const failed = climb.first_failure()) {
      fmt::print(stderr, "{}", format_step(*failed, false));
      throw Error("{} fails with no fault planted", port);
    }
  }
}

bool is_caught(const fs::path& copy, const PlantedFault& fault, bool verbose) {
  const Climb climb = climb_copy(copy, fault);
  const StepResult* const failed = climb.first_failure();
  const bool caught = failed != nullptr && failed->step->name == fault.step;
  std::string verdict = "MISSED by " + fault.step;
  if (failed != nullptr) {
    verdict =
        caught ? "caught by " + fault.step : fmt::format("WRONG STEP: {}, not {}", failed->step->name, fault.step);
    verdict += ": " + failed->reason;
  }
  fmt::print("{:<28} {:<18} {}\n", fault.name, fault.port, verdict);
  if (failed != nullptr && (verbose || !caught)) {
    fmt::print("{}{}\n", format_step(*failed, false), format_next_action(climb.next));
  }
  std::fflush(stdout);
  return caught;
}

}  // namespace

std::string PlantedFault::apply(const Edit& edit, std::string contents) const {
  const size_t at = contents.find(edit.old_text);
  if (at == std::string::npos || contents.find(edit.old_text, at + 1) != std::string::npos) {
    throw Error("the fault {} needs exactly one '{}' in {}", name, edit.old_text, edit.file);
  }
  return contents.replace(at, edit.old_text.size(), edit.new_text);
}

std::vector<PlantedFault> parse_faults(const std::string& text, const std::string& source) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  std::istringstream lines(text.starts_with(kByteOrderMark) ? text.substr(kByteOrderMark.size()) : text);
  std::vector<PlantedFault> faults;
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    number++;
    line.erase(line.find_last_not_of(" \t\r") + 1);
    line.erase(0, line.find_first_not_of(" \t"));
    if (line.empty() || line.starts_with('#')) {
      continue;
    }
    const size_t space = std::min(line.find_first_of(" \t"), line.size());
    const std::string key = lower_case(line.substr(0, space));
    // Source text keeps its indentation.
    const size_t start = key == "old" || key == "new" ? space + 1 : line.find_first_not_of(" \t", space);
    try {
      add_fault_line(faults, key, line.substr(std::min(start, line.size())));
    } catch (const Error& error) {
      throw Error("{}:{}: {}", source, number, error.what());
    }
  }
  for (const PlantedFault& fault : faults) {
    const auto is_blank = [](const PlantedFault::Edit& edit) { return edit.old_text.empty(); };
    if (fault.port.empty() || fault.step.empty() || fault.edits.empty() || std::ranges::any_of(fault.edits, is_blank)) {
      throw Error("{}: the fault {} needs a port, a step, and a file with old text", source, fault.name);
    }
  }
  return faults;
}

int try_faults(const fs::path& root, const std::vector<PlantedFault>& faults, bool verbose) {
  Words ports;
  for (const PlantedFault& fault : faults) {
    if (std::ranges::count(ports, fault.port) == 0) {
      ports.push_back(fault.port);
    }
  }
  const FolderLock lock(root / "build/faults");
  const fs::path copy = root / "build/faults/checkout";
  int missed = 0;
  for (const std::string& port : ports) {
    mirror_checkout(root, copy);
    require_sound_port(copy, port, faults);
    for (const PlantedFault& fault : faults) {
      if (fault.port == port) {
        plant(fault, copy);
        missed += is_caught(copy, fault, verbose) ? 0 : 1;
        mirror_checkout(root, copy);
      }
    }
  }
  return missed;
}

}  // namespace landfall::tool
