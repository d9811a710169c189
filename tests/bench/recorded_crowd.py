"""Writes the recording of a large crowd to standard output, for measuring `audit --log` and the sandbox.

The agents walk in circles, and each casts every ten seconds. One hit in a thousand is left out.
"""

import argparse
import math
import random
import sys
import time

CYCLE = 40  # Ticks until the crowd stands as it began, so that the text is made only once.
RADIUS = 40


def one_cycle(agents: int, hz: int) -> list[bytes]:
    """The lines of each tick, with $ for its time and @ for its number."""
    draw = random.Random(1)
    side = 20 * math.sqrt(agents)
    walks = [(draw.uniform(0, side), draw.uniform(0, side), draw.uniform(0, math.tau)) for _ in range(agents)]
    ticks = []
    for tick in range(CYCLE):
        turn = math.tau * tick / CYCLE
        places = [(round(x + 9 * math.cos(phase + turn), 2), round(y + 9 * math.sin(phase + turn), 2))
                  for x, y, phase in walks]
        lines = [f'{{"type":"agent","time":$,"id":{agent},"x":{x},"y":{y}}}'
                 for agent, (x, y) in enumerate(places)]
        for caster in draw.sample(range(agents), max(1, agents // (10 * hz))):
            x, y = places[caster]
            cast = f"@{caster:07}"
            lines.append(f'{{"type":"cast","time":$,"id":{cast},"shape":"circle","radius":{RADIUS},'
                         f'"caster":{caster},"x":{x},"y":{y}}}')
            lines += [f'{{"type":"hit","cast":{cast},"agent":{agent}}}' for agent, place in enumerate(places)
                      if agent != caster and math.dist(place, (x, y)) <= RADIUS and draw.random() > 0.001]
        ticks.append("".join(line + "\n" for line in lines).encode())
    return ticks


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--agents", type=int, default=1000)
    parser.add_argument("--hz", type=int, default=10)
    parser.add_argument("--seconds", type=int, default=3600)
    parser.add_argument("--paced", action="store_true", help="keep to the clock, and say how late it was")
    flags = parser.parse_args()
    ticks = one_cycle(flags.agents, flags.hz)
    start = time.monotonic()
    latest = 0.0
    for tick in range(flags.seconds * flags.hz):
        now = tick / flags.hz
        if flags.paced:
            latest = max(latest, time.monotonic() - start - now)
            time.sleep(max(0.0, start + now - time.monotonic()))
        lines = ticks[tick % CYCLE].replace(b"$", b"%r" % now).replace(b"@", b"%d" % (tick + 1))
        sys.stdout.buffer.write(lines)
        sys.stdout.buffer.flush()
    if flags.paced:
        print(f"the reader held a tick up by at most {latest:.2f} s", file=sys.stderr)


if __name__ == "__main__":
    main()
