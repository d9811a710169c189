#!/usr/bin/env bash
# The sandbox's median frame, by stage, at three sizes of the crowd. Usage: sandbox_frames.sh BUILD/bin [FRAMES]
set -euo pipefail
timings=$(mktemp)
trap 'rm -f "$timings"' EXIT

median() { tail -n +2 "$timings" | cut -d, -f"$1" | sort -g | awk '{ v[NR] = $1 } END { printf ",%.1f", v[int((NR + 1) / 2)] }'; }

echo agents,total_ms,move_ms,index_ms,casts_ms,draw_ms,ui_ms
for agents in 10000 100000 1000000; do
  "$1/hitgrid-sandbox" crowd --agents $agents --size 1600x900 --frames "${2:-200}" --timings "$timings"
  printf %s $agents
  for column in 2 3 4 5 6 7; do median $column; done
  echo
done
