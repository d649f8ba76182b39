#include "share/code/compile_commands.hpp"

#include <algorithm>

#include "share/objects/class.hpp"
#include "share/utilities/flags.hpp"

namespace landfall {
namespace {

using Kind = CompileCommand::Kind;

bool is_named_by(Kind kind, const Method& method) {
  return std::ranges::any_of(flags().compile_commands, [&](const CompileCommand& command) {
    return command.kind == kind &&
           command.matches(method.holder->name->view(), method.name->view(), method.descriptor->view());
  });
}

}  // namespace

bool CompileCommands::allow_compiling(const Method& method) {
  const bool has_only = std::ranges::count(flags().compile_commands, Kind::CompileOnly, &CompileCommand::kind) != 0;
  return !is_named_by(Kind::Exclude, method) && (!has_only || is_named_by(Kind::CompileOnly, method));
}

bool CompileCommands::allow_inlining(const Method& method) {
  return !is_named_by(Kind::DontInline, method) && !is_named_by(Kind::Exclude, method);
}

}  // namespace landfall
