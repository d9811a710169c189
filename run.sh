#!/usr/bin/env bash
# Installs what is missing, builds, and runs one part of hitgrid.
set -euo pipefail

usage() {
  cat <<'END'
./run.sh [ARGUMENTS]        open the sandbox; the arguments are its own
./run.sh build              build build/bin/hitgrid and build/bin/hitgrid-sandbox
./run.sh demo               watch a running example server that has a bug; --no-bug mends it
./run.sh test [ARGUMENTS]   run all tests; the arguments are ctest's
./run.sh bench [ARGUMENTS]  run the benchmarks; the arguments are Google Benchmark's
./run.sh lint [FILES]       check the format and run the linters
./run.sh sanitize           run the tests under the sanitizers, built by clang
./run.sh windows [test]     cross-build a zip for Windows; test or test-all tries one under Wine
./run.sh pictures           make the manual's screenshots again
END
}

root=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
build=$root/build

# Debian's names.
to_build=(g++ cmake ninja-build pkg-config python3-glad libhwy-dev libtbb-dev libcli11-dev libfmt-dev
  libfast-float-dev libtomlplusplus-dev nlohmann-json3-dev libpugixml-dev libstb-dev libglfw3-dev libimgui-dev
  libfontconfig-dev libutfcpp-dev zlib1g-dev libzstd-dev libsimdjson-dev)
to_show=(libgl1 libglx-mesa0 libgl1-mesa-dri fonts-inter fonts-fork-awesome fonts-wqy-microhei)
to_test=(luajit libgtest-dev libgeos-dev xvfb xauth xdotool x11-xkb-utils git dpkg-dev file mono-mcs
  python3 python3-hatchling python3-numpy python3-pip python3-pytest python3-venv)
to_bench=(libbenchmark-dev libboost-dev libnanoflann-dev libembree-dev libgeos-dev)
to_lint=(clang-format-19 clang-tidy-19 clang-tidy-22 shellcheck flake8 mypy git)
to_cross_build=(g++-mingw-w64-x86-64-posix libz-mingw-w64-dev dpkg-dev xz-utils lld llvm)
to_test_windows=(wine wine64 googletest xvfb xauth)
to_sanitize=(clang-19 libclang-rt-19-dev lld-19 llvm-19)

install() {
  if ! command -v apt-get >/dev/null; then
    [ -e "$build/CMakeCache.txt" ] ||
      echo "This system has no apt. Install its counterparts of these Debian packages: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [ "$(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | head -n 1)" = installed ] ||
      missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "Installing: ${missing[*]}" >&2
  if [ "$(id -u)" -ne 0 ]; then
    if ! command -v sudo >/dev/null; then
      echo "There is no sudo here. As root, run: apt-get install ${missing[*]}" >&2
      exit 2
    fi
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    "${missing[@]}" >&2
}

configure() {
  local generator=()
  if [ ! -e "$build/CMakeCache.txt" ] && command -v ninja >/dev/null; then generator=(-G Ninja); fi
  cmake -S "$root" -B "$build" ${generator[@]+"${generator[@]}"} -DCMAKE_BUILD_TYPE=Release --log-level=WARNING \
    "$@" >&2
}

cores=$(getconf _NPROCESSORS_ONLN)
compile() { cmake --build "$build" --parallel "$cores" "$@" >&2; }

build_programs() {
  install "${to_build[@]}" "${to_show[@]}"
  configure
  compile --target hitgrid hitgrid-sandbox hitgrid_c hitgrid-arena
}

case "${1-}" in
  build)
    build_programs
    ;;
  test)
    install "${to_build[@]}" "${to_show[@]}" "${to_test[@]}"
    configure -DHITGRID_TESTS=ON -DHITGRID_BENCH=OFF
    compile
    # Each window test starts its own Xvfb, so none needs or disturbs a display.
    ctest --test-dir "$build" --parallel "$cores" --output-on-failure --no-tests=error "${@:2}"
    ;;
  bench)
    install "${to_build[@]}" "${to_bench[@]}"
    configure -DHITGRID_BENCH=ON
    compile --target hitgrid-bench
    exec "$build/bin/hitgrid-bench" "${@:2}"
    ;;
  lint)
    install "${to_build[@]}" "${to_test[@]}" "${to_bench[@]}" "${to_cross_build[@]}" "${to_lint[@]}"
    # clang-tidy cannot read the precompiled headers of g++, and they would hide a missing include.
    build=$build/lint
    configure -DHITGRID_TESTS=ON -DHITGRID_BENCH=ON -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON
    exec "$root/.ci/lint" "${@:2}"
    ;;
  sanitize)
    install "${to_build[@]}" "${to_show[@]}" "${to_test[@]}" "${to_sanitize[@]}"
    exec "$root/.ci/sanitize"
    ;;
  demo)
    build_programs
    arena=$root/docs/examples/arena
    "$build/bin/hitgrid-arena" "${@:2}" |
      "$build/bin/hitgrid-sandbox" - --pause-on-fault --walls "$arena/walls.csv" --skills "$arena/skills.csv"
    ;;
  windows)
    install "${to_build[@]}" "${to_show[@]}" "${to_cross_build[@]}"
    [ $# -eq 1 ] || install "${to_test_windows[@]}"
    exec "$root/cmake/windows/build.sh" "${@:2}"
    ;;
  pictures)
    install imagemagick xvfb xdotool
    build_programs
    exec xvfb-run -a -s "-screen 0 1600x1000x24" "$root/docs/pictures/make.sh" "$build/bin/hitgrid-sandbox"
    ;;
  help)
    usage
    ;;
  *)
    build_programs
    exec "$build/bin/hitgrid-sandbox" "$@"
    ;;
esac
