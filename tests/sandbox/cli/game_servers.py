"""Three small game servers. Each counts bodies in its own way, and has one bug unless told `--mended`.

Usage: game_servers.py SERVER AGENTS CASTS [--mended]. It prints `cast,agent` rows.
"""

import csv
import math
import sys

Row = dict[str, float]
MENDED = "--mended" in sys.argv


def local(cast: Row, agent: Row) -> tuple[float, float]:
    dx, dy = agent["x"] - cast["x"], agent["y"] - cast["y"]
    cos, sin = math.cos(math.radians(cast["facing"])), math.sin(math.radians(cast["facing"]))
    return dx * cos + dy * sin, dy * cos - dx * sin


def points(shape: str, cast: Row, agent: Row, _caster: Row) -> bool:
    """Agents are points. The bug: bearings do not wrap."""
    ahead, left = local(cast, agent)
    if shape == "rect":
        return 0 <= ahead <= cast["length"] and abs(left) <= cast["width"] / 2
    bearing = math.degrees(math.atan2(agent["y"] - cast["y"], agent["x"] - cast["x"])) % 360
    turn = abs(bearing - cast["facing"])
    if MENDED:
        turn = min(turn, 360 - turn)
    return math.hypot(ahead, left) <= cast["radius"] and (shape == "circle" or turn <= cast["angle"] / 2)


def melee(shape: str, cast: Row, agent: Row, _caster: Row) -> bool:
    """Range is measured to the body, with a leeway of 1.5. The bug: the opening is normalised."""
    ahead, left = local(cast, agent)
    leeway = agent["body"] + 1.5
    if shape == "rect":
        return 0 <= ahead <= cast["length"] + leeway and abs(left) <= cast["width"] / 2
    opening = cast["angle"] if MENDED else cast["angle"] % 360
    in_arc = shape == "circle" or abs(math.degrees(math.atan2(left, ahead))) <= opening / 2
    return in_arc and math.hypot(ahead, left) <= cast["radius"] + leeway


def hitboxes(shape: str, cast: Row, agent: Row, caster: Row) -> bool:
    """Whole bodies count, and shapes grow by the caster's. The bug: the apex's bearing is NaN."""
    ahead, left = local(cast, agent)
    away = math.hypot(ahead, left)
    radius = cast["radius"] + caster["body"]
    half = math.radians(cast["angle"] / 2)
    if shape == "rect":
        beyond = max(-ahead, ahead - cast["length"] - caster["body"], 0)
        gap = math.hypot(beyond, max(abs(left) - cast["width"] / 2, 0))
    elif shape == "fan" and away == 0 and not MENDED:
        gap = math.nan
    elif shape == "circle" or abs(math.atan2(left, ahead)) <= half:
        gap = away - radius
    else:
        along = min(max(ahead * math.cos(half) + abs(left) * math.sin(half), 0), radius)
        gap = math.hypot(ahead - along * math.cos(half), abs(left) - along * math.sin(half))
    return gap <= agent["body"] + 1e-6


def read(path: str) -> list[tuple[str, Row]]:
    with open(path, newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    return [(row.pop("shape", ""), {name: float(text or 0) for name, text in row.items()}) for row in rows]


def main() -> None:
    hits = {"points": points, "melee": melee, "hitboxes": hitboxes}[sys.argv[1]]
    agents = {agent["id"]: agent for _, agent in read(sys.argv[2])}
    print("cast,agent")
    for shape, cast in read(sys.argv[3]):
        caster = agents[cast["caster"]]
        for agent in agents.values():
            if agent is not caster and hits(shape, cast, agent, caster):
                print(f"{cast['id']:.0f},{agent['id']:.0f}")


if __name__ == "__main__":
    main()
