#pragma once

#include <gtest/gtest.h>

#include <string>

#include "share/port/atomic_access.hpp"
#include "share/port/copy.hpp"
#include "share/port/order_access.hpp"
#include "zero/port/generic_atomics.hpp"
#include "zero/port/generic_copy.hpp"

namespace landfall {

/// What the VM of this build uses.
struct PortImplementation {
  static constexpr const char* kName = "Port";
  using Atomic = AtomicAccess;
  using Order = OrderAccess;
  using Copier = CpuCopy;
};

struct GenericImplementation {
  static constexpr const char* kName = "Generic";
  using Atomic = BasicAtomicAccess<GenericAtomics, GenericBarriers>;
  using Order = BasicOrderAccess<GenericBarriers>;
  using Copier = GenericCopy;
};

/// The sequence locks of 32-bit CPUs, which race much harder on a real machine than under emulation.
struct LockedImplementation : GenericImplementation {
  static constexpr const char* kName = "Locked";
  using Atomic = BasicAtomicAccess<WithFencedAccesses<WithLockedDoublewords<GenericAtomics, GenericBarriers>,
                                                      GenericBarriers, StoreVisibility::Unspecified>,
                                   GenericBarriers>;
};

using Implementations = testing::Types<PortImplementation, GenericImplementation>;

/// An implementation at one width.
template <typename Implementation, typename T>
struct AtWidth : Implementation {
  using Value = T;
};

struct ImplementationName {
  template <typename T>
  static std::string GetName(int /*index*/) {  // NOLINT(readability-identifier-naming): GoogleTest's name.
    if constexpr (requires { typename T::Value; }) {
      return T::kName + std::to_string(8 * sizeof(typename T::Value));
    } else {
      return T::kName;
    }
  }
};

}  // namespace landfall
