#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace landfall {

/// One -XX:CompileCommand. A class or a name may start and end in `*`.
struct CompileCommand {
  enum class Kind : uint8_t { CompileOnly, Exclude, DontInline, Other };

  Kind kind;
  /// With slashes.
  std::string holder;
  std::string name;
  /// A prefix of the descriptor.
  std::string descriptor;

  /// `exclude,java/lang/String.indexOf(I)I` or `exclude java.lang.String::index*`. Empty if the method is malformed.
  static std::optional<CompileCommand> parse(std::string_view text);

  bool matches(std::string_view its_holder, std::string_view its_name, std::string_view its_descriptor) const;
};

}  // namespace landfall
