#!/usr/bin/env bash
# The source launcher and jshell, which compile and run code in one VM.
# shellcheck source=tests/harness/assertions.bash
source "${BASH_SOURCE[0]%/*}/../harness/assertions.bash"
cd "$scratch"
java=$LANDFALL_HOME/bin/java

cat >Single.java <<'JAVA'
public class Single {
    public static void main(String[] args) {
        throw new IllegalStateException(args[0] + System.getProperty("java.vm.name").substring(0, 8));
    }
}
JAVA
expect 1 $'IllegalStateException: on Landfall\n\tat Single.main(Single.java:3)' "$java" Single.java 'on '

if (($(jdk_release) >= 25)); then
  echo 'record Part(int size) {}' >Part.java
  echo 'void main() { Object part = new Part(7); if (part instanceof Part(int size)) IO.println(size * 6); }' >Compact.java
  expect_one_line 0 42 "$java" Compact.java
fi

cat >script.jsh <<'JAVA'
int twice(int number) { return number + 1; }
int twice(int number) { return number * 2; }
System.out.println(System.getProperty("java.vm.name").substring(0, 8) + " " + twice(21))
/exit 3
JAVA
expect 3 'Landfall 42' "$LANDFALL_HOME/bin/jshell" "-J-Djava.util.prefs.userRoot=$scratch" --execution local script.jsh
