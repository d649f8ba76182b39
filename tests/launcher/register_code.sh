#!/usr/bin/env bash
# Hot methods become the register code that a reader of their source would write.
# shellcheck source=tests/harness/assertions.bash
source "${BASH_SOURCE[0]%/*}/../harness/assertions.bash"
fixture=${BASH_SOURCE[0]%/*}/../fixtures/listing

"$STOCK_HOME/bin/javac" -d "$scratch" "$fixture/Listed.java"
"$LANDFALL_HOME/bin/java" -Xint -XX:+PrintRegisterCode -cp "$scratch" Listed >"$scratch/listing"

# Superinstructions follow from measurements and vtable offsets from the word size, so both are left out.
awk '/^[^ ]/ { wanted = /Listed\.listed.*generation 1/ } wanted' "$scratch/listing" |
  sed -E 's/ \+ /   /; s/(IfNotMethod r0, resolved), [0-9]+/\1/' |
  diff -u "$fixture/Listed.expected" -
