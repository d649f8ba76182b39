#include "share/code/frame_layout.hpp"

#include <algorithm>
#include <vector>

#include "share/classfile/class_loader_data.hpp"
#include "share/code/reference_map.hpp"
#include "share/objects/class.hpp"
#include "share/objects/descriptor.hpp"

namespace landfall {
namespace {

/// Only a few natives of the boot loader let their frames be parked.
constinit Narrow<const FrameLayout> stub_layouts{};

struct LiveRegisters {
  std::vector<Register> references;
  std::vector<Register> primitives;
};

LiveRegisters arguments_of(const Method& method) {
  LiveRegisters live;
  Register reg = 0;
  if (!method.is_static()) {
    live.references.push_back(reg++);
  }
  for (const TypeDescriptor parameter : MethodDescriptor(method.descriptor->view())) {
    (parameter.type() == BasicType::Reference ? live.references : live.primitives).push_back(reg++);
  }
  return live;
}

[[gnu::noinline]] const FrameLayout& add_layout(Narrow<const FrameLayout>& list, Method* method, const Code* code,
                                                const Instruction* pc) {
  const LiveRegisters live = code == nullptr
                                 ? arguments_of(*method)
                                 : LiveRegisters{find_live_references(*code, pc), find_live_primitives(*code, pc)};
  ClassLoaderData& loader_data = *method->holder->loader_data;
  auto* const layout =
      loader_data.arena().create<FrameLayout>((live.references.size() + live.primitives.size()) * sizeof(Register));
  layout->pc = pc;
  layout->method = Narrow(method);
  layout->reference_count = static_cast<uint16_t>(live.references.size());
  layout->primitive_count = static_cast<uint16_t>(live.primitives.size());
  layout->register_count = code == nullptr ? method->argument_count : code->register_count;
  layout->may_be_unloaded = !loader_data.is_permanent();
  auto* const registers = reinterpret_cast<Register*>(layout + 1);
  std::ranges::copy(live.primitives, std::ranges::copy(live.references, registers).out);
  do {
    layout->next = AtomicAccess::load_acquire(&list);
  } while (AtomicAccess::cmpxchg(&list, layout->next, Narrow<const FrameLayout>(layout)) != layout->next);
  return *layout;
}

}  // namespace

const FrameLayout& FrameLayout::of(Method* method, const Instruction* pc) {
  Code* const code = Code::containing(method, pc);
  Narrow<const FrameLayout>& list = code != nullptr ? code->frame_layouts : stub_layouts;
  for (auto layout = AtomicAccess::load_acquire(&list); layout; layout = layout->next) {
    if (layout->pc == pc && layout->method.get() == method) {
      return *layout.get();
    }
  }
  return add_layout(list, method, code, pc);
}

}  // namespace landfall
