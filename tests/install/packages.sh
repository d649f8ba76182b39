#!/usr/bin/env bash
# CPack's tarball, and its Debian package under dpkg in a root of the test's own.
# shellcheck source=tests/harness/installed.bash
source "${0%/*}/../harness/installed.bash"
command -v dpkg-shlibdeps >/dev/null || exit 77
cd "$scratch"
(umask 077 && cpack --config "$build/CPackConfig.cmake" -B packages -D CPACK_DEBIAN_COMPRESSION_TYPE=gzip >/dev/null)

mkdir tarball
tar -xf packages/landfall-*.tar.gz -C tarball --strip-components 1
[[ -f tarball/share/doc/landfall/LICENSE ]] || fail "the tarball has no licence"
expect_landfall_at "$(tarball/bin/landfall home)" tarball/bin/landfall java

package=$(echo packages/landfall_*.deb)
expect 0 "$(dpkg --print-architecture)" dpkg-deb --field "$package" Architecture
for dependency in -jre-headless 'libc6 (>=' libffi libspdlog; do
  expect 0 "$dependency" dpkg-deb --field "$package" Depends
done
! dpkg-deb --contents "$package" | grep -Ev '^(drwxr-xr-x|-rwxr-xr-x|-rw-r--r--) root/root .* \./usr/' ||
  fail "the package has a wrong owner, mode or place"

system=$scratch/root
mkdir -p "$system/var/lib/dpkg"
dpkg() {
  PATH=$PATH:/usr/sbin:/sbin command dpkg --root "$system" --log /dev/null \
    --force-not-root,script-chrootless --path-include '*' "$@"
}

# install_jdk VERSION: a package of a JDK whose one new program tells the version. It stands in for the
# libraries' packages too.
install_jdk() {
  mkdir -p "jdk-$1/DEBIAN"
  printf 'Package: jdk\nVersion: %s\nArchitecture: all\nMaintainer: a\nDescription: a\n' "$1" >"jdk-$1/DEBIAN/control"
  echo "Provides: $(dpkg-deb --field "$package" Depends | tr -d '>')" >>"jdk-$1/DEBIAN/control"
  copy_jdk "jdk-$1/usr/lib/jvm/jdk"
  cp "$stock/bin/java" "jdk-$1/usr/lib/jvm/jdk/bin/version-$1"
  dpkg-deb -Znone --build "jdk-$1" >/dev/null
  expect 0 'Setting up jdk' dpkg --install "jdk-$1.deb"
}
install_jdk 1
expect 0 'Setting up landfall' dpkg --install "$package"
home=$(echo "$system"/usr/lib/jvm/landfall-*)
expect_landfall_at "$home" "$home/bin/version-1"
for binary in "$system/usr/bin/landfall" "$home/lib/server/libjvm.so"; do
  ! readelf --sections --dynamic "$binary" | grep -E 'symtab|debug_|R(UN)?PATH' || fail "$binary is not stripped"
  ! grep -aqF -e "$root" -e "$build" "$binary" || fail "$binary holds a path of this build"
done

install_jdk 2
expect_landfall_at "$home" "$home/bin/version-2"

jdk=$system/usr/lib/jvm/jdk
expect 0 "$jdk/bin/java -landfall" "$system/usr/bin/landfall" register
install_jdk 3
expect_landfall_at "$jdk" "$jdk/bin/java" -landfall

expect 0 'Removing landfall' dpkg --purge landfall
[[ -z $(find "$system/usr" -iname '*landfall*') ]] || fail "removal leaves $(find "$system/usr" -iname '*landfall*')"
expect 1 'Unrecognized option' "$jdk/bin/java" -landfall -version
