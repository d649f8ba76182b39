// Loads library.cpp as the launcher loads libjvm.
#include <dlfcn.h>

#include <cstdio>

int main(int /*count*/, char** arguments) {
  void* const library = dlopen(arguments[1], RTLD_NOW);
  if (library == nullptr) {
    std::fprintf(stderr, "%s\n", dlerror());
    return 1;
  }
  const auto trial = reinterpret_cast<bool (*)()>(dlsym(library, "trial"));
  std::puts(trial != nullptr && trial() ? "the toolchain works" : "threads, exceptions or atomics give wrong results");
  return 0;
}
