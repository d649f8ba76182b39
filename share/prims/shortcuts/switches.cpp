// A switch on patterns, which javac leaves to SwitchBootstraps. Its method answers -1 for null, and otherwise the index
// of the first label from `restart` on that matches, or the number of labels:
//
//     static int typeSwitch(Object selector, int restart) {
//       if (restart != 0) Objects.checkIndex(restart, 3);
//       if (selector == null) return -1;
//       if (selector instanceof Circle && restart <= 0) return 0;
//       if ("square".equals(selector) && restart <= 1) return 1;
//       return 2;
//     }

#include <fmt/core.h>

#include "share/prims/method_signature.hpp"
#include "share/prims/shortcuts/call_site.hpp"
#include "share/prims/shortcuts/class_writer.hpp"

namespace landfall {
namespace {

/// Keeps the method far below the limit on its size.
constexpr uint32_t kMaxLabels = 1000;
constexpr uint32_t kMaxStack = 2;

class SwitchWriter {
 public:
  explicit SwitchWriter(const CallSite& site)
      : site_(site), writer_(fmt::format("{}$$TypeSwitch", site.caller()->name->view())) {
    code_.emit(Bytecode::Iload1);
    const uint32_t if_first_try = code_.branch(Bytecode::Ifeq);
    code_.emit(Bytecode::Iload1);
    push(site.argument_count() + 1);
    call(Bytecode::Invokestatic, "java/util/Objects", "checkIndex", "(II)I");
    code_.emit(Bytecode::Pop);
    code_.land(if_first_try);

    code_.emit(Bytecode::Aload0);
    const uint32_t if_present = code_.branch(Bytecode::Ifnonnull);
    code_.emit(Bytecode::IconstM1);
    code_.return_value(BasicType::Int);
    code_.land(if_present);
  }

  void match_class(Class* klass) {
    code_.emit(Bytecode::Aload0);
    code_.emit(Bytecode::Instanceof, writer_.class_entry(klass));
    answer_unless(Bytecode::Ifeq);
  }

  /// The selector itself, or the name of an enum constant.
  void match_text(std::string_view text, bool is_name) {
    code_.emit(Bytecode::LdcW, writer_.string_entry(text));
    code_.emit(Bytecode::Aload0);
    if (is_name) {
      call(Bytecode::Invokevirtual, "java/lang/Enum", "name", "()Ljava/lang/String;");
    }
    call(Bytecode::Invokevirtual, "java/lang/String", "equals", "(Ljava/lang/Object;)Z");
    answer_unless(Bytecode::Ifeq);
  }

  /// The selector is a box, whose value `method` gives.
  void match_number(int16_t number, const Class* box, std::string_view method, std::string_view descriptor) {
    code_.emit(Bytecode::Aload0);
    call(Bytecode::Invokevirtual, box->name->view(), method, descriptor);
    push(static_cast<uint16_t>(number));
    answer_unless(Bytecode::IfIcmpne);
  }

  LinkedCall finish() {
    push(label_);
    code_.return_value(BasicType::Int);
    const size_t target = writer_.add_method(AccessFlags::kPrivate | AccessFlags::kStatic, "typeSwitch",
                                             "(Ljava/lang/Object;I)I", code_, kMaxStack);
    return {&writer_.define(site_.caller())->methods[target], nullptr};
  }

 private:
  void push(uint32_t number) { code_.emit(Bytecode::Sipush, static_cast<uint16_t>(number)); }

  void call(Bytecode kind, std::string_view holder, std::string_view name, std::string_view descriptor) {
    code_.emit(kind, writer_.library_method_entry(holder, name, descriptor));
  }

  void answer_unless(Bytecode mismatch) {
    const uint32_t if_different = code_.branch(mismatch);
    code_.emit(Bytecode::Iload1);
    push(label_);
    const uint32_t if_passed = code_.branch(Bytecode::IfIcmpgt);
    push(label_++);
    code_.return_value(BasicType::Int);
    code_.land(if_different);
    code_.land(if_passed);
  }

  const CallSite& site_;
  ClassWriter writer_;
  CodeWriter code_;
  uint32_t label_ = 0;
};

/// Null unless the site is `(reference, int)int`, and not unusual in another way.
Class* selector_type(const CallSite& site) {
  if (site.caller()->is_hidden || site.argument_count() > kMaxLabels || !site.descriptor().ends_with(";I)I")) {
    return nullptr;
  }
  const MethodSignature signature = MethodSignature::resolve(site.caller(), site.descriptor());
  return signature.parameters.size() == 2 ? signature.parameters.front() : nullptr;
}

/// Only for the boxes that javac allows with constant labels, whose methods have no effects.
bool try_match_number(SwitchWriter& writer, int32_t number, const Class* selector) {
  const std::string_view name = selector->name->view();
  if (number != static_cast<int16_t>(number)) {
    return false;
  }
  if (name == "java/lang/Character") {
    writer.match_number(static_cast<int16_t>(number), selector, "charValue", "()C");
  } else if (name == "java/lang/Integer" || name == "java/lang/Short" || name == "java/lang/Byte") {
    writer.match_number(static_cast<int16_t>(number), selector, "intValue", "()I");
  } else {
    return false;
  }
  return true;
}

}  // namespace

std::optional<LinkedCall> link_type_switch(const CallSite& site) {
  const Class* const selector = selector_type(site);
  if (selector == nullptr) {
    return std::nullopt;
  }
  SwitchWriter writer(site);
  for (uint32_t position = 0; position < site.argument_count(); ++position) {
    if (const uint16_t index = site.argument(position, ConstantTag::Class); index != 0) {
      writer.match_class(resolve_class(site.caller(), index));
    } else if (const std::optional<std::string_view> text = site.text_argument(position, ConstantTag::String)) {
      writer.match_text(*text, false);
    } else if (const uint16_t number = site.argument(position, ConstantTag::Integer);
               number == 0 || !try_match_number(writer, static_cast<int32_t>(site.pool().bits32(number)), selector)) {
      return std::nullopt;
    }
  }
  return writer.finish();
}

std::optional<LinkedCall> link_enum_switch(const CallSite& site) {
  Class* const selector = selector_type(site);
  if (selector == nullptr || !selector->access.has(AccessFlags::kEnum) ||
      selector->super->name->view() != "java/lang/Enum") {
    return std::nullopt;
  }
  SwitchWriter writer(site);
  for (uint32_t position = 0; position < site.argument_count(); ++position) {
    const std::optional<std::string_view> name = site.text_argument(position, ConstantTag::String);
    const uint16_t index = site.argument(position, ConstantTag::Class);
    if (name && !name->empty() && name->find_first_of(".;[/") == std::string_view::npos) {
      writer.match_text(*name, true);
    } else if (index != 0 && resolve_class(site.caller(), index) == selector) {
      writer.match_class(selector);
    } else {
      return std::nullopt;
    }
  }
  return writer.finish();
}

}  // namespace landfall
