#include "share/classfile/class_loader_data.hpp"

#include <algorithm>
#include <mutex>
#include <span>

#include "share/classfile/library.hpp"
#include "share/classfile/modules.hpp"
#include "share/gc/heap.hpp"

namespace landfall {

namespace {

constinit const LibraryField<int64_t> kLoaderData{library::kClassLoader, "vm_data"};
constinit const LibraryField<Object*> kLoaderParent{library::kClassLoader, "parent"};

// Most loaders and hidden classes need a handful of cells, and a few need tens of thousands.
constexpr uint32_t kFirstBlockCells = 6;
constexpr uint32_t kLargestBlockCells = 256;

struct Registry {
  /// Also guards the lists inside each ClassLoaderData.
  std::mutex mutex;
  std::vector<ClassLoaderData*> all;
  uint64_t classes_added = 0;
  /// Every root of theirs that may hold a young object.
  std::vector<Object**> recent_roots;
};

Registry& registry = *new Registry;

/// The registry's mutex is held.
void store_root(RootCell& cell, Object* object) {
  if (object != nullptr && Heap::is_young(object)) {
    registry.recent_roots.push_back(&cell.object);
  }
  cell.object = object;
}

LoaderKind kind_of_loader(const Object* loader) {
  const Class* const klass = loader->klass();
  if (!klass->loader_data->is_boot()) {
    return LoaderKind::Custom;
  }
  const std::string_view name = klass->name->view();
  if (name == "jdk/internal/loader/ClassLoaders$PlatformClassLoader") {
    return LoaderKind::Platform;
  }
  if (name == "jdk/internal/loader/ClassLoaders$AppClassLoader") {
    return LoaderKind::Application;
  }
  return name == "jdk/internal/reflect/DelegatingClassLoader" ? LoaderKind::Reflection : LoaderKind::Custom;
}

}  // namespace

struct alignas(RootCell) ClassLoaderData::CellBlock {
  CellBlock* older;
  uint32_t used;
  uint32_t capacity;

  std::span<RootCell> cells() { return {reinterpret_cast<RootCell*>(this + 1), used}; }
};

/// The registry's mutex is held.
ClassLoaderData::ClassLoaderData(Object* loader, LoaderKind kind, ClassLoaderData* owner)
    : kind_(kind),
      loader_(loader),
      owner_(owner != nullptr ? owner : this),
      initiator_(owner != nullptr ? owner->initiator_ : this),
      unnamed_module_(owner != nullptr ? owner->unnamed_module_ : arena_.create<Module>()) {
  unnamed_module_->loader_data = owner_;
  registry.all.push_back(this);
  try {
    registry.recent_roots.push_back(&loader_);
  } catch (...) {
    registry.all.pop_back();
    throw;
  }
}

ClassLoaderData::~ClassLoaderData() {
  for (const Narrow<const Symbol> symbol : symbols_) {
    symbol->release();
  }
}

ClassLoaderData& ClassLoaderData::boot() {
  // In the metaspace, where the start-up snapshot can rely on its address.
  static ClassLoaderData* const data = [] {
    const std::scoped_lock lock(registry.mutex);
    return new (Metaspace::allocate(sizeof(ClassLoaderData))) ClassLoaderData(nullptr, LoaderKind::Boot, nullptr);
  }();
  return *data;
}

ClassLoaderData* ClassLoaderData::if_made(Object* loader) {
  return reinterpret_cast<ClassLoaderData*>(
      static_cast<uintptr_t>(AtomicAccess::load_acquire(kLoaderData.address(loader))));
}

ClassLoaderData& ClassLoaderData::of(Object* loader) {
  if (loader == nullptr) {
    return boot();
  }
  if (ClassLoaderData* const data = if_made(loader)) {
    return *data;
  }
  const LoaderKind kind = kind_of_loader(loader);
  ClassLoaderData* const parent = kind == LoaderKind::Reflection ? &of(kLoaderParent.get(loader)) : nullptr;

  const std::scoped_lock lock(registry.mutex);
  if (ClassLoaderData* const data = if_made(loader)) {
    return *data;
  }
  auto* const data = new ClassLoaderData(loader, kind, nullptr);
  if (parent != nullptr) {
    // One step only: an accessor for another accessor's constructor must find that class.
    data->initiator_ = parent;
  }
  AtomicAccess::release_store(kLoaderData.address(loader), static_cast<int64_t>(reinterpret_cast<uintptr_t>(data)));
  return *data;
}

ClassLoaderData& ClassLoaderData::for_hidden_class(ClassLoaderData& owner) {
  const std::scoped_lock lock(registry.mutex);
  auto* const data = new ClassLoaderData(owner.loader_, owner.kind_, owner.owner_);
  return *data;
}

const RootCell* ClassLoaderData::add_root(Object* object) {
  const std::scoped_lock lock(registry.mutex);
  if (cells_ == nullptr || cells_->used == cells_->capacity) {
    const uint32_t capacity = cells_ == nullptr ? kFirstBlockCells : std::min(2 * cells_->capacity, kLargestBlockCells);
    auto* const block = arena_.create<CellBlock>(capacity * sizeof(RootCell));
    *block = {.older = cells_, .used = 0, .capacity = capacity};
    cells_ = block;
  }
  ++cells_->used;
  RootCell& cell = cells_->cells().back();
  store_root(cell, object);
  return &cell;
}

bool ClassLoaderData::fill_cell(const RootCell* cell, Object* object) {
  const std::scoped_lock lock(registry.mutex);
  if (cell->object != nullptr) {
    return false;
  }
  store_root(*const_cast<RootCell*>(cell), object);
  return true;
}

const Symbol* ClassLoaderData::intern(std::string_view text) {
  if (is_permanent()) {
    return Symbol::intern(text);
  }
  const Symbol* const symbol = Symbol::acquire(text);
  if (!symbol->is_immortal()) {
    const std::scoped_lock lock(registry.mutex);
    symbols_.emplace_back(symbol);
  }
  return symbol;
}

void ClassLoaderData::add_dependency(const Class* klass) {
  if (klass->loader_data != this && !klass->loader_data->is_permanent()) {
    add_root(klass->mirror());
  }
}

void ClassLoaderData::add_class(Class* klass) {
  const std::scoped_lock lock(registry.mutex);
  klass->next_in_loader = classes_;
  AtomicAccess::release_store(&classes_, klass);
  registry.classes_added++;
}

uint64_t ClassLoaderData::classes_ever_added() {
  const std::scoped_lock lock(registry.mutex);
  return registry.classes_added;
}

Class* ClassLoaderData::first_class() const {
  return AtomicAccess::load_acquire(&classes_);
}

std::vector<Class*> ClassLoaderData::all_classes() {
  const std::scoped_lock lock(registry.mutex);
  std::vector<Class*> classes;
  for (const ClassLoaderData* data : registry.all) {
    for (Class* klass = data->classes_; klass != nullptr; klass = klass->next_in_loader) {
      classes.push_back(klass);
    }
  }
  return classes;
}

void ClassLoaderData::visit_roots(RootVisitor& visitor) {
  visitor.visit(&loader_);
  for (RootCell& cell : adopted_cells_) {
    visitor.visit(&cell.object);
  }
  for (CellBlock* block = cells_; block != nullptr; block = block->older) {
    for (RootCell& cell : block->cells()) {
      visitor.visit(&cell.object);
    }
  }
}

void ClassLoaderData::visit_all_roots(RootVisitor& visitor, bool only_recent) {
  if (!only_recent) {
    for (ClassLoaderData* data : registry.all) {
      data->visit_roots(visitor);
    }
    return;
  }
  std::erase_if(registry.recent_roots, [&](Object** root) {
    visitor.visit(root);
    return *root == nullptr || !Heap::is_young(*root);
  });
}

void ClassLoaderData::begin_marking(RootVisitor& marker) {
  for (ClassLoaderData* data : registry.all) {
    data->is_reached_ = false;
    if (data->is_permanent() || AtomicAccess::load_acquire(&data->pin_count_) != 0) {
      data->reach(marker);
    }
  }
}

std::vector<std::unique_ptr<ClassLoaderData>> ClassLoaderData::take_unreached() {
  const std::scoped_lock lock(registry.mutex);
  const auto unreached = std::ranges::partition(registry.all, &ClassLoaderData::is_reached);
  std::vector<std::unique_ptr<ClassLoaderData>> taken(unreached.begin(), unreached.end());
  registry.all.erase(unreached.begin(), unreached.end());
  registry.recent_roots.clear();
  return taken;
}

}  // namespace landfall
