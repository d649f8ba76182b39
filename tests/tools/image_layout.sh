#!/usr/bin/env bash
# Nothing in the image leads to one of the stock JDK's VMs.
# shellcheck source=tests/harness/assertions.bash
source "${0%/*}/../harness/assertions.bash"

cd "$LANDFALL_HOME"
[[ -z $(find bin lib/jvm.cfg lib/server/libjvm.so -type l) ]] || fail "a link would select the stock JDK"
[[ $(find -L lib -name 'libjvm.*') == lib/server/libjvm.so ]] || fail "the image holds another VM"
for choice in -server -client -zero -landfall; do
  expect 0 Landfall bin/java "$choice" -version
done

symbols=$(nm --dynamic --defined-only --format=just-symbols lib/server/libjvm.so)
grep -qx 'JNI_CreateJavaVM@@SUNWprivate_1.1' <<<"$symbols" || fail "the entry points lack the JDK's symbol version"
if grep -Ev '^(JVM_|JNI_|jio_|SUNWprivate)' <<<"$symbols"; then
  fail "libjvm exports more than its interface"
fi
