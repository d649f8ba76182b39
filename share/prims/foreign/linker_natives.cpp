#include "share/prims/foreign/linker_natives.hpp"

#include "share/classfile/library.hpp"
#include "share/objects/java_string.hpp"
#include "share/prims/foreign/c_type.hpp"
#include "share/prims/foreign/downcalls.hpp"
#include "share/prims/foreign/upcalls.hpp"
#include "share/prims/library_natives.hpp"

namespace landfall {
namespace {

constinit const LibraryClass kValueLayout{"java/lang/foreign/ValueLayout"};
constinit const LibraryField<Object*> kChar{kValueLayout, "JAVA_CHAR"};
constinit const LibraryField<Object*> kInt{kValueLayout, "JAVA_INT"};
constinit const LibraryField<Object*> kLong{kValueLayout, "JAVA_LONG"};
constinit const LibraryField<Object*> kDouble{kValueLayout, "JAVA_DOUBLE"};

constinit const LibraryClass kLayout{"java/lang/foreign/MemoryLayout"};
constinit const LibraryMethod kWithAlignment{kLayout, "withByteAlignment", "(J)Ljava/lang/foreign/MemoryLayout;"};

constinit const LibraryClass kSharedUtils{"jdk/internal/foreign/abi/SharedUtils"};
constinit const LibraryMethod kUsualLayouts{
    kSharedUtils, "canonicalLayouts",
    "(Ljava/lang/foreign/ValueLayout;Ljava/lang/foreign/ValueLayout;Ljava/lang/foreign/ValueLayout;)Ljava/util/Map;"};

constinit const LibraryClass kHashMap{"java/util/HashMap"};
constinit const LibraryMethod kNewHashMap{kHashMap, "<init>", "(Ljava/util/Map;)V"};
constinit const LibraryMethod kPut{kHashMap, "put", "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;"};
constinit const LibraryClass kMap{"java/util/Map"};
constinit const LibraryMethod kCopyOf{kMap, "copyOf", "(Ljava/util/Map;)Ljava/util/Map;"};

constinit const LibraryClass kLinker{ForeignLinker::kClassName};
constinit const LibraryField<Object*> kCanonicalLayouts{kLinker, "vm_canonical_layouts"};

Object* value_layout(const LibraryField<Object*>& constant) {
  initialize_class(kValueLayout.get());
  return constant.get(kValueLayout.get()->mirror());
}

Object* integer_layout(size_t size) {
  if (size == sizeof(int16_t)) {
    return value_layout(kChar);
  }
  return value_layout(size == sizeof(int32_t) ? kInt : kLong);
}

void put_aligned(Handle layouts, std::string_view name, const LibraryField<Object*>& constant, int64_t alignment) {
  const Local key(JavaString::create(name));
  Local layout(value_layout(constant));
  layout.set(kWithAlignment.call_virtual(layout, alignment).reference);
  kPut.call(layouts, key, layout);
}

Object* make_canonical_layouts() {
  const Local long_layout(integer_layout(sizeof(long)));
  const Local size_layout(integer_layout(sizeof(size_t)));
  const Local wchar_layout(integer_layout(sizeof(wchar_t)));
  const Local usual(kUsualLayouts.call(long_layout, size_layout, wchar_layout).reference);
  if (kMemberAlignment<int64_t> == sizeof(int64_t) && kMemberAlignment<double> == sizeof(double)) {
    return usual.get();
  }
  const Local layouts(kNewHashMap.construct(usual));
  put_aligned(layouts, "long long", kLong, kMemberAlignment<int64_t>);
  put_aligned(layouts, "int64_t", kLong, kMemberAlignment<int64_t>);
  put_aligned(layouts, "double", kDouble, kMemberAlignment<double>);
  return kCopyOf.call(layouts).reference;
}

/// The linker's constructor asks first, before any other thread can.
Object* canonical_layouts(Handle linker) {
  if (kCanonicalLayouts.get(linker.get()) == nullptr) {
    Object* const layouts = make_canonical_layouts();
    kCanonicalLayouts.set(linker.get(), layouts);
  }
  return kCanonicalLayouts.get(linker.get());
}

bool is_supported() {
  return true;
}

Object* arrange_downcall(Handle /*linker*/, Handle /*type*/, Handle function_descriptor, Handle options) {
  return link_downcall(function_descriptor, options);
}

Object* arrange_upcall(Handle /*linker*/, Handle /*type*/, Handle function_descriptor) {
  return link_upcall(function_descriptor);
}

constexpr VmNative kLinkerNatives[] = {
    {"isSupported", "", vm_native<is_supported>},
    {"canonicalLayouts", "", vm_native<canonical_layouts>},
    {"arrangeDowncall", "", vm_native<arrange_downcall>},
    {"arrangeUpcall", "", vm_native<arrange_upcall>},
};

constexpr VmNative kStubNatives[] = {
    {"registerNatives", "", do_nothing},
    {"freeUpcallStub0", "", vm_native<free_upcall_stub>},
};

constexpr VmNativeClass kClasses[] = {
    {ForeignLinker::kClassName, kLinkerNatives},
    {"jdk/internal/foreign/abi/UpcallStubs", kStubNatives},
};

}  // namespace

bool ForeignLinker::replaces(const Method* method) {
  return method->holder->name->view() == kClassName && find_vm_native(method) != nullptr;
}

std::span<const VmNativeClass> ForeignLinker::natives() {
  return kClasses;
}

}  // namespace landfall
