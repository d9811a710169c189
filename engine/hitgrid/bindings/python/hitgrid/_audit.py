"""Holds a Python function against the library, on the edge cases of `hitgrid edges`."""

import collections
import ctypes
import dataclasses
import math
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._agents import Agent, Agents
from ._arrays import Array, choice, column, rows_from
from ._casts import Cast, pack_one
from ._handle import Use, expect, pointer_of
from ._index import AgentIndex
from ._library import InputError, real
from ._native import Lines, Reason, Shape
from ._stencil import Method, method_struct
from ._walls import Walls

# Facings on the axes and between them, across 0 and beyond a turn. Moves to negative and broken coordinates.
_TURNS = ((0, 0, 0), (90, 0, 0), (180, 0, 0), (270, 0, 0), (45, -1000, -1000), (-135, 20.25, -0.5),
          (359, -0.75, 3000), (390, 0, 0))
_MOST_GROUPS = 12
_BY_SHAPE = (Reason.NONE, Reason.OUTSIDE)


class Fault(NamedTuple):
    """One wrong answer. `reason` is why the agent should be spared, or NONE if it should be hit."""

    cast: Cast
    agent: Agent
    reason: Reason
    gap: float
    words: str


class AuditError(AssertionError):
    """The message groups the faults, each group with its worst case."""

    def __init__(self, message: str, faults: Iterable[Fault] = ()) -> None:
        super().__init__(message)
        self.faults = list(faults)


def probes(cast: Cast, *, walls: Walls | None = None, method: Method | None = None) -> Agents:
    """Agents on and around the cast's border, its bounds on height and the walls in it, and some far away."""
    packed, struct = pack_one(cast), method_struct(method)
    expect("walls", walls, Walls, optional=True)
    with Use([walls, *packed.stencils]):
        rows = rows_from(lambda *out: _native.probes(packed.address, struct, pointer_of(walls), *out),
                         np.float64, 5, room=4096)
    x, y, body, elevation, height = rows.T
    return Agents(x, y, body, layers=0xFFFFFFFF, elevation=elevation, height=height)


def _border_name(cast: Cast, agent: Agent) -> str:
    packed, letters = pack_one(cast), ctypes.create_string_buffer(64)
    with Use(packed.stencils):
        _native.border_name(packed.address, agent.x, agent.y, agent.body, letters, len(letters))
    return letters.value.decode()


def _turned(cast: Cast, move: bool) -> Iterator[Cast]:
    for turn, dx, dy in _TURNS:
        dx, dy = dx * move, dy * move
        aim: dict[str, Any] = {"facing": cast.facing + turn}
        if cast.aim_x is not None and cast.aim_y is not None:
            way = complex(cast.aim_x - cast.x, cast.aim_y - cast.y) * 1j ** (turn // 90)
            aim = {"aim_x": cast.x + dx + way.real, "aim_y": cast.y + dy + way.imag}
        yield dataclasses.replace(cast, x=cast.x + dx, y=cast.y + dy, **aim)


def _numbered(agents: Iterable[Agent]) -> Agents:
    _, x, y, body, layers, elevation, height = zip(*agents)
    return Agents(x, y, body, layers=layers, elevation=elevation, height=height)


def _cases(cast: Cast, walls: Walls | None, method: Method | None) -> Iterator[tuple[Cast, Agents]]:
    """The probes, and agents on the cast's surest ground whom only its caster, target or masks spare."""
    masks = (cast.mask, cast.require_mask, cast.exclude_mask)
    layers = ~cast.exclude_mask & 0xFFFFFFFF
    agents = [probe._replace(layers=layers) for probe in probes(cast, walls=walls, method=method)]
    shape = Shape.CIRCLE if cast.shape == Shape.TARGET else cast.shape
    with AgentIndex(_numbered(agents), method) as index:
        rulings = index.rulings(dataclasses.replace(cast, shape=shape, caster=None), range(len(agents)),
                                walls=walls)
    surest = agents[np.lexsort((rulings.gap, rulings.reason != Reason.NONE))[0]]
    if masks != (None, 0, 0):
        for bit in (1 << number for number in range(32)):
            agents += [surest._replace(layers=some) for some in (bit, layers ^ bit, bit | cast.require_mask)]
    first = [] if cast.caster is None else [surest]
    cast = dataclasses.replace(cast, caster=0 if first else None)
    if cast.shape != Shape.TARGET:
        yield cast, _numbered(first + agents)
    else:
        for agent in agents:
            yield dataclasses.replace(cast, target=len(first)), _numbered([*first, agent, surest])


def _answers(routine: Callable[[Cast, Any], Any], cast: Cast, agents: Agents, bulk: bool) -> Array:
    __tracebackhide__ = True
    if bulk:
        answer = routine(cast, agents)
        answer = np.asarray(list(answer) if isinstance(answer, (Iterator, set, frozenset)) else answer)
        if answer.dtype == np.bool_:
            return column("the routine's answer", answer, np.bool_, len(agents))
        slots = column("the routine's answer", answer, np.uint32)
        if slots.size > 0 and slots.max() >= len(agents):
            raise AuditError(f"the routine hit slot {slots.max()} of {len(agents)} agents, for {cast}")
        return np.isin(np.arange(len(agents)), slots)
    answers = []
    for agent in agents:
        try:
            answers.append(bool(routine(cast, agent)))
        except Exception as error:
            raise AuditError(f"the routine raised {error!r} for {cast} and {agent}") from error
    return np.array(answers)


def _words(cast: Cast, agent: Agent, reason: Reason) -> str:
    shape, missed = choice("shape", cast.shape, Shape), reason == Reason.NONE
    if reason not in _BY_SHAPE:
        where = f"though the reason {reason.name} spares it"
    elif shape in (Shape.CHAIN, Shape.STENCIL):
        where = f"among its {'links' if shape == Shape.CHAIN else 'cells'}"
    else:
        where = f"at {_border_name(cast, agent)}" + (", with a body" if agent.body > 0 else "")
    return f"{shape.name.lower()}: {'missed' if missed else 'extra'} {where}"


def _report(faults: list[Fault], answers: int) -> str:
    groups = collections.defaultdict(list)
    for fault in faults:
        groups[fault.words].append(fault)
    lines = [f"{len(faults)} of {answers} answers are wrong"]
    for group in sorted(groups.values(), key=len, reverse=True)[:_MOST_GROUPS]:
        worst = max(group, key=lambda fault: abs(fault.gap))
        gap = "" if math.isnan(worst.gap) else f", worst gap {worst.gap:.3g}"
        lines += [f"{len(group):6}  {worst.words}{gap}", f"{'':10}{worst.cast}", f"{'':10}{worst.agent}"]
    if len(groups) > _MOST_GROUPS:
        lines += [f"and {len(groups) - _MOST_GROUPS} more groups"]
    widths = [abs(fault.gap) if fault.reason in _BY_SHAPE else math.inf for fault in faults]
    if all(width < 2e-3 for width in widths):
        enough = 10.0 ** math.ceil(math.log10(2 * max(1e-7, *widths)))
        lines += [f"All lie on the border, to within rounding; tolerance={enough:g} forgives them."]
    return "\n".join(lines)


def audit(routine: Callable[[Cast, Agent], object] | Callable[[Cast, Agents], ArrayLike | Iterable[int]],
          casts: Cast | Iterable[Cast], *, bulk: bool = False, tolerance: float = 0, turn: bool = True,
          walls: Walls | None = None, lines: Lines | str = Lines.EXACT, method: Method | None = None) -> int:
    """Raises AuditError unless the routine answers every probe as the library does. Returns how many it did.

    `routine(cast, agent)` tells whether one agent is hit. With `bulk`, `routine(cast, agents)` gives the
    slots that are hit, or a boolean for each. Wrong answers within `tolerance` of the border are forgiven.
    With `turn`, each cast is also tried in other facings, and unless there are walls in other places.
    """
    __tracebackhide__ = True  # pytest then shows the caller's line.
    listed = [casts] if isinstance(casts, Cast) else list(casts)
    if not callable(routine):
        raise TypeError(f"routine must be a function, not {type(routine).__name__}")
    if not listed:
        raise InputError("there are no casts to audit")
    if not real("tolerance", tolerance) >= 0:
        raise InputError(f"tolerance is {tolerance}, but must be 0 or more")
    for cast in listed:
        expect("cast", cast, Cast)
        if cast.limit != 0 and not bulk:
            raise InputError("a limit depends on the other agents, so it needs a routine with bulk=True")
    faults: list[Fault] = []
    answers = 0
    for given in dict.fromkeys(turned for cast in listed
                               for turned in (_turned(cast, walls is None) if turn else [cast])):
        for cast, agents in _cases(given, walls, method):
            with AgentIndex(agents, method) as index:
                rulings = index.rulings(cast, range(len(agents)), walls=walls, lines=lines)
            wrong = _answers(routine, cast, agents, bulk) != (rulings.reason == Reason.NONE)
            if tolerance > 0:
                wrong &= ~(np.isin(rulings.reason, _BY_SHAPE) & (abs(rulings.gap) <= tolerance))
            answers += len(agents)
            for agent in (agent for agent in agents if wrong[agent.slot]):
                reason, gap = Reason(rulings.reason[agent.slot]), float(rulings.gap[agent.slot])
                faults.append(Fault(cast, agent, reason, gap, _words(cast, agent, reason)))
    if faults:
        raise AuditError(_report(faults, answers), faults)
    return answers
