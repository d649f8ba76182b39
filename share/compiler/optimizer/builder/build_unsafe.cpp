// The accesses and fences of Unsafe.

#include <utility>

#include "share/code/intrinsics.hpp"
#include "share/code/method_profile.hpp"
#include "share/compiler/code_cache.hpp"
#include "share/compiler/native_engine.hpp"
#include "share/compiler/optimizer/builder/graph_builder.hpp"

namespace landfall::optimizer {
namespace {

using enum MemoryAccess::Kind;

ValueType stored_type(BasicType type, bool is_load) {
  switch (type) {
    case BasicType::Byte:
      return ValueType::I8;
    case BasicType::Char:
      return is_load ? ValueType::U16 : ValueType::I16;
    case BasicType::Short:
      return ValueType::I16;
    case BasicType::Int:
      return ValueType::I32;
    case BasicType::Long:
      return ValueType::I64;
    case BasicType::Reference:
      return ValueType::U32;
    default:
      return ValueType::None;
  }
}

/// Only a volatile access to a long is sure to be done in one piece.
Access access_for(MemoryAccess::Kind kind, ValueType type) {
  const bool is_volatile =
      kind == LoadVolatile || kind == StoreVolatile || (kind == StoreRelease && size_of(type) > sizeof(void*));
  return {type, Access::Target::Anything, is_volatile ? Access::Order::Volatile : Access::Order::Opaque};
}

bool can_do_outside_heap(MemoryAccess::Kind kind, ValueType type) {
  return CodeCache::survives_faults() && kind <= StoreRelease && type != ValueType::U32 &&
         size_of(type) <= sizeof(void*);
}

}  // namespace

void GraphBuilder::barrier(Operation operation) {
  append(graph_.pinned(Kind::Barrier, Type::None))->value = static_cast<int64_t>(operation);
}

void GraphBuilder::access_outside_heap(const MemoryAccess& how, Access mode) {
  Node* address = argument(MemoryAccess::kOffsetArgument, Type::Long);
  if constexpr (sizeof(void*) == sizeof(int32_t)) {
    address = graph_.floating(Kind::Truncate, Type::None, address);
  }
  if (how.is_load()) {
    write(access(Kind::LoadOutside, mode, 0, {address, checkpoint()}));
  } else {
    access(Kind::StoreOutside, mode, 0,
           {address, argument(MemoryAccess::kValueArgument, type_of_value(mode.type)), checkpoint()});
  }
}

void GraphBuilder::access_heap(const MemoryAccess& how, Access mode) {
  Node* const base = argument(MemoryAccess::kBaseArgument, Type::Reference);
  Node* const offset = argument(MemoryAccess::kOffsetArgument, Type::Long);
  const auto value = [&](size_t index) {
    return argument(MemoryAccess::kValueArgument + index, type_of_value(mode.type));
  };
  mode.has_index = true;
  if (how.is_load()) {
    write(access(Kind::Load, mode, 0, {base, offset}));
  } else if (how.kind <= StoreRelease) {
    access(Kind::Store, mode, 0, {base, offset, value(0)});
  } else if (how.kind == Exchange || how.kind == FetchAndAdd) {
    write(access(how.kind == Exchange ? Kind::Exchange : Kind::FetchAndAdd, mode, 0, {base, offset, value(0)}));
  } else {
    Node* const expected = value(0);
    Node* const old = access(Kind::CompareAndExchange, mode, 0, {base, offset, expected, value(1)});
    if (how.kind == CompareAndSet) {
      write_outcome({graph_.floating(Kind::Equal, old->type, old, expected), true});
    } else {
      write(old);
    }
  }
}

/// The step is the last of its region.
void GraphBuilder::access_anywhere(const MemoryAccess& how, Access mode) {
  const auto [outside, inside] = fork(is_null(argument(MemoryAccess::kBaseArgument, Type::Reference)), 1, 1);
  State before = state_;
  block_ = outside;
  access_outside_heap(how, mode);
  go_to(region_->edges.front().region, std::exchange(state_, std::move(before)));
  block_ = inside;
  checkpoint_ = nullptr;
  access_heap(how, mode);
}

/// Until that has failed, a base that is no constant is taken for an object, and an offset for aligned. The leaf does
/// what is left.
bool GraphBuilder::build_unsafe_access(const MemoryAccess& how) {
  if (how.kind >= AcquireFence) {
    barrier(Operation::AcquireBarrier + (static_cast<int>(how.kind) - static_cast<int>(AcquireFence)));
    return true;
  }
  const MethodProfile& profile = MethodProfile::of(task_.source().method());
  const auto may_assume = [&](const ProfileCell& blame) { return task_.speculates() && blame.load() == 0; };
  const ValueType type = stored_type(how.type, how.kind == Load);
  Node* const base = argument(MemoryAccess::kBaseArgument, Type::Reference);
  const bool is_in_heap = !base->is_constant() && may_assume(profile.blame_of_bases);
  const bool tests_alignment = (how.kind == Load || how.kind == Store) && type != ValueType::U32 && size_of(type) > 1 &&
                               !NativeEngine::get()->allows_misaligned();
  if (type == ValueType::None || (!is_in_heap && !can_do_outside_heap(how.kind, type)) ||
      (tests_alignment && !may_assume(profile.blame_of_alignment))) {
    return false;
  }
  if (is_in_heap) {
    guard(opposite_of(is_null(base)), Reason::Speculation, &profile.blame_of_bases.count);
  }
  if (tests_alignment) {
    Node* const low_bits = graph_.constant(Type::Long, size_of(type) - 1);
    guard(
        {graph_.floating(Kind::NoBit, Type::Long, argument(MemoryAccess::kOffsetArgument, Type::Long), low_bits), true},
        Reason::Speculation, &profile.blame_of_alignment.count);
  }
  const Access mode = access_for(how.kind, type);
  if (how.kind == StoreRelease && mode.order != Access::Order::Volatile) {
    barrier(Operation::ReleaseBarrier);
  }
  if (is_in_heap) {
    access_heap(how, mode);
  } else if (base->is_constant()) {
    access_outside_heap(how, mode);
  } else {
    access_anywhere(how, mode);
  }
  return true;
}

}  // namespace landfall::optimizer
