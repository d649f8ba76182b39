#!/usr/bin/env bash
# With the address space used up by threads or by native blocks, each route gives OutOfMemoryError and the VM goes on.
# shellcheck source=tests/harness/assertions.bash
source "${BASH_SOURCE[0]%/*}/../harness/assertions.bash"
cd "$scratch"
java=$LANDFALL_HOME/bin/java
"$STOCK_HOME/bin/javac" -nowarn -d . -sourcepath "$root/tests/java/support" \
  "$root/tests/java/exceptions/ExhaustionRoutes.java"

ulimit -v $((6 << 20))
if ! "$java" -Xmx32m -version; then
  echo "The VM cannot start in 6 GB of address space, as under a sanitizer."
  exit 77
fi
for resource in threads native; do
  expect 0 "$resource by" "$java" -Xmx32m "-Djava.library.path=$LANDFALL_NATIVES/exceptions" ExhaustionRoutes $resource
  [[ $(grep -c ': OutOfMemoryError, recovered$' <<<"$output") == 8 ]] || fail "$output"
done
