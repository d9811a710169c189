#!/usr/bin/env bash
# Tests a cross-build under Wine. cmake/windows/build.sh calls it.
# usage: tests/windows/run.sh ZIP BUILD test|test-all
set -euo pipefail
[ -n "${HITGRID_OWN_DISPLAY-}" ] || HITGRID_OWN_DISPLAY=1 exec xvfb-run -a -s "-screen 0 1280x720x24 -noreset" "$0" "$@"
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
zip=$1 build=$2
host=${HITGRID_HOST_BUILD:-$here/../../build}
scratch=$(mktemp -d)
export WINEPREFIX=$build/../wine WINEDEBUG=-all LC_ALL=C.UTF-8
# No .NET, browser or menu entries; and a crash ends the program instead of waiting in a debugger.
export WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe,winedbg.exe="
unset WAYLAND_DISPLAY XDG_CONFIG_HOME
trap 'wineserver -k || true; rm -rf "$scratch"' EXIT

# Wine's own processes start here and stay, so that they hold no test's pipe open.
mkdir -p "$WINEPREFIX"
wineserver -p
wine wineboot >/dev/null 2>&1

# Each is one process, since Wine is slow to start one.
engine_tests() {
  local program
  for program in "$build"/bin/test_*.exe; do
    basename "$program"
    (cd "$scratch" && timeout 600 wine "$program" --gtest_brief=1)
  done
  wine "$build/bin/release_c_program.exe"
}

# The tests of the programs are Linux's. In this stand-in for their build tree, the programs are those of the zip.
program_tests() {
  local tree=$scratch/tree program
  mkdir -p "$tree/bin"
  ln -s "$build/plugins" "$tree/plugins"
  for program in hitgrid hitgrid-sandbox hitgrid-arena; do
    printf '#!/bin/sh\nexec wine "%s" "$@"\n' "$unpacked/$program.exe" >"$tree/bin/$program"
  done
  # shellcheck disable=SC2016 # For the shell that runs it.
  printf '#!/bin/sh\n[ "$1" != -shared ] || exec x86_64-w64-mingw32-gcc-posix "$@"\nexec %s "$@"\n' \
    "$(command -v cc)" >"$tree/bin/cc"
  chmod +x "$tree"/bin/*
  export HITGRID_TESTED_BUILD=$tree HITGRID_STOP_SIGNAL=INT
  # Wine cannot start under a cap on memory, and its console draws a terminal's text in its own way.
  timeout 1200 "$host/bin/test_cli" --gtest_brief=1 --gtest_filter='-Limits.*:ProgressLine.*'
  local test
  while read -r test; do
    # Each starts a display of its own, and Wine keeps to the first that it sees.
    wineserver -k || true
    wineserver -w
    "$host/bin/test_app" --gtest_brief=1 --gtest_filter="$test" </dev/null | tee "$scratch/result"
    grep -q 'PASSED.* 1 test' "$scratch/result"
  done <"$here/window_tests.txt"
}

mkdir "$scratch/Мои игры 游戏"
(cd "$scratch/Мои игры 游戏" && cmake -E tar xf "$zip")
unpacked=$(echo "$scratch/Мои игры 游戏"/*)
engine_tests
mkdir "$scratch/work"
(cd "$scratch/work" && timeout 600 "$here/check_zip.sh" "$unpacked")
if [ "$3" = test-all ]; then program_tests; fi
echo "The build for Windows passed under Wine."
