#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "share/utilities/basic_type.hpp"

namespace landfall {

/// The local variables, or operand stack entries, that a value takes in bytecode.
constexpr uint32_t words_of(BasicType type) {
  if (type == BasicType::Void) {
    return 0;
  }
  return is_wide(type) ? 2 : 1;
}

/// One well-formed field descriptor, such as `I` or `[Ljava/lang/String;`, or `V`.
struct TypeDescriptor {
  std::string_view text;

  BasicType type() const { return basic_type_of(text.front()); }
  uint32_t words() const { return words_of(type()); }

  /// The name under which a reference type is loaded: `java/lang/String` or `[I`.
  std::string_view class_name() const { return text.front() == 'L' ? text.substr(1, text.size() - 2) : text; }

  /// As in source code: `java.lang.String[]`.
  std::string source_name() const;
};

/// A well-formed method descriptor. Iterating over it gives the parameter types.
class MethodDescriptor {
 public:
  class Iterator {
   public:
    explicit Iterator(const char* at) : at_(at) {}

    TypeDescriptor operator*() const { return {{at_, static_cast<size_t>(next() - at_)}}; }
    bool operator==(std::nullptr_t) const { return *at_ == ')'; }

    Iterator& operator++() {
      at_ = next();
      return *this;
    }

    const char* position() const { return at_; }

   private:
    const char* next() const {
      const char* last = at_;
      while (*last == '[') {
        ++last;
      }
      if (*last == 'L') {
        while (*last != ';') {
          ++last;
        }
      }
      return last + 1;
    }

    const char* at_;
  };

  explicit MethodDescriptor(std::string_view text) : text_(text) {}

  Iterator begin() const { return Iterator(text_.data() + 1); }
  static std::nullptr_t end() { return nullptr; }

  uint32_t parameter_count() const {
    uint32_t count = 0;
    for (Iterator at = begin(); at != end(); ++at) {
      ++count;
    }
    return count;
  }

  /// Without the receiver.
  uint32_t parameter_words() const {
    uint32_t words = 0;
    for (const TypeDescriptor parameter : *this) {
      words += parameter.words();
    }
    return words;
  }

  /// Found by walking the parameters, because a class name may contain a parenthesis.
  TypeDescriptor result() const {
    Iterator at = begin();
    while (at != end()) {
      ++at;
    }
    return {text_.substr(static_cast<size_t>(at.position() - text_.data()) + 1)};
  }

 private:
  std::string_view text_;
};

}  // namespace landfall
