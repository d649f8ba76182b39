#include "share/prims/shortcuts/shortcuts.hpp"

#include "share/prims/shortcuts/call_site.hpp"
#include "share/runtime/exceptions.hpp"
#include "share/runtime/java_thread.hpp"
#include "share/utilities/flags.hpp"

namespace landfall {
namespace {

struct KnownBootstrap {
  std::string_view holder;
  std::string_view name;
  /// What follows the Lookup and the name in its descriptor.
  std::string_view descriptor_tail;
  bool Flags::* is_enabled;
  std::optional<LinkedCall> (*link)(const CallSite& site);
};

constexpr std::string_view kDescriptorHead = "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;";

constexpr KnownBootstrap kKnownBootstraps[] = {
    {"java/lang/invoke/LambdaMetafactory", "metafactory",
     "Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodHandle;"
     "Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;",
     &Flags::shortcut_lambdas, link_lambda},
    {"java/lang/invoke/LambdaMetafactory", "altMetafactory",
     "Ljava/lang/invoke/MethodType;[Ljava/lang/Object;)Ljava/lang/invoke/CallSite;", &Flags::shortcut_lambdas,
     link_lambda_with_options},
    {"java/lang/invoke/StringConcatFactory", "makeConcatWithConstants",
     "Ljava/lang/invoke/MethodType;Ljava/lang/String;[Ljava/lang/Object;)Ljava/lang/invoke/CallSite;",
     &Flags::shortcut_concatenation, link_concatenation},
    {"java/lang/runtime/ObjectMethods", "bootstrap",
     "Ljava/lang/invoke/TypeDescriptor;Ljava/lang/Class;Ljava/lang/String;[Ljava/lang/invoke/MethodHandle;)"
     "Ljava/lang/Object;",
     &Flags::shortcut_record_methods, link_record_method},
    {"java/lang/runtime/SwitchBootstraps", "typeSwitch",
     "Ljava/lang/invoke/MethodType;[Ljava/lang/Object;)Ljava/lang/invoke/CallSite;", &Flags::shortcut_switches,
     link_type_switch},
    {"java/lang/runtime/SwitchBootstraps", "enumSwitch",
     "Ljava/lang/invoke/MethodType;[Ljava/lang/Object;)Ljava/lang/invoke/CallSite;", &Flags::shortcut_switches,
     link_enum_switch},
};

/// Names are enough: only the JDK defines classes in these packages.
const KnownBootstrap* recognize(const CallSite& site) {
  const ConstantPool& pool = site.pool();
  const auto [kind, index] = pool.method_handle(site.bootstrap_index());
  if (ReferenceKind{kind} != ReferenceKind::InvokeStatic || pool.tag(index) != ConstantTag::MethodRef) {
    return nullptr;
  }
  const std::string_view holder = pool.class_name(pool.class_index(index))->view();
  const NameAndType member = pool.member(index);
  const std::string_view descriptor = member.descriptor->view();
  for (const KnownBootstrap& known : kKnownBootstraps) {
    if (known.name == member.name->view() && known.holder == holder && descriptor.starts_with(kDescriptorHead) &&
        descriptor.substr(kDescriptorHead.size()) == known.descriptor_tail) {
      return &known;
    }
  }
  return nullptr;
}

/// Leaves it to the library to meet a failure again, and to report it in its own way.
template <typename Link>
std::optional<LinkedCall> attempt(const Link& link) {
  try {
    return link();
  } catch (const JavaException&) {
    if (!is_pending_exception(errors::kLinkageError)) {
      throw;
    }
    JavaThread::current().take_pending_exception();
    return std::nullopt;
  }
}

}  // namespace

std::optional<LinkedCall> shortcut_call_site(Class* from, uint16_t index) {
  const CallSite site(from, index);
  const KnownBootstrap* const bootstrap = recognize(site);
  if (bootstrap == nullptr || !(flags().*bootstrap->is_enabled)) {
    return std::nullopt;
  }
  return attempt([&] { return bootstrap->link(site); });
}

std::optional<LinkedCall> shortcut_polymorphic_call(Class* from, uint16_t index) {
  const ConstantPool& pool = from->pool;
  // The shortcut's own class is hidden, and falls back on a call that the library links.
  if (!flags().shortcut_var_handles || from->is_hidden ||
      pool.class_name(pool.class_index(index))->view() != "java/lang/invoke/VarHandle") {
    return std::nullopt;
  }
  return attempt([&] { return link_var_handle_access(from, index); });
}

}  // namespace landfall
