#!/usr/bin/env bash
# Since fmt 11, fmt::join is declared only in <fmt/ranges.h>. An older fmt compiles the omission without a word.
# shellcheck source=tests/harness/assertions.bash
source "${0%/*}/../harness/assertions.bash"

cd "$root"
mapfile -t users < <(grep -rlF --include='*.cpp' --include='*.hpp' 'fmt::join' cpu os os_cpu share tests tools zero)
((${#users[@]} > 0)) || fail "nothing uses fmt::join"
for file in "${users[@]}"; do
  grep -qxF '#include <fmt/ranges.h>' "$file" || fail "$file uses fmt::join without <fmt/ranges.h>"
done
