#!/usr/bin/env bash
# The check of the patterns finds each kind of fault, and blames no other pattern.
# shellcheck source=tests/harness/assertions.bash
source "${0%/*}/../harness/assertions.bash"

expect_fault() {
  expect 1 'Maximum.i64 ' env LANDFALL_FAULT="$1" "$LANDFALL_FAULTY_CHECKER" Maximum.i32 Maximum.i64 Minimum.i64
  grep -Eq "^failed [a-z0-9_]+\.cpu:[0-9]+: Maximum\.i64 $2" <<<"$output" || fail "$1 is not found: $output"
  ! grep '^failed' <<<"$output" | grep -v Maximum.i64 || fail "$1 is blamed on another pattern: $output"
}

expect 0 summary "$LANDFALL_FAULTY_CHECKER" Maximum.i64
[[ $output != *'summary 0 '* ]] || exit 77
expect_fault result 'gives .*, not '
[[ $output == *'evidence operands: result in '* ]] || fail "the operands are not shown: $output"
expect_fault one-value 'gives 5, not 0'
expect_fault one-register 'changes [a-z0-9]+ from 0x[0-9a-f]+ to 0'
expect_fault thread 'changes .* or the stack pointer'
expect_fault crash 'crashes with SIGSEGV'
expect_fault loop 'does not end'
expect_one_line 2 "no operation 'Maximum'" "$LANDFALL_FAULTY_CHECKER" Maximum
