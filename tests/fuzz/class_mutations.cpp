// Changes to everything in a class but the bodies of its methods, and libFuzzer's hook for them.

#include <algorithm>
#include <string_view>

#include "tests/fuzz/mutation.hpp"

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

namespace landfall::fuzz {
namespace {

// clang-format off
constexpr std::string_view kAttributeNames[] = {
    "Code", "ConstantValue", "StackMapTable", "Exceptions", "InnerClasses", "EnclosingMethod", "Synthetic", "Signature",
    "SourceFile", "SourceDebugExtension", "LineNumberTable", "LocalVariableTable", "LocalVariableTypeTable",
    "Deprecated", "RuntimeVisibleAnnotations", "RuntimeInvisibleAnnotations", "RuntimeVisibleParameterAnnotations",
    "RuntimeVisibleTypeAnnotations", "AnnotationDefault", "BootstrapMethods", "MethodParameters", "NestHost",
    "NestMembers", "Record", "PermittedSubclasses", "Module"};

constexpr std::string_view kTexts[] = {
    "<init>", "<clinit>", "finalize", "clone", "length", "invokeExact", "", "a/b", "a//b", "a.b", "\xC3\xA9",
    "\xED\xA0\x81\xED\xB0\x80", "Z", "B", "C", "S", "I", "J", "F", "D", "V", "[I", "[Z", "[[J", "[Ljava/lang/Object;",
    "Ljava/lang/Object;", "Ljava/lang/String;", "()V", "()Z", "()B", "()C", "()S", "()I", "()J", "(I)I", "(JD)D",
    "()Ljava/lang/Object;", "(Ljava/lang/Object;)V", "(IIIIII)V", "java/lang/Object", "java/lang/String",
    "java/lang/Throwable", "java/lang/Error", "java/lang/Cloneable", "java/lang/Runnable", "java/lang/Record",
    "java/lang/Number", "java/lang/ClassLoader", "java/lang/ref/WeakReference", "java/util/ArrayList",
    "java/util/List", "java/lang/invoke/MethodHandle", "java/lang/invoke/VarHandle"};

/// Methods that the translator knows: class, name and descriptor.
constexpr std::string_view kKnownMethods[][3] = {
    {"java/lang/Math", "min", "(II)I"}, {"java/lang/Math", "max", "(JJ)J"}, {"java/lang/Math", "sqrt", "(D)D"},
    {"java/lang/Math", "abs", "(I)I"}, {"java/lang/Float", "floatToRawIntBits", "(F)I"},
    {"java/lang/String", "length", "()I"}, {"java/lang/String", "charAt", "(I)C"},
    {"java/lang/Object", "getClass", "()Ljava/lang/Class;"}, {"java/lang/Object", "hashCode", "()I"},
    {"java/lang/Object", "clone", "()Ljava/lang/Object;"}, {"java/util/Objects", "checkIndex", "(II)I"},
    {"java/lang/Class", "cast", "(Ljava/lang/Object;)Ljava/lang/Object;"},
    {"java/lang/ref/Reference", "reachabilityFence", "(Ljava/lang/Object;)V"}};
// clang-format on

Buffer indexes(std::initializer_list<uint16_t> values) {
  Buffer body;
  for (const uint16_t value : values) {
    append_u2(body, value);
  }
  return body;
}

/// Repeats, drops or moves a row.
template <typename Row>
void rearrange(Mutation& mutation, std::vector<Row>& rows) {
  if (rows.empty()) {
    return;
  }
  const auto chosen = rows.begin() + mutation.below(rows.size());
  if (mutation.one_in(4)) {
    rows.push_back(Row(*chosen));
  } else if (mutation.one_in(4)) {
    std::iter_swap(chosen, rows.begin());
  } else {
    rows.erase(chosen);
  }
}

void change_constant(Mutation& mutation) {
  ConstantModel& constant = mutation.pick(mutation.model.pool);
  if (constant.tag == ConstantTag::Utf8 && mutation.one_in(2)) {
    mutation.damage(constant.body);
  } else if (constant.tag == ConstantTag::Utf8) {
    const std::string_view text = mutation.pick(kTexts);
    constant.body.assign(text.begin(), text.end());
  } else if (constant.tag == ConstantTag::Unusable) {
    return;
  } else if (constant.tag <= ConstantTag::Double) {
    put_u2(constant.body, 2 * mutation.below(constant.body.size() / 2), mutation.number_near(0));
  } else if (constant.tag == ConstantTag::MethodHandle && mutation.one_in(2)) {
    constant.body[0] = static_cast<uint8_t>(mutation.below(11));
  } else if (constant.body.size() == 4 && mutation.one_in(4)) {
    constexpr ConstantTag kPairs[] = {ConstantTag::FieldRef, ConstantTag::MethodRef, ConstantTag::InterfaceMethodRef,
                                      ConstantTag::Dynamic, ConstantTag::InvokeDynamic};
    constant.tag = mutation.pick(kPairs);
  } else {
    const size_t at = constant.body.size() - 2 - 2 * mutation.below(constant.body.size() / 2);
    put_u2(constant.body, at, mutation.entry_like(read_u2(&constant.body[at])));
  }
}

/// Points a method reference at a method of the class itself, which can then be inlined, or at an intrinsic.
void redirect_call(Mutation& mutation) {
  ClassModel& model = mutation.model;
  const uint16_t reference = mutation.entry(ConstantTag::MethodRef);
  if (reference == 0 || model.methods.empty()) {
    return;
  }
  const MemberModel& own = mutation.pick(model.methods);
  uint16_t holder = model.this_class;
  Buffer member = indexes({own.name, own.descriptor});
  if (mutation.one_in(2)) {
    const auto& [holder_name, name, descriptor] = mutation.pick(kKnownMethods);
    holder = model.add(ConstantTag::Class, indexes({model.add_text(holder_name)}));
    member = indexes({model.add_text(name), model.add_text(descriptor)});
  }
  const uint16_t name_and_type = model.add(ConstantTag::NameAndType, member);
  model.pool[reference].body = indexes({holder, name_and_type});
}

void change_header(Mutation& mutation) {
  ClassModel& model = mutation.model;
  switch (mutation.below(6)) {
    case 0:
      model.access ^= static_cast<uint16_t>(1U << mutation.below(16));
      break;
    case 1:
      (mutation.one_in(2) ? model.this_class : model.super_class) = mutation.entry_like(model.super_class);
      break;
    case 2:
      model.interfaces.push_back(mutation.entry(ConstantTag::Class));
      break;
    case 3:
      // Without stack maps to agree with, far more changes to code are valid.
      model.major_version = 49;
      break;
    case 4:
      model.major_version = static_cast<uint16_t>(44 + mutation.below(20));
      break;
    default:
      rearrange(mutation, model.interfaces);
  }
}

void change_member(Mutation& mutation, std::vector<MemberModel>& members) {
  if (members.empty()) {
    members.push_back({0, mutation.entry(ConstantTag::Utf8), mutation.model.add_text(mutation.pick(kTexts)), {}});
    return;
  }
  MemberModel& member = mutation.pick(members);
  switch (mutation.below(6)) {
    case 0:
      member.access ^= static_cast<uint16_t>(1U << mutation.below(13));
      break;
    case 1:
      member.name = mutation.entry_like(member.name);
      break;
    case 2:
      member.descriptor =
          mutation.one_in(2) ? mutation.pick(members).descriptor : mutation.model.add_text(mutation.pick(kTexts));
      break;
    case 3:
      mutation.change_attributes(member.attributes);
      break;
    default:
      rearrange(mutation, members);
  }
}

void change_method_body(Mutation& mutation) {
  if (mutation.model.methods.empty()) {
    return;
  }
  for (AttributeModel& attribute : mutation.pick(mutation.model.methods).attributes) {
    std::optional<CodeModel> code =
        mutation.model.text(attribute.name) == "Code" ? CodeModel::read(attribute.body) : std::nullopt;
    if (code) {
      mutate_code(mutation, *code);
      attribute.body = code->write();
    }
  }
}

}  // namespace

uint16_t Mutation::entry(ConstantTag tag) {
  const size_t start = below(model.pool.size());
  for (size_t step = 0; step < model.pool.size(); ++step) {
    if (const size_t index = (start + step) % model.pool.size(); model.tag(index) == tag) {
      return static_cast<uint16_t>(index);
    }
  }
  return 0;
}

uint16_t Mutation::entry_like(uint16_t index) {
  return one_in(8) ? static_cast<uint16_t>(below(model.pool.size() + 2)) : entry(model.tag(index));
}

uint16_t Mutation::number_near(uint16_t value) {
  constexpr uint16_t kEdges[] = {0, 1, 2, 31, 32, 63, 64, 127, 128, 255, 256, 0x7FFF, 0x8000, 0xFFFE, 0xFFFF};
  return one_in(3) ? pick(kEdges) : static_cast<uint16_t>(value + below(7) - 3);
}

void Mutation::damage(Buffer& bytes) {
  constexpr size_t kRoomToGrow = 16;
  const size_t size = bytes.size();
  bytes.resize(size + kRoomToGrow);
  bytes.resize(LLVMFuzzerMutate(bytes.data(), size, bytes.size()));
}

void Mutation::change_attributes(std::vector<AttributeModel>& attributes) {
  if (attributes.empty() || one_in(6)) {
    const uint16_t some_class = entry(ConstantTag::Class);
    const Buffer bodies[] = {{}, indexes({entry_like(1)}), indexes({1, some_class}), indexes({some_class, 0})};
    attributes.push_back({model.add_text(pick(kAttributeNames)), pick(bodies)});
    return;
  }
  AttributeModel& attribute = pick(attributes);
  if (one_in(8)) {
    attribute.name = model.add_text(pick(kAttributeNames));
  } else if (one_in(4)) {
    rearrange(*this, attributes);
  } else if (attribute.body.size() < 2 || one_in(3)) {
    damage(attribute.body);
  } else {
    const size_t at = below(attribute.body.size() - 1);
    const uint16_t old = read_u2(&attribute.body[at]);
    put_u2(attribute.body, at, one_in(2) ? entry_like(old) : number_near(old));
  }
}

void mutate_class(Mutation& mutation) {
  switch (mutation.below(16)) {
    case 0:
    case 1:
      return change_constant(mutation);
    case 2:
      return redirect_call(mutation);
    case 3:
      return change_header(mutation);
    case 4:
      return change_member(mutation, mutation.model.fields);
    case 5:
    case 6:
      return change_member(mutation, mutation.model.methods);
    case 7:
      return mutation.change_attributes(mutation.model.attributes);
    default:
      return change_method_body(mutation);
  }
}

}  // namespace landfall::fuzz

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size, unsigned seed) {
  using namespace landfall::fuzz;
  // One change in sixteen is blind, to reach the faults that the model cannot express.
  if (std::optional<ClassModel> model = seed % 16 != 0 ? ClassModel::read({data, size}) : std::nullopt) {
    Mutation mutation(*model, seed);
    mutate_class(mutation);
    if (const Buffer file = model->write(); file.size() <= max_size) {
      std::ranges::copy(file, data);
      return file.size();
    }
  }
  return LLVMFuzzerMutate(data, size, max_size);
}
