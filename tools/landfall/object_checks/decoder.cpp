#include "tools/landfall/object_checks/decoder.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>

namespace landfall::tool::object_checks {
namespace {

/// Cuts at the commas that no bracket encloses.
Words split_operands(const std::string& text) {
  Words operands(text.empty() ? 0 : 1);
  int depth = 0;
  for (const char letter : text) {
    depth += static_cast<int>(letter == '(' || letter == '[' || letter == '{');
    depth -= static_cast<int>(letter == ')' || letter == ']' || letter == '}');
    if (letter == ',' && depth == 0) {
      operands.emplace_back();
    } else {
      operands.back() += letter;
    }
  }
  return operands;
}

bool is_word_letter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '$' || letter == '_';
}

/// The registers that "d2-d5" names between its ends.
Words registers_between(const std::string& first, const std::string& last) {
  const size_t digits = first.find_first_of("0123456789");
  Words between;
  if (digits != std::string::npos && last.starts_with(first.substr(0, digits))) {
    for (int number = std::atoi(&first[digits]) + 1; number < std::atoi(&last[digits]); number++) {
      between.push_back(first.substr(0, digits) + std::to_string(number));
    }
  }
  return between;
}

}  // namespace

const Decoded& Decoder::decode(const std::string& text) {
  const auto known = decoded_.find(text);
  return known != decoded_.end() ? known->second : decoded_.emplace(text, decode_anew(text)).first->second;
}

Decoded Decoder::decode_anew(const std::string& text) {
  const size_t space = std::min(text.find(' '), text.size());
  const std::string rest = text.substr(space);
  std::string mnemonic = text.substr(0, space);
  mnemonic = family_.ignored_suffixes.rewrite(mnemonic, "\\1").value_or(mnemonic);

  Decoded decoded;
  decoded.rule = family_.instruction(mnemonic, mnemonic + rest);
  if (const auto bare = family_.conditions.rewrite(mnemonic, "\\1"); bare && decoded.rule == nullptr) {
    mnemonic = *bare;
    decoded.rule = family_.instruction(mnemonic, mnemonic + rest);
    decoded.is_conditional = true;
  }
  if (decoded.rule == nullptr || decoded.rule->kind == Kind::Unknown) {
    throw NotUnderstood("cpu/families/{}.isa does not say what `{}` does", family_.name, text);
  }

  const Rule& rule = *decoded.rule;
  const Words operands = split_operands(rest.empty() ? "" : rest.substr(1));
  for (size_t i = 0; i < operands.size() && !rule.roles.empty(); i++) {
    const char role = rule.roles[std::min(i, rule.roles.size() - 1)];
    if (role == '-' || role == 't') {
      continue;
    }
    if (role != '+' || decoded.operands.empty()) {
      const int letter = std::tolower(role);
      decoded.operands.push_back({.is_source = letter != 'd',
                                  .is_destination = letter == 'd' || letter == 'x',
                                  .is_memory = letter != role || family_.memory_operands.matches(operands[i]),
                                  .is_address = role == 'A'});
    }
    read_operand(decoded.operands.back(), operands[i]);
  }
  for (const std::string& name : rule.reads) {
    decoded.operands.push_back({.is_source = true, .is_implicit = true, .registers = {register_named(name)}});
  }
  for (const std::string& name : rule.writes) {
    decoded.operands.push_back({.is_destination = true, .is_implicit = true, .registers = {register_named(name)}});
  }

  decoded.size = rule.size;
  if (rule.size == 0 && std::ranges::any_of(decoded.operands, &Operand::is_memory)) {
    const auto width =
        std::ranges::find_if(family_.widths, [&](const Width& line) { return line.pattern.matches(mnemonic + rest); });
    if (width != family_.widths.end()) {
      decoded.width = &*width;
      decoded.size = width->bytes;
    }
  }
  return decoded;
}

void Decoder::read_operand(Operand& operand, const std::string& text) {
  std::string previous;
  bool after_minus = false;
  for (size_t at = 0; at < text.size();) {
    const size_t end = std::find_if_not(text.begin() + at, text.end(), is_word_letter) - text.begin();
    if (end == at) {
      after_minus = after_minus || text[at] == '-';
      at++;
      continue;
    }
    const std::string word = text.substr(at, end - at);
    if (after_minus && !operand.is_memory && find_register(previous) && find_register(word)) {
      for (const std::string& name : registers_between(previous, word)) {
        operand.registers.push_back(register_named(name));
      }
    }
    read_word(operand, word, std::exchange(after_minus, false));
    previous = word;
    at = end;
  }
}

void Decoder::read_word(Operand& operand, const std::string& word, bool negative) {
  if (family_.zero_registers.matches(word)) {
    return;
  }
  if (const std::optional<Register> found = find_register(word)) {
    operand.registers.push_back(*found);
    return;
  }
  char* end = nullptr;
  const uint64_t number = std::strtoull(word.c_str(), &end, word.starts_with("0x") ? 16 : family_.radix);
  if (*end == '\0') {
    operand.number = static_cast<int64_t>(operand.number + (negative ? -number : number));
  } else {
    operand.is_opaque = true;
  }
}

std::optional<Register> Decoder::find_register(const std::string& word) {
  const auto [entry, is_new] = words_.try_emplace(word);
  for (size_t i = 0; is_new && !entry->second && i < family_.registers.size(); i++) {
    const RegisterName& line = family_.registers[i];
    if (const auto name = line.pattern.rewrite(word, line.name.empty() ? word : line.name)) {
      entry->second = numbers_.try_emplace(*name, numbers_.size()).first->second;
    }
  }
  return entry->second;
}

Register Decoder::register_named(const std::string& name) {
  const std::optional<Register> found = find_register(name);
  return found ? *found : numbers_.try_emplace(name, numbers_.size()).first->second;
}

}  // namespace landfall::tool::object_checks
