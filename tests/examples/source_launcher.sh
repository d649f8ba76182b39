#!/usr/bin/env bash
# The examples run from source, so javac itself runs on Landfall.
# shellcheck source=tests/harness/assertions.bash
source "${0%/*}/../harness/assertions.bash"

expect 0 'Hello from Landfall' "$LANDFALL_HOME/bin/java" "$root/examples/Hello.java"
expect 0 '0 torn' "$LANDFALL_HOME/bin/java" "$root/examples/Litmus.java" 2000
if (($(jdk_release) >= 21)); then
  expect 0 'All have ended' "$LANDFALL_HOME/bin/java" "$root/examples/MillionThreads.java" 1000
fi
