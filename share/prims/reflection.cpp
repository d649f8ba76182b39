#include "share/prims/reflection.hpp"

#include "share/classfile/class_loading.hpp"
#include "share/objects/java_string.hpp"
#include "share/objects/mirror.hpp"
#include "share/prims/class_queries.hpp"
#include "share/runtime/exceptions.hpp"
#include "share/utilities/big_endian.hpp"

namespace landfall {
namespace {

using ReferenceField = LibraryField<Object*>;

/// The fields that Method, Constructor and Field each declare under the same names.
struct MemberFields {
  explicit constexpr MemberFields(const LibraryClass& type)
      : holder(type, "clazz"),
        slot(type, "slot"),
        modifiers(type, "modifiers"),
        signature(type, "signature"),
        annotations(type, "annotations") {}

  ReferenceField holder;
  LibraryField<int32_t> slot;
  LibraryField<int32_t> modifiers;
  ReferenceField signature;
  ReferenceField annotations;
};

struct ExecutableFields : MemberFields {
  explicit constexpr ExecutableFields(const LibraryClass& type)
      : MemberFields(type),
        parameter_types(type, "parameterTypes"),
        exception_types(type, "exceptionTypes"),
        parameter_annotations(type, "parameterAnnotations") {}

  ReferenceField parameter_types;
  ReferenceField exception_types;
  ReferenceField parameter_annotations;
};

constinit const ExecutableFields kConstructorFields{library::kReflectedConstructor};
constinit const ExecutableFields kMethodFields{library::kReflectedMethod};
constinit const ReferenceField kMethodName{library::kReflectedMethod, "name"};
constinit const ReferenceField kReturnType{library::kReflectedMethod, "returnType"};
constinit const ReferenceField kAnnotationDefault{library::kReflectedMethod, "annotationDefault"};

constinit const MemberFields kFieldFields{library::kReflectedField};
constinit const ReferenceField kFieldName{library::kReflectedField, "name"};
constinit const ReferenceField kFieldType{library::kReflectedField, "type"};
constinit const LibraryField<bool> kTrustedFinal{library::kReflectedField, "trustedFinal"};

constinit const LibraryClass kComponent{"java/lang/reflect/RecordComponent"};
constinit const ReferenceField kComponentHolder{kComponent, "clazz"};
constinit const ReferenceField kComponentName{kComponent, "name"};
constinit const ReferenceField kComponentType{kComponent, "type"};
constinit const ReferenceField kComponentAccessor{kComponent, "accessor"};
constinit const ReferenceField kComponentSignature{kComponent, "signature"};
constinit const ReferenceField kComponentAnnotations{kComponent, "annotations"};
constinit const ReferenceField kComponentTypeAnnotations{kComponent, "typeAnnotations"};

constinit const LibraryClass kParameter{"java/lang/reflect/Parameter"};
constinit const LibraryMethod kNewParameter{kParameter, "<init>",
                                            "(Ljava/lang/String;ILjava/lang/reflect/Executable;I)V"};

/// Reads the handle last, so `value` may be an expression that allocates.
void set(Handle object, const ReferenceField& field, Object* value) {
  field.set(object.get(), value);
}

Object* type_mirror(TypeDescriptor type, Class* context) {
  return ClassLoading::load_type(type, context)->mirror();
}

const ExecutableFields& fields_of(const Object* executable) {
  // By name, so that neither class is loaded for the sake of the other.
  return executable->klass()->name->view().ends_with("Method") ? kMethodFields : kConstructorFields;
}

template <typename Member>
void set_common_fields(Handle reflected, const MemberFields& fields, const Member* member, const Member* first,
                       uint16_t modifier_mask) {
  const Class* const holder = member->holder;
  fields.slot.set(reflected.get(), static_cast<int32_t>(member - first));
  fields.modifiers.set(reflected.get(), member->access.bits & modifier_mask);
  set(reflected, fields.holder, holder->mirror());
  set(reflected, fields.signature, generic_signature(holder, member->attributes));
  set(reflected, fields.annotations, attribute_bytes(holder, member->attributes, "RuntimeVisibleAnnotations"));
}

std::vector<Class*> declared_exceptions(const Method* method) {
  std::vector<Class*> classes;
  if (const std::optional<Bytes> attribute = method->attributes.find(method->holder->pool, "Exceptions")) {
    for (const uint16_t index : index_list(*attribute)) {
      classes.push_back(resolve_class(method->holder, index));
    }
  }
  return classes;
}

/// Just past the attribute table that starts at `table`.
const uint8_t* skip_attributes(const uint8_t* table) {
  const uint8_t* at = table + 2;
  for (uint16_t left = read_u2(table); left > 0; --left) {
    at += 6 + read_u4(at + 2);
  }
  return at;
}

/// `info` is a `record_component_info`.
Object* reflect_component(Class* holder, const uint8_t* info) {
  const Symbol* const name = holder->pool.symbol(read_u2(info));
  const TypeDescriptor type{holder->pool.utf8(read_u2(info + 2))};
  const Attributes attributes{info + 4};

  const Local component(kComponent.allocate());
  set(component, kComponentHolder, holder->mirror());
  set(component, kComponentName, JavaString::intern(name->view()));
  set(component, kComponentType, type_mirror(type, holder));
  if (const Symbol* const descriptor = Symbol::find(std::string("()").append(type.text))) {
    if (Method* const accessor = lookup_method(holder, name, descriptor)) {
      set(component, kComponentAccessor, reflect_method(accessor));
    }
  }
  const Local signature(generic_signature(holder, attributes));
  set(component, kComponentSignature, signature.is_null() ? nullptr : JavaString::intern(signature));
  set(component, kComponentAnnotations, attribute_bytes(holder, attributes, "RuntimeVisibleAnnotations"));
  set(component, kComponentTypeAnnotations, attribute_bytes(holder, attributes, "RuntimeVisibleTypeAnnotations"));
  return component.get();
}

/// The format check leaves the indexes of MethodParameters to be checked here.
Object* parameter_name(const ConstantPool& pool, uint16_t index) {
  if (index == 0) {
    return nullptr;
  }
  if (index >= pool.length()) {
    throw_new(errors::kIllegalArgumentException, "Constant pool index out of bounds");
  }
  if (pool.tag(index) != ConstantTag::Utf8) {
    throw_new(errors::kIllegalArgumentException, "Wrong type at constant pool index");
  }
  return JavaString::create(pool.utf8(index));
}

}  // namespace

Object* reflect_method(Method* method) {
  Class* const holder = method->holder;
  const bool is_constructor = method->is_constructor();
  const ExecutableFields& fields = is_constructor ? kConstructorFields : kMethodFields;
  const MethodDescriptor descriptor(method->descriptor->view());

  const Local reflected((is_constructor ? library::kReflectedConstructor : library::kReflectedMethod).allocate());
  set_common_fields(reflected, fields, method, holder->methods.data(), kMethodModifiers);
  set(reflected, fields.parameter_types, mirror_array(load_parameter_types(descriptor, holder)));
  if (!is_constructor) {
    set(reflected, kMethodName, JavaString::intern(method->name->view()));
    set(reflected, kReturnType, type_mirror(descriptor.result(), holder));
    set(reflected, kAnnotationDefault, attribute_bytes(holder, method->attributes, "AnnotationDefault"));
  }
  set(reflected, fields.exception_types, mirror_array(declared_exceptions(method)));
  set(reflected, fields.parameter_annotations,
      attribute_bytes(holder, method->attributes, "RuntimeVisibleParameterAnnotations"));
  return reflected.get();
}

Object* reflect_field(Field* field) {
  const Local reflected(library::kReflectedField.allocate());
  set_common_fields(reflected, kFieldFields, field, field->holder->fields.data(), kFieldModifiers);
  set(reflected, kFieldName, JavaString::intern(field->name->view()));
  set(reflected, kFieldType, type_mirror({field->descriptor->view()}, field->holder));
  kTrustedFinal.set(reflected.get(), is_trusted_final(field));
  return reflected.get();
}

Object* reflect_record_components(Class* klass) {
  const std::optional<Bytes> attribute = klass->is_record ? find_class_attribute(klass, "Record") : std::nullopt;
  if (!attribute) {
    return nullptr;
  }
  const uint16_t count = read_u2(attribute->data());
  const Local components(kComponent.allocate_array(count));
  const uint8_t* info = attribute->data() + 2;
  for (int32_t index = 0; index < count; ++index) {
    Object* const component = reflect_component(klass, info);
    components.array()->set_element(index, component);
    info = skip_attributes(info + 4);
  }
  return components.get();
}

Object* reflect_parameters(Handle method_or_constructor) {
  const Method* const method = method_of_reflected(method_or_constructor.get());
  const ConstantPool& pool = method->holder->pool;
  const std::optional<Bytes> attribute = method->attributes.find(pool, "MethodParameters");
  if (!attribute || attribute->empty()) {
    return nullptr;
  }
  const auto count = static_cast<int32_t>(std::min<size_t>(attribute->front(), (attribute->size() - 1) / 4));
  const Local parameters(kParameter.allocate_array(count));
  const uint8_t* row = attribute->data() + 1;
  for (int32_t index = 0; index < count; ++index, row += 4) {
    const Local name(parameter_name(pool, read_u2(row)));
    Object* const parameter = kNewParameter.construct(name, int32_t{read_u2(row + 2)}, method_or_constructor, index);
    parameters.array()->set_element(index, parameter);
  }
  return parameters.get();
}

Method* method_of_reflected(Object* method_or_constructor) {
  const ExecutableFields& fields = fields_of(method_or_constructor);
  return &class_of_mirror(fields.holder.get(method_or_constructor))->methods[fields.slot.get(method_or_constructor)];
}

Field* field_of_reflected(Object* field) {
  return &class_of_mirror(kFieldFields.holder.get(field))->fields[kFieldFields.slot.get(field)];
}

Array* parameter_types_of_reflected(Object* method_or_constructor) {
  return as_array(fields_of(method_or_constructor).parameter_types.get(method_or_constructor));
}

bool is_trusted_final(const Field* field) {
  return field->access.is_final() &&
         (field->access.is_static() || field->holder->is_hidden || field->holder->is_record);
}

}  // namespace landfall
