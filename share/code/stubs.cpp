#include "share/code/stubs.hpp"

#include "share/classfile/class_loader_data.hpp"
#include "share/code/instruction.hpp"

namespace landfall {
namespace {

/// In the order of Stub.
constexpr Opcode kStubOpcodes[] = {
    Opcode::Prepare,
    Opcode::ReturnToNative,
    Opcode::CallJni,
    Opcode::CallVmNative,
    Opcode::ThrowAbstractMethodError,
    Opcode::InvokeBasic,
    Opcode::LinkToMember,
    Opcode::Reflect,
    Opcode::FinishReflect,
    Opcode::CallVmNative,
};

struct alignas(8) StubCode {
  /// What precedes a resume point names the register for the result.
  Register padding[3];
  Register result_register;
  Instruction instruction;
};

const StubCode* make_stubs() {
  const std::span<StubCode> stubs = ClassLoaderData::boot().arena().create_array<StubCode>(std::size(kStubOpcodes));
  for (size_t index = 0; index < stubs.size(); ++index) {
    stubs[index].result_register = Stub(index) >= Stub::FinishReflect ? kStubResultRegister : 0;
    stubs[index].instruction.head = Instruction::make_head(kStubOpcodes[index], 0);
  }
  return stubs.data();
}

}  // namespace

Narrow<const Instruction> stub_entry(Stub stub) {
  static_assert(static_cast<size_t>(Stub::ReturnToContinuation) + 1 == std::size(kStubOpcodes));
  static const StubCode* const kStubs = make_stubs();
  return Narrow(&kStubs[static_cast<size_t>(stub)].instruction);
}

}  // namespace landfall
