#!/usr/bin/env bash
# The template engine's options, and its code cache.
# shellcheck source=tests/harness/assertions.bash
source "${BASH_SOURCE[0]%/*}/../harness/assertions.bash"
cd "$scratch"
java=("$LANDFALL_HOME/bin/java" -Xbatch -XX:TieredStopAtLevel=1)

cat >Work.java <<'JAVA'
import java.nio.file.*;

public class Work {
    static int step(int value) {
        return value * 31 + 7;
    }

    /** It is called once, so it can be compiled only by way of its loop. */
    public static int loop() {
        int value = 0;
        for (int turn = 0; turn < 20_000; turn++) {
            value = step(value);
        }
        return value;
    }

    public static void main(String[] arguments) throws Exception {
        System.out.println("result " + loop());
        if (arguments.length == 0) {
            return;
        }
        if (arguments[0].equals("bean")) {
            var bean = java.lang.management.ManagementFactory.getCompilationMXBean();
            System.out.println(bean == null ? "no compiler" : "has compiled: " + (bean.getTotalCompilationTime() > 0));
            return;
        }
        if (arguments[0].equals("await")) {
            Thread reader = new Thread(new java.util.Scanner(System.in)::hasNext);
            reader.start();
            while (reader.isAlive()) {
                loop();
            }
            System.out.println("again " + loop());
            return;
        }
        if (arguments[0].equals("maps")) {
            Files.lines(Path.of("/proc/self/maps")).filter(line -> line.contains(arguments[1]))
                    .forEach(line -> System.out.println("view " + line.split(" ")[1]));
            // The script cannot reach this file on a board.
            Path perfMap = Path.of("/tmp/perf-" + ProcessHandle.current().pid() + ".map");
            if (Files.exists(perfMap)) {
                System.out.print(Files.readString(perfMap));
                Files.delete(perfMap);
            }
            return;
        }
        byte[] bytes = Files.readAllBytes(Path.of("Work.class"));
        for (int round = 0; round < 400; round++) {
            Class<?> copy = new ClassLoader(null) {
                Class<?> define() {
                    return defineClass("Work", bytes, 0, bytes.length);
                }
            }.define();
            if (!copy.getMethod("loop").invoke(null).equals(loop())) {
                throw new AssertionError("round " + round);
            }
            if (round % 20 == 0) {
                System.gc();
            }
        }
    }
}
JAVA
"$STOCK_HOME/bin/javac" Work.java
result=$("$STOCK_HOME/bin/java" Work)

expect 0 'mixed mode' "$LANDFALL_HOME/bin/java" -version
expect 0 'compiled mode' "${java[@]}" -Xcomp -version
expect 0 'interpreted mode' "${java[@]}" -Xint -version
expect 0 'interpreted mode' "${java[@]}" -Xcomp -XX:TieredStopAtLevel=0 -version
expect 0 'has compiled: true' "${java[@]}" -Xcomp Work bean
expect 0 'no compiler' "${java[@]}" -Xint Work bean

expect 0 'Work::loop' "$LANDFALL_HOME/bin/java" -Xbatch -XX:+PrintCompilation Work
expect 0 'Work::loop' "${java[@]}" -XX:+PrintCompilation Work
[[ $output == *"$result"* ]] || fail "the result is not $result: $output"
expect_one_line 0 "$result" "${java[@]}" -Xint -XX:+PrintCompilation Work
expect_one_line 0 "$result" "${java[@]}" -XX:CompileLimit=0 -XX:+PrintCompilation Work

expect 0 '; MultiplyIntLiteral' "${java[@]}" -XX:CompileCommand=compileonly,Work::loop -XX:+PrintAssembly Work
[[ $output != *java.* && $output != *'; Call'* ]] || fail "more than the loop is compiled, or step is not inlined: $output"
expect 0 '; CallStatic1' "${java[@]}" '-XX:CompileCommand=compileonly *ork lo*' -XX:CompileCommand=dontinline,Work.step \
  -XX:+PrintAssembly Work
expect 0 "$result" "${java[@]}" -XX:CompileCommand=quiet '-XX:CompileCommand=exclude,Work.loop()I' -XX:+PrintCompilation Work
[[ $output != *Work::loop* ]] || fail 'an excluded method is compiled'
expect 0 "Ignoring CompileCommand 'exclude,loop'" "${java[@]}" -XX:CompileCommand=exclude,loop Work

expect 0 'No pattern for Multiply.i32 in Work::loop' "${java[@]}" -XX:PatternLimit=0 -Xlog:compilation=debug Work
[[ $output == *"$result"* ]] || fail "the result is not $result with only the essential patterns: $output"

# With no executable memory, which a limit on the size of files denies, or with too little, the zero engine goes on.
expect 0 'no executable memory' bash -c 'ulimit -f 1000 && exec "$@"' - "${java[@]}" -Xlog:compilation Work
[[ $output == *"$result"* ]] || fail "the result is not $result without executable memory: $output"
expect 0 'interpreted mode' bash -c 'ulimit -f 1000 && exec "$@"' - "${java[@]}" -version
expect_one_line 0 "$result" "${java[@]}" -Xcomp -XX:ReservedCodeCacheSize=64k Work

# Together, the copies need more than the cache has.
expect 0 "$result" "${java[@]}" -XX:CompileCommand=compileonly,Work.loop -XX:ReservedCodeCacheSize=64k -XX:PatternLimit=0 \
  -XX:+PrintCompilation Work unload
compiled=$(grep -c 'Work::loop' <<<"$output")
bytes=$(awk '/bytes of code/ { sum += $(NF - 3) } END { print sum }' <<<"$output")
((compiled == 401 && bytes > 65536)) || fail "$compiled copies were compiled, to $bytes bytes"

# In the background, the code arrives later, its class may be dropped meanwhile, and the cache may be full.
background=(-XX:+BackgroundCompilation -XX:ActiveProcessorCount=2)
# shellcheck disable=SC2094 # Work loops until its input ends, which waits for the log.
eventually 'the loop was compiled' grep -qs Work::loop log |
  "${java[@]}" "${background[@]}" -XX:+PrintCompilation Work await >log
expect 0 "again ${result#result }" cat log
expect_one_line 0 "$result" "${java[@]}" "${background[@]}" Work unload
expect_one_line 0 "$result" "${java[@]}" "${background[@]}" -XX:ReservedCodeCacheSize=64k -XX:PatternLimit=0 Work unload

[[ -e /proc/self/maps ]] || exit 0
expect_two_views() {
  expect 0 'view r-xs' "${java[@]}" "$@"
  [[ $output == *'view rw-s'* && $output != *rwx* ]] || fail "the code is not mapped once for each use: $output"
}
expect_two_views Work maps landfall-code
# perf reads its map only for such memory as this.
expect_two_views -XX:+DumpPerfMapAtExit Work maps /SYSV
grep -Eq '^[0-9a-f]+ [0-9a-f]+ int Work.loop\(\)$' <<<"$output" || fail "perf is not told of the loop: $output"
