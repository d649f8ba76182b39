// String concatenation. A site whose operands are all strings and integral primitives calls a StringJoiner's native
// method. Any other calls a method that first turns the rest into strings, in Java, since that runs the program's code.

#include <fmt/core.h>

#include <mutex>
#include <unordered_map>

#include "share/objects/descriptor.hpp"
#include "share/prims/method_signature.hpp"
#include "share/prims/shortcuts/call_site.hpp"
#include "share/prims/shortcuts/string_joiner.hpp"

namespace landfall {
namespace {

// From StringConcatFactory's documentation.
constexpr char kOperandTag = '\1';
constexpr char kConstantTag = '\2';
constexpr uint32_t kMaxSlots = 200;

constexpr std::string_view kString = "Ljava/lang/String;";
constexpr std::string_view kObject = "Ljava/lang/Object;";

/// Sites share code when these agree for all their operands.
std::string_view erase(TypeDescriptor type) {
  switch (type.type()) {
    case BasicType::Reference:
      return type.text == kString ? kString : kObject;
    case BasicType::Long:
    case BasicType::Float:
    case BasicType::Double:
      return type.text;
    default:
      return "I";
  }
}

bool needs_stringifying(TypeDescriptor type) {
  return erase(type) == kObject || type.type() == BasicType::Float || type.type() == BasicType::Double;
}

/// False if the recipe does not match the operands and constants, or if a constant is not a string.
bool read_recipe(const CallSite& site, std::string_view recipe, StringJoiner& joiner) {
  const MethodDescriptor operands(site.descriptor());
  MethodDescriptor::Iterator operand = operands.begin();
  uint32_t constant = 1;
  for (size_t tag = 0; (tag = recipe.find_first_of("\1\2")) != std::string_view::npos; recipe.remove_prefix(tag + 1)) {
    joiner.add_text(recipe.substr(0, tag));
    if (recipe[tag] == kOperandTag && operand != MethodDescriptor::end()) {
      joiner.add_operand(needs_stringifying(*operand) ? BasicType::Reference : (*operand).type());
      ++operand;
      continue;
    }
    const std::optional<std::string_view> text = site.text_argument(constant++, ConstantTag::String);
    if (recipe[tag] != kConstantTag || !text) {
      return false;
    }
    joiner.add_text(*text);
  }
  joiner.add_text(recipe);
  return operand == MethodDescriptor::end() && constant == site.argument_count();
}

size_t add_stringifier(ClassWriter& writer, const StringJoiner& joiner, std::string_view descriptor) {
  const uint32_t recipe_local = MethodDescriptor(descriptor).parameter_words() - 1;
  CodeWriter code;
  uint32_t local = 0;
  for (const TypeDescriptor type : MethodDescriptor(descriptor)) {
    const bool stringifies = local != recipe_local && needs_stringifying(type);
    local = code.load(type.type(), local);
    if (stringifies) {
      const std::string conversion = fmt::format("({}){}", type.text, kString);
      code.emit(Bytecode::Invokestatic,
                type.text == kObject
                    ? writer.library_method_entry("java/lang/StringConcatHelper", "stringOf", conversion)
                    : writer.library_method_entry("java/lang/String", "valueOf", conversion));
    }
  }
  joiner.emit_call(writer, code);
  code.return_value(BasicType::Reference);
  return writer.add_method(AccessFlags::kPrivate | AccessFlags::kStatic, "concatenate", descriptor, code, local);
}

Method* define_target(const StringJoiner& joiner, std::string_view descriptor) {
  ClassWriter writer("java/lang/String$$Concatenation");
  const size_t native = joiner.declare(writer);
  const size_t target = descriptor == joiner.descriptor() ? native : add_stringifier(writer, joiner, descriptor);
  Class* const klass = writer.define(library::kString.get());
  StringJoiner::bind(klass->methods[native]);
  return &klass->methods[target];
}

/// One class serves all sites with the same erased descriptor. Racing threads may define a spare.
Method* shared_target(const StringJoiner& joiner, const std::string& descriptor) {
  // Never destroyed: daemon threads may link while the process exits.
  static auto* const targets = new std::unordered_map<std::string, Method*>();
  static constinit std::mutex mutex;
  {
    const std::lock_guard lock(mutex);
    if (const auto found = targets->find(descriptor); found != targets->end()) {
      return found->second;
    }
  }
  Method* const target = define_target(joiner, descriptor);
  const std::lock_guard lock(mutex);
  return targets->try_emplace(descriptor, target).first->second;
}

}  // namespace

std::optional<LinkedCall> link_concatenation(const CallSite& site) {
  const MethodDescriptor operands(site.descriptor());
  const std::optional<std::string_view> recipe = site.text_argument(0, ConstantTag::String);
  StringJoiner joiner;
  if (!recipe || operands.result().text != kString ||
      MethodDescriptor(site.descriptor()).parameter_words() > kMaxSlots || !read_recipe(site, *recipe, joiner)) {
    return std::nullopt;
  }

  std::string descriptor = "(";
  for (const TypeDescriptor type : operands) {
    descriptor += erase(type);
    if (erase(type) == kObject) {
      resolve_accessible_type(site.caller(), type);  // Only for its errors.
    }
  }
  descriptor.append(kObject).append(")").append(kString);
  Method* const target = shared_target(joiner, descriptor);
  return LinkedCall{target, joiner.create_recipe(site.caller())};
}

}  // namespace landfall
