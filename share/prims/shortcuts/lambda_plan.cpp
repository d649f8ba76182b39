// Decides whether a lambda's call site is one that the VM can link, by the rules that LambdaMetafactory documents.

#include "share/prims/shortcuts/lambda_plan.hpp"

#include <algorithm>

#include "share/classfile/access_control.hpp"
#include "share/prims/linker_methods.hpp"
#include "share/prims/shortcuts/conversions.hpp"

namespace landfall {
namespace {

// The flags of altMetafactory.
constexpr uint32_t kSerializable = 1;
constexpr uint32_t kMarkers = 2;
constexpr uint32_t kBridges = 4;

constexpr uint32_t kBasicArgumentCount = 3;
/// Keeps the generated class far below the limits of a class file.
constexpr uint32_t kMaxArgumentCount = 16;
constexpr uint32_t kMaxSlots = 100;

bool is_void(const Class* type) {
  return type->element_type == BasicType::Void;
}

std::optional<MethodSignature> signature_argument(const CallSite& site, uint32_t position) {
  const std::optional<std::string_view> descriptor = site.text_argument(position, ConstantTag::MethodType);
  if (!descriptor || MethodDescriptor(*descriptor).parameter_words() > kMaxSlots) {
    return std::nullopt;
  }
  return MethodSignature::resolve(site.caller(), *descriptor);
}

std::optional<uint32_t> integer_argument(const CallSite& site, uint32_t position) {
  const uint16_t index = site.argument(position, ConstantTag::Integer);
  return index == 0 ? std::nullopt : std::optional(site.pool().bits32(index));
}

/// Whether a nestmate of the caller can call the method just as the caller's method handle would.
bool is_plainly_callable(const LambdaPlan& plan) {
  const Method* const target = plan.target;
  if (target->is_caller_sensitive || is_polymorphic_declaration(target) ||
      (target->access.is_protected() && !is_same_runtime_package(plan.caller, target->holder))) {
    return false;
  }
  return plan.target_kind != ReferenceKind::InvokeSpecial ||
         (target->access.is_private() && target->holder == plan.caller && plan.target_class == plan.caller);
}

bool resolve_target(const CallSite& site, uint16_t handle_index, LambdaPlan& plan) {
  const auto [kind, index] = site.pool().method_handle(handle_index);
  if (site.pool().tag(index) == ConstantTag::FieldRef || is_signature_polymorphic(plan.caller, index)) {
    return false;
  }
  plan.target_kind = ReferenceKind{kind};
  plan.target_class = resolve_class(plan.caller, site.pool().class_index(index));
  if (plan.target_class->is_array()) {
    return false;
  }
  plan.target = resolve_call(plan.caller, index, invoke_kind_of(plan.target_kind)).method;
  plan.target_signature = MethodSignature::resolve(plan.caller, plan.target->descriptor->view());
  if (plan.target_kind == ReferenceKind::NewInvokeSpecial) {
    plan.target_signature.result = plan.target_class;
  } else if (!plan.target->is_static()) {
    plan.target_signature.parameters.insert(plan.target_signature.parameters.begin(), plan.target_class);
  }
  return is_plainly_callable(plan);
}

bool arguments_fit(const LambdaPlan& plan) {
  const std::vector<Class*>& captured = plan.factory.parameters;
  const std::vector<Class*>& passed = plan.instantiated.parameters;
  const std::vector<Class*>& wanted = plan.target_signature.parameters;
  if (captured.size() + passed.size() != wanted.size()) {
    return false;
  }
  const bool has_receiver = !plan.target->is_static() && plan.target_kind != ReferenceKind::NewInvokeSpecial;
  for (size_t index = 0; index < wanted.size(); ++index) {
    const bool is_captured = index < captured.size();
    const Class* const given = is_captured ? captured[index] : passed[index - captured.size()];
    const bool fits = index == 0 && has_receiver ? !given->is_primitive() && given->is_subtype_of(wanted[index])
                      : is_captured              ? given == wanted[index]
                                                 : converts_implicitly(given, wanted[index]);
    if (!fits) {
      return false;
    }
  }
  return true;
}

bool result_fits(const LambdaPlan& plan) {
  const Class* const actual = plan.target_signature.result;
  const Class* const expected = plan.instantiated.result;
  return is_void(expected) || converts_implicitly(actual, expected) || converts_by_cast(actual, expected);
}

bool is_same_or_subclass(const Class* specific, const Class* general) {
  return specific == general ||
         (!specific->is_primitive() && !general->is_primitive() && specific->is_subtype_of(general));
}

bool specializes(const MethodSignature& instantiated, const MethodSignature& method) {
  return std::ranges::equal(instantiated.parameters, method.parameters, is_same_or_subclass) &&
         is_same_or_subclass(instantiated.result, method.result);
}

bool has_distinct_methods(const LambdaPlan& plan) {
  return std::ranges::all_of(plan.methods, [&](const MethodSignature& method) {
    return std::ranges::count(plan.methods, method.descriptor, &MethodSignature::descriptor) == 1;
  });
}

bool has_serializable_interface(const LambdaPlan& plan) {
  const Class* const serializable = library::kSerializable.get();
  return std::ranges::any_of(plan.interfaces, [&](const Class* type) { return type->is_subtype_of(serializable); });
}

/// The three arguments that both bootstrap methods start with.
std::optional<LambdaPlan> read_basic_arguments(const CallSite& site) {
  const uint16_t handle_index = site.argument(1, ConstantTag::MethodHandle);
  // No class can name a hidden one.
  if (site.caller()->is_hidden || handle_index == 0 ||
      MethodDescriptor(site.descriptor()).parameter_words() > kMaxSlots ||
      site.name().find_first_of("<>") != std::string_view::npos) {
    return std::nullopt;
  }
  LambdaPlan plan{};
  plan.caller = site.caller();
  plan.method_name = site.name();
  plan.factory = MethodSignature::resolve(plan.caller, site.descriptor());
  plan.interfaces.push_back(plan.factory.result);
  std::optional<MethodSignature> method = signature_argument(site, 0);
  if (!method || !resolve_target(site, handle_index, plan)) {
    return std::nullopt;
  }
  std::optional<MethodSignature> instantiated = signature_argument(site, 2);
  if (!instantiated) {
    return std::nullopt;
  }
  plan.methods.push_back(std::move(*method));
  plan.instantiated = std::move(*instantiated);
  return plan;
}

/// Reads a count and then so many arguments, advancing `position`.
template <typename ReadOne>
bool read_list(const CallSite& site, uint32_t& position, const ReadOne& read_one) {
  const std::optional<uint32_t> count = integer_argument(site, position++);
  for (uint32_t left = count.value_or(0); left > 0; --left) {
    if (!read_one(position++)) {
      return false;
    }
  }
  return count.has_value();
}

bool read_options(const CallSite& site, LambdaPlan& plan) {
  const auto read_marker = [&](uint32_t position) {
    const uint16_t index = site.argument(position, ConstantTag::Class);
    Class* const marker = index == 0 ? nullptr : resolve_class(plan.caller, index);
    if (marker != nullptr && std::ranges::find(plan.interfaces, marker) == plan.interfaces.end()) {
      plan.interfaces.push_back(marker);
    }
    return marker != nullptr;
  };
  const auto read_bridge = [&](uint32_t position) {
    std::optional<MethodSignature> bridge = signature_argument(site, position);
    if (bridge) {
      plan.methods.push_back(std::move(*bridge));
    }
    return bridge.has_value();
  };

  uint32_t position = kBasicArgumentCount;
  const std::optional<uint32_t> options = integer_argument(site, position++);
  if (!options || ((*options & kMarkers) != 0 && !read_list(site, position, read_marker)) ||
      ((*options & kBridges) != 0 && !read_list(site, position, read_bridge))) {
    return false;
  }
  plan.is_serializable = (*options & kSerializable) != 0;
  if (plan.is_serializable && !has_serializable_interface(plan)) {
    plan.interfaces.push_back(library::kSerializable.get());
  }
  // The serial form names the class that the library finds the method in, which is plain only if it is not inherited.
  return position == site.argument_count() && (!plan.is_serializable || plan.target->holder == plan.target_class);
}

std::optional<LinkedCall> build_if_valid(const LambdaPlan& plan) {
  const auto is_specialized = [&](const MethodSignature& method) { return specializes(plan.instantiated, method); };
  // The library makes a lambda refuse serialization if only its interface asks for that.
  const bool is_valid = std::ranges::all_of(plan.interfaces, &Class::is_interface) &&
                        plan.is_serializable == has_serializable_interface(plan) && arguments_fit(plan) &&
                        result_fits(plan) && std::ranges::all_of(plan.methods, is_specialized) &&
                        has_distinct_methods(plan) && plan.method_name != "writeReplace";
  return is_valid ? std::optional(build_lambda(plan)) : std::nullopt;
}

}  // namespace

std::optional<LinkedCall> link_lambda(const CallSite& site) {
  const std::optional<LambdaPlan> plan =
      site.argument_count() == kBasicArgumentCount ? read_basic_arguments(site) : std::nullopt;
  return plan ? build_if_valid(*plan) : std::nullopt;
}

std::optional<LinkedCall> link_lambda_with_options(const CallSite& site) {
  std::optional<LambdaPlan> plan =
      site.argument_count() <= kMaxArgumentCount ? read_basic_arguments(site) : std::nullopt;
  return plan && read_options(site, *plan) ? build_if_valid(*plan) : std::nullopt;
}

}  // namespace landfall
