"""Stands in for a game server: answers fan casts as `cast,agent` rows, for `hitgrid audit`."""

import argparse
import csv
import math
from dataclasses import dataclass


@dataclass
class Fan:
    x: float
    y: float
    facing: float
    radius: float
    angle: float


def wrong_turn(bearing: float, facing: float) -> float:
    """The deliberate bug: 350 and 10 come out 340 degrees apart."""
    return abs(bearing % 360 - facing % 360)


def right_turn(bearing: float, facing: float) -> float:
    return abs((bearing - facing + 180) % 360 - 180)


def distance_to_edge(fan: Fan, dx: float, dy: float, degrees: float) -> float:
    edge_x, edge_y = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    along = min(max(dx * edge_x + dy * edge_y, 0), fan.radius)
    return math.hypot(dx - along * edge_x, dy - along * edge_y)


def hits(fan: Fan, x: float, y: float, body: float, wrong: bool) -> bool:
    dx, dy = x - fan.x, y - fan.y
    turn = wrong_turn if wrong else right_turn
    half = fan.angle / 2
    if turn(math.degrees(math.atan2(dy, dx)), fan.facing) <= half:
        distance = math.hypot(dx, dy) - fan.radius
    else:
        distance = min(distance_to_edge(fan, dx, dy, fan.facing + side) for side in (-half, half))
    return distance <= body + 1e-6


def read_rows(path: str) -> list[dict[str, str]]:
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("agents")
    parser.add_argument("casts")
    parser.add_argument("--wrong", action="store_true", help="use the test with the bug")
    arguments = parser.parse_args()

    agents = read_rows(arguments.agents)
    print("cast,agent")
    for cast in read_rows(arguments.casts):
        fan = Fan(*(float(cast[name]) for name in ("x", "y", "facing", "radius", "angle")))
        for agent in agents:
            x, y, body = (float(agent[name]) for name in ("x", "y", "body"))
            if hits(fan, x, y, body, arguments.wrong):
                print(f"{cast['id']},{agent['id']}")


if __name__ == "__main__":
    main()
