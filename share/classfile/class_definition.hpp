#pragma once

#include <string_view>

#include "share/classfile/boot_class_path.hpp"
#include "share/classfile/class_loading.hpp"

namespace landfall {

// From bytes to a class that a loader knows (JVMS 5.3.5). ClassLoading::define() is here too.

/// Throws NoClassDefFoundError for a name that no class file could hold.
void check_class_name_length(std::string_view name);

/// Returns the winner if several threads define the class at once.
Class* define_boot_class(std::string_view name, const BootClassFile& file);

/// Wakes a class of PrebuiltClasses, with the same result. Returns null if one of its supertypes has been defined from
/// other bytes, so that it cannot be used.
Class* wake_boot_class(Class* klass);

/// The first classes have to exist before any of them can have a mirror. This makes the mirrors of all boot classes so
/// far, and the primitive classes; from then on each class gets its mirror as it is defined.
void start_creating_mirrors();

struct HiddenClassOptions {
  /// Null for a class that is its own host.
  Class* nest_host = nullptr;
  Handle class_data{};
  /// Whether the class lives as long as its loader.
  bool is_strong = false;
  /// Whether the JDK's internal annotations count whatever the loader.
  bool is_privileged = false;
};

/// Returns the mirror, which may be all that keeps the class from being unloaded.
Object* define_hidden_class(const ClassDefinition& definition, const HiddenClassOptions& options);

}  // namespace landfall
