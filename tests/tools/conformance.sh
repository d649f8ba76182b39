#!/usr/bin/env bash
# `landfall conformance` on a stand-in image and test runner: verdicts, known failures, resuming and reports.
# shellcheck source=tests/harness/assertions.bash
source "${0%/*}/../harness/assertions.bash"

checkout=$scratch/checkout home=$scratch/image out=$scratch/out
known=$checkout/tests/conformance/known/all-ports.txt
mkdir -p "$checkout"/tests/{harness,java/area,conformance/known} "$home"/{bin,lib/server}
touch "$checkout"/tests/java/area/{Good,Bad,Crash,Skip}.java "$known" "$home/lib/server/libjvm.so"
printf 'jdk %s\nhost-jdk %s\n' "$home" "$STOCK_HOME" >"$home/landfall-image"
echo 'JAVA_VERSION="21.0.1"' >"$home/release"
cat >"$home/bin/java" <<'SCRIPT'
#!/bin/sh
printf ' java.home = %s\n java.vm.name = %s\n' "${0%/bin/java}" "${VM_NAME:-Landfall}" >&2
SCRIPT
cat >"$checkout/tests/harness/run-java-test" <<'SCRIPT'
#!/usr/bin/env bash
case ${*: -1} in
  *Bad.java) printf '<odd & \1 \377>\nFAIL area/Bad: the output differs\n' && exit 1 ;;
  *Crash.java) kill -TERM $$ ;;
  *Hang.java) sleep 600 ;;
  *Skip.java) exit 77 ;;
esac
SCRIPT
chmod +x "$home/bin/java" "$checkout/tests/harness/run-java-test"
conformance() { "$LANDFALL_TOOL" "$checkout" conformance --home "$home" --output "$out" "$@"; }

VM_NAME=OpenJDK expect_one_line 1 'not Landfall' conformance
expect_one_line 1 "'Absent' matches none" conformance --filter Absent
expect_one_line 1 "no test or folder 'are'" conformance are
expect_one_line 2 'no suite is named' conformance --suite slow
expect 1 'excluded or skipped' conformance area/Skip

expect 1 '1 passed, 2 failed (0 known), 0 excluded, 1 skipped; 2 unexpected' conformance
[[ $output == *"conformance --home '$home' area/Bad"* ]] || fail "no command repeats the failure: $output"
grep -q 'tests="4" failures="2"' "$out/junit.xml" || fail "junit.xml has the wrong counts"
grep -q '&lt;odd &amp; ? �&gt;' "$out/junit.xml" || fail "a test's output is not escaped in junit.xml"
grep -q '"unexpected": 2' "$out/results.json" || fail "results.json has the wrong counts"
expect 0 $'area/Bad\narea/Crash' conformance --list "$out/failed.txt" --show-tests

printf '\xEF\xBB\xBF# A comment\r\n\r\nfails quick area/Bad a cause\r\nexcluded quick area/Cr* another\r\n' >"$known"
expect 0 '1 passed, 1 failed (1 known), 1 excluded, 1 skipped; 0 unexpected' conformance
echo 'fails quick area/Good an old cause' >>"$known"
expect 1 'NOW PASSES area/Good' conformance
echo 'fails quick area/Skip' >>"$known"
expect_one_line 1 'all-ports.txt:6: expected' conformance

: >"$known"
mkdir "${known%/*}"/jdk{17,21}
echo 'fails quick area/Good only on another release' >"${known%/*}/jdk17/all-ports.txt"
echo 'fails quick area/Bad only on this release' >"${known%/*}/jdk21/all-ports.txt"
expect 0 '1 passed, 1 failed (1 known)' conformance area/Good area/Bad
rm -r "${known%/*}"/jdk{17,21}

expect 0 '1 passed' conformance area/Good
printf '\n{"name": "area/Ba' >>"$out/journal.jsonl"
expect 1 'running 3 of 4' conformance --resume
expect 1 'running 0 of 4' conformance --resume
echo rebuilt >"$home/lib/server/libjvm.so"
expect 1 'running 4 of 4' conformance --resume

# The real timeout(1), with a short limit in place of the tool's.
mkdir "$scratch/bin"
printf '#!/bin/sh\nshift 2\nexec %s 1 "$@"\n' "$(command -v timeout)" >"$scratch/bin/timeout"
chmod +x "$scratch/bin/timeout"
touch "$checkout/tests/java/area/Hang.java"
PATH=$scratch/bin:$PATH expect 1 'area/Hang: no result within 360 seconds' conformance --timeout-factor 2 area/Hang
