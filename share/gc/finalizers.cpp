#include "share/gc/finalizers.hpp"

#include "share/classfile/library.hpp"
#include "share/utilities/flags.hpp"

namespace landfall {
namespace {

constinit const LibraryClass kFinalizer{"java/lang/ref/Finalizer"};
constinit const LibraryMethod kRegister{kFinalizer, "register", "(Ljava/lang/Object;)V"};

}  // namespace

void register_finalizer(Handle object) {
  if (flags().finalization) {
    kRegister.call(object);
  }
}

}  // namespace landfall
