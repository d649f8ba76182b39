#include "share/compiler/optimizer/task.hpp"

#include "share/classfile/class_builder.hpp"
#include "share/classfile/class_loader_data.hpp"
#include "share/code/intrinsics/string_view.hpp"
#include "share/objects/mirror.hpp"

namespace landfall::optimizer {
namespace {

KnownObject describe(const RootCell* cell) {
  const Class* const klass = cell->object->klass();
  return {cell, klass, klass->kind == ClassKind::Mirror ? class_of_mirror(cell->object) : nullptr,
          klass->is_array() ? as_array(cell->object)->length : 0};
}

}  // namespace

Task::Task(Code& source, const Instruction* entrance, bool speculates)
    : source_(source),
      entrance_(entrance),
      speculates_(speculates),
      string_value_offset_(StringView::kValue.offset()),
      string_coder_offset_(StringView::kCoder.offset()),
      boolean_array_class_(primitive_array_class(BasicType::Boolean)) {
  std::unordered_map<const Object*, const KnownObject*> by_identity;
  for (const Instruction* pc = source.begin(); pc != source.end(); pc = pc->next()) {
    const RootCell* const cell =
        pc->opcode() == Opcode::LoadRoot ? Narrow<const RootCell>::from_bits(pc->operand('p')).get() : nullptr;
    if (cell != nullptr && cell->object != nullptr) {
      const KnownObject*& known = by_identity[cell->object];
      known = known != nullptr ? known : &objects_.emplace_back(describe(cell));
      cells_[cell] = known;
    }
  }
  source.method()->holder->loader_data->pin();
}

Task::~Task() {
  source_.method()->holder->loader_data->unpin();
}

const KnownObject* Task::object_in(const RootCell* cell) const {
  const auto found = cells_.find(cell);
  return found != cells_.end() ? found->second : nullptr;
}

}  // namespace landfall::optimizer
