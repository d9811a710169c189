#!/usr/bin/env bash
# Cross-builds build/windows/hitgrid-VERSION-windows.zip on Debian. `./run.sh windows` installs what this needs.
# usage: cmake/windows/build.sh [test|test-all]    See docs/building.md.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$root/build/windows
sources=$work/sources
prefix=$work/prefix
cores=$(getconf _NPROCESSORS_ONLN)

# A build for the tests optimises only the engine, and has a folder and a zip of its own.
case "${1-}" in
  "") kind=release options=(-DHITGRID_WERROR=OFF "-DHITGRID_OPTIMISE=${HITGRID_OPTIMISE-}") ;;
  test | test-all) kind=tested options=(-DHITGRID_TESTS=ON "-DHITGRID_OPTIMISE=${HITGRID_OPTIMISE--O0}") ;;
  *) echo "usage: $0 [test|test-all]" >&2 && exit 2 ;;
esac
build=$work/$kind
name=hitgrid-$(sed -n 's/^project(hitgrid VERSION \([0-9.]*\).*/\1/p' "$root/CMakeLists.txt")-windows
cross=(-G Ninja --log-level=WARNING -Wno-dev --toolchain "$root/cmake/windows/mingw.cmake" -DCMAKE_BUILD_TYPE=Release)
from_source=(fmtlib glfw3 highway imgui libzstd pugixml simdjson)

# From the mirrors that this machine's apt uses, with lists of our own, so that its settings stay as they are.
fetch_sources() {
  [ ! -e "$sources/complete" ] || return 0
  rm -rf "$sources" && mkdir -p "$sources/apt/lists/partial"
  local release package
  release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$sources/apt/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$sources/apt/lists" -o "Dir::Cache=$sources/apt" -o "APT::Sandbox::User=$(id -un)")
  # shellcheck disable=SC2016 # These are apt's variables.
  apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Created-By: Packages' \
    'Component: main' | grep -E " $release(-security)? main$" |
    sort -u >"$sources/apt/sources.list"
  "${apt[@]}" update
  for package in "${from_source[@]}"; do
    # Some mirrors list the sources of security updates, but do not hold them. apt's error says when that happens.
    (cd "$sources/apt" && { "${apt[@]}" source -d "$package" || "${apt[@]}" source -d "$package/$release"; }) >/dev/null
    dpkg-source --no-check --no-copy -q -x "$sources/apt/${package}"_*.dsc "$sources/$package" >/dev/null
  done
  touch "$sources/complete"
}

build_dependencies() {
  cmake -S "$root/cmake/windows/dependencies" -B "$work/dependencies" "${cross[@]}" "-DSOURCES=$sources" \
    "-DCMAKE_INSTALL_PREFIX=$prefix" -DCMAKE_INSTALL_MESSAGE=NEVER -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O2 -DNDEBUG"
  cmake --build "$work/dependencies" --parallel "$cores" --target install
}

# g++ 12.2 makes a std::filesystem::path from Latin-1 but gives UTF-8 back. This copy of its header reads UTF-8.
mend_paths() {
  local header
  header=$(x86_64-w64-mingw32-g++-posix -print-file-name=include/c++/bits/fs_path.h)
  [ ! -e "$work/mended/bits/fs_path.h" ] || return 0
  mkdir -p "$work/mended/bits"
  sed 's/_UCvt : std::codecvt<wchar_t, char, std::mbstate_t>/_Utf8Cvt : std::codecvt_utf8_utf16<wchar_t>/' \
    "$header" >"$work/mended/bits/fs_path.h"
}

build_hitgrid() {
  cmake -S "$root" -B "$build" "${cross[@]}" "${options[@]}" "-DCMAKE_FIND_ROOT_PATH=$prefix" -DHITGRID_INSTALL=OFF \
    "-DCMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES=$work/mended" -DCMAKE_PREFIX_PATH=/
  cmake --build "$build" --parallel "$cores" -- -k 5
}

copy_licences() {
  local package
  for package in fonts-{inter,fork-awesome,wqy-microhei} lib{cli11,fast-float,stb,tomlplusplus,utfcpp,z-mingw-w64}-dev \
    nlohmann-json3-dev python3-glad mingw-w64-common gcc-mingw-w64-base; do
    cp "/usr/share/doc/$package/copyright" "$1/${package%-dev}.txt"
  done
  for package in "${from_source[@]}"; do cp "$sources/$package/debian/copyright" "$1/$package.txt"; done
  # Debian's files only name these.
  for package in Apache-2.0 GPL-3; do cp "/usr/share/common-licenses/$package" "$1/$package.txt"; done
}

make_zip() {
  local top=$build/zip/$name
  rm -rf "$build/zip" && mkdir -p "$top"/{fonts,licences,library/include/hitgrid/record}
  cp "$build"/bin/hitgrid{,-sandbox,-arena}.exe "$root"/{README.md,CHANGELOG.md,LICENSE} "$top"
  cp -r "$root/docs" "$top"
  find "$top" -name __pycache__ -prune -exec rm -r {} +
  cp "$build/bin/hitgrid_c.dll" "$top/library"
  cp "$build/engine/libhitgrid_c.dll.a" "$top/library/hitgrid_c.lib"
  find "$root/engine" -name Hitgrid.cs -exec cp {} "$top/library" \;
  cp "$root"/engine/hitgrid/{hitgrid,plugin}.h "$top/library/include/hitgrid"
  cp "$root/engine/hitgrid/record/recorder.h" "$top/library/include/hitgrid/record"
  cp /usr/share/fonts/{opentype/inter/Inter-{Regular,SemiBold}.otf,truetype/wqy/wqy-microhei.ttc} \
    /usr/share/fonts/truetype/fork-awesome/forkawesome-webfont.ttf "$top/fonts"
  copy_licences "$top/licences"
  (cd "$build/zip" && cmake -E tar cf "$1" --format=zip "$name")
}

fetch_sources
build_dependencies
mend_paths
build_hitgrid
if [ "$kind" = release ]; then
  make_zip "$work/$name.zip"
  echo "Made $work/$name.zip"
else
  make_zip "$build/$name.zip"
  exec "$root/tests/windows/run.sh" "$build/$name.zip" "$build" "$1"
fi
