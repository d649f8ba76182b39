# shellcheck shell=bash
# Sourced by the shell tests: strict mode, the checkout in $root, an empty $scratch folder, and assertions.
set -euo pipefail

root=$(cd "${BASH_SOURCE[0]%/*}/../.." && pwd)
export root
# The space is deliberate.
scratch=$(mktemp -d "${TMPDIR:-/tmp}/landfall test.XXXXXX")
trap 'rm -rf "$scratch"' EXIT

fail() {
  echo "FAIL: $*" >&2
  exit 1
}

# Such as 17.
jdk_release() {
  sed -n 's/^JAVA_VERSION="\([0-9]*\).*/\1/p' "$STOCK_HOME/release"
}

# expect STATUS TEXT COMMAND...: the command exits with STATUS and writes TEXT. Leaves all that it wrote in $output.
expect() {
  local wanted=$1 text=$2 status=0
  shift 2
  output=$("$@" 2>&1) || status=$?
  ((status == wanted)) || fail "$* exits with $status, not $wanted: $output"
  [[ $output == *"$text"* ]] || fail "$* does not say '$text': $output"
}

# expect_one_line STATUS TEXT COMMAND...: the same, and it writes a single line.
expect_one_line() {
  expect "$@"
  [[ $output != *$'\n'* ]] || fail "${*:3} writes more than one line: $output"
}

# with_path BEFORE PATH AFTER: what to expect of a program that prints these three. On a board, paths get a prefix.
with_path() {
  grep -q '^remote ' "$LANDFALL_HOME/landfall-image" || printf %s "$1"
  printf %s "$2" "$3"
}

# eventually WHAT COMMAND...: the command succeeds within a minute.
eventually() {
  for _ in {1..1200}; do
    "${@:2}" && return
    sleep 0.05
  done
  fail "it never happened that $1"
}
