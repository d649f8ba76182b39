#!/usr/bin/env bash
# What goes to a board, and what comes back.
# shellcheck source=tests/harness/board.bash disable=SC2016
source "${0%/*}/../harness/board.bash"

mkdir -p sub .keys "$scratch/in:side" "$scratch/out" "$scratch/data"
echo one >sub/file && echo key >.keys/key && echo two >"$scratch/in:side/file" && echo three >"$scratch/data/file"

# The board is really apart: a path that no argument shows as one is not there.
expect 1 'No such file' on_board sh -c "cat '$scratch/data/file'"
expect 1 'No such file' on_board sh -c 'cat .keys/key'
expect 0 $'one\ntwo\nthree\nkey' on_board cat sub/file "$scratch/in:side/file" sub/../../data/file .keys/key
expect 0 three on_board sh -c 'cat "${1##*:}/file"' sh "-Dpath=$PWD/sub:$scratch/data"
LANDFALL_REMOTE_COPY=$scratch/data expect 0 three on_board sh -c 'cat ../data/file'

inode=$(on_board stat -c %i sub/file)
[[ $(on_board stat -c %i sub/file) == "$inode" ]] || fail "an unchanged file is copied again"
echo uno >sub/file
expect 0 uno on_board cat sub/file

touch doomed
on_board sh -c 'rm doomed; echo more >>sub/file; mkdir -p new/empty; echo : >new/run; chmod 750 new/run; echo x >"$1"' \
  sh "$scratch/out/result"
[[ ! -e doomed && $(<sub/file) == $'uno\nmore' && -d new/empty && $(stat -c %a new/run) == 750 ]] ||
  fail "the working folder is now: $(ls -lR)"
[[ $(<"$scratch/out/result") == x ]] || fail "a named output did not come back"
rm -r new
expect 2 'No such file' on_board sh -c 'ls new'
expect_one_line 0 'stray is not brought back' on_board sh -c 'echo >../stray'

ln -s "$scratch/data" link
ln -s . loop
on_board sh -c 'test -f link/file && rm -r link'
[[ ! -L link && -f $scratch/data/file ]] || fail "removing a link removed its target's files"

# An edit made here during the run survives both a change and a removal there.
echo old | tee changed >removed
mkfifo "$scratch/go"
"${runner[@]}" sh -c 'echo ready; read -r _; echo theirs >changed; rm removed' <"$scratch/go" >"$scratch/log" 2>&1 &
exec 3>"$scratch/go"
eventually 'the program started' grep -q ready "$scratch/log"
echo mine | tee changed >removed
expect 0 mine on_board cat changed
exec 3>&-
wait $!
[[ $(cat changed removed changed.from-board) == $'mine\nmine\ntheirs' ]] || fail "an edit was lost: $(<"$scratch/log")"

expect_one_line 255 'was removed while the program ran' on_board sh -c 'rm -r "$HOME"/.cache/landfall/board/0'
[[ -f changed ]] || fail "emptying the board's cache removed files here"

HOME=$PWD expect 1 'only the files that arguments name' on_board sh -c 'cat changed'
HOME=$PWD on_board sh -c 'cat "$1" >copy' sh changed
[[ $(<copy) == mine ]] || fail "a new file did not come back to the home folder"

truncate -s 3G huge
expect_one_line 255 'or 2 GB would be copied' on_board true
rm huge

echo 'public class Copy { public static void main(String[] names) throws Exception {
  new ProcessBuilder(System.getProperty("java.home") + "/bin/java", "-version").redirectError(new java.io.File(names[0]))
      .start().waitFor(); } }' >"$scratch/Copy.java"
"$STOCK_HOME/bin/javac" -J-XX:TieredStopAtLevel=1 -d "$scratch/classes" "$scratch/Copy.java"
on_board "$LANDFALL_HOME/bin/java" -cp "$scratch/classes" Copy "$scratch/out/version"
grep -q Landfall "$scratch/out/version" || fail "a child JVM on the board is not Landfall"
