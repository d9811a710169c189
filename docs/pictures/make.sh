#!/usr/bin/env bash
# Makes the manual's screenshots and the README's clip from the built sandbox. `./run.sh pictures` sets up for it.
set -euo pipefail
sandbox=$(realpath "$1")
cd "$(dirname "${BASH_SOURCE[0]}")"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export XDG_CONFIG_HOME=$work

# Usage: picture NAME ARGUMENTS...
picture() {
  "$sandbox" "${@:2}" --size 1600x1000 --scale 1 --screenshot "$work/$1.png"
  convert "$work/$1.png" -strip +dither -colors 255 "PNG8:$1.png"
}

# The scene is paused and stepped by its keys, so the clip runs evenly on any machine.
clip() {
  "$sandbox" "${@:2}" --size 1280x720 --scale 1 &
  local window frame
  window=$(xdotool search --sync --onlyvisible --name hitgrid)
  sleep 3
  xdotool windowfocus "$window" key space Tab
  sleep 1
  xdotool key f
  sleep 2
  for frame in $(seq -w 36); do
    xdotool key --delay 60 period period period period period
    sleep 0.3
    import -window "$window" "$work/clip-$frame.png"
  done
  kill %%
  convert -delay 8 -loop 0 "$work"/clip-*.png -resize 880x +dither -colors 64 -fuzz 6% -layers Optimize "$1.gif"
}

picture casts crowd --frames 120
picture edge-case fan-across-zero --frames 20
picture stencils stencils --frames 60
picture areas areas --frames 120
picture sync sync --frames 300
picture squads formations --frames 120
picture profile crowd --workspace Profile --frames 300
picture dungeon dungeon --frames 120
picture boss boss --frames 200
"$(dirname "$sandbox")/hitgrid-arena" --fast --seconds 180 >"$work/fight.jsonl"
picture investigating "$work/fight.jsonl" --walls ../examples/arena/walls.csv --skills ../examples/arena/skills.csv --frames 120
clip clip dungeon
