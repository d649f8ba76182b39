#!/usr/bin/env bash
# Where options come from, what they become, and how wrong ones are refused.
# shellcheck source=tests/harness/assertions.bash
source "${BASH_SOURCE[0]%/*}/../harness/assertions.bash"
cd "$scratch"
java=$LANDFALL_HOME/bin/java

cat >Show.java <<'JAVA'
public class Show {
    public static void main(String[] names) {
        for (String name : names) {
            System.out.print("[");
            for (int code : System.getProperty(name).codePoints().toArray()) {
                System.out.print(code < 128 ? Character.toString(code) : "U+" + Integer.toHexString(code));
            }
            System.out.print("]");
        }
    }
}
JAVA
cat >Hog.java <<'JAVA'
public class Hog {
    public static void main(String[] args) {
        for (Object[] chain = null; ; chain = new Object[] {chain, new byte[10_000]}) {}
    }
}
JAVA
"$STOCK_HOME/bin/javac" Show.java Hog.java

expect 0 Landfall "$java" -Xint -Xshare:off -Xss512k -Xms8m -Xmn4m -XX:+UseG1GC -XX:MaxGCPauseMillis=10 -version
expect 0 Landfall "$java" -XX:LockingMode=2 -XX:+UseCompactObjectHeaders -XX:AOTMode=off -XX:ZCollectionIntervalMajor=0.5 -version
expect 0 "$(with_path '[' "$(cd "$LANDFALL_HOME" && pwd -P)" ']')" "$java" Show java.home
expect 0 '[release][][a=b]' "$java" -Djdk.debug=changed -Dempty -Dpair=a=b Show jdk.debug empty pair
expect 0 '[U+e9U+1f600]' env LC_ALL=C.UTF-8 "$java" -Dtext=é😀 Show text

printf '\xef\xbb\xbf-Dc="from a file"\r\n\r\n' >'saved options'
expect 0 '[tool  options][line][from a file][last]' \
  env JAVA_TOOL_OPTIONS="-Da='tool  options' -Db=tool" _JAVA_OPTIONS=-Dd=last \
  "$java" -Db=line -Dd=line '-XX:VMOptionsFile=saved options' Show a b c d
[[ $output == 'Picked up JAVA_TOOL_OPTIONS: '* ]] || fail "the variable is not announced: $output"
printf '# A comment\n+DisableExplicitGC\n' >settings
expect 0 'DisableExplicitGC' "$java" -XX:Flags=settings -XX:+PrintFlagsFinal -Xmx32m -version
[[ $output =~ DisableExplicitGC\ +=\ true && $output =~ MaxHeapSize\ +=\ 33554432 ]] || fail "wrong flags: $output"

expect 1 'Unrecognized option: -Xwrong' "$java" -Xwrong -version
expect 1 "Unrecognized VM option 'Wrong'" "$java" -XX:+Wrong -version
expect 0 Landfall "$java" -XX:+Wrong -Xwrong -XX:+IgnoreUnrecognizedVMOptions -version
expect 1 'does not support agents or debuggers' "$java" -javaagent:agent.jar -version
expect 1 'Unmatched quote in JAVA_TOOL_OPTIONS' env JAVA_TOOL_OPTIONS='-Da="b' "$java" -version
expect 1 'Error occurred during initialization of VM' "$java" -Xms64m -Xmx32m -version
expect 1 'Module missing not found' "$java" --add-modules missing -version
expect 1 'Caused by: java.lang.ClassNotFoundException: Missing' "$java" -Djava.system.class.loader=Missing -version

expect 3 'Terminating due to java.lang.OutOfMemoryError: Java heap space' \
  "$java" -Xmx16m -XX:+ExitOnOutOfMemoryError Hog
