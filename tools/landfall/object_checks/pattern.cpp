#include "tools/landfall/object_checks/pattern.hpp"

#include <array>

#include "tools/landfall/error.hpp"
#include "tools/landfall/text.hpp"

namespace landfall::tool::object_checks {

Pattern::Pattern(const std::string& expression) : expression_(expression) {
  auto compiled = std::make_unique<regex_t>();
  if (const int error = regcomp(compiled.get(), ("^(" + expression + ")$").c_str(), REG_EXTENDED); error != 0) {
    std::array<char, 128> message{};
    regerror(error, compiled.get(), message.data(), message.size());
    throw Error("{} is no regular expression: {}", expression, message.data());
  }
  compiled_.reset(compiled.release(), [](regex_t* regex) {
    regfree(regex);
    delete regex;
  });
}

bool Pattern::matches(const std::string& text) const {
  return compiled_ != nullptr && regexec(compiled_.get(), text.c_str(), 0, nullptr, 0) == 0;
}

std::optional<std::string> Pattern::rewrite(const std::string& text, const std::string& replacement) const {
  // The whole match and the anchoring parentheses come before the expression's own first group.
  std::array<regmatch_t, 3> groups{};
  if (compiled_ == nullptr || regexec(compiled_.get(), text.c_str(), groups.size(), groups.data(), 0) != 0) {
    return std::nullopt;
  }
  const regmatch_t& first = groups.back();
  return replace_each(replacement, "\\1", first.rm_so < 0 ? "" : text.substr(first.rm_so, first.rm_eo - first.rm_so));
}

}  // namespace landfall::tool::object_checks
