#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>

#include "tools/landfall/text.hpp"

namespace landfall::tool {

struct Option {
  std::string_view name;
  std::string_view value_name;  ///< Empty for a switch.
  std::string_view help;
};

/// Where a command takes its options. One that passes no words on to another program can take them anywhere.
enum class OptionPlace { First, Anywhere };

/// A command's arguments: its own options, then words for the program that it runs.
///
/// The options end at the first word that is not one of them, or after `--`. So `java --zero -cp x Main --zero`
/// passes `-cp x Main --zero` on, whatever options Java and the program have.
class Arguments {
 public:
  Arguments(std::span<const Option> options, std::span<const std::string> words,
            OptionPlace place = OptionPlace::First);

  bool has(const Option& option) const { return values_.contains(option.name); }

  /// The option's last value; empty if it was not given.
  std::string value(const Option& option) const;

  /// The option's value as a number of at least one.
  int count(const Option& option, int fallback) const;

  const Words& rest() const { return rest_; }

 private:
  std::map<std::string_view, std::string> values_;
  Words rest_;
};

}  // namespace landfall::tool
