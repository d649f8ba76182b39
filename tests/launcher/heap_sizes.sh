#!/usr/bin/env bash
# Small heaps, the collector's log, and a default heap under a limit on address space.
# shellcheck source=tests/harness/assertions.bash
source "${BASH_SOURCE[0]%/*}/../harness/assertions.bash"
cd "$scratch"
java=$LANDFALL_HOME/bin/java

cat >Churn.java <<'JAVA'
public class Churn {
    static Object garbage;

    public static void main(String[] args) {
        for (int i = 0; i < 60; i++) {
            garbage = i % 2 == 0 ? new byte[1 << 20] : new Object[1 << 18];
        }
        System.out.println("churned");
    }
}
JAVA
cat >Resident.java <<'JAVA'
import java.nio.file.Files;
import java.nio.file.Path;

public class Resident {
    static byte[][] held;

    static long megabytes() throws Exception {
        System.gc();
        String status = Files.readString(Path.of("/proc/self/status"));
        return Long.parseLong(status.substring(status.indexOf("VmRSS:")).split("\\s+")[1]) >> 10;
    }

    public static void main(String[] args) throws Exception {
        long before = megabytes();
        held = new byte[4000][30_000];
        long full = megabytes();
        held = null;
        System.out.println("grew: " + (full > before + 100) + ", shrank: " + (megabytes() < full - 80));
    }
}
JAVA
"$STOCK_HOME/bin/javac" Churn.java Resident.java

expect 0 churned "$java" -Xmx8m Churn
expect 1 'Too small maximum heap' "$java" -Xmx1m Churn

expect 0 'GC(0) Pause Young (Allocation Failure)' "$java" -Xlog:gc -Xmx16m Churn
[[ $output != *'Pause Full'* ]] || fail "short-lived large arrays cause full collections: $output"

# An emulator needs address space of its own.
if (ulimit -v 3000000 && "$java" -Xmx16m Churn) &>/dev/null; then
  (ulimit -v 3000000 && expect 0 churned "$java" Churn && expect 1 'Could not reserve' "$java" -Xmx3g Churn)
fi

# Memory goes back to the system, and not only in the VM's own accounts.
if [[ -r /proc/self/status ]]; then
  expect 0 'grew: true, shrank: true' "$java" -Xmx256m Resident
fi
