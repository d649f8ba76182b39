#!/usr/bin/env bash
# Addresses, the shared connection, and boards that will not do.
# shellcheck source=tests/harness/board.bash
source "${0%/*}/../harness/board.bash"
landfall() { "$LANDFALL_TOOL" "$root" "$@"; }

describe_board "$(id -un)@127.0.0.1:$BOARD_PORT"
expect_one_line 0 here on_board echo here
describe_board "nobody-at-all@board"
expect_one_line 255 'Permission denied' on_board true

# An agent for another CPU: the machine field of its ELF header says IA-64.
cp "$LANDFALL_HOME/../landfall_agent" "$scratch/foreign"
printf '\x32\x00' | dd of="$scratch/foreign" bs=1 seek=18 conv=notrunc status=none
describe_board board "$scratch/foreign"
expect_one_line 255 "board: this $(uname -sm) machine cannot run programs for linux-" on_board true

expect_one_line 2 'not the address of a board' landfall java --remote=-oProxyCommand=x
expect_one_line 2 'not with --remote' landfall java --remote board --gdb
expect_one_line 1 'cannot reach nobody-at-all@board: ' landfall java --remote nobody-at-all@board -version

# An image as a build for the board has it. The tool's proof and a test both run there, over one connection.
describe_board board
image=$(realpath "$scratch")/image
echo "jdk $image" >>"$scratch/board"
"$root/tools/make-image" "$(sed -n 's/^jdk //p' "$LANDFALL_HOME/landfall-image")" "$image" "$LANDFALL_WRAPPER"
cp -p "$LANDFALL_HOME"/lib/server/{libjvm.so,startup.snapshot} "$image/lib/server"
{ cat "$LANDFALL_HOME/landfall-image" && echo 'remote board' && printf 'prefix %s\n' "${runner[@]}"; } \
  >"$image/landfall-image"
count() { grep -c "$1" "$BOARD_LOG"; }
logins=$(count Accepted) logouts=$(count 'Disconnected from user')
expect 0 '1 passed' landfall conformance --home "$image" --output "$scratch/results" emulation/HostAccess
(($(count Accepted) == logins + 1)) || fail "the tool made $(($(count Accepted) - logins)) connections"
is_closed() { (($(count 'Disconnected from user') > logouts)); }
eventually 'the connection closed' is_closed
