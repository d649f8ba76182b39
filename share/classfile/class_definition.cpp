#include "share/classfile/class_definition.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <new>
#include <optional>

#include "share/classfile/access_control.hpp"
#include "share/classfile/class_builder.hpp"
#include "share/classfile/class_loader_data.hpp"
#include "share/classfile/class_unloading.hpp"
#include "share/classfile/dictionary.hpp"
#include "share/classfile/library.hpp"
#include "share/classfile/linkage_messages.hpp"
#include "share/classfile/loading_in_progress.hpp"
#include "share/classfile/modules.hpp"
#include "share/gc/heap.hpp"
#include "share/runtime/exceptions.hpp"
#include "share/utilities/log.hpp"

namespace landfall {

namespace {

constinit const LibraryMethod kAddClass{library::kClassLoader, "addClass", "(Ljava/lang/Class;)V"};

/// Set while the boot thread is the only one.
bool creates_mirrors = false;

class Supertypes final : public SupertypeLoader {
 public:
  Supertypes(ClassLoaderData& loader_data, Handle domain, bool is_hidden)
      : initiator_(loader_data.owner()), domain_(domain), is_hidden_(is_hidden) {}

  Class* load_supertype(const Symbol* subclass_name, const Symbol* name, bool /*is_interface*/) override {
    // Nothing can name a hidden class, so it is in no cycle.
    return is_hidden_ ? ClassLoading::load(name, initiator_, domain_)
                      : ClassLoading::load_supertype(subclass_name->view(), name, initiator_, domain_);
  }

 private:
  ClassLoaderData& initiator_;
  Handle domain_;
  bool is_hidden_;
};

void admit(Class* klass) {
  ClassLoaderData& loader_data = *klass->loader_data;
  const std::string_view package_name = package_name_of(klass->name->view());
  if (is_reserved_package(package_name) && !loader_data.is_boot_or_platform()) {
    throw_new(errors::kSecurityException,
              fmt::format("Class loader (instance of): {} tried to load prohibited package name: {}",
                          describe_loader(loader_data), with_dots(package_name)));
  }
  klass->package = Modules::package_for(package_name, loader_data);
  check_supertype_access(klass);
  // The boot loader's threads may race to define a class, and the loser takes the winner's.
  if (!klass->is_hidden && !loader_data.is_boot()) {
    Dictionary::check(klass, loader_data);
  }
}

/// Everything short of a mirror and a place in the dictionary.
Class* derive_class(const ClassSource& source, ClassLoaderData& loader_data, Handle domain) {
  Supertypes supertypes(loader_data, domain, source.is_hidden);
  Class* klass = nullptr;
  try {
    klass = build_class(source, loader_data, supertypes);
  } catch (const std::bad_alloc&) {
    if (!creates_mirrors) {
      throw;
    }
    // There was room by the count, but it may be in pieces between dead classes.
    Heap::collect_for_metadata(true);
    klass = build_class(source, loader_data, supertypes);
  }
  try {
    admit(klass);
  } catch (...) {
    discard_class(klass);
    throw;
  }
  return klass;
}

bool give_mirror(Class* klass, Handle domain = {}, Handle class_data = {}) {
  const Local module(module_object_of(klass));
  return create_mirror(klass, module, domain, class_data);
}

/// The last step, after which nothing fails.
void announce(Class* klass, std::string_view source) {
  klass->loader_data->add_class(klass);
  if (creates_mirrors && klass->loader_data->is_boot()) {
    // Another thread may have defined java.base since the mirror was made.
    Modules::complete_mirrors(klass);
  }
  if (log_enabled(LogTag::ClassLoad, LogLevel::Info)) {
    log_line(LogTag::ClassLoad, LogLevel::Info, fmt::format("{} source: {}", klass->external_name(), source));
  }
}

void note_boot_source(Package& package, std::string_view source) {
  if (AtomicAccess::load(&package.boot_source) == nullptr && !package.name->view().empty()) {
    AtomicAccess::cmpxchg(&package.boot_source, nullptr, Symbol::intern(source));
  }
}

/// Holds the name that a definition asks for, if any.
class ExpectedName {
 public:
  explicit ExpectedName(std::optional<std::string_view> name) {
    if (name) {
      check_class_name_length(*name);
      symbol_.emplace(*name);
    }
  }

  const Symbol* get() const { return symbol_ ? symbol_->get() : nullptr; }

 private:
  std::optional<ScopedSymbol> symbol_;
};

}  // namespace

void check_class_name_length(std::string_view name) {
  if (name.size() > Symbol::kMaxLength) {
    throw_new(errors::kNoClassDefFoundError,
              fmt::format("Class name exceeds maximum length of {}: {}", Symbol::kMaxLength, name));
  }
}

Class* define_boot_class(std::string_view name, const BootClassFile& file) {
  ClassLoaderData& boot = ClassLoaderData::boot();
  const Bytes other_bytes(reinterpret_cast<const uint8_t*>(file.other_bytes.data()), file.other_bytes.size());
  const ClassSource source{.bytes = file.is_from_image() ? file.image_bytes : other_bytes,
                           .bytes_are_permanent = file.is_from_image(),
                           .expected_name = boot.intern(name),
                           .is_privileged = true,
                           .is_trusted = file.is_from_image()};
  Class* const klass = derive_class(source, boot, {});
  if (creates_mirrors) {
    give_mirror(klass);
  }
  const std::string origin =
      file.is_from_image() ? std::string("jrt:/").append(module_name_of(klass)->view()) : std::string(file.path);
  note_boot_source(*klass->package, origin);

  Class* const winner = Dictionary::add_if_absent(klass, boot);
  if (winner == klass) {
    announce(klass, origin);
  }
  return winner;
}

Class* wake_boot_class(Class* klass) {
  constexpr std::string_view kOrigin = "jrt:/java.base";
  ClassLoaderData& boot = ClassLoaderData::boot();
  const auto is_current = [&](const Class* supertype) {
    return supertype == nullptr || ClassLoading::load(supertype->name, boot, {}) == supertype;
  };
  if (!std::ranges::all_of(klass->direct_interfaces, is_current) || !is_current(klass->super)) {
    return nullptr;
  }
  // Racing threads share the class, and store the same values.
  AtomicAccess::store(&klass->package, Modules::package_for(package_name_of(klass->name->view()), boot));
  const bool is_first = !creates_mirrors || give_mirror(klass);
  note_boot_source(*klass->package, kOrigin);

  Class* const winner = Dictionary::add_if_absent(klass, boot);
  if (winner == klass && is_first) {
    announce(klass, kOrigin);
  }
  return winner;
}

void start_creating_mirrors() {
  // A mirror's constants may be strings, and those need the class of byte arrays.
  for (const LibraryClass* early :
       {&library::kClass, &library::kString, &library::kObject, &library::kCloneable, &library::kSerializable}) {
    give_mirror(early->get());
  }
  create_primitive_classes();
  for (Class* klass : ClassLoaderData::all_classes()) {
    if (klass->mirror_cell == nullptr || klass->mirror() == nullptr) {
      give_mirror(klass);
    }
  }
  creates_mirrors = true;
}

Class* ClassLoading::define(const ClassDefinition& definition) {
  ClassLoaderData& loader_data = ClassLoaderData::of(definition.loader.get());
  ClassUnloading::make_room(definition.bytes.size(), loader_data.is_permanent());
  const ExpectedName name(definition.name);
  const LoaderLock lock(loader_data);
  const ClassSource source{
      .bytes = definition.bytes, .expected_name = name.get(), .is_privileged = loader_data.is_boot_or_platform()};
  Class* const klass = derive_class(source, loader_data, definition.protection_domain);

  give_mirror(klass, definition.protection_domain);
  if (!loader_data.is_boot()) {
    kAddClass.call(definition.loader, Handle(&klass->mirror_cell->object));
  }
  Dictionary::add(klass, loader_data);
  announce(klass, definition.source.empty() ? "__JVM_DefineClass__" : definition.source);
  return klass;
}

Object* define_hidden_class(const ClassDefinition& definition, const HiddenClassOptions& options) {
  ClassLoaderData& owner = ClassLoaderData::of(definition.loader.get());
  ClassUnloading::make_room(definition.bytes.size(), options.is_strong && owner.is_permanent());
  const ExpectedName name(definition.name);
  ClassLoaderData& loader_data = options.is_strong ? owner : ClassLoaderData::for_hidden_class(owner);
  loader_data.pin();
  const std::unique_ptr<ClassLoaderData, decltype([](ClassLoaderData* data) { data->unpin(); })> pin(&loader_data);
  const ClassSource source{.bytes = definition.bytes,
                           .expected_name = name.get(),
                           .is_hidden = true,
                           .is_privileged = options.is_privileged || owner.is_boot_or_platform(),
                           .is_trusted = options.is_privileged && owner.is_boot()};
  Class* const klass = derive_class(source, loader_data, definition.protection_domain);
  klass->nest_host = options.nest_host != nullptr ? options.nest_host : klass;
  loader_data.add_dependency(klass->nest_host);
  give_mirror(klass, definition.protection_domain, options.class_data);
  announce(klass, definition.source);
  return klass->mirror();
}

}  // namespace landfall
