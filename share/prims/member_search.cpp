#include "share/prims/member_search.hpp"

#include <optional>
#include <string>
#include <vector>

#include "share/objects/java_string.hpp"
#include "share/objects/mirror.hpp"
#include "share/prims/member_name.hpp"

namespace landfall {
namespace {

constexpr int32_t kSearchSuperclasses = 0x100000;
constexpr int32_t kSearchInterfaces = 0x200000;

std::vector<Class*> classes_to_search(Class* klass, int32_t match_flags) {
  std::vector<Class*> classes{klass};
  // As on HotSpot, asking for interfaces includes the superclasses.
  if ((match_flags & (kSearchSuperclasses | kSearchInterfaces)) != 0) {
    for (Class* super = klass->super; super != nullptr; super = super->super) {
      classes.push_back(super);
    }
  }
  if ((match_flags & kSearchInterfaces) != 0) {
    classes.insert(classes.end(), klass->all_interfaces.begin(), klass->all_interfaces.end());
  }
  return classes;
}

class MemberSearch {
 public:
  MemberSearch(Object* name, Object* descriptor, int32_t match_flags, int32_t skip, Handle results)
      : name_(text_of(name)),
        descriptor_(text_of(descriptor)),
        match_flags_(match_flags),
        to_skip_(skip),
        results_(results) {}

  int32_t count() const { return count_; }

  void offer(const Field& field) {
    if (accepts(field, MemberName::kIsField)) {
      MemberName::bind(results_.array()->element(count_ - 1), &field);
    }
  }

  void offer(Method& method) {
    const int32_t kind = method.is_constructor() ? MemberName::kIsConstructor : MemberName::kIsMethod;
    if ((!method.is_class_initializer() || name_.has_value()) && accepts(method, kind)) {
      const Local member(results_.array()->element(count_ - 1));
      MemberName::bind(member, &method);
    }
  }

 private:
  static std::optional<std::string> text_of(Object* string) {
    return string == nullptr ? std::nullopt : std::optional(JavaString::to_utf8(string));
  }

  /// Counts a match, and returns whether there is a result to bind to it.
  template <typename Member>
  bool accepts(const Member& member, int32_t kind) {
    if ((match_flags_ & kind) == 0 || member.is_injected || (name_ && *name_ != member.name->view()) ||
        (descriptor_ && *descriptor_ != member.descriptor->view())) {
      return false;
    }
    if (to_skip_ > 0) {
      --to_skip_;
      return false;
    }
    const int32_t index = count_++;
    return index < results_.array()->length && results_.array()->element(index) != nullptr;
  }

  const std::optional<std::string> name_;
  const std::optional<std::string> descriptor_;
  const int32_t match_flags_;
  int32_t to_skip_;
  const Handle results_;
  int32_t count_ = 0;
};

}  // namespace

int32_t search_members(Object* mirror, Object* name, Object* descriptor, int32_t match_flags, Object* /*caller*/,
                       int32_t skip, Handle results) {
  Class* const klass = mirror == nullptr ? nullptr : class_of_mirror(mirror);
  if (klass == nullptr || klass->is_array() || klass->is_primitive() || results.is_null()) {
    return -1;
  }
  MemberSearch search(name, descriptor, match_flags, skip, results);
  link_class(klass);
  const std::vector<Class*> classes = classes_to_search(klass, match_flags);
  for (const Class* const holder : classes) {
    for (const Field& field : holder->fields) {
      search.offer(field);
    }
  }
  for (const Class* const holder : classes) {
    for (Method& method : holder->methods) {
      search.offer(method);
    }
  }
  return search.count();
}

}  // namespace landfall
