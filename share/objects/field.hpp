#pragma once

#include <cstdint>

#include "share/objects/access_flags.hpp"
#include "share/objects/attributes.hpp"
#include "share/objects/symbol.hpp"
#include "share/utilities/basic_type.hpp"

namespace landfall {

struct Class;

struct alignas(8) Field {
  Class* holder;
  const Symbol* name;
  const Symbol* descriptor;
  Attributes attributes;
  /// From the start of the instance or, for a static field, of the holder's mirror.
  uint32_t offset;
  AccessFlags access;
  BasicType type;
  /// Added by the VM; invisible to bytecode and reflection.
  bool is_injected : 1;
  /// Annotated `@Stable` in a privileged class.
  bool is_stable : 1;
  /// An instance field whose `@Contended` counts.
  bool is_contended : 1;
};

}  // namespace landfall
