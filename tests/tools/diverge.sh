#!/usr/bin/env bash
# `landfall diverge` on one VM. A faulty copy of a class stands in for a faulty port.
# shellcheck source=tests/harness/assertions.bash
source "${0%/*}/../harness/assertions.bash"

fixtures=$root/tests/fixtures/diverge
cd "$scratch"
export CLASSPATH=right
"$STOCK_HOME/bin/javac" -d right "$fixtures"/*.java

diverge() {
  "$LANDFALL_TOOL" "$root" diverge --home "$LANDFALL_HOME" --reference-home "$LANDFALL_HOME" "$@"
}

# expect_fault NAME TEXT OPTION...
expect_fault() {
  mkdir "$1"
  sed -E "/FAULT $1: /{s|//FAULT $1: ||;h;s/.*//;n;g}" "$fixtures/Computes.java" >"$1/Computes.java"
  "$STOCK_HOME/bin/javac" "$1/Computes.java"
  expect 3 "$2" diverge --vm-options "-cp $1" "${@:3}" Computes
}

says() {
  [[ $output =~ $1 ]] || fail "the report does not match '$1': $output"
}

# The events are the same however the code is translated and whenever the collector runs.
expect 0 "No divergence" diverge --vm-options "-XX:RetranslateThreshold=1 -XX:-UseIntrinsics" Computes
expect 0 "No divergence" diverge --vm-options "-XX:RetranslateThreshold=2000000000 -Xmn200m" Surroundings

expect 0 "No divergence" diverge --vm-options -Dside=port Surroundings
says 'left out.*Surroundings.Asks.<clinit> .*System.getProperty'

expect 4 "not deterministic" diverge Surroundings with-secure-random
says 'Surroundings.main .*SecureRandom.nextLong'

expect_fault arithmetic "Computes.mix (Computes.java:7), bytecode 8: ishr"
says 'operands +-30000, 30.*the reference +-1.*the port +3'

expect_fault branch "Computes.isLate (Computes.java:12), bytecode 3: if_icmple"
says 'operands +40000, 40000'

expect_fault library "output to a file or a standard stream" --library Helper
says 'different results from the same operands:.*Helper.append \(Computes.java:31\), bytecode 3: lshr'

expect_fault status "ends with status 7" --library Helper

expect 1 "nothing to compare" diverge NoSuchClass
says 'Could not find or load main class'
expect_one_line 2 "needs a program" diverge
