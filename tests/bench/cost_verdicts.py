"""Checks that the verdict on cost can be trusted. It takes about two minutes, and needs an optimised build
with HITGRID_TESTS, and a display. Usage: xvfb-run -a python3 tests/bench/cost_verdicts.py BUILD [RUNS]"""

import collections
import csv
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BIN = Path(sys.argv[1]).resolve() / "bin"
RUNS = int(sys.argv[2]) if len(sys.argv) > 2 else 10
MIRRORED = {"cheaper": "dearer", "dearer": "cheaper"}


def compared(scene: str, algorithms: str) -> tuple[str, float]:
    call = [str(BIN / "hitgrid"), "compare", "--scene", scene, "--algorithms", algorithms, "--tick"]
    table = subprocess.run(call, check=True, text=True, capture_output=True).stdout
    row = list(csv.DictReader(table.splitlines()))[1]
    return row["verdict"], float(row["ratio"] or "nan")


def swapped(verdict: tuple[str, float]) -> tuple[str, float]:
    return MIRRORED.get(verdict[0], verdict[0]), 1 / verdict[1]


def shown(scene: str) -> tuple[str, float]:
    """What the window says after playing for two seconds."""
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report")
        settings = {**os.environ, "XDG_CONFIG_HOME": folder, "HITGRID_UI_REPORT": str(report)}
        call = [str(BIN / "hitgrid-sandbox"), scene, "--size", "1280x720"]
        with subprocess.Popen(call, env=settings) as window:
            try:
                for _ in range(600):
                    time.sleep(0.05)
                    lines = report.read_text(encoding="utf-8").splitlines() if report.exists() else []
                    facts = dict(line.split("\t", 1) for line in lines if "\t" in line)
                    if int(facts.get("step", 0)) >= 120:
                        return facts["cost rank"], float(facts["cost ratio"])
            finally:
                window.kill()
    sys.exit(f"the window did not play {scene}")


def holds(title: str, verdicts: list[tuple[str, float]], expected: str, share: float = 1) -> bool:
    counts = collections.Counter(word for word, _ in verdicts)
    ratios = [ratio for _, ratio in verdicts]
    passed = counts[expected] >= share * len(verdicts)
    print(f"{'ok  ' if passed else 'FAIL'} {title:32} {min(ratios):.2f} to {max(ratios):.2f}  {dict(counts)}")
    return passed


def planted() -> list[tuple[str, float]]:
    lines = subprocess.check_output([BIN / "hitgrid-planted-slowdown", str(RUNS)], text=True).splitlines()
    return [(word, float(ratio)) for word, ratio in csv.reader(lines)]


def main() -> None:
    runs = range(RUNS)
    results = [holds("a planted slowdown of 20%", planted(), "dearer", 0.9)]
    for name in ("exact", "stencil"):
        twins = [compared("crowd", f"{name},{name}") for _ in runs]
        results.append(holds(f"{name} against itself", twins, "the same"))
    for scene in ("crowd", "lattice", "stencils"):
        forwards = [compared(scene, "exact,stencil") for _ in runs]
        usual = collections.Counter(word for word, _ in forwards).most_common(1)[0][0]
        results.append(holds(f"{scene}: compare", forwards, usual))
        backwards = [swapped(compared(scene, "stencil,exact")) for _ in runs]
        results.append(holds(f"{scene}: compare, swapped", backwards, usual))
        results.append(holds(f"{scene}: the window", [shown(scene) for _ in runs], usual))
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
