#!/usr/bin/env bash
# The thread dump of SIGQUIT, the shutdown of SIGTERM, and the crash report.
# shellcheck source=tests/harness/assertions.bash
source "${BASH_SOURCE[0]%/*}/../harness/assertions.bash"
cd "$scratch"
java=$LANDFALL_HOME/bin/java

cat >Stuck.java <<'JAVA'
public class Stuck {
    static final java.util.concurrent.Phaser BOTH = new java.util.concurrent.Phaser(2);

    static Thread lockInOrder(String name, Object first, Object second) {
        Thread thread = new Thread(() -> {
            synchronized (first) {
                BOTH.arriveAndAwaitAdvance();
                synchronized (second) {}
            }
        }, name);
        thread.start();
        return thread;
    }

    public static void main(String[] args) throws Exception {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook ran")));
        Thread left = lockInOrder("left", "text", Stuck.class);
        Thread right = lockInOrder("right", Stuck.class, "text");
        do {
            Thread.sleep(10);
        } while (left.getState() != Thread.State.BLOCKED || right.getState() != Thread.State.BLOCKED);
        System.out.println("ready");
        left.join();
    }
}
JAVA
cat >Crash.java <<'JAVA'
public class Crash {
    public static void main(String[] args) throws Exception {
        var field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        ((sun.misc.Unsafe) field.get(null)).setMemory(16, 4096, (byte) 0);
    }
}
JAVA
"$STOCK_HOME/bin/javac" -XDignore.symbol.file Stuck.java Crash.java

"$java" Stuck >stuck.out 2>&1 &
stuck=$!
trap 'kill -KILL "$stuck" 2>/dev/null || true; rm -rf "$scratch"' EXIT

await_text() {
  (eventually "the program wrote '$1'" grep -qF "$1" stuck.out) || fail "it wrote: $(<stuck.out)"
}

await_text ready
kill -QUIT "$stuck"
await_text 'Found 1 deadlock.'
dump=$(sed 's/0x[0-9a-f]*/#/g' stuck.out)
frame=$'\tat Stuck.lambda$lockInOrder$0(Stuck.java:8)\n'
frame+=$'\t- waiting to lock <#> (a java.lang.Class for Stuck)\n\t- locked <#> (a java.lang.String)'
for text in 'Full thread dump Landfall' '"main" #' ' prio=5 ' '"Signal Dispatcher"' 'BLOCKED (on object monitor)' \
  "$frame" \
  'which is held by "left"' 'which is held by "right"'; do
  [[ $dump == *"$text"* ]] || fail "the dump lacks '$text': $dump"
done

kill -TERM "$stuck"
status=0
wait "$stuck" || status=$?
trap 'rm -rf "$scratch"' EXIT
((status == 143)) || fail "SIGTERM gives status $status"
await_text 'hook ran'

ulimit -c 0
expect 139 'SIGSEGV' "$java" Crash
port=$(sed -n 's/^port //p' "$LANDFALL_HOME/landfall-image")
for text in "port $port" 'Registers' 'Native frames:' 'Crash.main([Ljava/lang/String;)V bci ' \
  'Current thread: "main"'; do
  [[ $output == *"$text"* ]] || fail "the crash report lacks '$text': $output"
done
