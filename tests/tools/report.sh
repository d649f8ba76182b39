#!/usr/bin/env bash
# `landfall report`, on results of the test's own.
# shellcheck source=tests/harness/assertions.bash
source "${0%/*}/../harness/assertions.bash"

checkout=$scratch/checkout
mkdir -p "$checkout"/{toolchains,cpu/x86_64,os/linux,os_cpu}
cp -r "$root/cmake" "$checkout"
cp "$root"/toolchains/{linux-x86_64,linux-mipsel,linux-mips64el,macos-aarch64}.cmake "$checkout/toolchains"
ln -s "$root/tools" "$checkout/tools"
printf '// comment\n\n  one();\r\ntwo();  // comment\n' >"$checkout/cpu/x86_64/code.hpp"
cd "$checkout"

# report ARGUMENTS...: leaves the page in $page, and its text with a bar for each run of tags in $text.
report() {
  expect_one_line 0 .html "$LANDFALL_TOOL" "$checkout" report "$@"
  page=$(<"$output")
  text=$(sed -E '1,/<\/head>/d; s/( ?<([^>"]|"[^"]*")*> ?)+/|/g' <<<"$page")
}
says() { [[ $text == *"$1"* ]] || fail "the page does not say '$1': $text"; }
save() { mkdir -p "${1%/*}" && cat >"$1"; }

report
says 'never run|unexpected results'
says 'Never run:|linux-mips64el,|linux-mipsel,|linux-x86_64,|macos-aarch64.'
[[ $page == *'title="cpu/: 2"'* ]] || fail "the lines of code are wrong"

markup='<script>alert(1)</script><img src=x onerror=alert(1)>\"&amp;]]>\u0000end'
# results NAME VERDICT UNEXPECTED...: a conformance run on linux-mipsel.
results() {
  local tests
  tests=$(printf '{"name": "%s", "verdict": "%s", "unexpected": %s, "known_cause": "", "reason": "R", "details": "D",
    "repeat": "C"},' "$@")
  tests=${tests//\"[RDC]\"/\""$markup"\"}
  echo '{"port": "linux-mipsel", "suite": "quick", "emulated": true, "tests": ['"${tests%,}]}"
}
results a passed false b failed true "$markup" failed true d excluded false |
  save build/linux-mipsel/conformance/quick/results.json
touch -d '1 hour ago' build/linux-mipsel/conformance/quick/results.json
results b passed false | save "$scratch/repeat/results.json"
save build/linux-mipsel-remote-1/ladder.json <<END
{"steps": [{"name": "abi", "verdict": "generic"}, {"name": "copy", "verdict": "failed", "reason": "$markup",
  "checks": [{"name": "tearing", "verdict": "failed", "details": ["$markup"]}]}], "next": {"action": "Mend it."}}
END
echo 'remote me@board' >build/linux-mipsel-remote-1/landfall-board
save build/linux-mips64el-zero/bench/results.json <<END
{"benchmarks": [
  {"group": "g", "name": "$markup", "seconds": 1, "peak_kb": 1024, "peers": {"p": {"seconds": 8, "peak_kb": 2048}}},
  {"group": "g", "name": "slow", "seconds": 0.004, "peak_kb": 1024, "peers": {"p": {"seconds": 0.002, "peak_kb": 2048}}},
  {"group": "g", "name": "alone", "seconds": 0, "peak_kb": 1024, "peers": {}}]}
END

report "$scratch/repeat" --output "$scratch/new folder/page.html"
says 'linux-mipsel|never checked|'
says 'macos-aarch64|never checked; cannot run here'
says 'linux-mipsel|on me@board|G|✕|'
says 'fails at copy'
says 'linux-mipsel|under emulation|2|of 3 passed|1 failed, 1 unexpected|1 excluded · whole suite · 2 runs|never run'
says 'linux-mips64el-zero|under emulation|g (3)'
says '2.00× the speed, 0.50× the memory, over 2 of 3'
says 'slow|4.00 ms · 1 MB|0.50×'
says 'Never run:|linux-mipsel,|linux-x86_64,|macos-aarch64.'
says '|&lt;script&gt;alert(1)&lt;/script&gt;&lt;img src=x onerror=alert(1)&gt;"&amp;amp;]]&gt; end|'
[[ $page != *'<script'* && $page != *'<img'* ]] || fail "a test's text became markup"
! grep -Eq '(src|href)="[^#]|url\(|@import' <<<"$page" || fail "the page refers to another file"

expect_one_line 2 'is not a folder with results' "$LANDFALL_TOOL" "$checkout" report "$scratch"
for damage in '{"steps": [' '{"steps": [{"name": 1}]}' '[]'; do
  echo "$damage" >build/linux-mipsel/ladder.json
  expect_one_line 1 'linux-mipsel/ladder.json is damaged' "$LANDFALL_TOOL" "$checkout" report
done
