#!/usr/bin/env bash
# `cmake --install`, and the installed tool: homes, updates of the JDK, and `java -landfall`.
# shellcheck source=tests/harness/installed.bash
source "${0%/*}/../harness/installed.bash"

cmake --install "$build" --prefix "$scratch/first" >/dev/null
"$scratch/first/bin/landfall" home >/dev/null
prefix="$scratch/moved prefix"
mv "$scratch/first" "$prefix"
ln -s "$prefix/bin/landfall" "$scratch/landfall"
landfall() { "$scratch/landfall" "$@"; }

home=$(landfall home)
[[ $home == "$prefix"/lib/jvm/landfall-* ]] || fail "the home is $home"
expect_landfall_at "$home" "$home/bin/java"
expect_landfall_at "$home" landfall java -server
expect_one_line 2 'not the folder of a JDK' landfall home --jdk "$scratch"
expect_one_line 2 'name a stock JDK' landfall home --jdk "$home"
expect_one_line 2 'JDK 8 is not supported' landfall java --jdk 8

manual=$(zcat "$prefix/share/man/man1/landfall.1.gz" | tr -d '\134')
while read -r command _; do
  grep -Eq "^\.B[IR]? $command( |$)" <<<"$manual" || fail "the manual lacks $command"
  while read -r option _; do
    [[ $manual == *"$option"* ]] || fail "the manual lacks $option"
  done < <(landfall --complete "$command" -)
done < <(landfall --complete '')

# An update replaces the JDK's files. The old home still runs, and the tool renews it in the same place.
jdk=$scratch/jdk
copy_jdk "$jdk"
own_home=$(landfall home --jdk "$jdk")
[[ $own_home != "$home" ]] || fail "two JDKs share a home"
rm -r "$jdk"
copy_jdk "$jdk"
cp "$jdk/bin/java" "$jdk/bin/added"
stale=1 expect_landfall_at "$own_home" "$own_home/bin/java"
landfall refresh
expect_landfall_at "$own_home" "$own_home/bin/added"

listing() { (cd "$jdk" && find . -printf '%p %y %l\n' | sort && cat lib/jvm.cfg "$stock/lib/jvm.cfg"); }
for kind in link file; do
  [[ $kind == link ]] || cp --remove-destination "$stock/lib/jvm.cfg" "$jdk/lib/jvm.cfg"
  before=$(listing)
  expect 1 'Unrecognized option: -landfall' "$jdk/bin/java" -landfall -version
  expect_one_line 0 'to undo' landfall register --jdk "$jdk"
  expect_one_line 0 'to undo' landfall register --jdk "$jdk"
  [[ $(grep -c landfall "$jdk/lib/jvm.cfg") == 1 ]] || fail "jvm.cfg is $(<"$jdk/lib/jvm.cfg")"
  ! grep -q landfall "$stock/lib/jvm.cfg" || fail "registering in a copy changed the original"
  expect_landfall_at "$jdk" "$jdk/bin/java" -landfall
  expect 0 'OpenJDK' "$jdk/bin/java" -version
  [[ $output != *Landfall* ]] || fail "the JDK's default VM changed"
  expect_one_line 0 'does not offer' landfall unregister --jdk "$jdk"
  [[ $(listing) == "$before" ]] || fail "unregister leaves a trace where jvm.cfg is a $kind"
done

rm -r "$jdk"
expect_one_line 0 "whose JDK $jdk is gone" landfall refresh
landfall clean
[[ ! -e $prefix/lib/jvm ]] || fail "clean leaves $(ls "$prefix/lib/jvm")"
