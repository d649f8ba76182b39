#include "tests/model/models/program.hpp"

#include <mutex>
#include <utility>

#include "share/classfile/class_loader_data.hpp"
#include "share/classfile/initialization.hpp"
#include "share/code/code.hpp"
#include "share/code/intrinsics.hpp"
#include "share/code/stubs.hpp"
#include "share/compiler/optimizer/assumptions.hpp"

namespace landfall {
namespace {

constexpr uint16_t kRegisters = 4;
/// Of a bytecode with a constant pool index.
constexpr uint16_t kBytecodeLength = 3;

/// What linking has yet to do.
struct Preparation {
  std::mutex mutex;
  uint32_t* field = nullptr;
  uint32_t value = 0;
};

Preparation& preparation = *new Preparation;
Field* resolved_field = nullptr;
Method* resolved_method = nullptr;

Arena& arena() {
  return ClassLoaderData::boot().arena();
}

void encode(const model::Line& line, const Instruction* at) {
  const OpcodeInfo& info = info_of(line.opcode);
  const bool has_operand_in_head = info.count != 0 && info.offsets[0] == Instruction::kFirstOperandOffset;
  *at->mutable_word(0) = Instruction::make_head(line.opcode, has_operand_in_head ? line.operands[0] : 0);
  for (size_t index = has_operand_in_head ? 1 : 0; index < info.count; index++) {
    if (is_word_operand(info.kinds[index])) {
      *at->mutable_word(info.offsets[index]) = line.operands.at(index);
    } else {
      *const_cast<uint16_t*>(at->at<uint16_t>(info.offsets[index])) = static_cast<uint16_t>(line.operands.at(index));
    }
  }
}

}  // namespace

class ConstantPoolParser {
 public:
  static ConstantPool* make() {
    auto* const pool = new ConstantPool{};
    pool->resolutions_ = new uint32_t{};
    return pool;
  }
};

ConstantPool* model::make_constant_pool() {
  return ConstantPoolParser::make();
}

Class* model::make_class() {
  auto* const klass = arena().create<Class>(sizeof(Narrow<Method>));
  klass->state = ClassState::Linked;
  klass->supers[0] = Narrow(klass);
  klass->loader_data = &ClassLoaderData::boot();
  klass->name = Symbol::intern("");
  klass->mirror_cell = new RootCell{arena().create<Object>(sizeof(int32_t))};
  return klass;
}

Class* model::make_class_with_constant(uint32_t value) {
  Class* const klass = make_class();
  preparation.field = klass->mirror()->address_of<uint32_t>(kFieldOffset);
  preparation.value = value;
  return klass;
}

Method* model::make_method(Class* holder, std::initializer_list<Line> lines) {
  stub_entry(Stub::ReturnToNative);  // The stubs are made at boot, by one thread.
  auto* const method = arena().create<Method>();
  auto* const code = arena().create<Code>(lines.size() * kMaxOperands * sizeof(uint32_t));
  const std::span bytecode = arena().create_array<uint8_t>(lines.size() * kBytecodeLength);
  const std::span sites = arena().create_array<Site>(lines.size());
  for (uint16_t index = 0; const Line& line : lines) {
    const auto bci = static_cast<uint16_t>(index * kBytecodeLength);
    bytecode[bci] = static_cast<uint8_t>(line.source);
    sites[index++] = {code->size, {0, bci}};
    encode(line, code->end());
    code->size += info_of(line.opcode).size;
  }
  code->register_count = kRegisters;
  code->scopes = {new Scope{Narrow(method), 0, 0}, 1};
  code->sites = sites;

  method->holder = holder;
  method->name = Symbol::intern("");
  method->access = {AccessFlags::kPublic | AccessFlags::kStatic};
  method->bytecode = bytecode.data();
  method->code = Narrow(code);
  method->entry = Narrow(code->begin());
  return method;
}

void model::resolve_fields_to(Field* field) {
  resolved_field = field;
}

void model::resolve_calls_to(Method* method) {
  resolved_method = method;
}

// What the engine asks of the parts of the VM that these stand in for.

Field* resolve_field(Method* /*from*/, uint16_t /*index*/, FieldUse /*use*/) {
  return resolved_field;
}

CallTarget resolve_call(Class* /*from*/, uint16_t /*index*/, InvokeKind kind) {
  if (kind == InvokeKind::Interface) {
    return {CallTarget::Binding::Selector, resolved_method, selector_for(resolved_method->holder, resolved_method)};
  }
  return {CallTarget::Binding::Direct, resolved_method, nullptr};
}

void link_class(Class* /*klass*/) {
  const std::scoped_lock lock(preparation.mutex);
  if (preparation.field != nullptr) {
    *std::exchange(preparation.field, nullptr) = preparation.value;
  }
}

void Assumptions::await_invalidations() {}

const Intrinsic* find_intrinsic(Method* /*method*/) {
  return nullptr;
}

Method* Class::find_method(const Symbol* /*method_name*/, const Symbol* /*descriptor*/) const {
  return methods.data();
}

}  // namespace landfall
