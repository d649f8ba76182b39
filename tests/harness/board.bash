# shellcheck shell=bash
# Sourced by the tests of tests/remote: starts the test again with a board, and defines `on_board PROGRAM...`.
[[ -n ${BOARD_PORT:-} ]] || exec "${BASH_SOURCE[0]%/*}/with-board" bash "$0"
# shellcheck source=tests/harness/assertions.bash
source "${BASH_SOURCE[0]%/*}/assertions.bash"

# describe_board ADDRESS [AGENT]: this build's own description, for the board at ADDRESS.
describe_board() {
  {
    echo "remote $1"
    [[ -z ${2:-} ]] || echo "agent $2"
    grep -v "^remote ${2:+\|^agent }" "$LANDFALL_HOME/../landfall-board"
  } >"$scratch/board"
}
describe_board board
runner=("$LANDFALL_RUNNER" "$scratch/board")
on_board() { "${runner[@]}" "$@"; }

mkdir "$scratch/work"
cd "$scratch/work" || exit
exec </dev/null
