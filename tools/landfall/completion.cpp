// Shell completion. The scripts know no command or option: they ask `landfall --complete WORDS...` each time, so one
// script serves every checkout and the installed tool, and never goes out of date.
#include "tools/landfall/completion.hpp"

#include <algorithm>
#include <map>

#include "tools/landfall/configuration.hpp"
#include "tools/landfall/error.hpp"

namespace landfall::tool {
namespace {

/// Each word with its description.
using Candidates = std::map<std::string, std::string>;

Candidates port_candidates(const fs::path& root) {
  Candidates ports;
  std::error_code no_checkout;
  for (const fs::directory_entry& entry : fs::directory_iterator(root / "toolchains", no_checkout)) {
    ports[entry.path().stem()];
  }
  return ports;
}

/// `name` is how --help shows a value: FILE, DIR, a|b and so on.
Candidates value_candidates(std::string_view name) {
  Candidates values;
  for (const std::string& word : split(name, "|[]@:-. ")) {
    if (word == "DIR" || word == "PATH") {
      values[":folders"];
    } else if (word == "FILE" || word == "ARGUMENTS" || word == "PROGRAM" || word == "CXX") {
      values[":files"];
    } else if (word == "HOST") {
      values[":hosts"];
    } else if (std::ranges::none_of(word, [](unsigned char letter) { return std::isupper(letter) != 0; })) {
      values[word];
    }
  }
  return values;
}

Candidates command_candidates(const std::vector<Command>& commands, std::span<const std::string> typed) {
  Candidates names;
  for (const Command& command : commands) {
    const Words name = split(command.name, " ");
    if (name.size() > typed.size() && std::ranges::equal(typed, std::span(name).first(typed.size()))) {
      names[name[typed.size()]] = name.size() == typed.size() + 1 ? command.summary : "";
    }
  }
  return names;
}

Candidates argument_candidates(const fs::path& root, const Command& command, std::span<const std::string> typed,
                               const std::string& partial) {
  const std::vector<Option> options = options_of(command);
  const bool options_may_follow = command.option_place == OptionPlace::Anywhere;
  bool has_operand = false;
  for (auto word = typed.begin(); word != typed.end() && (options_may_follow || !has_operand); ++word) {
    const auto option = std::ranges::find(options, word->substr(0, word->find('=')), &Option::name);
    if (option == options.end()) {
      has_operand = true;
    } else if (!option->value_name.empty() && *word == option->name && ++word == typed.end()) {
      return option->name == kPortOption.name ? port_candidates(root) : value_candidates(option->value_name);
    }
  }
  if ((has_operand && !options_may_follow) || (!partial.starts_with('-') && !command.operands.empty())) {
    const bool takes_port = command.name.starts_with("port ") && command.name != "port new";
    return takes_port ? port_candidates(root) : value_candidates(command.operands);
  }
  Candidates names;
  for (const Option& option : options) {
    names[std::string(option.name)] = option.help;
  }
  return names;
}

int run_completion(const fs::path& root, const Arguments& arguments) {
  const Words& shell = arguments.rest();
  if (shell != Words{"bash"} && shell != Words{"zsh"}) {
    throw UsageError("`completion` takes the name of a shell: bash or zsh");
  }
  const fs::path script = root / "tools/completion" / ("landfall." + shell.front());
  if (!fs::exists(script)) {
    throw Error("{} is missing", script.string());
  }
  fmt::print("{}", read_file(script));
  return 0;
}

}  // namespace

std::string complete(const fs::path& root, const std::vector<Command>& commands, std::span<const std::string> words) {
  if (words.empty()) {
    return "";
  }
  const std::span<const std::string> typed = words.first(words.size() - 1);
  Candidates candidates = command_candidates(commands, typed);
  if (const Command* const command = find_command(commands, typed)) {
    candidates = argument_candidates(root, *command, typed.subspan(split(command->name, " ").size()), words.back());
  } else if (typed.empty() && words.back().starts_with('-')) {
    candidates = {{"--help", "list the commands"}, {"--version", "print the version"}};
  }
  std::string lines;
  for (const auto& [word, description] : candidates) {
    if (word.starts_with(':')) {
      lines += word + '\n';
    } else if (word.starts_with(words.back())) {
      lines += fmt::format("{}\t{}\n", word, description);
    }
  }
  return lines;
}

Command completion_command() {
  return {.name = "completion",
          .operands = "bash|zsh",
          .summary = "Print the shell's completion script, for: source <(landfall completion bash)",
          .takes_port_options = false,
          .options = {},
          .run = run_completion};
}

}  // namespace landfall::tool
