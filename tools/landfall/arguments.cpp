#include "tools/landfall/arguments.hpp"

#include <algorithm>
#include <charconv>

#include "tools/landfall/error.hpp"

namespace landfall::tool {

Arguments::Arguments(std::span<const Option> options, std::span<const std::string> words, OptionPlace place) {
  auto next = words.begin();
  while (next != words.end()) {
    const std::string& word = *next;
    if (word == "--") {
      ++next;
      break;
    }
    const size_t equals = word.find('=');
    const auto option = std::ranges::find(options, std::string_view(word).substr(0, equals), &Option::name);
    if (option == options.end() && place == OptionPlace::First) {
      break;
    }
    if (option == options.end()) {
      if (word.starts_with('-')) {
        throw UsageError("'{}' is not an option of this command; --help lists them", word);
      }
      rest_.push_back(*next++);
      continue;
    }
    ++next;

    const bool takes_value = !option->value_name.empty();
    std::string value;
    if (equals != std::string::npos) {
      if (!takes_value) {
        throw UsageError("{} takes no value", option->name);
      }
      value = word.substr(equals + 1);
    } else if (takes_value && next != words.end() && !next->starts_with("--")) {
      value = *next++;
    }
    if (takes_value && value.empty()) {
      throw UsageError("{0} needs a value: {0} {1}", option->name, option->value_name);
    }
    values_[option->name] = value;
  }
  rest_.insert(rest_.end(), next, words.end());
}

std::string Arguments::value(const Option& option) const {
  return has(option) ? values_.at(option.name) : "";
}

int Arguments::count(const Option& option, int fallback) const {
  if (!has(option)) {
    return fallback;
  }
  const std::string text = value(option);
  const char* const end = text.data() + text.size();
  int number = 0;
  if (std::from_chars(text.data(), end, number).ptr != end || number < 1) {
    throw UsageError("{} needs a whole number of at least 1, not '{}'", option.name, text);
  }
  return number;
}

}  // namespace landfall::tool
