#!/bin/bash
# Builds the engine's tests for 64-bit Arm and runs them under qemu-user, on Debian or Ubuntu.
# usage: tests/arm/run.sh [FOLDER...]    Folders of tests; without any, all that need only the engine.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$root/build/arm
prefix=$work/prefix
folders=("$@")
[ $# -gt 0 ] || folders=(geometry stencil hits sync formation)

if ! command -v aarch64-linux-gnu-g++ qemu-aarch64 ninja | wc -l | grep -qx 3 || [ ! -d /usr/src/googletest ]; then
  echo "This needs: apt-get install g++-aarch64-linux-gnu qemu-user googletest cmake ninja-build" >&2
  exit 2
fi

cross=(-G Ninja -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64
  -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++
  "-DCMAKE_FIND_ROOT_PATH=$prefix" -DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY --log-level=WARNING)

# Highway is unpacked, with package lists of its own: installing it for Arm could upgrade the host's libc.
if [ ! -d "$prefix/usr/include/hwy" ]; then
  mkdir -p "$work/apt/lists/partial" "$prefix"
  apt=(apt-get -qq -o "Dir::State::Lists=$work/apt/lists" -o "Dir::Cache=$work/apt" -o Dir::State::Status=/dev/null
    -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o "APT::Sandbox::User=$(id -un)")
  "${apt[@]}" update
  (cd "$work/apt" && "${apt[@]}" download libhwy-dev 'libhwy1*')
  for package in "$work"/apt/*.deb; do dpkg -x "$package" "$prefix"; done
fi

if [ ! -d "$prefix/usr/include/gtest" ]; then
  cmake -S /usr/src/googletest -B "$work/googletest" "${cross[@]}" -DBUILD_GMOCK=OFF "-DCMAKE_INSTALL_PREFIX=$prefix/usr"
  cmake --build "$work/googletest" --target install >/dev/null
fi

cmake -S "$root" -B "$work/hitgrid" "${cross[@]}" -DHITGRID_TESTS=ON -DHITGRID_CLI=OFF -DHITGRID_SANDBOX=OFF
cmake --build "$work/hitgrid" --target "${folders[@]/#/test_}"

# This processor has NEON, SVE and SVE2, and the tests of hits go through each.
for folder in "${folders[@]}"; do
  qemu-aarch64 -cpu max -L /usr/aarch64-linux-gnu -E "LD_LIBRARY_PATH=$prefix/usr/lib/aarch64-linux-gnu" \
    "$work/hitgrid/bin/test_$folder" --gtest_brief=1
done
