#!/usr/bin/env bash
# Help and shell completion, which follow from the table of commands.
# shellcheck source=tests/harness/assertions.bash disable=SC2016
source "${0%/*}/../harness/assertions.bash"
cd "$scratch"
mkdir bin folder && touch file.txt
printf '#!/usr/bin/env bash\nexec %q %q "$@"\n' "$LANDFALL_TOOL" "$root" >bin/landfall
chmod +x bin/landfall
PATH=$scratch/bin:$PATH

# Every command has help that names each of its options.
while read -r -a command; do
  expect 0 "Usage: landfall ${command[*]} " landfall "${command[@]}" --help
  while IFS=$'\t' read -r option help; do
    [[ -n $help && $output == *"  $option "*"$help"* ]] || fail "${command[*]} --help lacks $option"
  done < <(landfall --complete "${command[@]}" -)
done < <(landfall --help | sed -En 's/^  ([a-z]+( [a-z]+)?)  .*/\1/p')
expect 0 'port list' landfall port --help
expect 0 --gdb landfall help java
expect_one_line 0 'landfall ' landfall --version

# shellcheck source=tools/completion/landfall.bash
source <(landfall completion bash)
# completes LINE WORDS: what bash offers at the end of the line.
completes() {
  COMP_LINE=$1 COMP_POINT=${#1}
  _landfall landfall "${1##*[ =]}"
  [[ ${COMPREPLY[*]} == "$2" ]] || fail "'$1' completes to '${COMPREPLY[*]}', not '$2'"
}
completes 'landfall con' conformance
completes 'landfall port l' list
completes 'landfall java --ze' --zero
completes 'landfall port check linux-s3' linux-s390x
completes 'landfall port check linux-s390x --rem' --remote
completes 'landfall test --zero --port linux-mips' 'linux-mips64el linux-mipsel'
completes 'landfall test --port=linux-s3' linux-s390x
completes 'landfall conformance --suite ' 'apps jtreg quick'
completes 'landfall home --sysroot f' folder
completes 'landfall java -cp fi' file.txt
completes 'landfall java Main --ze' ''

command -v zsh >/dev/null || exit 0
# zsh completes only on a terminal, so this types each line and a tab, and has the line echoed.
timeout 60 zsh -f >typed <<'ZSH'
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell 'autoload compinit; compinit -D -u; source <(landfall completion zsh); bindkey -e; print re"ad"y'
zpty -r shell line '*ready*'
for start in con 'port l' 'java --ze' 'test --port=linux-s3' 'home --sysroot f' 'java -cp fi'; do
  zpty -w shell "landfall $start"$'\t\005 do"n"e\001print '
  zpty -r shell line '*done*'
  print -r -- $line
done
ZSH
for line in conformance 'port list' 'java --zero' 'test --port=linux-s390x' 'home --sysroot folder' 'java -cp file.txt'; do
  grep -aq "landfall $line/\? done" typed || fail "zsh does not complete to '$line': $(cat -v typed)"
done
