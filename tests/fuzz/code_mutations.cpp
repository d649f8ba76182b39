// Changes to the body of a method.

#include <algorithm>
#include <utility>

#include "share/code/bytecode_operands.hpp"
#include "tests/fuzz/mutation.hpp"

namespace landfall::fuzz {
namespace {

using enum Bytecode;

template <typename... Parts>
Buffer assemble(Parts... parts) {
  return {static_cast<uint8_t>(parts)...};
}

/// The bytes of one verification type of a stack map frame.
size_t type_size(const Buffer& table, size_t at) {
  constexpr uint8_t kFirstWithOperand = 7;
  return at < table.size() && table[at] >= kFirstWithOperand ? 3 : 1;
}

/// Where the stack map frame at `at` ends (JVMS 4.7.4).
size_t skip_frame(const Buffer& table, size_t at) {
  const uint8_t form = table[at];
  const auto skip_types = [&](size_t count) {
    for (; count > 0 && at < table.size(); --count) {
      at += type_size(table, at);
    }
  };
  at += form < 128 ? 1 : 3;
  if (form < 255) {
    skip_types(form > 251 ? form - 251 : (form / 64 == 1 || form == 247 ? 1 : 0));
    return at;
  }
  for (int list = 0; list < 2 && at + 2 <= table.size(); ++list) {
    at += 2;
    skip_types(read_u2(&table[at - 2]));
  }
  return at;
}

/// Moves the frames after `bci` on by `gap`.
void shift_frames(Buffer& table, uint32_t bci, uint32_t gap) {
  uint32_t next_bci = 0;
  for (size_t at = 2; at < table.size() && (table[at] < 128 || at + 3 <= table.size()); at = skip_frame(table, at)) {
    const uint8_t form = table[at];
    const uint32_t delta = form < 128 ? form % 64U : read_u2(&table[at + 1]);
    if (next_bci + delta > bci) {
      if (form < 128) {
        table[at] = form < 64 ? 251 : 247;
        table.insert(table.begin() + static_cast<ptrdiff_t>(at) + 1, 2, 0);
      }
      return put_u2(table, at + 1, delta + gap);
    }
    next_bci += delta + 1;
  }
}

class CodeMutator {
 public:
  CodeMutator(Mutation& mutation, CodeModel& code) : mutation_(mutation), code_(code), bytes_(code.bytecode) {
    for (uint32_t bci = 0, length = 0; (length = instruction_length(bytes_, bci)) != 0; bci += length) {
      starts_.push_back(bci);
    }
  }

  void mutate() {
    if (starts_.empty() || mutation_.one_in(32)) {
      return mutation_.damage(bytes_);
    }
    const uint32_t bci = mutation_.pick(starts_);
    switch (mutation_.below(12)) {
      case 0:
        return change_limits();
      case 1:
        return change_handlers();
      case 2:
        return mutation_.change_attributes(code_.attributes);
      case 3:
        std::fill_n(&bytes_[bci], instruction_length(bytes_, bci), 0);
        return;
      case 4:
        return insert(bci, copy_of_instructions());
      case 5:
        return insert(bci, assemble(mutation_.below(static_cast<size_t>(JsrW) + 1)));
      case 6:
        return insert(bci, harmless_code());
      case 7:
        return mutation_.model.major_version <= 50 ? add_subroutine(bci) : insert(bci, harmless_code());
      case 8:
      case 9:
        return change_opcode(bci);
      default:
        return change_operand(bci);
    }
  }

 private:
  void change_limits() {
    uint16_t& limit = mutation_.one_in(2) ? code_.max_stack : code_.max_locals;
    limit = mutation_.number_near(limit);
  }

  uint16_t some_start() { return static_cast<uint16_t>(mutation_.pick(starts_)); }

  void change_handlers() {
    if (code_.handlers.empty() || mutation_.one_in(3)) {
      const auto [start, end] = std::minmax({some_start(), some_start()});
      // New code that throws the exception on, or drops it and goes back.
      const auto handler = static_cast<uint16_t>(bytes_.size());
      const uint32_t back = some_start() - (handler + 1U);
      append(mutation_.one_in(2) ? assemble(Athrow) : assemble(Pop, Goto, back >> 8U, back));
      code_.handlers.push_back({start, end, handler, 0});
      return;
    }
    HandlerModel& row = mutation_.pick(code_.handlers);
    uint16_t* const places[] = {&row.start, &row.end, &row.handler};
    if (mutation_.one_in(4)) {
      row.type = mutation_.entry_like(row.type);
    } else {
      *mutation_.pick(places) = mutation_.one_in(8) ? mutation_.number_near(row.end) : some_start();
    }
  }

  /// The bytecodes of a family are neighbours, and those for one type are one, two or four apart.
  void change_opcode(uint32_t bci) {
    constexpr int kSteps[] = {-8, -4, -4, -2, -1, -1, 1, 1, 2, 4, 4, 8};
    bytes_[bci] = static_cast<uint8_t>(bytes_[bci] + mutation_.pick(kSteps));
  }

  void change_operand(uint32_t bci) {
    const Bytecode code{bytes_[bci]};
    const uint32_t length = instruction_length(bytes_, bci);
    if (length == 1) {
      change_opcode(bci);
    } else if (decode_branch_target(bytes_.data(), bci)) {
      set_offset(bci, some_start() - bci);
    } else if (code == Ldc) {
      bytes_[bci + 1] = static_cast<uint8_t>(mutation_.entry_like(bytes_[bci + 1]));
    } else if (length > 2 && (code == LdcW || code == Ldc2W || (code >= Getstatic && code != Wide))) {
      put_u2(bytes_, bci + 1, mutation_.entry_like(read_u2(&bytes_[bci + 1])));
    } else {
      uint8_t& operand = bytes_[bci + 1 + mutation_.below(length - 1)];
      operand = static_cast<uint8_t>(mutation_.number_near(operand));
    }
  }

  void set_offset(uint32_t branch, uint32_t offset) {
    (instruction_length(bytes_, branch) == 3 ? put_u2 : put_u4)(bytes_, branch + 1, offset);
  }

  Buffer copy_of_instructions() {
    const size_t first = mutation_.below(starts_.size());
    const uint32_t last = starts_[std::min<size_t>(first + mutation_.below(4), starts_.size() - 1)];
    return {bytes_.begin() + starts_[first], bytes_.begin() + last + instruction_length(bytes_, last)};
  }

  /// Code that leaves the types on the stack as they were, if they suit it.
  Buffer harmless_code() {
    const uint32_t spare = code_.max_locals;
    const uint32_t local = mutation_.below(spare);
    const uint32_t type = mutation_.below(5);
    const uint32_t operation = static_cast<uint32_t>(Iadd) + 4 * mutation_.below(5);
    const uint32_t load = static_cast<uint32_t>(Iload) + type;
    const uint32_t store = static_cast<uint32_t>(Istore) + type;
    const uint32_t condition = static_cast<uint32_t>(Ifeq) + mutation_.below(6);
    const uint16_t klass = mutation_.entry(ConstantTag::Class);
    const uint16_t literal = mutation_.number_near(0);
    const Buffer choices[] = {assemble(Dup, Pop),
                              assemble(Swap, Swap),
                              assemble(DupX1, Pop),
                              assemble(DupX2, Pop),
                              assemble(Dup2X1, Pop2),
                              assemble(Dup2X2, Pop2),
                              assemble(store, spare, load, spare),
                              assemble(Dup, store, local),
                              assemble(load, local, store, mutation_.below(spare)),
                              assemble(Wide, Iinc, 0, local, literal >> 8U, literal),
                              assemble(Sipush, literal >> 8U, literal, operation),
                              assemble(Sipush, literal >> 8U, literal, I2l, operation + 1),
                              assemble(Dup, condition, 0, 4, Nop),
                              assemble(Iload, local, condition, 0, 5, Pop, AconstNull),
                              assemble(Dup, Ifnull, 0, 4, Nop),
                              assemble(Dup, Monitorenter),
                              assemble(Checkcast, klass >> 8U, klass),
                              assemble(Dup, Instanceof, klass >> 8U, klass, Ifeq, 0, 3)};
    code_.max_locals = std::max(code_.max_locals, static_cast<uint16_t>(code_.max_locals + 2));
    return mutation_.pick(choices);
  }

  void add_subroutine(uint32_t bci) {
    const auto is_call = [&](uint32_t start) { return Bytecode{bytes_[start]} == Jsr; };
    const auto call = std::ranges::find_if(starts_, is_call);
    auto target = static_cast<uint32_t>(bytes_.size());
    if (call != starts_.end() && mutation_.one_in(2)) {
      target = *decode_branch_target(bytes_.data(), *call);
    } else {
      const uint32_t address = code_.max_locals++;
      append(assemble(Astore, address));
      append(mutation_.one_in(2) ? harmless_code() : Buffer());
      append(assemble(Ret, address));
    }
    const uint32_t offset = target + (target > bci ? 4 : 0) - bci;
    insert(bci, assemble(Jsr, offset >> 8U, offset));
  }

  void append(const Buffer& code) { bytes_.insert(bytes_.end(), code.begin(), code.end()); }

  /// Whatever led to `bci` leads to the new code, which is padded so that switches stay aligned.
  void insert(uint32_t bci, Buffer code) {
    code.resize((code.size() + 3) / 4 * 4);
    const auto gap = static_cast<uint32_t>(code.size());
    const auto moved = [&](uint32_t target) { return target > bci ? target + gap : target; };
    for (const uint32_t start : starts_) {
      const uint32_t new_start = start >= bci ? start + gap : start;
      if (const std::optional<uint32_t> target = decode_branch_target(bytes_.data(), start)) {
        set_offset(start, moved(*target) - new_start);
      } else if (is_between(Bytecode{bytes_[start]}, Tableswitch, Lookupswitch)) {
        const SwitchView cases(bytes_.data(), start);
        const uint32_t words = (start + 4) & ~3U;
        put_u4(bytes_, words, moved(cases.default_target()) - new_start);
        for (uint32_t index = 0; index < cases.count(); ++index) {
          put_u4(bytes_, words + 12 + index * (cases.is_table() ? 4 : 8), moved(cases.target(index)) - new_start);
        }
      }
    }
    for (HandlerModel& row : code_.handlers) {
      for (uint16_t* const place : {&row.start, &row.end, &row.handler}) {
        *place = static_cast<uint16_t>(moved(*place));
      }
    }
    // The debugging tables would be out of date.
    std::erase_if(code_.attributes,
                  [&](const AttributeModel& table) { return mutation_.model.text(table.name) != "StackMapTable"; });
    for (AttributeModel& table : code_.attributes) {
      shift_frames(table.body, bci, gap);
    }
    bytes_.insert(bytes_.begin() + bci, code.begin(), code.end());
    code_.max_stack = std::max(code_.max_stack, static_cast<uint16_t>(code_.max_stack + 2));
  }

  Mutation& mutation_;
  CodeModel& code_;
  Buffer& bytes_;
  std::vector<uint32_t> starts_;
};

}  // namespace

void mutate_code(Mutation& mutation, CodeModel& code) {
  CodeMutator(mutation, code).mutate();
}

}  // namespace landfall::fuzz
