#!/usr/bin/env python3
"""Runs the stencil-vs-exact benchmarks and prints the table of docs/stencils.md.

usage: tests/bench/stencil_table.py build/bin/hitgrid-bench
"""

import json
import subprocess
import sys
from typing import NamedTuple

ROUNDS = 3
CELLS = (4, 8, 16, 32, 64)
# Closer than this, two timings swap places from run to run.
CLEAR_WIN = 0.9


class Result(NamedTuple):
    ns_per_cast: float
    wrong: float


def measure(program: str) -> dict[str, dict[str, Result]]:
    """The fastest of several rounds, by workload and contender."""
    command = [program, "--benchmark_filter=stencil-vs-exact", "--benchmark_format=json"]
    results: dict[str, dict[str, Result]] = {}
    for _ in range(ROUNDS):
        output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
        for run in json.loads(output)["benchmarks"]:
            _, workload, contender = run["name"].split("/")[:3]
            result = Result(run["per_cast"] * 1e9, run["wrong"])
            known = results.setdefault(workload, {})
            known[contender] = min(result, known.get(contender, result))
    return results


def row(workload: str, results: dict[str, Result]) -> list[str]:
    shape, reach, crowd = workload.split("-")
    exact = results["exact"].ns_per_cast
    fields = [f"{shape} {reach}", crowd, f"{exact:,.0f}"]
    break_even = "none"
    for cell in CELLS:
        ns_per_cast, wrong = results[f"stencil-{cell}"]
        fields.append(f"{ns_per_cast:,.0f} / {wrong:.0%}")
        if break_even == "none" and ns_per_cast < CLEAR_WIN * exact:
            break_even = str(cell)
    return [*fields, break_even]


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    header = ["Shape", "Crowd", "`exact`", *(f"cell {cell}" for cell in CELLS), "Break-even"]
    rows = [row(workload, results) for workload, results in measure(sys.argv[1]).items()]
    for fields in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(fields) + " |")


if __name__ == "__main__":
    main()
