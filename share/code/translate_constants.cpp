// What hot code can work out from an object that is a constant: its immutable fields and, if it is a method handle, the
// method that it leads to. With inlining, these turn a call through a chain of method handles into a plain call.

#include "share/classfile/class_loader_data.hpp"
#include "share/code/method_translator.hpp"
#include "share/objects/boxing.hpp"
#include "share/objects/mirror.hpp"
#include "share/prims/caller_frames.hpp"
#include "share/prims/method_handles.hpp"
#include "share/prims/reflection.hpp"

namespace landfall {
namespace {

/// The library replaces a few final fields of java.lang.invoke, but only a call site's with something that behaves
/// differently. It replaces none of the layouts, segments and sessions.
bool is_immutable(const Field& field) {
  const std::string_view holder = field.holder->name->view();
  const bool is_trusted_class = (holder.starts_with("java/lang/invoke/") && holder != "java/lang/invoke/CallSite") ||
                                holder.starts_with("jdk/internal/foreign/");
  return field.access.is_final() &&
         (is_trusted_final(&field) || (is_trusted_class && field.holder->loader_data->is_boot()));
}

/// Null unless the value is a constant of the class, as it need not be in code that is unreachable or unverified.
Object* constant_object(const Value& value, const Class* klass) {
  return is_instance_of(value.known_object(), klass) ? value.known_object() : nullptr;
}

}  // namespace

bool MethodTranslator::fold_field(const Field& field) {
  Object* const object = translation_.is_hot() ? constant_object(stack_.peek(), field.holder) : nullptr;
  if (object == nullptr || !(field.is_stable || is_immutable(field))) {
    return false;
  }
  // A constructor that has let its object escape may have yet to store the value.
  const Slot value = load_value(object, field.offset, field.type, true);
  const bool is_zero = is_wide(field.type) ? value.wide == 0 : value.word == 0;
  if (is_zero && !(field.access.is_final() && field.holder->loader_data->is_boot())) {
    return false;
  }
  stack_.pop();
  push_constant({field.type, value}, field.is_stable);
  return true;
}

bool MethodTranslator::fold_element() {
  Object* const array = stack_.peek(1).has_stable_elements ? stack_.peek(1).known_object() : nullptr;
  const int64_t index = stack_.peek().is_literal() ? stack_.peek().literal : -1;
  if (array == nullptr || array->klass()->kind != ClassKind::ReferenceArray || index < 0 ||
      index >= as_array(array)->length) {
    return false;
  }
  const size_t offset = Array::kDataOffset + static_cast<size_t>(index) * sizeof(HeapReference);
  const Slot element = load_value(array, offset, BasicType::Reference, true);
  if (element.reference == nullptr) {
    return false;
  }
  stack_.drop(2);
  push_constant({BasicType::Reference, element});
  return true;
}

const RootCell* MethodTranslator::expected_target(const Field& field) {
  const bool is_target = translation_.is_for_optimizer() && field.name->view() == "target" &&
                         is_library_class(field.holder, "java/lang/invoke/CallSite");
  Object* const site = is_target ? constant_object(stack_.peek(), field.holder) : nullptr;
  Object* const target = site != nullptr ? load_value(site, field.offset, field.type, true).reference : nullptr;
  return target != nullptr ? translation_.method()->holder->loader_data->add_root(target) : nullptr;
}

/// The handle is still loaded from its call site, so a new target fails the guard and needs no other notice.
bool MethodTranslator::call_expected_handle(Method& linker, size_t argument_count, BasicType result) {
  const RootCell* const expected = fact_at(argument_count - 1).expected;
  if (expected == nullptr) {
    return false;
  }
  const Guard guard{.method = &linker, .receiver_class = nullptr, .passes = Guard::kAlways, .object = expected};
  call_behind_guards({&guard, 1}, {CallTarget::Binding::Direct, &linker, nullptr}, argument_count, result);
  return true;
}

bool MethodTranslator::fold_linker_call(Method& linker, size_t argument_count, BasicType result) {
  if (!translation_.is_hot()) {
    return false;
  }
  CallTarget target{CallTarget::Binding::Direct, nullptr, nullptr};
  if (linker.linker == Linker::InvokeBasic) {
    Object* const handle = constant_object(stack_.peek(argument_count - 1), linker.holder);
    if (handle == nullptr) {
      return call_expected_handle(linker, argument_count, result);
    }
    target.method = MethodHandles::form_entry(handle);
  } else {
    const Value& last = stack_.peek();
    if (last.place != Value::Place::Root || !MemberName::kClass.is_instance(last.root->object)) {
      return false;
    }
    target = MethodHandles::member_target(stack_.pop().root->object);
    --argument_count;
  }
  // No constant pool vouches for this method, and a handle may drop its form for a better one.
  translation_.method()->holder->loader_data->add_dependency(target.method->holder);
  if (target.binding == CallTarget::Binding::Direct) {
    call_directly(target.method, argument_count, result);
  } else {
    call_dispatched(target, argument_count, result);
  }
  return true;
}

/// A caller-sensitive method that has been inlined has a known caller.
bool MethodTranslator::fold_caller_class() {
  const MethodTranslator* caller = caller_;
  while (caller != nullptr && is_call_plumbing(caller->method_)) {
    caller = caller->caller_;
  }
  if (caller == nullptr || !method_->is_caller_sensitive) {
    return false;
  }
  stack_.push(Value::of_mirror(caller->holder_->mirror_cell));
  return true;
}

bool MethodTranslator::fold_call(Method& callee, size_t argument_count, BasicType result) {
  if (callee.linker != Linker::None) {
    return fold_linker_call(callee, argument_count, result);
  }
  if (!translation_.is_hot()) {
    return false;
  }
  const std::string_view name = callee.name->view();
  if (name == "cast" && is_library_class(callee.holder, "java/lang/Class")) {
    Object* const mirror = constant_object(stack_.peek(1), callee.holder);
    const Class* const type = mirror == nullptr ? nullptr : class_of_mirror(mirror);
    const Class* const known = fact_at(0).type;
    if (type != nullptr && (type == library::kObject.if_loaded() || stack_.peek().is_literal() ||
                            (known != nullptr && known->is_subtype_of(type)))) {
      stack_.swap();
      stack_.pop();
      return true;
    }
  } else if (name == "getCallerClass" && is_library_class(callee.holder, "jdk/internal/reflect/Reflection")) {
    return fold_caller_class();
  } else if (is_library_class(callee.holder, "java/lang/invoke/MethodHandleImpl")) {
    // The library's two hooks for a compiler.
    if (name == "isCompileConstant") {
      const bool is_expected = fact_at(0).expected != nullptr;
      stack_.push(Value::of_int(!stack_.pop().is_register() || is_expected ? 1 : 0));
      return true;
    }
    if (name == "profileBoolean") {
      stack_.pop();
      return true;
    }
  }
  return false;
}

}  // namespace landfall
