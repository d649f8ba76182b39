#!/usr/bin/env bash
# A program on a board behaves like one here: arguments, streams, exit status and signals.
# shellcheck source=tests/harness/board.bash disable=SC2016
source "${0%/*}/../harness/board.bash"

words=('two words' '' "it's" '"$HOME" `id` \ * ; &' $'line\nbreak' é -n http://example/a a=b:c /no/such/file /dev/null)
[[ $(on_board printf '<%s>' "${words[@]}") == "$(printf '<%s>' "${words[@]}")" ]] || fail "the arguments changed"
output=$(SECRET=1 TZ=UTC-3 LANDFALL_REMOTE_ENV=MINE MINE='a b' on_board sh -c 'echo "$SECRET,$TZ,$MINE"')
[[ $output == ',UTC-3,a b' ]] || fail "the environment is $output"
output=$(umask 027 && ulimit -v 3000000 -f 5000 && on_board bash -c 'echo "$(umask),$(ulimit -v),$(ulimit -f)"')
[[ $output == 0027,3000000,5000 ]] || fail "the umask and the limits are $output"

head -c 1000000 /dev/urandom >"$scratch/bytes"
cmp <(on_board cat <"$scratch/bytes") "$scratch/bytes"
expect 0 y on_board head -n 1 < <(yes)
[[ $(on_board yes | head -n 1) == y ]] || fail "a closed output does not end the program"
expect 3 $'1\n2\n3' on_board sh -c 'echo 1; echo 2 >&2; echo 3; exit 3'
[[ $(on_board sh -c 'echo out; echo error >&2' 2>"$scratch/errors") == out && $(<"$scratch/errors") == error ]] ||
  fail "the two outputs are mixed"
expect 139 '' on_board sh -c 'kill -SEGV $$'
expect_one_line 127 'the board cannot run absent' on_board absent

LANDFALL_REMOTE_COST=$scratch/cost on_board sleep 0.2
awk '{ exit !($1 >= 0.2 && $2 > 0) }' "$scratch/cost" || fail "the cost is $(<"$scratch/cost")"

# The board shares this machine's process numbers, so what it leaves running shows here.
is_gone() { ! kill -0 "$1" 2>/dev/null; }
start() {
  "${runner[@]}" sh -c "$1"'; setsid sleep 600 & echo $$ $!; while sleep 0.05; do :; done' >"$scratch/out" &
  started=$!
  eventually 'the program started' test -s "$scratch/out"
  read -r program daemon <"$scratch/out"
}

start 'trap "echo user" USR1; trap "echo bye >farewell; exit 9" TERM'
kill -USR1 $started
eventually 'the signal arrived' grep -q user "$scratch/out"
kill -TERM $started
status=0
wait $started || status=$?
((status == 9)) || fail "the handler's exit status became $status"
[[ $(<farewell) == bye ]] || fail "the handler's file is missing"
is_gone "$daemon" || fail "a daemon outlives its program"

rm "$scratch/out"
start :
kill -KILL $started
wait $started 2>/dev/null || true
eventually 'the program ended' is_gone "$program"
eventually 'its daemon ended' is_gone "$daemon"
