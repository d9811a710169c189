#!/bin/sh
# Usage: tests/fuzz/run.sh BUILD TARGET SECONDS CORPUS
# Fuzzes one of tables, stencils, tiled, walls, recording and scene. BUILD is a tree with HITGRID_FUZZ, as .ci/sanitize makes it.
# The corpus grows in CORPUS/TARGET, and findings land beside it. Once mended, keep each in cases/TARGET.
set -eu
if [ $# -ne 4 ]; then
  sed -n '2,4s/^# //p' "$0" >&2
  exit 2
fi
here=$(dirname "$0")
build=$1 target=$2 seconds=$3 corpus=$4

if [ ! -d "$corpus/$target" ]; then
  mkdir -p "$corpus/$target"
  if [ "$target" = scene ]; then "$build/bin/fuzz_scene_seeds" "$corpus/$target"; fi
fi
exec "$build/bin/fuzz_$target" -max_total_time="$seconds" -max_len=4096 -timeout=20 -rss_limit_mb=1500 \
  -dict="$here/words.dict" -artifact_prefix="$corpus/$target-" -print_final_stats=1 \
  "$corpus/$target" "$here/cases/$target" "$here/../../docs/examples"
