# shellcheck shell=bash
# Sourced by the tests of tests/install. They change only $scratch, and JDKs that `copy_jdk` has made there.
# shellcheck source=tests/harness/assertions.bash
source "${BASH_SOURCE[0]%/*}/assertions.bash"
scratch=$(realpath "$scratch")
export build=${LANDFALL_HOME%/*} LANDFALL_CACHE=$scratch/cache
stock=$(sed -n 's/^jdk //p' "$LANDFALL_HOME/landfall-image")

# copy_jdk FOLDER: a JDK whose launcher, VM list and release are its own. The large files are links.
copy_jdk() {
  mkdir -p "${1%/*}"
  cp -R --symbolic-link "$stock" "$1"
  cp -R --remove-destination "$stock"/{bin,release} "$1"
  cp --remove-destination "$stock"/lib/lib{jli,java}.so "$1/lib"
}

# expect_landfall_at HOME COMMAND...: the command starts Landfall with that java.home and, unless $stale is set,
# from a snapshot.
expect_landfall_at() {
  expect 0 'java.vm.name = Landfall' "${@:2}" -XshowSettings:properties -Xlog:cds -version
  [[ -n ${stale:-} || $output == *'] Using '*startup.snapshot* ]] || fail "${*:2} starts without a snapshot: $output"
  grep -qxF "    java.home = $1" <<<"$output" || fail "${*:2} is not at home in $1: $output"
}
