#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "share/prims/method_handles.hpp"
#include "share/utilities/big_endian.hpp"

namespace landfall {

/// An InvokeDynamic entry, unresolved.
class CallSite {
 public:
  CallSite(Class* caller, uint16_t index)
      : caller_(caller), member_(caller->pool.member(index)), bootstrap_(caller->pool.bootstrap(index)) {}

  Class* caller() const { return caller_; }
  const ConstantPool& pool() const { return caller_->pool; }
  std::string_view name() const { return member_.name->view(); }
  std::string_view descriptor() const { return member_.descriptor->view(); }
  uint16_t bootstrap_index() const { return bootstrap_.method_handle_index; }
  uint32_t argument_count() const { return bootstrap_.argument_count; }

  /// The constant pool index of a static argument. Zero if there is none at `position`, or if it has another tag.
  uint16_t argument(uint32_t position, ConstantTag tag) const {
    const uint16_t index =
        position < argument_count() ? read_u2(bootstrap_.argument_indexes + size_t{2} * position) : 0;
    return pool().tag(index) == tag ? index : 0;
  }

  /// The text of a String or MethodType argument.
  std::optional<std::string_view> text_argument(uint32_t position, ConstantTag tag) const {
    const uint16_t index = argument(position, tag);
    return index == 0 ? std::nullopt : std::optional(pool().utf8(pool().text_index(index)));
  }

 private:
  Class* caller_;
  NameAndType member_;
  BootstrapSpecifier bootstrap_;
};

// One shortcut for each bootstrap method. Unlike those of shortcuts.hpp, these throw what resolution throws.

std::optional<LinkedCall> link_lambda(const CallSite& site);
/// `altMetafactory`.
std::optional<LinkedCall> link_lambda_with_options(const CallSite& site);
std::optional<LinkedCall> link_concatenation(const CallSite& site);
std::optional<LinkedCall> link_record_method(const CallSite& site);
std::optional<LinkedCall> link_type_switch(const CallSite& site);
std::optional<LinkedCall> link_enum_switch(const CallSite& site);

/// Not an invokedynamic, but the MethodRef entry of an access mode.
std::optional<LinkedCall> link_var_handle_access(Class* caller, uint16_t index);

}  // namespace landfall
