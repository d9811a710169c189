"""Times one tick, `assign` and a batch of casts, from Python and from C++. Usage: compare.py PROGRAM

PROGRAM is hitgrid-python-batch. The worlds are those of tick-uniform. The two take turns, on the same frames.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

import hitgrid
import numpy as np
from numpy.typing import NDArray

ROUNDS = 5


class Frame(NamedTuple):
    x: NDArray[Any]
    y: NDArray[Any]
    shape: NDArray[Any]
    caster: NDArray[Any]
    facing: NDArray[Any]
    radius: NDArray[Any]

    def casts(self) -> hitgrid.Casts:
        return hitgrid.Casts(self.shape, self.x[self.caster], self.y[self.caster], self.facing,
                             radius=self.radius, angle=90, length=200, width=60, caster=self.caster)


def frames_of(agents: int, casts: int) -> list[Frame]:
    random = np.random.default_rng(1)
    places = random.uniform(-10, 10, (2, agents)) * agents**0.5
    frames = []
    for _ in range(4):
        places += random.uniform(-2, 2, places.shape)
        shape = random.choice([hitgrid.Shape.CIRCLE, hitgrid.Shape.FAN, hitgrid.Shape.RECT], casts)
        x, y = places.astype(np.float32)
        radius = np.where(shape == hitgrid.Shape.FAN, 150.0, 100.0)
        frames.append(Frame(x, y, shape.astype(np.uint32), random.integers(0, agents, casts, np.uint32),
                            random.uniform(0, 360, casts), radius))
    return frames


def in_python(frames: list[Frame], ticks: int) -> list[float]:
    """What the C++ program prints."""
    index, ready = hitgrid.AgentIndex(), [frame.casts() for frame in frames]
    medians, total = [], 0
    for build in (False, True):
        times = []
        for tick in range(ticks):
            frame = frames[tick % len(frames)]
            start = time.perf_counter()
            index.assign(hitgrid.Agents(frame.x, frame.y))
            hits = index.query(frame.casts() if build else ready[tick % len(frames)])
            times.append(time.perf_counter() - start)
            total += len(hits.slots)
        medians.append(statistics.median(times))
    return [*medians, total]


def main() -> None:
    print("agents,casts,casts_are,cpp_ms,python_ms,ratio")
    for agents, ticks in ((1_000, 201), (10_000, 101), (100_000, 21)):
        casts = agents // 10
        frames = frames_of(agents, casts)
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "frames")
            file.write_bytes(b"".join(array.tobytes() for frame in frames for array in frame))
            command = [sys.argv[1], str(file), str(agents), str(casts), str(ticks)]
            rounds = [([float(word) for word in subprocess.check_output(command).split()],
                       in_python(frames, ticks)) for _ in range(ROUNDS)]
        cpp, python = np.median(rounds, axis=0)
        if cpp[2] != python[2]:
            raise SystemExit(f"C++ found {cpp[2]} hits, and Python {python[2]}")
        for name, theirs, ours in zip(("ready", "built from arrays"), cpp, python):
            print(f"{agents},{casts},{name},{1000 * theirs:.3f},{1000 * ours:.3f},{ours / theirs:.2f}")


if __name__ == "__main__":
    main()
