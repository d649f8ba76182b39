#pragma once

#include <span>

#include "share/objects/class.hpp"

namespace landfall {

/// Classes of java.base that the start-up snapshot holds, parsed, laid out and partly translated.
///
/// Such a class is dormant until the boot loader is asked for it: it has no mirror and no package, and no loader knows
/// it. Nothing that is awake refers to a dormant class. That holds because the constant pool of a prebuilt class has
/// resolved only the class itself, its supertypes, and the core classes, which all wake before any Java code runs.
struct PrebuiltClasses {
  struct Entry {
    Narrow<const Symbol> name;
    Narrow<Class> klass;

    uint32_t key() const { return name.bits(); }
  };

  /// Sorted by key.
  std::span<const Entry> by_name;
  /// Each follows its supertypes.
  std::span<const Narrow<Class>> core;

  /// Before the first class is loaded.
  static void install(const PrebuiltClasses& classes);
  static const PrebuiltClasses& installed();

  /// Null if there is none.
  Class* find(const Symbol* name) const;
};

}  // namespace landfall
