// The native methods of java.lang.invoke.MethodHandleNatives.

#include <algorithm>

#include "share/objects/boxing.hpp"
#include "share/objects/mirror.hpp"
#include "share/prims/invoke_upcalls.hpp"
#include "share/prims/linker_methods.hpp"
#include "share/prims/member_search.hpp"
#include "share/prims/method_handles.hpp"
#include "share/prims/reflection.hpp"
#include "share/runtime/exceptions.hpp"
#include "share/runtime/java_thread.hpp"

namespace landfall {
namespace {

constinit const LibraryClass kCallSite{"java/lang/invoke/CallSite"};
constinit const LibraryField<Object*> kCallSiteTarget{kCallSite, "target"};

// Lookup modes.
constexpr int32_t kUnconditional = 0x20;
constexpr int32_t kTrusted = -1;

void require_member(Handle member) {
  if (member.is_null()) {
    throw_new(errors::kInternalError, "mname is null");
  }
}

/// Leaves `member` without a class if `reflected` is a signature-polymorphic method, which the library expects.
void init(Handle member, Object* reflected) {
  require_member(member);
  if (library::kReflectedField.is_instance(reflected)) {
    MemberName::bind(member.get(), field_of_reflected(reflected));
  } else if (library::kReflectedMethod.is_instance(reflected) ||
             library::kReflectedConstructor.is_instance(reflected)) {
    Method* const method = method_of_reflected(reflected);
    if (!is_polymorphic_declaration(method)) {
      MemberName::bind(member, method);
    }
  } else {
    throw_new(errors::kInternalError, "target is not a reflected member");
  }
}

void expand(Handle member) {
  require_member(member);
  MemberName::expand(member);
}

Object* resolve(Handle member, Object* caller_mirror, int32_t lookup_mode, bool is_speculative) {
  require_member(member);
  Class* caller = caller_mirror == nullptr ? nullptr : class_of_mirror(caller_mirror);
  // A public lookup stands for no class in particular, so it must not constrain the loader of the one that it names.
  // The library has yet to check that the member is public.
  if (lookup_mode != kTrusted && (lookup_mode & kUnconditional) != 0) {
    caller = nullptr;
  }
  try {
    MemberName::resolve(member, caller);
  } catch (const JavaException&) {
    if (!is_speculative || !is_pending_exception(errors::kLinkageError)) {
      throw;
    }
    JavaThread::current().take_pending_exception();
    return nullptr;
  }
  return member.get();
}

template <bool kIsStatic>
void require_field(Object* member) {
  const int32_t flags = member == nullptr ? 0 : MemberName::kFlags.get(member);
  if ((flags & MemberName::kIsField) == 0 || MemberName::kHolder.get(member) == nullptr ||
      ((flags & AccessFlags::kStatic) != 0) != kIsStatic) {
    throw_new(errors::kInternalError, kIsStatic ? "static field required" : "non-static field required");
  }
}

template <bool kIsStatic>
int64_t field_offset(Object* member) {
  require_field<kIsStatic>(member);
  return MemberName::kIndex.get(member);
}

Object* static_field_base(Object* member) {
  require_field<true>(member);
  return MemberName::kHolder.get(member);
}

/// For the library's assertions: an index that is negative for a direct call, and the holder or the member.
Object* member_info(Handle member) {
  const bool is_field = (MemberName::kFlags.get(member.get()) & MemberName::kIsField) != 0;
  int64_t index = MemberName::kIndex.get(member.get());
  if (!is_field) {
    const CallTarget target = MemberName::call_target(member.get());
    index = target.binding == CallTarget::Binding::Direct ? -1 : std::max(target.method->vtable_index, 0);
  }
  const Local boxed(box({BasicType::Long, Slot::of(index)}));
  Array* const info = library::kObject.allocate_array(2);
  info->set_element(0, boxed.get());
  info->set_element(1, is_field ? MemberName::kHolder.get(member.get()) : member.get());
  return info;
}

/// Code reads the target at each call, so there is nothing to invalidate.
void set_call_site_target(Object* site, Object* target) {
  store_value(site, kCallSiteTarget.offset(), BasicType::Reference, true, Slot::of(target));
}

void do_nothing() {}

/// The library may compare its constants with a list of the VM's, which ends at the first that has no name.
int32_t named_constant() {
  return 0;
}

/// Whether loading the constant would run no Java code.
bool is_available(Class* from, uint16_t index) {
  const ConstantTag tag = from->pool.tag(index);
  const bool is_plain = (tag >= ConstantTag::Integer && tag <= ConstantTag::Double) || tag == ConstantTag::String;
  return is_plain || from->pool.resolved<void>(index) != nullptr;
}

/// `index_info` holds the number of static arguments, and the index of their Dynamic or InvokeDynamic entry.
void copy_out_bootstrap_arguments(Object* caller, Object* index_info, int32_t start, int32_t end, Handle buffer,
                                  int32_t position, bool resolves, Handle if_unavailable) {
  Class* const from = caller == nullptr ? nullptr : class_of_mirror(caller);
  if (from == nullptr || from->is_array() || from->is_primitive()) {
    throw_new(errors::kInternalError, "bad caller");
  }
  if (index_info == nullptr || as_array(index_info)->length < 2) {
    throw_new(errors::kInternalError, "bad index info (0)");
  }
  const int32_t count = as_array(index_info)->data<int32_t>()[0];
  const int32_t entry = as_array(index_info)->data<int32_t>()[1];
  const ConstantTag tag = from->pool.tag(static_cast<uint32_t>(entry));
  const auto index = static_cast<uint16_t>(entry);
  if ((tag != ConstantTag::Dynamic && tag != ConstantTag::InvokeDynamic) ||
      from->pool.bootstrap(index).argument_count != count) {
    throw_new(errors::kInternalError, "bad index info (1)");
  }
  if (start < InvokeUpcalls::kFirstBootstrapOperand || start > end || end > count || position < 0 || buffer.is_null() ||
      end - start > buffer.array()->length - position) {
    throw_new(errors::kLinkageError, "bad BSM argument access");
  }
  for (int32_t operand = start; operand < end; ++operand) {
    const bool is_wanted =
        resolves || operand < 0 || is_available(from, from->pool.bootstrap(index).argument_index(operand));
    Object* const value = is_wanted ? InvokeUpcalls::bootstrap_operand(from, index, operand) : if_unavailable.get();
    if (value != nullptr && !is_instance_of(value, buffer->klass()->component)) {
      throw_new(errors::kArrayStoreException, value->klass()->external_name());
    }
    buffer.array()->set_element(position++, value);
  }
}

void reflective_invoke() {
  throw_new(errors::kUnsupportedOperationException, "MethodHandle.invoke cannot be invoked reflectively");
}

void reflective_invoke_exact() {
  throw_new(errors::kUnsupportedOperationException, "MethodHandle.invokeExact cannot be invoked reflectively");
}

constexpr VmNative kNatives[] = {
    {"registerNatives", "", vm_native<do_nothing>},
    {"init", "", vm_native<init>},
    {"expand", "", vm_native<expand>},
    {"resolve", "", vm_native<resolve>},
    {"objectFieldOffset", "", vm_native<field_offset<false>>},
    {"staticFieldOffset", "", vm_native<field_offset<true>>},
    {"staticFieldBase", "", vm_native<static_field_base>},
    {"getMemberVMInfo", "", vm_native<member_info>},
    {"setCallSiteTargetNormal", "", vm_native<set_call_site_target>},
    {"setCallSiteTargetVolatile", "", vm_native<set_call_site_target>},
    {"clearCallSiteContext", "", vm_native<do_nothing>},
    {"getNamedCon", "", vm_native<named_constant>},
    {"getMembers", "", vm_native<search_members>},
    {"copyOutBootstrapArguments", "", vm_native<copy_out_bootstrap_arguments>},
};

constexpr VmNative kMethodHandleNatives[] = {
    {"invoke", "", vm_native<reflective_invoke>},
    {"invokeExact", "", vm_native<reflective_invoke_exact>},
};

constexpr VmNativeClass kClasses[] = {
    {"java/lang/invoke/MethodHandleNatives", kNatives},
    {"java/lang/invoke/MethodHandle", kMethodHandleNatives},
};

}  // namespace

std::span<const VmNativeClass> method_handle_natives() {
  return kClasses;
}

}  // namespace landfall
