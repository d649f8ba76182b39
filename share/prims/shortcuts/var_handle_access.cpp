// An access mode of VarHandle. The call's descriptor all but names the library class of the handle, whose static
// method for that mode the library would reach through a guard and a MemberName. The shortcut calls it directly:
//
//     static boolean compareAndSet(VarHandle handle, Node node, int expected, int value) {
//       if (handle instanceof VarHandleInts.FieldInstanceReadWrite && !handle.exact)
//         return VarHandleInts.FieldInstanceReadWrite.compareAndSet(handle, node, expected, value);
//       return handle.compareAndSet(node, expected, value);  // Linked by the library, if it ever runs.
//     }

#include <fmt/core.h>

#include "share/classfile/class_loading.hpp"
#include "share/prims/method_signature.hpp"
#include "share/prims/shortcuts/call_site.hpp"
#include "share/prims/shortcuts/class_writer.hpp"

namespace landfall {
namespace {

constexpr std::string_view kVarHandle = "Ljava/lang/invoke/VarHandle;";
constexpr std::string_view kObject = "Ljava/lang/Object;";
constexpr uint32_t kSpareStack = 2;

/// How many of the parameters are values, as against coordinates.
size_t value_count(std::string_view mode) {
  if (mode.starts_with("compareAnd") || mode.starts_with("weakCompareAnd")) {
    return 2;
  }
  return mode.starts_with("set") || mode.starts_with("getAnd") ? 1 : 0;
}

/// `Ints`, as in VarHandleInts.
std::string family_of(BasicType type) {
  std::string family = fmt::format("{}s", name_of(type));
  family.front() = static_cast<char>(family.front() - 'a' + 'A');
  return family;
}

/// The class of the handle that a program would call in this way, in java.lang.invoke. Empty for none.
std::string likely_handle_class(std::span<const TypeDescriptor> coordinates, BasicType value, bool only_reads) {
  const std::string family = family_of(value);
  const std::string_view access = only_reads ? "ReadOnly" : "ReadWrite";
  if (coordinates.empty()) {
    return fmt::format("VarHandle{}$FieldStatic{}", family, access);
  }
  if (coordinates.size() == 1) {
    return fmt::format("VarHandle{}$FieldInstance{}", family, access);
  }
  if (coordinates.size() > 2) {
    return {};
  }
  if (coordinates[0].text == "Ljava/nio/ByteBuffer;") {
    return fmt::format("VarHandleByteArrayAs{}$ByteBufferHandle", family);
  }
  if (coordinates[0].text == "[B" && value != BasicType::Byte) {
    return fmt::format("VarHandleByteArrayAs{}$ArrayHandle", family);
  }
  return fmt::format("VarHandle{}$Array", family);
}

std::string_view erase(TypeDescriptor type) {
  return type.type() == BasicType::Reference ? kObject : type.text;
}

/// The likely class's method for the mode, if it takes the arguments as they are.
Method* find_implementation(const Symbol* mode, MethodDescriptor descriptor) {
  std::vector<TypeDescriptor> parameters;
  std::string erased = fmt::format("({}", kVarHandle);
  for (const TypeDescriptor parameter : descriptor) {
    parameters.push_back(parameter);
    erased += erase(parameter);
  }
  const size_t values = value_count(mode->view());
  if (parameters.size() < values) {
    return nullptr;
  }
  const TypeDescriptor value = values == 0 ? descriptor.result() : parameters.back();
  const std::string name =
      likely_handle_class(std::span(parameters).first(parameters.size() - values), value.type(), values == 0);
  const Class* const holder = name.empty() ? nullptr : ClassLoading::load_boot_or_null("java/lang/invoke/" + name);
  if (holder == nullptr) {
    return nullptr;
  }
  // The call may drop the old value that an update returns.
  const bool drops_value = descriptor.result().type() == BasicType::Void &&
                           (mode->view().starts_with("getAnd") || mode->view().starts_with("compareAndExchange"));
  erased.append(")").append(erase(drops_value ? value : descriptor.result()));
  Method* const method = holder->find_method(mode, Symbol::intern(erased));
  return method != nullptr && method->is_static() ? method : nullptr;
}

}  // namespace

std::optional<LinkedCall> link_var_handle_access(Class* caller, uint16_t index) {
  const auto [mode, site_descriptor] = caller->pool.member(index);
  Method* const implementation = find_implementation(mode, MethodDescriptor(site_descriptor->view()));
  if (implementation == nullptr) {
    return std::nullopt;
  }
  Class* const var_handle = resolve_class(caller, caller->pool.class_index(index));
  Field* const is_exact = var_handle->find_field(Symbol::intern("exact"), Symbol::intern("Z"));
  if (is_exact == nullptr) {
    return std::nullopt;
  }
  Class* const result = MethodSignature::resolve(caller, site_descriptor->view()).result;
  const BasicType result_type = result->is_primitive() ? result->element_type : BasicType::Reference;
  const bool casts_result = result_type == BasicType::Reference && result != library::kObject.get();
  const std::string descriptor = fmt::format("({}{}", kVarHandle, site_descriptor->view().substr(1));

  ClassWriter writer(fmt::format("{}$$VarHandle", caller->name->view()));
  CodeWriter code;
  code.emit(Bytecode::Aload0);
  code.emit(Bytecode::Instanceof, writer.class_entry(implementation->holder));
  const uint32_t if_other_class = code.branch(Bytecode::Ifeq);
  code.emit(Bytecode::Aload0);
  code.emit(Bytecode::Getfield, writer.member_entry(is_exact));
  const uint32_t if_exact = code.branch(Bytecode::Ifne);
  if (casts_result) {
    code.emit(Bytecode::LdcW, writer.class_entry(result));
  }
  code.load_parameters(descriptor, 0);
  code.emit(Bytecode::Invokestatic, writer.member_entry(implementation));
  if (casts_result) {
    code.emit(Bytecode::Invokevirtual,
              writer.library_method_entry("java/lang/Class", "cast", "(Ljava/lang/Object;)Ljava/lang/Object;"));
  }
  code.return_value(result_type);

  code.land(if_other_class);
  code.land(if_exact);
  code.load_parameters(descriptor, 0);
  code.emit(Bytecode::Invokevirtual, writer.member_entry(ConstantTag::MethodRef, writer.class_entry(var_handle),
                                                         mode->view(), site_descriptor->view()));
  code.return_value(result_type);

  const size_t position = writer.add_method(AccessFlags::kPrivate | AccessFlags::kStatic, mode->view(), descriptor,
                                            code, MethodDescriptor(descriptor).parameter_words() + kSpareStack);
  Method& target = writer.define(caller)->methods[position];
  target.is_force_inline = true;
  return LinkedCall{&target, nullptr};
}

}  // namespace landfall
