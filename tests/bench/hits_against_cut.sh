#!/bin/bash
# Times `hitgrid hits` on a million agents and 100,000 casts, against `cut` over the same bytes.
# usage: hits_against_cut.sh PATH_OF_HITGRID [FOLDER]    A folder that is named keeps the inputs for next time.
set -euo pipefail
export LC_ALL=C
hitgrid=$(realpath "$1")
if [ $# -gt 1 ]; then
  folder=$2
else
  folder=$(mktemp -d)
  trap 'rm -r "$folder"' EXIT
fi
mkdir -p "$folder"
cd "$folder"

# The density and shapes of the benchmark tick-uniform-1m.
[ -s casts.csv ] || awk 'BEGIN {
  srand(1)
  split("circle,100,,, fan,150,90,, rect,,,200,60", shapes, " ")
  print "id,x,y" > "agents.csv"
  print "id,x,y,facing,shape,radius,angle,length,width" > "casts.csv"
  for (id = 1; id <= 1000000; id++) {
    at = sprintf("%.3f,%.3f", 20000 * rand(), 20000 * rand())
    print id "," at > "agents.csv"
    if (id % 10 == 0) printf "%d,%s,%.2f,%s\n", id / 10, at, 360 * rand(), shapes[id % 3 + 1] > "casts.csv"
  }
}'

"$hitgrid" hits --agents agents.csv --casts casts.csv > hits.csv
echo "bytes read:              $(cat agents.csv casts.csv | wc -c)"
echo "bytes written:           $(wc -c < hits.csv)"

# The three take turns, so that a change in the machine's load falls on all alike.
TIMEFORMAT=%R
rm -f hits.times all.times read.times
for _ in 1 2 3 4 5 6 7; do
  { time "$hitgrid" hits --agents agents.csv --casts casts.csv > /dev/null; } 2>> hits.times
  { time cut -d, -f1,2 agents.csv casts.csv hits.csv > /dev/null; } 2>> all.times
  { time cut -d, -f1,2 agents.csv casts.csv > /dev/null; } 2>> read.times
done
median() { sort -n "$1" | sed -n 4p; }
echo "hitgrid hits:            $(median hits.times) s"
echo "cut over all the bytes:  $(median all.times) s"
echo "cut over the bytes read: $(median read.times) s"
