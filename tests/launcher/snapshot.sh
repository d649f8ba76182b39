#!/usr/bin/env bash
# The start-up snapshot: when it is used, when it is refused, and that a program cannot tell.
# shellcheck source=tests/harness/assertions.bash
source "${BASH_SOURCE[0]%/*}/../harness/assertions.bash"
cd "$scratch"
java=$LANDFALL_HOME/bin/java

cat >Show.java <<'JAVA'
import java.util.*;
import java.util.stream.*;

public class Show {
    public static void main(String[] arguments) throws Exception {
        // Several threads at once want classes that are dormant.
        List<Thread> threads = new ArrayList<>();
        for (int count = 0; count < 4; count++) {
            threads.add(new Thread(() -> String.format("%.1f", IntStream.range(0, 9).boxed().distinct().count() / 2.0)));
        }
        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            thread.join();
        }
        System.out.println("got " + System.getProperty("colour") + " " + System.getenv("JAVA_SHADE") + " "
                + Locale.getDefault() + " " + String.class.desiredAssertionStatus());
        // These fill every other cell of the set's table, so that all of its 1,000 orders are equally likely.
        Set<Integer> evens = Set.copyOf(IntStream.range(0, 500).mapToObj(index -> 2 * index).toList());
        System.out.println("order " + evens.stream().limit(2).toList());
    }
}
JAVA
"$STOCK_HOME/bin/javac" Show.java

# What the library reads or draws at boot is this run's.
expect 0 'got red dark fr true' env JAVA_SHADE=dark LANDFALL_REMOTE_ENV=JAVA_SHADE \
  "$java" -Xlog:cds -Dcolour=red -Duser.language=fr -Duser.country= -esa Show
[[ $output == *'Using '*startup.snapshot* ]] || fail 'the image has no snapshot that fits'
orders=$(for _ in 1 2 3 4; do "$java" Show | grep order; done | sort -u | wc -l)
((orders > 1)) || fail 'immutable sets have the same order in every run'

expect 0 'got null' "$java" -Xlog:cds -Xshare:off Show
[[ $output != *Using* ]] || fail '-Xshare:off uses the snapshot'
expect 0 Using "$java" -Xlog:cds -Xmx16m -Xss2m -XX:+StressGC -XX:StressGCInterval=500 Show
for option in -XX:-UseIntrinsics -XX:RetranslateThreshold=5 --patch-module=java.base=missing; do
  expect 0 'it was made for other options' "$java" -Xlog:cds "$option" -version
done
expect 0 'too large for the metaspace' "$java" -Xlog:cds -XX:MaxMetaspaceSize=16m -version

# A snapshot of one's own, in a path with a space.
mine="$scratch/my snapshot"
with_mine=("$java" -Xlog:cds "-XX:SnapshotFile=$mine")
expect 0 'it is missing' "${with_mine[@]}" -version
expect 0 'got null' "$java" -Xshare:off -XX:RecordStartupTo=record Show
expect 1 'was not recorded with this VM, JDK and options' "${with_mine[@]}" -XX:-UseIntrinsics -XX:MakeSnapshotFrom=record -version
expect 1 'Cannot write missing/file' "$java" -XX:SnapshotFile=missing/file -XX:MakeSnapshotFrom=record -version
"${with_mine[@]}" -XX:MakeSnapshotFrom=record -version
using_mine=$(with_path 'Using ' "$mine" ', with')
expect 0 "$using_mine" "${with_mine[@]}" Show

# A copy is checked, and used only if it is whole.
touch "$mine"
expect 0 "$using_mine" "${with_mine[@]}" -version
printf 'damage' | dd of="$mine" bs=1 seek=3000000 conv=notrunc status=none
expect 0 'it is damaged' "${with_mine[@]}" Show
for size in 100000 10; do
  truncate --size "$size" "$mine"
  expect 0 'it is damaged' "${with_mine[@]}" -version
done
head -c 100000 /dev/zero >"$mine"
expect 0 'it was made for another VM' "${with_mine[@]}" Show
