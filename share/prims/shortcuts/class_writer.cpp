#include "share/prims/shortcuts/class_writer.hpp"

#include <fmt/core.h>

#include "share/classfile/access_control.hpp"
#include "share/classfile/class_definition.hpp"
#include "share/classfile/class_loader_data.hpp"
#include "share/classfile/class_loading.hpp"
#include "share/classfile/initialization.hpp"
#include "share/objects/descriptor.hpp"
#include "share/objects/mirror.hpp"
#include "share/prims/class_queries.hpp"
#include "share/runtime/exceptions.hpp"
#include "share/utilities/debug.hpp"

namespace landfall {
namespace {

constexpr uint32_t kMagic = 0xCAFEBABE;
constexpr uint32_t kMajorVersion = 59;

/// The order of the typed bytecodes: int, long, float, double, reference, and for returns, void.
int type_rank(BasicType type) {
  switch (type) {
    case BasicType::Long:
      return 1;
    case BasicType::Float:
      return 2;
    case BasicType::Double:
      return 3;
    case BasicType::Reference:
      return 4;
    case BasicType::Void:
      return 5;
    default:
      return 0;
  }
}

Bytecode typed(Bytecode int_form, BasicType type) {
  return static_cast<Bytecode>(static_cast<int>(int_form) + type_rank(type));
}

}  // namespace

void ByteWriter::u2(uint32_t value) {
  assert(value <= UINT16_MAX);
  u1(value >> 8U);
  u1(value);
}

void ByteWriter::u4(uint32_t value) {
  u2(value >> 16U);
  u2(value & UINT16_MAX);
}

void ByteWriter::patch_u2(size_t position, uint32_t value) {
  bytes_[position] = static_cast<uint8_t>(value >> 8U);
  bytes_[position + 1] = static_cast<uint8_t>(value);
}

ClassWriter::ClassWriter(std::string name)
    : name_(std::move(name)),
      this_class_(class_entry(name_)),
      super_class_(class_entry("java/lang/Object")),
      code_name_(utf8_entry("Code")) {}

uint16_t ClassWriter::add_entry(ConstantTag tag) {
  pool_.u1(static_cast<uint8_t>(tag));
  return pool_length_++;
}

uint16_t ClassWriter::utf8_entry(std::string_view text) {
  if (text.size() > UINT16_MAX) {
    throw_new(errors::kClassFormatError, "A name or descriptor is too long");
  }
  const uint16_t index = add_entry(ConstantTag::Utf8);
  pool_.u2(static_cast<uint32_t>(text.size()));
  pool_.append({reinterpret_cast<const uint8_t*>(text.data()), text.size()});
  return index;
}

uint16_t ClassWriter::resolved(uint16_t index, void* target) {
  resolutions_.emplace_back(index, target);
  return index;
}

uint16_t ClassWriter::class_entry(std::string_view name) {
  const uint16_t text = utf8_entry(name);
  const uint16_t index = add_entry(ConstantTag::Class);
  pool_.u2(text);
  return index;
}

uint16_t ClassWriter::class_entry(Class* klass) {
  return resolved(class_entry(klass->name->view()), klass);
}

uint16_t ClassWriter::string_entry(std::string_view text) {
  const uint16_t text_index = utf8_entry(text);
  const uint16_t index = add_entry(ConstantTag::String);
  pool_.u2(text_index);
  return index;
}

uint16_t ClassWriter::long_entry(int64_t value) {
  const uint16_t index = add_entry(ConstantTag::Long);
  pool_.u4(static_cast<uint32_t>(static_cast<uint64_t>(value) >> 32U));
  pool_.u4(static_cast<uint32_t>(value));
  ++pool_length_;  // It takes two entries.
  return index;
}

uint16_t ClassWriter::method_handle_entry(uint8_t reference_kind, uint16_t member_index) {
  const uint16_t index = add_entry(ConstantTag::MethodHandle);
  pool_.u1(reference_kind);
  pool_.u2(member_index);
  return index;
}

uint16_t ClassWriter::member_entry(ConstantTag tag, uint16_t class_index, std::string_view name,
                                   std::string_view descriptor) {
  const uint16_t name_index = utf8_entry(name);
  const uint16_t descriptor_index = utf8_entry(descriptor);
  const uint16_t name_and_type = add_entry(ConstantTag::NameAndType);
  pool_.u2(name_index);
  pool_.u2(descriptor_index);
  const uint16_t index = add_entry(tag);
  pool_.u2(class_index);
  pool_.u2(name_and_type);
  return index;
}

uint16_t ClassWriter::member_entry(Field* field) {
  const uint16_t holder = class_entry(field->holder);
  return resolved(member_entry(ConstantTag::FieldRef, holder, field->name->view(), field->descriptor->view()), field);
}

uint16_t ClassWriter::member_entry(Method* method) {
  const ConstantTag tag = method->holder->is_interface() ? ConstantTag::InterfaceMethodRef : ConstantTag::MethodRef;
  const uint16_t holder = class_entry(method->holder);
  return resolved(member_entry(tag, holder, method->name->view(), method->descriptor->view()), method);
}

uint16_t ClassWriter::library_method_entry(std::string_view holder, std::string_view name,
                                           std::string_view descriptor) {
  Class* const klass = ClassLoading::load_boot_or_null(holder);
  Method* const method =
      klass == nullptr ? nullptr : klass->find_method(Symbol::intern(name), Symbol::intern(descriptor));
  if (method == nullptr) {
    fatal(fmt::format("the class library lacks {}.{}{}", holder, name, descriptor));
  }
  return member_entry(method);
}

void ClassWriter::add_interface(Class* interface) {
  interfaces_.push_back(class_entry(interface));
}

size_t ClassWriter::add_field(uint16_t access, std::string_view name, std::string_view descriptor) {
  fields_.u2(access);
  fields_.u2(utf8_entry(name));
  fields_.u2(utf8_entry(descriptor));
  fields_.u2(0);
  return field_count_++;
}

size_t ClassWriter::add_method(uint16_t access, std::string_view name, std::string_view descriptor,
                               const ByteWriter& code, uint32_t max_stack) {
  const AccessFlags flags{access};
  methods_.u2(access);
  methods_.u2(utf8_entry(name));
  methods_.u2(utf8_entry(descriptor));
  methods_.u2(flags.is_native() ? 0 : 1);
  if (!flags.is_native()) {
    constexpr uint32_t kCodeFieldBytes = 12;
    methods_.u2(code_name_);
    methods_.u4(kCodeFieldBytes + code.size());
    methods_.u2(max_stack);
    methods_.u2(MethodDescriptor(descriptor).parameter_words() + (flags.is_static() ? 0 : 1));
    methods_.u4(code.size());
    methods_.append(code.bytes());
    methods_.u2(0);  // Exception ranges.
    methods_.u2(0);  // Attributes.
  }
  return method_count_++;
}

ByteWriter ClassWriter::class_file() const {
  ByteWriter file;
  file.u4(kMagic);
  file.u2(0);
  file.u2(kMajorVersion);
  file.u2(pool_length_);
  file.append(pool_.bytes());
  file.u2(AccessFlags::kFinal | AccessFlags::kSuper | AccessFlags::kSynthetic);
  file.u2(this_class_);
  file.u2(super_class_);
  file.u2(static_cast<uint32_t>(interfaces_.size()));
  for (const uint16_t interface : interfaces_) {
    file.u2(interface);
  }
  file.u2(field_count_);
  file.append(fields_.bytes());
  file.u2(method_count_);
  file.append(methods_.bytes());
  file.u2(0);  // Attributes.
  return file;
}

Class* ClassWriter::define(Class* host, Nest nest) {
  Class* const nest_host = nest == Nest::OfHost ? nest_host_of(host) : nullptr;
  return class_of_mirror(define_with(host, {.nest_host = nest_host, .is_strong = true}));
}

Object* ClassWriter::define_unloadable(Class* host) {
  return define_with(host, {});
}

Object* ClassWriter::define_with(Class* host, const HiddenClassOptions& options) {
  const Local domain(protection_domain_of(host));
  const ByteWriter file = class_file();
  const std::string source = host->external_name();
  const ClassDefinition definition{.bytes = file.bytes(),
                                   .name = name_,
                                   .loader = host->loader_data->loader(),
                                   .protection_domain = domain,
                                   .source = source};
  const Local mirror(define_hidden_class(definition, options));
  Class* const klass = class_of_mirror(mirror.get());
  klass->is_vm_generated = true;
  for (const auto& [index, target] : resolutions_) {
    klass->pool.publish(index, target);
  }
  initialize_class(klass);
  return mirror.get();
}

void CodeWriter::emit(Bytecode code, uint16_t operand) {
  emit(code);
  u2(operand);
}

uint32_t CodeWriter::load(BasicType type, uint32_t local) {
  // Arguments take at most 255 locals, so none needs `wide`.
  emit(typed(Bytecode::Iload, type));
  u1(local);
  return local + words_of(type);
}

void CodeWriter::load_parameters(std::string_view descriptor, uint32_t first_local) {
  uint32_t local = first_local;
  for (const TypeDescriptor parameter : MethodDescriptor(descriptor)) {
    local = load(parameter.type(), local);
  }
}

void CodeWriter::return_value(BasicType type) {
  emit(typed(Bytecode::Ireturn, type));
}

uint32_t CodeWriter::branch(Bytecode code) {
  const uint32_t bci = size();
  emit(code, 0);
  return bci;
}

}  // namespace landfall
