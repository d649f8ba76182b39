#!/usr/bin/env bash
# The control fields of a foreign port's package, which dpkg-shlibdeps cannot give, worked out for the host's files.
# shellcheck source=tests/harness/installed.bash
source "${0%/*}/../harness/installed.bash"
command -v dpkg-architecture >/dev/null || exit 77

cat >"$scratch/fields.cmake" <<'END'
include("${ROOT}/packaging/debian/control.cmake")
message("${CPACK_DEBIAN_PACKAGE_ARCHITECTURE}: ${CPACK_DEBIAN_PACKAGE_DEPENDS}")
END
expect_one_line 0 'ppc64el: openjdk-17-jre-headless, libc6 (>= 2.' cmake "-DROOT=$root" -DCPACK_GENERATOR=DEB \
  -DCPACK_LANDFALL_IS_CROSS=ON -DCPACK_LANDFALL_TRIPLE=powerpc64le-linux-gnu -DCPACK_LANDFALL_JDK=17 \
  "-DCPACK_LANDFALL_BINARIES=$build/libjvm.so" -P "$scratch/fields.cmake"
[[ $output == *libffi*libfmt*libgcc-s1*libspdlog*libstdc++6* ]] || fail "a library is missing: $output"
for package in $(tr , '\n' <<<"$output" | awk '/lib/ { print $1 }'); do
  dpkg-query --show "$package" >/dev/null || fail "$package is not the name of an installed package"
done
