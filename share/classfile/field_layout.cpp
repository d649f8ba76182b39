#include "share/classfile/field_layout.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <map>

#include "share/classfile/class_loader_data.hpp"
#include "share/classfile/parser/vm_annotations.hpp"
#include "share/objects/mirror.hpp"
#include "share/utilities/flags.hpp"
#include "share/utilities/sizes.hpp"

namespace landfall {
namespace {

constexpr uint32_t kReferenceSize = sizeof(HeapReference);
constexpr uint32_t kWideSize = 8;

/// The library's fields may use the padding that ends the struct.
constexpr uint32_t kMirrorFieldsEnd = sizeof(Object) + sizeof(Mirror::represented) + sizeof(Mirror::size_in_bytes) +
                                      sizeof(Mirror::static_reference_count);
static_assert(align_up(kMirrorFieldsEnd, kObjectAlignment) == sizeof(Mirror));

/// Packs the static or the instance fields of a class, except contended ones. Fields of one group keep their order, and
/// each is aligned to its size on every CPU. A gap that alignment would leave is first filled with smaller primitives.
class FieldPacker {
 public:
  FieldPacker(std::span<Field> fields, bool statics, uint32_t start) : fields_(fields), statics_(statics), end_(start) {
    for (const Field& field : fields) {
      if (takes(field)) {
        ++waiting_[group_of(field)];
      }
    }
  }

  uint32_t reference_count() const { return waiting_[kReferences]; }

  /// Returns the end of the last field. Static references come first; instance references do where that closes a gap.
  uint32_t pack() {
    fill_gap(kReferenceSize);
    const bool references_close_gap = align_up(end_, kReferenceSize) % kWideSize != 0 && reference_count() % 2 != 0;
    if (statics_ || references_close_gap) {
      place_all(kReferences);
    }
    if (waiting_[kWides] != 0) {
      fill_gap(kWideSize);
    }
    for (const Group group : {kWides, kReferences, kInts, kShorts, kBytes}) {
      place_all(group);
    }
    return end_;
  }

 private:
  /// For primitives, the logarithm of their size.
  enum Group : uint8_t { kBytes, kShorts, kInts, kWides, kReferences, kGroupCount };

  static Group group_of(const Field& field) {
    return field.type == BasicType::Reference ? kReferences : static_cast<Group>(std::countr_zero(size_of(field.type)));
  }

  static uint32_t size_in(Group group) { return group == kReferences ? kReferenceSize : 1U << group; }

  bool takes(const Field& field) const { return field.access.is_static() == statics_ && !field.is_contended; }

  void place_next(Group group) {
    size_t& next = next_[group];
    while (!takes(fields_[next]) || group_of(fields_[next]) != group) {
      ++next;
    }
    const uint32_t offset = align_up(end_, size_in(group));
    fields_[next++].offset = offset;
    end_ = offset + size_in(group);
    --waiting_[group];
  }

  void place_all(Group group) {
    while (waiting_[group] != 0) {
      place_next(group);
    }
  }

  void fill_gap(uint32_t alignment) {
    const uint32_t gap_end = align_up(end_, alignment);
    // Sizes rise, so that each field finds its place aligned, and then fall to use what is left.
    for (const Group group : {kBytes, kShorts}) {
      if (waiting_[group] != 0 && (end_ & size_in(group)) != 0 && fits(group, gap_end)) {
        place_next(group);
      }
    }
    for (const Group group : {kInts, kShorts, kBytes}) {
      while (waiting_[group] != 0 && fits(group, gap_end)) {
        place_next(group);
      }
    }
  }

  bool fits(Group group, uint32_t limit) const { return align_up(end_, size_in(group)) + size_in(group) <= limit; }

  const std::span<Field> fields_;
  const bool statics_;
  uint32_t end_;
  std::array<uint32_t, kGroupCount> waiting_{};
  std::array<size_t, kGroupCount> next_{};
};

/// The contended fields, by group.
std::vector<std::vector<Field*>> contention_groups(Class& klass) {
  std::vector<std::vector<Field*>> groups;
  std::map<std::string_view, size_t> named;
  for (Field& field : klass.fields) {
    if (!field.is_contended) {
      continue;
    }
    const std::string_view name = contention_group(klass.pool, field.attributes).value_or("");
    const size_t index = name.empty() ? groups.size() : named.try_emplace(name, groups.size()).first->second;
    groups.resize(std::max(groups.size(), index + 1));
    groups[index].push_back(&field);
  }
  return groups;
}

/// Returns the end of the last field.
uint32_t pack_contention_group(std::span<Field* const> group, uint32_t start) {
  std::vector<Field> copies;
  for (const Field* const field : group) {
    copies.emplace_back(*field).is_contended = false;
  }
  const uint32_t end = FieldPacker(copies, false, start).pack();
  for (size_t index = 0; index < group.size(); ++index) {
    group[index]->offset = copies[index].offset;
  }
  return end;
}

/// Each contention group, and a contended class as a whole, has padding on both sides, so that it shares no cache line
/// with other fields or objects.
uint32_t pack_instance_fields(Class& klass, uint32_t start) {
  const uint32_t padding = flags().contended_padding_width;
  uint32_t end = FieldPacker(klass.fields, false, klass.is_contended ? start + padding : start).pack();
  if (!klass.is_contended &&
      std::ranges::none_of(klass.fields, [](const Field& field) { return field.is_contended; })) {
    return end;
  }
  for (const std::vector<Field*>& group : contention_groups(klass)) {
    end = pack_contention_group(group, end + padding);
  }
  return end + padding;
}

/// The collector treats these two by the rules of java.lang.ref.
bool is_left_to_collector(const Class& klass, const Field& field) {
  return (field.name->view() == "referent" || field.name->view() == "discovered") &&
         klass.name->view() == "java/lang/ref/Reference" && klass.loader_data->is_boot();
}

}  // namespace

void lay_out_fields(Class& klass) {
  uint32_t start = klass.super != nullptr ? klass.super->fields_end : uint32_t{sizeof(Object)};
  if (klass.kind == ClassKind::Mirror) {
    start = kMirrorFieldsEnd;
  }
  klass.fields_end = pack_instance_fields(klass, start);
  klass.instance_size = align_up(klass.fields_end, kObjectAlignment);

  FieldPacker statics(klass.fields, true, 0);
  klass.static_reference_count = statics.reference_count();
  klass.static_bytes = align_up(statics.pack(), kObjectAlignment);
}

std::vector<ReferenceRun> find_reference_runs(const Class& klass) {
  std::vector<ReferenceRun> runs;
  for (const Field& field : klass.fields) {
    if (field.type != BasicType::Reference || field.access.is_static() || is_left_to_collector(klass, field)) {
      continue;
    }
    if (runs.empty() && klass.super != nullptr) {
      runs.assign(klass.super->reference_runs.begin(), klass.super->reference_runs.end());
    }
    if (!runs.empty() && runs.back().offset + runs.back().count * kReferenceSize == field.offset) {
      ++runs.back().count;
    } else {
      runs.push_back({field.offset, 1});
    }
  }
  return runs;
}

}  // namespace landfall
