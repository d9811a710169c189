#!/bin/bash
# Usage: embed.sh WAY SOURCE BUILD. Gets hitgrid in one of the ways that docs/library.md describes, and uses it.
set -euo pipefail
way=$1 source=$2 build=$3
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp -r "$source/docs/examples/server" .

fail() {
  echo "$*" >&2
  exit 1
}

expect_hits() {
  [ "$("$@")" = $'hit 1\nhit 2' ] || fail "$* gave the wrong hits"
}

# Moved afterwards, so that nothing can depend on where it was installed.
install_libraries() {
  for component in dev c; do cmake --install "$build" --prefix "$work/first" --component $component; done
  mv first prefix
}

run_programs() {
  local examples=$1/share/doc/hitgrid/docs/examples
  local call=(hits --agents "$examples/agents.csv" --casts "$examples/casts.csv")
  diff <("$build/bin/hitgrid" "${call[@]}") <("$1/bin/hitgrid" "${call[@]}")
  [ "$("$1/bin/hitgrid" "${call[@]}" | wc -l)" -gt 1 ] || fail "the installed tool found no hits"
  HOME=$work XDG_CONFIG_HOME=$work xvfb-run -a "$1/bin/hitgrid-sandbox" --size 640x480 --frames 2 --screenshot shot.png
  [ -s shot.png ] || fail "the installed sandbox drew nothing"
  "$PYTHON" "$source/tests/embedding/c_interface_test.py" "$(find "$1" -name libhitgrid_c.so.1)"
}

by_find_package() {
  install_libraries
  cmake -S server -B out -DCMAKE_PREFIX_PATH="$work/prefix"
  cmake --build out
  expect_hits out/server
  expect_hits out/c_server
}

by_pkg_config() {
  install_libraries
  local libraries flags
  libraries=$(dirname "$(find "$work/prefix" -name libhitgrid_engine.a)")
  export PKG_CONFIG_PATH=$libraries/pkgconfig:${PKG_CONFIG_PATH:-}

  # Every installed header joins the example, so none may need one that is not installed.
  (cd prefix/include && find . -type f | sed 's|^\./\(.*\)|#include <\1>|') >headers
  if grep -E '/(detail|io|c)/' headers; then fail "a private header was installed"; fi
  grep -q hitgrid/plugin.h headers || fail "plugin.h was not installed"
  cat headers >>server/main.cpp
  read -ra flags <<<"$(pkg-config --cflags --libs hitgrid)"
  "$CXX" -std=c++20 server/main.cpp "${flags[@]}" -o cpp_server
  expect_hits ./cpp_server

  read -ra flags <<<"$(pkg-config --cflags --libs hitgrid-c)"
  "$CC" -std=c99 -Wall -Wextra -Wpedantic -Werror server/main.c "${flags[@]}" -Wl,-rpath,"$libraries" -o c_server
  expect_hits ./c_server

  # The shared library exports what its header declares, and nothing else.
  diff <(grep -oP '^HITGRID_API .*?\Khitgrid_\w+(?=\()' prefix/include/hitgrid/hitgrid.h | sort) \
    <(nm -D --defined-only "$libraries/libhitgrid_c.so" | cut -d' ' -f3 | sort)
}

by_fetch_content() {
  git init -q -b main origin
  cp -r "$source"/{CMakeLists.txt,cmake,engine,third_party} origin
  git -C origin add .
  git -C origin -c user.name=test -c user.email= -c commit.gpgsign=false commit -qm "The working tree"
  cp "$source/tests/embedding/fetch/CMakeLists.txt" server
  cmake -S server -B out -DHITGRID_URL="file://$work/origin" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON

  local sought
  sought=$(grep -oP '^(?!CMAKE_|FETCHCONTENT_)\w+(?=_DIR:PATH=)' out/CMakeCache.txt)
  [ "$sought" = hwy ] || fail "more than Highway was sought: $sought"
  grep '"command".*server/main.cpp' out/compile_commands.json >compiled
  if grep -E ' -[WfOD]' compiled; then fail "the server inherited our flags"; fi
  cmake --build out --parallel 2
  expect_hits out/server
}

by_archive() {
  cpack --config "$build/CPackConfig.cmake" -G TGZ -B packages
  mkdir unpacked
  tar -xf packages/*.tar.gz -C unpacked --strip-components 1
  run_programs "$work/unpacked"
}

expect_field() {
  dpkg-deb -f packages/"$1"_*.deb "$2" | grep -E "$3" || fail "$2 of $1 lacks $3"
}

by_debian() {
  cpack --config "$build/CPackConfig.cmake" -G DEB -B packages
  expect_field hitgrid Depends 'libhwy.*libpugixml'
  if dpkg-deb -f packages/hitgrid_*.deb Depends | grep -E 'libgl|libx'; then fail "the tool needs a display"; fi
  expect_field hitgrid-sandbox Depends 'libgl1.*libglfw3'
  expect_field hitgrid-sandbox Recommends 'fonts-inter.*zenity'
  expect_field libhitgrid-c1 Depends libhwy
  expect_field libhitgrid-dev Depends 'libhwy-dev.*libhitgrid-c1'
  for package in packages/*.deb; do dpkg-deb -x "$package" unpacked; done
  run_programs "$work/unpacked/usr"
}

"by_$way"
