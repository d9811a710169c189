"""A mistake is an exception that names it, and never a crash."""

import copy
import gc
import inspect
import itertools
import math
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import hitgrid
import numpy as np
import pytest
from hitgrid import AgentIndex, Agents, Cast, Casts, ClosedError, InputError, _handle

AGENTS = Agents([0, 1, 2], [0, 0, 0])
NOVA = Cast("circle", radius=5)
BOLT = Cast("shot", length=9, speed=1)
TRIANGLE = [(0, 0), (4, 0), (0, 4)]

MISTAKES = [
    ("Agents([0, 1], [0])", InputError, "y has 1 values, but 2 are needed"),
    ("Agents([[0, 1]], [0])", InputError, r"x must have one dimension, but its shape is \(1, 2\)"),
    ("Agents([0, [1]], [0, 0])", InputError, "the rows of x differ"),
    ("Agents(['0'], [0])", TypeError, "x must hold numbers"),
    ("Agents([0], None)", TypeError, "y must hold numbers"),
    ("Agents([1j], [0])", TypeError, "x must hold numbers, not complex128"),
    ("Agents([0], [0], layers=[1.5])", TypeError, "layers must hold integers"),
    ("Agents([0], [0], layers=[2**32])", InputError, "layers holds 4294967296"),
    ("Agents(np.ma.masked_equal([0], 0), [0])", InputError, "x cannot have masked values"),
    ("index.assign(Agents([math.nan], [0]))", InputError, "x"),
    ("index.assign([0, 1])", TypeError, "agents must be hitgrid.Agents, not list"),
    ("index.set(-1, 0, 0)", InputError, "slot is -1"),
    ("index.set(2**32, 0, 0)", InputError, "slot is 4294967296"),
    ("index.set(1.0, 0, 0)", TypeError, "slot must be an integer"),
    ("index.set(0, '1', 0)", TypeError, "x must be a number"),
    ("index.move_many([0, 1], [(0, 0)])", InputError, "2 slots, but 1 points"),
    ("index.query(Cast('cone'))", InputError, "shape is 'cone', but must be one of circle, ring"),
    ("index.query(Cast(hitgrid.Sight.BOTH))", TypeError, "shape must be hitgrid.Shape, not Sight"),
    ("index.query(Cast('circle', radius=-1))", InputError, "radius"),
    ("index.query(Cast('circle', aim_x=1))", InputError, "aim_x and aim_y go together"),
    ("index.query(Cast('target'))", InputError, "needs its target"),
    ("index.query(Cast('stencil', stencil=index))", TypeError, "must be hitgrid.Stencil, not AgentIndex"),
    ("index.query(Casts([0, 99]))", InputError, "shape is 99"),
    ("Casts(['target'])", InputError, "needs its target"),
    ("Casts('circle', aim_y=[1])", InputError, "aim_x and aim_y go together"),
    ("Casts('circle', [0, 1], radius=[1])", InputError, "radius has 1 values, but 2 are needed"),
    ("Casts('circle', caster=[-1])", InputError, "caster holds -1"),
    ("Casts('circle', point_count=9)", TypeError, "no field point_count"),
    ("Casts(None, radius=1)", TypeError, "shape"),
    ("index.query(NOVA, tie_keys=[1])", InputError, "tie_keys has 1 values, but 3 are needed"),
    ("index.query(NOVA, walls=index)", TypeError, "walls must be hitgrid.Walls, not AgentIndex"),
    ("index.query(NOVA, accept=lambda cast, slot: 1 / 0)", ZeroDivisionError, "zero"),
    ("index.query(NOVA, accept=lambda cast, slot: index.remove(slot))", hitgrid.Error, "cannot change"),
    ("index.query(NOVA, accept=lambda cast, slot: index.close())", hitgrid.Error, "filter cannot change"),
    ("index.rulings(NOVA, [9])", InputError, "slot 9"),
    ("index.rulings(NOVA, [0], [1])", InputError, "cast"),
    ("index.__init__()", TypeError, "already made"),
    ("AgentIndex.__new__(AgentIndex).query(NOVA)", ClosedError, "closed"),
    ("copy.copy(index)", TypeError, "cannot be copied"),
    ("copy.deepcopy(Casts('polygon', points=TRIANGLE))", TypeError, "cannot be copied"),
    ("hitgrid.Walls().add_tiles([1, 0], 1)", InputError, "rows and columns"),
    ("hitgrid.Walls().add_solid([0, 1, 2])", InputError, "rows of x and y"),
    ("hitgrid.Walls().in_sight_many(TRIANGLE, TRIANGLE[1:])", InputError, "3 starts, but 2 ends"),
    ("hitgrid.Effects().set([0, 1], NOVA)", InputError, "numbers has 2 values, but 1"),
    ("hitgrid.advance([hitgrid.Shot(BOLT)] * 2, AGENTS, index, 1)", InputError, "twice"),
    ("hitgrid.Interest()", InputError, "either a radius"),
]


@pytest.mark.parametrize("code, error, words", MISTAKES)
def test_a_mistake_is_named_and_changes_nothing(code: str, error: type[Exception], words: str) -> None:
    index = AgentIndex(AGENTS)
    with pytest.raises(error, match=words):
        eval(code, globals() | {"index": index, "copy": copy})
    assert index.query(NOVA, sorted=True).slots.tolist() == [0, 1, 2]
    index.remove(0)


def one_of_each() -> list[Any]:
    areas = hitgrid.Areas([hitgrid.Area(1, TRIANGLE)])
    return [AgentIndex(AGENTS), hitgrid.Walls(), areas, hitgrid.AreaTracker(areas), hitgrid.Effects(),
            hitgrid.Interest(5), hitgrid.Observers(), hitgrid.Shot(BOLT), hitgrid.SlotMap(),
            hitgrid.Stencil({0: [(0, 0)]})]


def methods_of(handle: object) -> list[Callable[..., object]]:
    names = [name for name in dir(handle) if name[0] != "_" and name not in ("close", "closed", "bake")]
    return [getattr(handle, name) for name in names]


def good_arguments(function: Callable[..., object]) -> dict[str, object]:
    known = {"agents": AGENTS, "before": AGENTS, "cast": BOLT, "casts": NOVA, "points": TRIANGLE,
             "slots": [0, 1, 2], "start": (0, 0), "end": (1, 1), "starts": TRIANGLE, "ends": TRIANGLE,
             "solid": [[1]], "index": AgentIndex(), "now": AgentIndex(), "shots": [], "members": TRIANGLE,
             "drawings": {0: TRIANGLE}, "areas": hitgrid.Areas([])}
    return {name: known.get(name, 1) for name, parameter in inspect.signature(function).parameters.items()
            if parameter.default is parameter.empty and parameter.kind != parameter.VAR_KEYWORD}


def test_every_method_of_a_closed_object_raises() -> None:
    handles = one_of_each()
    assert {type(handle) for handle in handles} == {
        value for value in vars(hitgrid).values() if isinstance(value, type) and hasattr(value, "close")}
    for handle in handles:
        handle.close()
        handle.close()
        for method in methods_of(handle):
            with pytest.raises(ClosedError, match=f"this {type(handle).__name__} is closed"):
                method(**good_arguments(method))


def test_every_argument_survives_every_wrong_value() -> None:
    closed = one_of_each()
    for handle in closed:
        handle.close()
    wrong = [None, -1, 2**64, 10**400, math.nan, "fan", b"1", [], [[]], [None], np.zeros((2, 2, 2)), object(),
             np.zeros(5, "i1"), *one_of_each(), *closed]
    functions = [method for handle in one_of_each() for method in methods_of(handle)]
    functions += [type(handle) for handle in closed] + [hitgrid.Stencil.bake, hitgrid.advance, hitgrid.gap]
    functions += [hitgrid.probes, hitgrid.formation_slots, hitgrid.formation_assign, Agents]
    refused = 0
    for function in functions:
        good = good_arguments(function)
        for name, value in itertools.product(inspect.signature(function).parameters, wrong):
            try:
                function(**good | {name: value})
            except (TypeError, ValueError):
                refused += 1
    assert refused > 5000


def test_a_batch_keeps_its_points_and_notices_a_closed_stencil() -> None:
    stencil = hitgrid.Stencil({0: [(0, 0)]})
    casts = Casts.of([Cast("polygon", points=np.array(TRIANGLE)), Cast("stencil", stencil=stencil)])
    gc.collect()
    assert AgentIndex(AGENTS).query(casts).counts.tolist() == [3, 3]
    stencil.close()
    with pytest.raises(ClosedError, match="Stencil"):
        AgentIndex(AGENTS).query(casts)


def test_a_filter_may_query_but_not_read_what_is_being_changed() -> None:
    index, shot = AgentIndex(AGENTS), hitgrid.Shot(BOLT)
    hits = index.query(NOVA, accept=lambda cast, slot: index.nearest(9, 0).slots[0] == slot)
    assert hits.slots.tolist() == [2]
    with pytest.raises(hitgrid.Error, match="while it is being changed"):
        hitgrid.advance([shot], AGENTS, index, 1, accept=lambda cast, slot: shot.state())


def test_queries_run_side_by_side_and_close_waits_for_them() -> None:
    index, inside, finish = AgentIndex(AGENTS), threading.Barrier(3), threading.Event()

    def accept(cast: int, slot: int) -> bool:
        if slot == 0:
            inside.wait(60)
            finish.wait(60)
        return index.find(slot) is not None

    with ThreadPoolExecutor(3) as pool:
        queries = [pool.submit(index.query, NOVA, accept=accept) for _ in range(2)]
        inside.wait(60)
        closing = pool.submit(index.close)
        while not _handle._waiting and not closing.done():
            finish.wait(0.001)
        assert not index.closed
        finish.set()
        assert [len(query.result().slots) for query in queries] == [3, 3]
    assert index.closed


def test_threads_query_change_and_close_at_once() -> None:
    places = np.random.default_rng(1).uniform(-50, 50, (2, 3000))
    worlds, casts = [Agents(*places), Agents(*places[:, :100])], Casts("circle", *places[:, :50], radius=30)
    totals = {len(AgentIndex(agents).query(casts).slots) for agents in worlds}

    def until_closed(action: Callable[[int], object], busy: threading.Event) -> None:
        with pytest.raises(ClosedError):
            for count in itertools.count():
                action(count)
                if count > 5:
                    busy.set()

    for closes_walls in (False, True) * 3:
        index, walls, seen = AgentIndex(worlds[0]), hitgrid.Walls(), set()
        actions: list[Callable[[int], object]] = [
            lambda count: seen.add(len(index.query(casts, walls=walls).slots)),
            lambda count: seen.add(len(index.query(casts, walls=walls).slots)),
            lambda count: index.assign(worlds[count % 2]),
            lambda count: walls.remove(walls.add_segments([(90, 0), (90, 9)]))]
        busy = [threading.Event() for _ in actions]
        with ThreadPoolExecutor(len(actions)) as pool:
            running = [pool.submit(until_closed, *pair) for pair in zip(actions, busy)]
            all_ran = all(event.wait(60) for event in busy)
            for handle in (walls, index) if closes_walls else (index, walls):
                handle.close()
        assert all_ran and [each.result() for each in running] == [None] * 4 and seen <= totals
