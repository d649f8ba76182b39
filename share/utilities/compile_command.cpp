#include "share/utilities/compile_command.hpp"

#include <algorithm>

#include "share/utilities/words.hpp"

namespace landfall {
namespace {

constexpr std::string_view kSeparators = ", \t";

CompileCommand::Kind kind_named(std::string_view name) {
  using enum CompileCommand::Kind;
  if (name == "compileonly") {
    return CompileOnly;
  }
  if (name == "exclude") {
    return Exclude;
  }
  return name == "dontinline" ? DontInline : Other;
}

bool fits(std::string_view pattern, std::string_view text) {
  const bool has_any_start = pattern.starts_with('*');
  pattern.remove_prefix(has_any_start ? 1 : 0);
  const bool has_any_end = pattern.ends_with('*');
  pattern.remove_suffix(has_any_end ? 1 : 0);
  if (has_any_start) {
    return has_any_end ? text.find(pattern) != std::string_view::npos : text.ends_with(pattern);
  }
  return has_any_end ? text.starts_with(pattern) : text == pattern;
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kSeparators), text.size()));
  return text.substr(0, text.find_last_not_of(kSeparators) + 1);
}

std::string with_slashes(std::string_view text) {
  std::string changed(text);
  std::ranges::replace(changed, '.', '/');
  return changed;
}

}  // namespace

std::optional<CompileCommand> CompileCommand::parse(std::string_view text) {
  text = trimmed(text);
  const size_t word_end = std::min(text.find_first_of(kSeparators), text.size());
  const Kind kind = kind_named(lower_case(text.substr(0, word_end)));
  if (kind == Kind::Other) {
    return CompileCommand{kind, {}, {}, {}};
  }
  const size_t descriptor_start = std::min(text.find('('), text.size());
  const std::string_view method = trimmed(text.substr(word_end, descriptor_start - word_end));
  const size_t colons = method.find("::");
  const size_t name_start = colons != std::string_view::npos ? colons + 2 : method.find_last_of("., \t") + 1;
  if (name_start <= 1 || name_start == method.size()) {
    return std::nullopt;
  }
  const std::string_view holder = trimmed(method.substr(0, std::min(colons, name_start - 1)));
  return CompileCommand{kind, with_slashes(holder), std::string(method.substr(name_start)),
                        with_slashes(text.substr(descriptor_start))};
}

bool CompileCommand::matches(std::string_view its_holder, std::string_view its_name,
                             std::string_view its_descriptor) const {
  return fits(holder, its_holder) && fits(name, its_name) && its_descriptor.starts_with(descriptor);
}

}  // namespace landfall
