#include "tools/landfall/object_checks/object_checks.hpp"

namespace landfall::tool {
namespace {

CheckResults object_code_is_not_read() {
  return {{.name = "object code", .verdict = CheckVerdict::NotCheckable, .reason = "this check is not implemented"}};
}

}  // namespace

CheckResults check_atomics_code(const CheckContext& /*context*/) {
  return object_code_is_not_read();
}

CheckResults check_barriers_code(const CheckContext& /*context*/) {
  return object_code_is_not_read();
}

CheckResults check_copy_code(const CheckContext& /*context*/) {
  return object_code_is_not_read();
}

}  // namespace landfall::tool
