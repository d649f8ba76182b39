// The templates of fields, array elements and the characters of strings.

#include "share/classfile/class_builder.hpp"
#include "share/code/intrinsics/string_view.hpp"
#include "share/compiler/opcode_families.hpp"
#include "share/compiler/templates/template_compiler.hpp"

namespace landfall {
namespace {

using enum ValueType;
using namespace opcode_families;

constexpr int kReferenceKind = kFieldKinds - 1;

}  // namespace

Operand TemplateCompiler::non_null(uint32_t slot) {
  const Operand object = cache_.in_register(slot, kWord);
  if (!is_non_null(slot)) {
    emit({Operation::IfEqual, kWord}, object, Operand::immediate(0), exit());
    note_non_null(slot);
  }
  return object;
}

/// Checks the bounds.
Operand TemplateCompiler::element_address(Operand array, uint32_t index_slot, ValueType type) {
  const Operand length = Sequences::array_length(array);
  const int scale = std::countr_zero(size_of(type));
  Operand index = cache_.value(index_slot, I32);
  if (index.is_immediate() && index.value >= 0 && index.value <= kLargestFoldedIndex) {
    emit({Operation::IfBelow, I32}, length, Operand::immediate(index.value + 1), exit());
    return Operand::at(array, Array::kDataOffset + (index.value << scale));
  }
  index = cache_.in_register(index_slot, I32);
  emit({Operation::IfNotBelow, I32}, index, length, exit());
  // It is not negative, so this leaves the same i32 in the register.
  sequences_.zero_extend(index, index);
  return Operand::at(array, index, scale, Array::kDataOffset);
}

void TemplateCompiler::load_result(Operation load, ValueType type, Operand address, Operand dying) {
  const Operand result = cache_.result_register(widened(type), dying);
  emit({load, type}, result, address);
  cache_.define(result, widened(type));
}

void TemplateCompiler::load_reference(Operation load, Operand address, Operand dying) {
  const Operand result = cache_.result_register(kWord, dying);
  sequences_.load_pointer(result, address, load);
  cache_.define(result, kWord);
}

void TemplateCompiler::get_field(Operation load, int kind) {
  const Operand object = non_null(input(1));
  const Operand address = Operand::at(object, input(0));
  if (kind == kReferenceKind) {
    load_reference(load, address, object);
  } else {
    load_result(load, kLoadedTypes[kind], address, object);
  }
}

void TemplateCompiler::put_field(Operation store, int kind) {
  const Operand address = Operand::at(non_null(input(1)), input(0));
  if (kind == kReferenceKind) {
    return store_reference(store, input(1), address, input(2));
  }
  Operand value = cache_.value(input(2), widened(kFieldStoreTypes[kind]));
  if (kind == 0 && value.is_immediate()) {
    value.value &= 1;
  } else if (kind == 0) {
    const Operand lowest_bit = cache_.temporary(I32);
    emit({Operation::And, I32}, lowest_bit, std::exchange(value, lowest_bit), Operand::immediate(1));
  }
  emit({store, kFieldStoreTypes[kind]}, address, value);
}

/// A card is clean only once between two collections, so dirtying it is left to the zero engine. The card is therefore
/// tested before the store.
void TemplateCompiler::store_reference(Operation store, uint32_t object_slot, Operand address, uint32_t value_slot) {
  const Operand value = cache_.value(value_slot, kWord);
  if (value.is_immediate()) {
    return emit({store, I32}, address, value);
  }
  const Operand scratch = cache_.temporary();
  if ((cache_.state().young & slot_bit(object_slot)) == 0) {
    sequences_.jump_if_card_is_clean(address, scratch, exit());
  }
  emit({store, I32}, address, sequences_.narrowed(value, scratch));
}

/// An array of booleans takes only the lowest bit.
void TemplateCompiler::store_byte() {
  const Operand array = non_null(input(0));
  const Operand address = element_address(array, input(1), I8);
  const Operand value = cache_.value(input(2), I32);
  if (value.is_immediate() && (value.value & ~1) == 0) {
    return store(I8, address, value);
  }
  const Operand stored = cache_.temporary(I32);
  const Operand is_ready = near_label();
  const Narrow<Class> booleans(primitive_array_class(BasicType::Boolean));
  emitter_.copy(I32, stored, value);
  emit({Operation::IfNotEqual, I32}, Sequences::class_word(array), int_immediate(booleans.bits()), is_ready);
  emit({Operation::And, I32}, stored, stored, Operand::immediate(1));
  bind(is_ready);
  store(I8, address, stored);
}

Operand TemplateCompiler::string_bytes(Operand string) {
  const Operand bytes = cache_.temporary();
  sequences_.load_pointer(bytes, Operand::at(string, StringView::kValue.offset()));
  emit({Operation::IfEqual, kWord}, bytes, Operand::immediate(0), exit());
  return bytes;
}

void TemplateCompiler::string_char_at() {
  const Operand string = non_null(argument(0));
  const Operand index = cache_.in_register(argument(1), I32);
  const Operand result = cache_.temporary();
  const Operand bytes = string_bytes(string);
  const Operand is_utf16 = near_label();
  const Operand done = near_label();
  const auto load_character = [&](ValueType type, Operand length) {
    emit({Operation::IfNotBelow, I32}, index, length, exit());
    sequences_.zero_extend(index, index);
    load(type, result, Operand::at(bytes, index, type == U8 ? 0 : 1, Array::kDataOffset));
  };
  load(U8, result, Operand::at(string, StringView::kCoder.offset()));
  emit({Operation::IfNotEqual, I32}, result, Operand::immediate(0), is_utf16);
  load_character(U8, Sequences::array_length(bytes));
  jump(done);
  bind(is_utf16);
  emit({Operation::ShiftRightUnsigned, I32}, result, Sequences::array_length(bytes), Operand::immediate(1));
  load_character(U16, result);
  bind(done);
  cache_.define(result, I32);
}

void TemplateCompiler::string_length() {
  const Operand string = non_null(argument(0));
  const Operand coder = cache_.temporary();
  const Operand bytes = string_bytes(string);
  load(U8, coder, Operand::at(string, StringView::kCoder.offset()));
  load(I32, bytes, Sequences::array_length(bytes));
  emit({Operation::ShiftRightUnsigned, I32}, bytes, bytes, coder);
  cache_.define(bytes, I32);
}

bool TemplateCompiler::compile_memory() {
  const Opcode opcode = step_->opcode;
  if (opcode >= Opcode::GetByteField && opcode <= Opcode::GetVolatileReferenceField) {
    const int position = opcode - Opcode::GetByteField;
    get_field(position < kFieldKinds ? Operation::Load : Operation::LoadVolatile, position % kFieldKinds);
  } else if (opcode >= Opcode::PutBooleanField && opcode <= Opcode::PutVolatileReferenceField) {
    const int position = opcode - Opcode::PutBooleanField;
    put_field(position < kFieldKinds ? Operation::Store : Operation::StoreVolatile, position % kFieldKinds);
  } else if (opcode == Opcode::LoadRoot) {
    const RootCell* const cell = Narrow<const RootCell>::from_bits(input(0)).get();
    load_result(Operation::Load, kWord, absolute(&cell->object), {});
    cache_.state().non_null |= AtomicAccess::load(&cell->object) != nullptr ? step_->writes : 0;
  } else if (opcode == Opcode::ArrayLength) {
    const Operand array = non_null(input(0));
    load_result(Operation::Load, I32, Sequences::array_length(array), array);
  } else if (opcode == Opcode::LoadReference) {
    const Operand array = non_null(input(0));
    load_reference(Operation::Load, element_address(array, input(1), I32), array);
  } else if (opcode >= Opcode::LoadByte && opcode <= Opcode::LoadLong) {
    const Operand array = non_null(input(0));
    const ValueType type = kLoadedTypes[opcode - Opcode::LoadByte];
    load_result(Operation::Load, type, element_address(array, input(1), type), array);
  } else if (opcode == Opcode::StoreByte) {
    store_byte();
  } else if (opcode >= Opcode::StoreShort && opcode <= Opcode::StoreLong) {
    const ValueType type = kElementStoreTypes[opcode - Opcode::StoreByte];
    const Operand address = element_address(non_null(input(0)), input(1), type);
    store(type, address, cache_.value(input(2), widened(type)));
  } else if (opcode == Opcode::StoreReference) {
    check_element_type();
    store_reference(Operation::Store, input(0), element_address(non_null(input(0)), input(1), I32), input(2));
  } else if (opcode == Opcode::StringCharAt) {
    string_char_at();
  } else if (opcode == Opcode::StringLength) {
    string_length();
  } else if (opcode == Opcode::CheckIndex) {
    const Operand index = cache_.in_register(argument(0), I32);
    const Operand length = cache_.value(argument(1), I32);
    emit({Operation::IfLess, I32}, index, Operand::immediate(0), exit());
    emit({Operation::IfNotLess, I32}, index, length, exit());
    cache_.define(index, I32);
  } else {
    return false;
  }
  return true;
}

}  // namespace landfall
