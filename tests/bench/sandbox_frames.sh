#!/usr/bin/env bash
# The sandbox's median frame, by stage, in the open and among walls. Usage: sandbox_frames.sh BUILD/bin [FRAMES]
set -euo pipefail
timings=$(mktemp)
trap 'rm -f "$timings"' EXIT

median() { tail -n +2 "$timings" | cut -d, -f"$1" | sort -g | awk '{ v[NR] = $1 } END { printf ",%.1f", v[int((NR + 1) / 2)] }'; }

echo scene,agents,total_ms,move_ms,index_ms,casts_ms,draw_ms,ui_ms
for run in crowd,10000 crowd,100000 crowd,1000000 dungeon,750 dungeon,100000; do
  "$1/hitgrid-sandbox" "${run%,*}" --agents "${run#*,}" --size 1600x900 --frames "${2:-200}" --timings "$timings"
  printf %s "$run"
  for column in 2 3 4 5 6 7; do median $column; done
  echo
done
