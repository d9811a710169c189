"""`audit` passes a right routine, and names the place of each common bug."""

import functools
import math
from typing import Any

import hitgrid
import numpy as np
import pytest
from hitgrid import Agent, AgentIndex, Agents, AuditError, Cast, InputError, audit

FAN = Cast("fan", radius=100, angle=90)
NOVA = Cast("circle", radius=10)


def in_circle(cast: Cast, agent: Agent) -> bool:
    return math.hypot(agent.x - cast.x, agent.y - cast.y) <= cast.radius + agent.body + 1e-6


def by_library(cast: Cast, agents: Agents, **options: Any) -> Any:
    return AgentIndex(agents).query(cast, **options).slots


def failure(*arguments: Any, **options: Any) -> AuditError:
    with pytest.raises(AuditError) as caught:
        audit(*arguments, **options)
    return caught.value


def test_a_right_routine_passes_in_each_form() -> None:
    def in_bulk(cast: Cast, agents: Agents) -> Any:
        return np.hypot(agents.x - cast.x, agents.y - cast.y) <= cast.radius + agents.body + 1e-6

    def as_slots(cast: Cast, agents: Agents) -> set[int]:
        return {agent.slot for agent in agents if in_circle(cast, agent)}

    count = audit(in_circle, NOVA)
    assert count == audit(in_bulk, NOVA, bulk=True) == audit(as_slots, NOVA, bulk=True) > 1000


def test_the_library_passes_for_every_shape() -> None:
    casts = [FAN, Cast("ring", radius=9, inner=3, caster=77, mask=6, exclude_mask=4),
             Cast("rect", length=9, width=2, aim_x=3, aim_y=4, range=9, above=2),
             Cast("cross", length=9, width=2), Cast("circle", aim_x=9, aim_y=0, range=1),
             Cast("polygon", points=[(0, 0), (9, 4), (9, -4)]), Cast("sphere", radius=4, limit=3),
             Cast("shot", length=9, radius=1), Cast("chain", radius=5, limit=3),
             Cast("stencil", stencil=hitgrid.Stencil({0: [(1, 0)]}))]
    assert {cast.shape for cast in casts} == set(hitgrid.Shape) - {hitgrid.Shape.TARGET}
    assert audit(by_library, casts, bulk=True) > 10_000
    assert audit(by_library, Cast("target", radius=5, target=9), bulk=True, turn=False) > 200


def test_bearings_that_do_not_wrap_show_only_in_some_facings() -> None:
    def no_wrap(cast: Cast, agent: Agent) -> bool:
        bearing = math.degrees(math.atan2(agent.y - cast.y, agent.x - cast.x)) % 360
        apex = math.hypot(agent.x - cast.x, agent.y - cast.y) < 1e-3
        between = abs(bearing - cast.facing) <= cast.angle / 2
        return apex or (between and in_circle(cast, agent._replace(body=0)))

    cast = Cast("fan", facing=90, radius=100, angle=90, bodies="none")
    assert audit(no_wrap, cast, tolerance=2e-3, turn=False) > 100
    error = failure(no_wrap, cast, tolerance=2e-3)
    assert "fan: missed at the arc, worst gap -" in str(error)
    assert {fault.reason for fault in error.faults} == {hitgrid.Reason.NONE}


def test_ignored_bodies_and_overflow_are_found() -> None:
    assert "circle: missed at the rim, with a body" in str(
        failure(lambda cast, agent: in_circle(cast, agent._replace(body=0)), NOVA))

    def wrapping(cast: Cast, agent: Agent) -> bool:
        square = round((agent.x - cast.x) ** 2 + (agent.y - cast.y) ** 2)
        return square % 2**32 <= 100 if square > 2**31 else in_circle(cast, agent)

    assert min(fault.gap for fault in failure(wrapping, NOVA).faults) > 60_000


def test_rounding_is_told_from_a_bug() -> None:
    def strict(cast: Cast, agent: Agent) -> bool:
        return math.hypot(agent.x - cast.x, agent.y - cast.y) < cast.radius + agent.body

    assert "tolerance=1e-06 forgives them" in str(failure(strict, NOVA))
    assert audit(strict, NOVA, tolerance=1e-6) > 1000
    assert "forgives" not in str(failure(lambda cast, agent: False, NOVA))


@pytest.mark.parametrize("shape, fields, reason", [
    ("circle", {"caster": 5}, "CASTER"), ("circle", {"mask": 2}, "MASK"),
    ("circle", {"require_mask": 6}, "REQUIRE_MASK"), ("circle", {"exclude_mask": 2}, "EXCLUDE_MASK"),
    ("circle", {"above": 1}, "TOO_HIGH"), ("target", {"target": 1}, "NOT_TARGET")])
def test_an_ignored_filter_is_never_forgiven(shape: str, fields: dict[str, Any], reason: str) -> None:
    error = failure(in_circle, Cast(shape, radius=10, **fields), tolerance=100, turn=False)
    assert {fault.reason.name for fault in error.faults} == {reason} and reason in str(error)


def test_walls() -> None:
    walls = hitgrid.Walls()
    walls.add_segments([(5, -2), (5, 2)])
    assert audit(functools.partial(by_library, walls=walls), NOVA, bulk=True, walls=walls) > 1000
    assert {fault.reason for fault in failure(in_circle, NOVA, walls=walls).faults} == {hitgrid.Reason.WALL}


def test_a_routine_that_raises_is_shown_with_its_case() -> None:
    error = failure(lambda cast, agent: 1 / math.hypot(agent.x, agent.y), FAN)
    assert isinstance(error.__cause__, ZeroDivisionError) and "x=0.0, y=0.0" in str(error)


def test_an_audit_that_would_prove_nothing_is_refused() -> None:
    with pytest.raises(InputError, match="no casts"):
        audit(in_circle, [])
    with pytest.raises(InputError, match="bulk=True"):
        audit(in_circle, Cast("circle", radius=1, limit=1))
    with pytest.raises(InputError, match="answer has 1 values"):
        audit(lambda cast, agents: [True], NOVA, bulk=True)
    assert "slot 99999" in str(failure(lambda cast, agents: [99999], NOVA, bulk=True))
