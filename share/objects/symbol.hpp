#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "share/utilities/narrow.hpp"

namespace landfall {

class Arena;

/// An interned name or descriptor in modified UTF-8. Equal text means equal address.
class alignas(8) Symbol {
 public:
  static constexpr size_t kMaxLength = 65535;

  // All are thread-safe for running threads, and reach no safepoint. `text` is at most 65,535 bytes long.

  /// The symbol is never freed, so this is not for text that a program chooses.
  static const Symbol* intern(std::string_view text);

  /// The symbol lives until a matching release().
  static const Symbol* acquire(std::string_view text);
  void release() const;
  bool is_immortal() const;

  /// Null if `text` was never interned, in which case nothing loaded has that name. Unless something else
  /// keeps the symbol, it is valid only until the next safepoint.
  static const Symbol* find(std::string_view text);

  /// A symbol that equals no other and dies with `arena`, for the names of hidden classes, which nothing looks up.
  static const Symbol* create_unique(Arena& arena, std::string_view text);

  /// Frees the symbols that nobody holds. The world is stopped.
  static void sweep();

  /// For the start-up snapshot: the slots of the table, and a start from such slots instead of an empty table.
  static std::span<const Narrow<const Symbol>> table();
  static void adopt_table(std::span<const Narrow<const Symbol>> slots);

  std::string_view view() const { return {c_str(), length_}; }
  const char* c_str() const { return reinterpret_cast<const char*>(this + 1); }
  uint32_t hash() const { return hash_; }

 private:
  friend class SymbolTable;

  uint32_t hash_;
  uint16_t length_;
  /// It sticks at its largest value, which makes the symbol immortal.
  mutable uint16_t references_;
};

/// Keeps a symbol for the length of a scope.
class ScopedSymbol {
 public:
  explicit ScopedSymbol(std::string_view text) : symbol_(Symbol::acquire(text)) {}
  ScopedSymbol(const ScopedSymbol&) = delete;
  ScopedSymbol& operator=(const ScopedSymbol&) = delete;
  ~ScopedSymbol() { symbol_->release(); }

  const Symbol* get() const { return symbol_; }

 private:
  const Symbol* symbol_;
};

}  // namespace landfall
