#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <stdexcept>
#include <unordered_set>

#include "share/classfile/class_builder.hpp"
#include "share/classfile/class_definition.hpp"
#include "share/classfile/class_loader_data.hpp"
#include "share/classfile/library.hpp"
#include "share/classfile/modules.hpp"
#include "share/classfile/resolution.hpp"
#include "share/code/intrinsics.hpp"
#include "share/code/translator.hpp"
#include "share/port/os_files.hpp"
#include "share/port/os_process.hpp"
#include "share/snapshot/snapshot.hpp"
#include "share/snapshot/snapshot_format.hpp"
#include "share/snapshot/startup_record.hpp"
#include "share/utilities/flags.hpp"

namespace landfall {
namespace {

constexpr int64_t kNanosPerSecond = 1'000'000'000;

/// The file is dated this far back, so that any later write gives it another time, even on a coarse file system.
constexpr int64_t kBackdatingSeconds = 4;

/// Builds in a fresh metaspace what a record lists. Each phase fills pages of its own, in the order of first use, so
/// that a short run touches few of them and copies fewer.
class SnapshotBuilder {
 public:
  explicit SnapshotBuilder(StartupRecord record) : record_(std::move(record)) {}

  void build(SnapshotHeader& header) {
    define_classes();
    header.mirror_cells = reserve_mirrors();
    for (size_t number = 0; number < classes_.size(); ++number) {
      if (classes_[number] != nullptr) {
        resolve_entries(classes_[number], record_.classes[number].resolved);
      }
    }
    translate_methods();
    header.classes = {.by_name = store(index_by_name()), .core = store(core_in_order_)};
    header.intrinsic_methods = store(methods_with_intrinsics());
    header.symbol_table = store(Symbol::table());
  }

 private:
  /// The library has not defined its modules, so only the classes of java.base are found.
  void define_classes() {
    std::vector<std::optional<BootClassFile>> files;
    files.reserve(record_.classes.size());
    for (const StartupRecord::LoadedClass& loaded : record_.classes) {
      files.push_back(BootClassPath::find(loaded.name));
    }
    for (size_t number = 0; number < files.size(); ++number) {
      const std::optional<BootClassFile>& file = files[number];
      const bool is_wanted = file && file->is_from_image();
      classes_.push_back(is_wanted ? define_boot_class(record_.classes[number].name, *file) : nullptr);
      if (is_wanted && number < record_.core_count) {
        core_.insert(classes_.back());
        core_in_order_.emplace_back(classes_.back());
      }
    }
  }

  static std::span<RootCell> reserve_mirrors() {
    library::kClass.get();
    const std::vector<Class*> classes = ClassLoaderData::all_classes();
    const std::span<RootCell> cells = ClassLoaderData::boot().arena().create_array<RootCell>(classes.size());
    for (size_t index = 0; index < classes.size(); ++index) {
      reserve_mirror(classes[index], &cells[index]);
    }
    return cells;
  }

  /// The rehearsal has passed the access checks of these very entries. Classes come first, since members need them.
  void resolve_entries(Class* klass, std::span<const uint32_t> indexes) const {
    const ConstantPool& pool = klass->pool;
    for (const uint32_t index : indexes) {
      if (pool.tag(index) == ConstantTag::Utf8) {
        pool.symbol(static_cast<uint16_t>(index));
      } else if (pool.tag(index) == ConstantTag::Class) {
        resolve_class_entry(klass, static_cast<uint16_t>(index));
      }
    }
    for (const uint32_t index : indexes) {
      if (pool.tag(index) >= ConstantTag::FieldRef && pool.tag(index) <= ConstantTag::InterfaceMethodRef) {
        resolve_member_entry(klass, static_cast<uint16_t>(index));
      }
    }
  }

  void resolve_class_entry(Class* klass, uint16_t index) const {
    Class* const named = ClassLoading::find_loaded(klass->pool.class_name(index), ClassLoaderData::boot());
    if (named != nullptr && (core_.contains(named) || klass->is_subtype_of(named))) {
      klass->pool.publish(index, named);
    }
  }

  static void resolve_member_entry(Class* klass, uint16_t index) {
    const ConstantPool& pool = klass->pool;
    Class* const referenced = class_if_resolved(klass, pool.class_index(index));
    if (referenced == nullptr || is_signature_polymorphic(klass, index)) {
      return;
    }
    const NameAndType member = pool.member(index);
    if (pool.tag(index) == ConstantTag::FieldRef) {
      pool.publish(index, lookup_field(referenced, member.name, member.descriptor));
    } else if (Method* const method = lookup_method(referenced, member.name, member.descriptor)) {
      pool.publish(index, method);
      find_intrinsic(method);
    }
  }

  void translate_methods() const {
    for (const auto [holder, position] : record_.methods) {
      const Class* const klass = classes_[holder];
      if (klass != nullptr && position < klass->methods.size() && klass->methods[position].bytecode != nullptr) {
        translate(&klass->methods[position], nullptr);
      }
    }
  }

  static std::vector<PrebuiltClasses::Entry> index_by_name() {
    std::vector<PrebuiltClasses::Entry> entries;
    for (Class* const klass : ClassLoaderData::all_classes()) {
      entries.push_back({Narrow(klass->name), Narrow(klass)});
    }
    std::ranges::sort(entries, {}, &PrebuiltClasses::Entry::key);
    return entries;
  }

  static std::vector<Narrow<Method>> methods_with_intrinsics() {
    std::vector<Narrow<Method>> methods;
    for (const Class* const klass : ClassLoaderData::all_classes()) {
      for (Method& method : klass->methods) {
        if (intrinsic_if_found(&method) != nullptr) {
          methods.emplace_back(&method);
        }
      }
    }
    return methods;
  }

  template <typename Table>
  static std::span<const typename Table::value_type> store(const Table& table) {
    const auto stored = ClassLoaderData::boot().arena().create_array<typename Table::value_type>(table.size());
    std::ranges::copy(table, stored.begin());
    return stored;
  }

  StartupRecord record_;
  /// As in the record; null for those left out.
  std::vector<Class*> classes_;
  std::unordered_set<const Class*> core_;
  std::vector<Narrow<Class>> core_in_order_;
};

}  // namespace

void Snapshot::write() {
  SnapshotBuilder builder(StartupRecord::load(flags().make_snapshot_from));
  const uint8_t* const place = prepare_snapshot_place();
  auto& header = *new (Metaspace::allocate(sizeof(SnapshotHeader))) SnapshotHeader{};
  Modules::initialize();
  BootClassPath::initialize();
  builder.build(header);

  header.key = SnapshotKey::of_this_run();
  header.size = static_cast<uint64_t>(Metaspace::skip_to_page() - place);
  header.address = &header;
  header.checksum = header.compute_checksum();
  header.modified_seconds = (os::wall_clock_nanos() / kNanosPerSecond) - kBackdatingSeconds;
  const std::string path = snapshot_path();
  const std::string_view contents(reinterpret_cast<const char*>(place), static_cast<size_t>(header.size));
  if (!os::replace_file(path, contents, header.modified_seconds)) {
    throw std::runtime_error(fmt::format("Cannot write {}: {}", path, std::strerror(errno)));
  }
}

}  // namespace landfall
