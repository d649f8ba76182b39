#include "share/objects/symbol.hpp"

#include <algorithm>
#include <cassert>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "share/objects/metaspace.hpp"
#include "share/port/atomic_access.hpp"
#include "share/utilities/narrow.hpp"

namespace landfall {
namespace {

constexpr uint16_t kImmortal = UINT16_MAX;

size_t size_for(std::string_view text) {
  return sizeof(Symbol) + text.size() + 1;
}

}  // namespace

/// An open-addressed set that is read without a lock. Writers take one, and publish a symbol or a grown table with a
/// release store. A reader that misses in an outgrown table looks again under the lock before it adds anything.
class SymbolTable {
 public:
  /// Never destroyed, because daemon threads outlive static destructors.
  static SymbolTable& instance() {
    static auto* const table = new SymbolTable;
    return *table;
  }

  static uint32_t hash_of(std::string_view text) { return static_cast<uint32_t>(std::hash<std::string_view>()(text)); }

  static const Symbol* create(void* memory, std::string_view text, uint32_t hash) {
    assert(text.size() <= Symbol::kMaxLength);
    auto* const symbol = new (memory) Symbol();
    symbol->hash_ = hash;
    symbol->length_ = static_cast<uint16_t>(text.size());
    text.copy(reinterpret_cast<char*>(symbol + 1), text.size());
    return symbol;
  }

  const Symbol* find(std::string_view text, uint32_t hash) const {
    const Slots& slots = *AtomicAccess::load_acquire(&current_);
    for (size_t at = hash;; ++at) {
      const Symbol* const symbol = AtomicAccess::load_acquire(&slots[at & (slots.size() - 1)]).get();
      if (symbol == nullptr || (symbol->hash() == hash && symbol->view() == text)) {
        return symbol;
      }
    }
  }

  const Symbol* find_or_add(std::string_view text, bool is_immortal) {
    const uint32_t hash = hash_of(text);
    if (const Symbol* const known = find(text, hash); known != nullptr) {
      return known;
    }
    const std::lock_guard lock(mutex_);
    if (const Symbol* const winner = find(text, hash); winner != nullptr) {
      return winner;
    }
    if (count_ >= current_->size() / 2) {
      grow();
    }
    const size_t size = size_for(text);
    const Symbol* const symbol = create(is_immortal ? arena_.allocate(size) : Metaspace::allocate(size), text, hash);
    insert(*current_, symbol);
    ++count_;
    return symbol;
  }

  /// Returns the new count.
  static uint16_t count_reference(const Symbol* symbol, int change) {
    uint16_t count = AtomicAccess::load(&symbol->references_);
    while (count != kImmortal) {
      const auto wanted = static_cast<uint16_t>(count + change);
      const uint16_t found = AtomicAccess::cmpxchg(&symbol->references_, count, wanted, MemoryOrder::Relaxed);
      if (found == count) {
        return wanted;
      }
      count = found;
    }
    return count;
  }

  std::span<const Narrow<const Symbol>> slots() const { return *current_; }

  void adopt(std::span<const Narrow<const Symbol>> slots) {
    assert(count_ == 0);
    current_->assign(slots.begin(), slots.end());
    count_ = slots.size() - static_cast<size_t>(std::ranges::count(slots, Narrow<const Symbol>(nullptr)));
  }

  void note_garbage() { AtomicAccess::store(&has_garbage_, true); }

  void sweep() {
    if (!std::exchange(has_garbage_, false)) {
      return;
    }
    auto survivors = std::make_unique<Slots>(current_->size());
    for (const Narrow<const Symbol> symbol : *current_) {
      if (symbol && symbol->references_ != 0) {
        insert(*survivors, symbol.get());
      } else if (symbol) {
        Metaspace::free(const_cast<Symbol*>(symbol.get()), size_for(symbol->view()));
        --count_;
      }
    }
    tables_.clear();
    current_ = tables_.emplace_back(std::move(survivors)).get();
  }

 private:
  using Slots = std::vector<Narrow<const Symbol>>;

  static constexpr size_t kInitialSlots = 1024;

  SymbolTable() : current_(tables_.emplace_back(std::make_unique<Slots>(kInitialSlots)).get()) {}

  static void insert(Slots& slots, const Symbol* symbol) {
    size_t at = symbol->hash();
    while (slots[at & (slots.size() - 1)]) {
      ++at;
    }
    AtomicAccess::release_store(&slots[at & (slots.size() - 1)], Narrow<const Symbol>(symbol));
  }

  void grow() {
    Slots& larger = *tables_.emplace_back(std::make_unique<Slots>(4 * current_->size()));
    for (const Narrow<const Symbol> symbol : *current_) {
      if (symbol) {
        insert(larger, symbol.get());
      }
    }
    AtomicAccess::release_store(&current_, &larger);
  }

  std::mutex mutex_;
  /// For the symbols that are immortal from the start.
  Arena arena_;
  /// Outgrown tables stay until a sweep, since a reader may still be in one. Together they are a third of the current
  /// one.
  std::vector<std::unique_ptr<Slots>> tables_;
  Slots* current_;
  size_t count_ = 0;
  bool has_garbage_ = false;
};

const Symbol* Symbol::intern(std::string_view text) {
  const Symbol* const symbol = SymbolTable::instance().find_or_add(text, true);
  if (!symbol->is_immortal()) {
    AtomicAccess::store(&symbol->references_, kImmortal);
  }
  return symbol;
}

const Symbol* Symbol::acquire(std::string_view text) {
  const Symbol* const symbol = SymbolTable::instance().find_or_add(text, false);
  SymbolTable::count_reference(symbol, 1);
  return symbol;
}

void Symbol::release() const {
  if (SymbolTable::count_reference(this, -1) == 0) {
    SymbolTable::instance().note_garbage();
  }
}

bool Symbol::is_immortal() const {
  return AtomicAccess::load(&references_) == kImmortal;
}

void Symbol::sweep() {
  SymbolTable::instance().sweep();
}

std::span<const Narrow<const Symbol>> Symbol::table() {
  return SymbolTable::instance().slots();
}

void Symbol::adopt_table(std::span<const Narrow<const Symbol>> slots) {
  SymbolTable::instance().adopt(slots);
}

const Symbol* Symbol::find(std::string_view text) {
  return SymbolTable::instance().find(text, SymbolTable::hash_of(text));
}

const Symbol* Symbol::create_unique(Arena& arena, std::string_view text) {
  return SymbolTable::create(arena.allocate(size_for(text)), text, SymbolTable::hash_of(text));
}

}  // namespace landfall
