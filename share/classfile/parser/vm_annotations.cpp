#include "share/classfile/parser/vm_annotations.hpp"

#include <algorithm>
#include <string_view>

#include "share/utilities/flags.hpp"

namespace landfall {
namespace {

/// Walks the types of a list of annotations (JVMS 4.7.16). At a fault it drops the rest, and reads zeros from then on.
class AnnotationScanner {
 public:
  explicit AnnotationScanner(Bytes bytes) : rest_(bytes) {}

  template <typename Visit>
  void for_each_type(const ConstantPool& pool, const Visit& visit) {
    for (uint32_t count = take(2); count > 0 && !rest_.empty(); --count) {
      const auto type = static_cast<uint16_t>(take(2));
      if (pool.tag(type) != ConstantTag::Utf8) {
        return;
      }
      visit(pool.utf8(type));
      skip_pairs(0);
    }
  }

  /// During a visit: the value of the annotation's only element, if that is a string.
  std::string_view only_string(const ConstantPool& pool) const {
    AnnotationScanner ahead = *this;
    const uint32_t count = ahead.take(2);
    ahead.take(2);
    const bool is_string = count == 1 && ahead.take(1) == 's';
    const auto text = static_cast<uint16_t>(ahead.take(2));
    return is_string && pool.tag(text) == ConstantTag::Utf8 ? pool.utf8(text) : std::string_view();
  }

 private:
  static constexpr int kMaxNesting = 64;

  uint32_t take(size_t size) {
    const Bytes taken = rest_.first(std::min(size, rest_.size()));
    rest_ = rest_.subspan(taken.size());
    if (taken.size() < size) {
      return 0;
    }
    return size == 1 ? taken[0] : read_u2(taken.data());
  }

  void skip_pairs(int nesting) {
    for (uint32_t count = take(2); count > 0 && !rest_.empty(); --count) {
      take(2);
      skip_value(nesting + 1);
    }
  }

  void skip_value(int nesting) {
    if (nesting > kMaxNesting) {
      rest_ = {};
    }
    const uint32_t tag = take(1);
    const uint32_t operand = take(2);
    if (tag == 'e') {
      take(2);
    } else if (tag == '@') {
      skip_pairs(nesting);
    } else if (tag == '[') {
      for (uint32_t count = operand; count > 0 && !rest_.empty(); --count) {
        skip_value(nesting + 1);
      }
    }
  }

  Bytes rest_;
};

}  // namespace

void apply_vm_annotations(const ConstantPool& pool, Bytes annotations, Method& method) {
  AnnotationScanner(annotations).for_each_type(pool, [&](std::string_view type) {
    if (type == "Ljdk/internal/reflect/CallerSensitive;") {
      method.is_caller_sensitive = true;
    } else if (type == "Ljdk/internal/vm/annotation/ForceInline;") {
      method.is_force_inline = true;
    } else if (type == "Ljdk/internal/vm/annotation/DontInline;") {
      method.is_dont_inline = true;
    } else if (type == "Ljdk/internal/vm/annotation/Hidden;") {
      method.is_hidden = true;
    } else if (type == "Ljava/lang/invoke/LambdaForm$Compiled;") {
      method.is_compiled_lambda_form = true;
    } else if (type == "Ljdk/internal/misc/ScopedMemoryAccess$Scoped;") {
      method.is_scoped = true;
    } else if (type == "Ljdk/internal/vm/annotation/ReservedStackAccess;") {
      method.may_use_reserved_stack = true;
    }
  });
}

void apply_vm_annotations(const ConstantPool& pool, Bytes annotations, Field& field) {
  AnnotationScanner(annotations).for_each_type(pool, [&](std::string_view type) {
    if (type == "Ljdk/internal/vm/annotation/Stable;") {
      field.is_stable = true;
    }
  });
}

bool heeds_contended(bool is_privileged) {
  return flags().enable_contended && (is_privileged || !flags().restrict_contended);
}

std::optional<std::string_view> contention_group(const ConstantPool& pool, Attributes attributes) {
  std::optional<std::string_view> group;
  AnnotationScanner scanner(attributes.find(pool, "RuntimeVisibleAnnotations").value_or(Bytes()));
  scanner.for_each_type(pool, [&](std::string_view type) {
    if (type == "Ljdk/internal/vm/annotation/Contended;") {
      group = scanner.only_string(pool);
    }
  });
  return group;
}

}  // namespace landfall
