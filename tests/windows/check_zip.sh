#!/usr/bin/env bash
# Uses the unpacked zip as someone on Windows would. It runs under Wine, in an empty folder.
# usage: tests/windows/check_zip.sh FOLDER
set -Eeuo pipefail
top=$1
trap 'echo "$0, line $LINENO: this failed: $BASH_COMMAND" >&2' ERR
hitgrid() { wine "$top/hitgrid.exe" "$@"; }

echo "It needs no DLL but those of Windows"
x86_64-w64-mingw32-objdump -p "$top"/*.exe "$top"/library/*.dll | sed -n 's/.*DLL Name: //p' | sort -uf >imports
[ -z "$(grep -ivE '^(advapi32|gdi32|imm32|kernel32|msvcrt|ole32|shell32|user32|winmm)\.dll$' imports || true)" ]

echo "Paths, arguments and messages are Unicode"
mkdir 'бой 🔥'
printf 'id,横,y\n1,3,0\n2,30,0\n' >'бой 🔥/玩家.csv'
printf 'id,shape,横,y,radius\n7,circle,0,0,5\n' >casts.csv
hits=(hits --casts casts.csv --columns 'x=横')
printf 'cast,agent\n7,1\n' >expected
hitgrid "${hits[@]}" --agents 'бой 🔥\玩家.csv' | cmp - expected
hitgrid "${hits[@]}" --agents 'нет.csv' 2>message || [ $? = 2 ]
grep -q 'нет.csv: cannot read it' message
iconv -f UTF-8 -t GBK 'бой 🔥/玩家.csv' | hitgrid "${hits[@]}" --agents - --encoding GBK | cmp - expected

echo "Pipes are binary"
printf 'id,横,y\r\n1,3,0\r\n2,6666,0\r\n' | iconv -f UTF-8 -t UTF-16 | hitgrid "${hits[@]}" --agents - | cmp - expected
printf 'id,note,横,y\n2,\032,30,0\n1,,3,0\n' | hitgrid "${hits[@]}" --agents - | cmp - expected

echo "Maps open from a network share"
mkdir -p "$WINEPREFIX/dosdevices/unc/studio"
ln -sfn "$top/docs/examples" "$WINEPREFIX/dosdevices/unc/studio/maps"
hitgrid areas --areas '\\studio\maps\areas\capital.tmx' >shared
hitgrid areas --areas "$top/docs/examples/areas/capital.tmx" | cmp - shared

echo "The example server is audited through a pipe, and through a named one"
cp "$top"/hitgrid{,-arena}.exe "$top"/docs/examples/arena/*.csv .
arena='hitgrid-arena --fast --seconds 20 --no-bug'
audit=(audit --walls walls.csv --skills skills.csv --follow --log)
wine cmd /c "$arena | hitgrid ${audit[*]} -" >/dev/null 2>piped
grep -qE '^hitgrid: 0 faults in [0-9]{2,} casts' piped
hitgrid "${audit[@]}" '\\.\pipe\hitgrid-check' >/dev/null 2>named &
while kill -0 $! 2>/dev/null; do wine cmd /c "$arena >\\\\.\\pipe\\hitgrid-check" >/dev/null 2>&1 || true; done
cmp piped named
# Wine reports the end of a Linux pipe as an empty read.
wine hitgrid-arena.exe --fast --seconds 20 --no-bug | timeout 60 wine hitgrid.exe "${audit[@]}" - >/dev/null 2>from_linux
cmp piped from_linux

echo "The clock is fine enough to time a cast"
hitgrid compare "${hits[@]:1}" --agents 'бой 🔥/玩家.csv' --algorithms exact | grep -E '^exact,[1-9]' >/dev/null

echo "A C program links the library, and a plugin loads"
compile=(x86_64-w64-mingw32-gcc-posix -std=c99 -Wall -Wextra -Wpedantic -Werror "-I$top/library/include")
"${compile[@]}" "$top/docs/examples/server/main.c" "$top/library/hitgrid_c.lib" -o server.exe
cp "$top/library/hitgrid_c.dll" .
wine server.exe | grep -q 'hit 2'
"${compile[@]}" -fsyntax-only -x c - <<<'#include <hitgrid/record/recorder.h>'
"${compile[@]}" -shared "$top/docs/examples/plugin/plugin.c" -o 'бой 🔥/плагин.dll'
hitgrid "${hits[@]}" --agents 'бой 🔥/玩家.csv' --algorithm plugin --plugin 'бой 🔥/плагин.dll' | cmp - expected

echo "The sandbox draws a scene"
wine "$top/hitgrid-sandbox.exe" dungeon --size 1280x720 --frames 3 --screenshot 'бой 🔥/снимок.png'
# An empty window packs into a small part of this.
[ "$(stat -c %s 'бой 🔥/снимок.png')" -gt 100000 ]
