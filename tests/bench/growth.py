"""Times commands at one size of input and at ten times that, on worlds that invite quadratic time.

Usage: growth.py HITGRID [--scale S] [CASE...]
"""

import argparse
import math
import random
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path

Row = tuple[object, ...]
Case = Callable[[Path, int], list[str]]


def table(path: Path, header: str, rows: Iterable[Row]) -> str:
    lines = [header, *(",".join(map(str, row)) for row in rows)]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return str(path)


def compare(folder: Path, count: int) -> list[str]:
    """The density and the shapes of tick-uniform."""
    dice = random.Random(1)
    side = 20 * math.sqrt(count)
    spots = [(round(dice.uniform(0, side), 2), round(dice.uniform(0, side), 2)) for _ in range(count)]
    shapes = ["circle,100,,,", "fan,150,90,,", "rect,,,200,60"]
    agents = table(folder / "agents.csv", "id,x,y", ((slot, *spot) for slot, spot in enumerate(spots)))
    casts = table(folder / "casts.csv", "id,shape,radius,angle,length,width,x,y,facing",
                  ((cast, shapes[cast % 3], *spots[cast], dice.randrange(360))
                   for cast in range(count // 10)))
    return ["compare", "--agents", agents, "--casts", casts]


def circles(folder: Path, count: int, spacing: float = 10) -> str:
    return table(folder / "areas.csv", "area,name,x,y,outline,width,height",
                 ((area, "ring", 0, 0, "ellipse", 2 * spacing * area, 2 * spacing * area)
                  for area in range(1, count + 1)))


def squares(folder: Path, count: int) -> str:
    return table(folder / "areas.csv", "area,name,x,y",
                 ((area, "square", 10 * area * x, 10 * area * y) for area in range(1, count + 1)
                  for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))))


def strips(folder: Path, count: int) -> str:
    far = 100 * count
    return table(folder / "areas.csv", "area,name,x,y",
                 ((area, "strip", 2 * area + x, y) for area in range(1, count + 1)
                  for x, y in ((0, 0), (1, 0), (far + 1, far), (far, far))))


def check(areas: Callable[[Path, int], str]) -> Case:
    return lambda folder, count: ["areas", "--check", "--areas", areas(folder, count)]


def visits(areas: Callable[[Path, int], str], *flags: str) -> Case:
    """One agent paces to and fro across the third border from the centre, with 50 samples for each area."""
    def case(folder: Path, count: int) -> list[str]:
        dice = random.Random(1)
        tracks = table(folder / "tracks.csv", "time,id,x,y,body",
                       ((step, 1, round(dice.uniform(28, 34), 2), round(dice.uniform(-3, 3), 2), 0.5)
                        for step in range(50 * count)))
        return ["visits", "--areas", areas(folder, count), "--tracks", tracks, "--margin", "5", *flags]
    return case


CASES: dict[str, tuple[Case, int]] = {
    "compare": (compare, 10_000),
    "check-circles": (check(circles), 300),
    "check-squares": (check(squares), 1000),
    "check-strips": (check(strips), 1000),
    "visits-circles": (visits(circles), 300),
    "visits-squares": (visits(squares), 300),
    "visits-bodies": (visits(squares, "--bodies"), 300),
}


def seconds_of(program: str, case: Case, count: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        command = [program, *case(Path(folder), count)]
        start = time.perf_counter()
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("cases", nargs="*", default=list(CASES), help=", ".join(CASES))
    parser.add_argument("--scale", type=float, default=1, help="multiplies every size")
    given = parser.parse_intermixed_args()
    print("case,size,seconds,seconds_at_ten_times,ratio")
    for name in given.cases:
        case, size = CASES[name]
        size = round(size * given.scale)
        small, large = (seconds_of(given.program, case, count) for count in (size, 10 * size))
        print(f"{name},{size},{small:.3f},{large:.3f},{large / small:.1f}", flush=True)


if __name__ == "__main__":
    main()
