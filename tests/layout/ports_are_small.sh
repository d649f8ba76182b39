#!/usr/bin/env bash
# A CPU with a description has at most 3,000 lines in cpu/ and os_cpu/ together, none of them crammed; and the
# description's tools know no CPU.
# shellcheck source=tests/harness/assertions.bash
source "${BASH_SOURCE[0]%/*}/../harness/assertions.bash"
cd "${BASH_SOURCE[0]%/*}/../.."
shopt -s nullglob

descriptions=(cpu/*/*.cpu)
((${#descriptions[@]} > 0)) || fail 'there is no description'
for description in "${descriptions[@]}"; do
  cpu=$(basename "${description%/*}")
  files=("cpu/$cpu"/* os_cpu/*_"$cpu"/*)
  lines=$(cat "${files[@]}" | wc -l)
  echo "$cpu: $lines lines"
  ((lines <= 3000)) || fail "$cpu has $lines lines"
  if grep -nE '.{131}' "${files[@]}"; then
    fail "$cpu has lines of more than 130 characters"
  fi
  if grep -rnwi -e "$cpu" -e "${cpu/_/-}" share/compiler tools/describe tools/check_assembler; then
    fail "shared code names $cpu"
  fi
done
