#!/usr/bin/env bash
# `landfall bisect`, on a VM whose patterns for Maximum.i64 are wrong.
# shellcheck source=tests/harness/assertions.bash
source "${0%/*}/../harness/assertions.bash"
[[ -n ${LANDFALL_FAULTY_JVM:-} ]] || exit 77

cd "$scratch"
cp -a "$LANDFALL_HOME" image
cp "$LANDFALL_FAULTY_JVM" image/lib/server/libjvm.so
cat >Work.java <<'JAVA'
public class Work {
    static long before(long sum) {
        for (int turn = 0; turn < 20_000; turn++) {
            sum = sum * 31 + Math.min(sum, turn);
        }
        return sum;
    }

    static long largest(long sum) {
        for (int turn = 0; turn < 20_000; turn++) {
            sum = (sum >> 3) + Math.max(sum ^ 5, turn) / 7;
        }
        return sum;
    }

    static long after(long sum) {
        for (int turn = 0; turn < 20_000; turn++) {
            sum += turn & sum;
        }
        return sum;
    }

    public static void main(String[] arguments) {
        System.out.print(before(1));
        System.out.print(largest(2));
        System.out.print(after(3));
        System.out.println(arguments.length == 0 ? 0 : System.nanoTime());
    }
}
JAVA
"$STOCK_HOME/bin/javac" Work.java

bisect() {
  "$LANDFALL_TOOL" "$root" bisect --home image "$@"
}

expect 0 'do not depend on' bisect -XX:TieredStopAtLevel=1 Work
expect 4 'not deterministic' bisect Work with-time
expect_one_line 2 'needs a program' bisect
expect_one_line 2 'compileonly' bisect -XX:CompileCommand=compileonly,Work::after Work

LANDFALL_FAULT=result expect 3 'prints something else' bisect -XX:TieredStopAtLevel=1 Work
grep -Eq '^Method: +Work::largest$' <<<"$output" || fail "the method is not found: $output"
grep -Eq '^Pattern: +Maximum\.i64 \([a-z0-9_]+\.cpu:[0-9]+\)$' <<<"$output" || fail "the pattern is not found: $output"
! grep -Eq '^(and|or):' <<<"$output" || fail "more than one is blamed: $output"
