#include <algorithm>
#include <cstring>

#include "share/classfile/class_loader_data.hpp"
#include "share/code/draft.hpp"
#include "share/code/superinstruction_choice.hpp"
#include "share/objects/class.hpp"
#include "share/runtime/frame.hpp"

namespace landfall {
namespace {

inline uint32_t encoded_size(const Op& op) {
  const OpcodeInfo& info = info_of(op.opcode);
  if (!info.has_list) {
    return info.size;
  }
  if (op.opcode == Opcode::TableSwitch || op.opcode == Opcode::LookupSwitch) {
    return info.size + 4 * op.list_size;
  }
  return info.offsets[info.layout().find('*')] + argument_list_bytes(op.list_size) + 2;
}

class Encoder {
 public:
  explicit Encoder(Draft& draft) : draft_(draft), arena_(draft.scopes[0].method->holder->loader_data->arena()) {}

  Code* run() {
    const uint32_t size = lay_out();
    Code* const code = arena_.create<Code>(size);
    bytes_ = reinterpret_cast<uint8_t*>(code + 1);
    // Most first translations run too seldom to repay the search.
    const bool wants_fusing = draft_.generation > 0 && draft_.tier <= Tier::Warming;
    const std::vector<Opcode> fused = wants_fusing ? choose_superinstructions(draft_.ops) : std::vector<Opcode>();
    for (size_t index = 0; index < draft_.ops.size(); ++index) {
      write(draft_.ops[index], fused.empty() ? draft_.ops[index].opcode : fused[index]);
    }
    code->size = size;
    code->register_count = static_cast<uint16_t>(draft_.register_count);
    code->generation = draft_.generation;
    code->tier = draft_.tier;
    code->scopes = store(draft_.scopes);
    code->sites = store(sites_);
    code->entry_points = store(entry_points());
    code->profiles = draft_.profiles;
    code->reference_arguments = store(reference_arguments_).data();
    return code;
  }

 private:
  /// Places the labels and takes them out of the ops, collects the sites, and returns the size of the code.
  uint32_t lay_out() {
    label_offsets_.resize(draft_.last_label + 1);
    sites_.reserve(draft_.ops.size());
    uint32_t offset = 0;
    bool is_entered = true;
    for (const Op& op : draft_.ops) {
      if (op.is_label()) {
        label_offsets_[op.target] = offset;
        is_entered = true;
        continue;
      }
      const bool can_stop = is_entered || info_of(op.opcode).detour != Detour::None;
      if (can_stop && (sites_.empty() || sites_.back().origin != op.origin)) {
        sites_.push_back({offset, op.origin});
      }
      is_entered = offset == 0;  // Calls also enter after the first Count.
      offset += encoded_size(op);
    }
    std::erase_if(draft_.ops, [](const Op& op) { return op.is_label(); });
    return offset;
  }

  void write(const Op& op, Opcode opcode) {
    const OpcodeInfo& info = info_of(op.opcode);
    const std::span<const uint32_t> list = draft_.list_of(op);
    head_operand_ = 0;
    size_t next_input = 0;
    size_t next_argument = 0;
    for (size_t index = 0; index < info.count; ++index) {
      const uint32_t offset = info.offsets[index];
      switch (const char kind = info.kinds[index]) {
        case '_':
          break;
        case 'b':
          put_half(offset, draft_.register_count + FrameHeader::kSlots);
          break;
        case 'd':
          put_half(info.has_list ? encoded_size(op) - 2 : offset, op.destination);
          break;
        case 't':
          put_target(offset, op.target);
          break;
        case 'a':
          // A shape with room to spare copies register 0 into a register that the callee has yet to set.
          put_argument(offset, next_argument < list.size() ? list[next_argument++] : 0);
          break;
        case '*':
        case 'T':
        case 'K':
          put_list(kind, offset, list);
          break;
        case 'i':
        case 'p':
          put_word(offset, op.inputs[next_input++]);
          break;
        default:
          put_half(offset, op.inputs[next_input++]);
      }
    }
    put_word(0, Instruction::make_head(opcode, head_operand_));
    at_ += encoded_size(op);
  }

  void put_list(char kind, uint32_t offset, std::span<const uint32_t> list) {
    const auto size = static_cast<uint32_t>(list.size());
    if (kind == '*') {
      put_half(offset, size);
      for (const uint32_t argument : list) {
        put_argument(offset += 2, argument);
      }
      return;
    }
    put_word(offset, kind == 'K' ? size / 2 : size);
    for (uint32_t index = 0; index < size; ++index) {
      if (kind == 'K' && index % 2 == 0) {
        put_word(offset += 4, list[index]);
      } else {
        put_target(offset += 4, list[index]);
      }
    }
  }

  void put_half(uint32_t offset, uint32_t value) {
    if (offset == Instruction::kFirstOperandOffset) {
      head_operand_ = value & 0xFFFFU;
    } else {
      *reinterpret_cast<uint16_t*>(bytes_ + at_ + offset) = static_cast<uint16_t>(value);
    }
  }

  void put_word(uint32_t offset, uint32_t value) { *reinterpret_cast<uint32_t*>(bytes_ + at_ + offset) = value; }
  void put_target(uint32_t offset, Label label) { put_word(offset, label_offsets_[label] - at_); }

  void put_argument(uint32_t offset, uint32_t argument) {
    put_half(offset, argument);
    const uint32_t bit = argument_count_++ % 8;
    if (bit == 0) {
      reference_arguments_.push_back(0);
    }
    if ((argument & Op::kReferenceArgument) != 0) {
      reference_arguments_.back() |= static_cast<uint8_t>(1U << bit);
    }
  }

  std::vector<EntryPoint> entry_points() const {
    std::vector<EntryPoint> points;
    points.reserve(draft_.entry_points.size());
    for (const DraftEntryPoint& point : draft_.entry_points) {
      points.push_back({label_offsets_[point.label], point.bci, point.scope, point.kind});
    }
    std::ranges::sort(points, {}, &EntryPoint::bci);
    return points;
  }

  template <typename T>
  std::span<const T> store(const std::vector<T>& elements) {
    if (elements.empty()) {
      return {};
    }
    const std::span<T> stored = arena_.create_array<T>(elements.size());
    std::ranges::copy(elements, stored.begin());
    return stored;
  }

  Draft& draft_;
  Arena& arena_;
  std::vector<uint32_t> label_offsets_;
  std::vector<Site> sites_;
  std::vector<uint8_t> reference_arguments_;
  uint32_t argument_count_ = 0;
  uint8_t* bytes_ = nullptr;
  /// The offset of the instruction being written.
  uint32_t at_ = 0;
  uint32_t head_operand_ = 0;
};

}  // namespace

Code* encode(Draft& draft) {
  return Encoder(draft).run();
}

}  // namespace landfall
