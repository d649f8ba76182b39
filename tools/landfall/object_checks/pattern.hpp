#pragma once

#include <regex.h>

#include <memory>
#include <optional>
#include <string>

namespace landfall::tool::object_checks {

/// A POSIX extended regular expression that must match the whole of a text. An empty one matches nothing.
class Pattern {
 public:
  Pattern() = default;

  /// Throws Error if the expression is malformed.
  explicit Pattern(const std::string& expression);

  bool matches(const std::string& text) const;

  /// If the text matches: `replacement`, with what the first group matched in place of `\1`.
  std::optional<std::string> rewrite(const std::string& text, const std::string& replacement) const;

  const std::string& expression() const { return expression_; }

 private:
  std::string expression_;
  std::shared_ptr<regex_t> compiled_;
};

}  // namespace landfall::tool::object_checks
