"""Each call of the package gives the library's answer. The library's own tests hold that to the rules."""

import math
import pickle
from typing import Any

import hitgrid
import numpy as np
import pytest
from hitgrid import AgentIndex, Agents, Area, Cast, Casts, Events, Reason

FIVE = Agents([0, 4, 0, -4, 30], [0, 0, 4, 0, 0], layers=[1, 2, 4, 8, 3])
NOVA = Cast("circle", radius=5)
CASES: list[tuple[Cast, list[int]]] = [
    (Cast("circle", 4, 0, radius=1), [1]),
    (Cast("ring", radius=4, inner=1), [1, 2, 3]),
    (Cast("fan", facing=90, radius=5, angle=90), [0, 2]),
    (Cast("fan", radius=5, angle=9, facing_offset=180), [0, 3]),
    (Cast("rect", length=3, width=2, back=4), [0, 3]),
    (Cast("target", radius=5, target=2), [2]),
    (Cast("polygon", points=[(1, 0), (5, 1), (5, -1)]), [1]),
    (Cast("chain", -8, 0, radius=4, limit=2), [0, 3]),
    (Cast("circle", radius=1, aim_x=30, aim_y=0, range=30), [4]),
    (Cast("circle", radius=1, aim_x=30, aim_y=0, range=29), []),
    (Cast("circle", radius=5, caster=0, mask=7), [1, 2]),
    (Cast("circle", radius=5, mask=0), []),
    (Cast("circle", radius=50, require_mask=3), [4]),
    (Cast("circle", radius=50, exclude_mask=3), [2, 3]),
    (Cast("circle", radius=5, limit=2), [0, 1]),
    (Cast("circle", radius=5, elevation=3, below=2), []),
    (Cast("circle", radius=5, elevation=-3, above=2), []),
    (Cast(hitgrid.Shape.CIRCLE, forward_offset=29, extra_reach=1), [4]),
]


def lists(hits: hitgrid.Hits) -> list[list[int]]:
    return [slots.tolist() for slots in hits]


def hit(index: AgentIndex, cast: Cast, **options: Any) -> list[int]:
    return lists(index.query(cast, sorted=True, **options))[0]


def words(events: Events) -> str:
    return " ".join(f"{slot}{'<>'[int(entered)]}{place}"
                    for entered, slot, place in zip(events.entered, events.slots, events.places))


@pytest.mark.parametrize("cast, slots", CASES, ids=str)
def test_every_field_counts_in_one_cast_and_as_a_column(cast: Cast, slots: list[int]) -> None:
    index = AgentIndex(FIVE)
    assert hit(index, cast) == slots
    columns: dict[str, Any] = {name: value if value is None or name == "points" else [value] * 2
                               for name, value in vars(cast).items()}
    assert lists(index.query(Casts(**columns), sorted=True)) == [slots, slots]
    assert lists(index.query(Casts(**vars(cast)), sorted=True)) == [slots]
    assert eval(repr(cast)) == cast == pickle.loads(pickle.dumps(cast))


def test_a_list_of_casts_is_a_batch() -> None:
    index = AgentIndex(FIVE)
    hits = index.query([cast for cast, _ in CASES], sorted=True)
    assert lists(hits) == [slots for _, slots in CASES]
    assert hits.counts.tolist() == [len(slots) for _, slots in CASES]
    assert hits.casts[:5].tolist() == [0, 1, 1, 1, 2] and hits[-1].tolist() == [4]
    assert lists(index.query([])) == lists(index.query(Casts("circle", [], []))) == []
    assert hits[0].tolist() == [1], "later queries leave it alone"


def test_columns_take_names_and_masked_values() -> None:
    masked: Any = np.ma.masked_less
    casts = Casts(["circle", "fan"], radius=5, angle=10, caster=masked([0, -1], 0),
                  aim_x=masked([-9, -1], -5), aim_y=masked([-9, 0], -5))
    assert lists(AgentIndex(FIVE).query(casts, sorted=True)) == [[1, 2, 3], [0, 3]]


@pytest.mark.parametrize("dtype", ["f4", "f8", ">f8", "i2", "f2"])
def test_a_batch_matches_numpy_for_any_layout_of_the_arrays(dtype: str) -> None:
    random = np.random.default_rng(1)
    rows = random.uniform(-100, 100, (2000, 3)).astype(dtype)[::-1]
    x, y, body = rows[:, 0], rows[:, 1], abs(rows[:, 2]) // 40
    radius = random.uniform(0, 30, 50)
    hits = AgentIndex(Agents(x, y, body)).query(Casts("circle", x[:50], y[:50], radius=radius), sorted=True)
    x, y = x.astype(float), y.astype(float)
    casts, slots = np.nonzero(np.hypot(x - x[:50, None], y - y[:50, None]) - body <= radius[:, None] + 1e-6)
    assert len(slots) > 1000 and np.array_equal(hits.casts, casts) and np.array_equal(hits.slots, slots)


@pytest.mark.parametrize("rewind", [0, 0.5])
def test_a_large_batch_is_not_copied_and_outlives_its_index(rewind: float) -> None:
    x, y = np.random.default_rng(1).uniform(-100, 100, (2, 3000))
    index = AgentIndex(Agents(x, y))
    index.keep_history(1)
    index.record(0)
    index.record(1)
    slots = np.arange(500)
    casts = Casts("circle", x[slots], y[slots], radius=slots % 40, caster=slots, rewind=rewind)
    wanted, hits = index.query(casts, sorted=True), index.query(casts)
    assert not hits.slots.flags.owndata and 0 in hits.counts
    assert [sorted(slots) for slots in lists(hits)] == lists(wanted)
    assert sorted(zip(hits.casts, hits.slots)) == list(zip(wanted.casts, wanted.slots))
    part, copy = hits.slots[9:], hits.slots[9:].copy()
    del hits
    for _ in range(3):
        index.query(Casts("circle", y[:500], x[:500], radius=30))
    index.close()
    assert np.array_equal(part, copy)


def test_no_agents_and_pickled_agents() -> None:
    assert hit(AgentIndex(Agents([], [])), NOVA, tie_keys=[]) == []
    assert list(pickle.loads(pickle.dumps(FIVE))) == list(FIVE)


def test_doubles_beside_floats_keep_their_precision() -> None:
    zero = np.zeros(1, np.float32)
    assert AgentIndex(Agents(zero, zero, 0.1)).find(0) == hitgrid.Agent(0, 0, 0, 0.1)


def test_agents_are_edited_and_found() -> None:
    index = AgentIndex(Agents([6, 0], [0, 0], 1, present=[True, False]))
    assert hit(index, NOVA) == [0] and hit(index, Cast("circle", radius=5, bodies="none")) == []
    index.set(7, 1, 2, 3, layers=4, elevation=5, height=6)
    index.move(7, 2, 1)
    assert index.find(7) == (7, 2, 1, 3, 4, 5, 6)
    index.move_many([0], [(50, 0)])
    index.remove(7)
    assert hit(index, NOVA) == [] and index.find(7) is None and index.memory_bytes() > 0


def test_filters_keys_order_and_nearest() -> None:
    index, one = AgentIndex(FIVE), Cast("circle", radius=5, caster=0, limit=1)
    assert hit(index, one, tie_keys=[9, 9, 9, 1, 9]) == [3]
    assert hit(index, one, accept=lambda cast, slot: slot != 1) == [2]
    assert lists(index.query(Cast("circle", 3, 0, radius=3), nearest_first=True)) == [[1, 0]]
    assert lists(index.nearest([20, 0], [0, 3], [2, 0], range=[99, 3.5], caster=2)) == [[4, 1], [0]]


@pytest.mark.parametrize("max_step, slots", [(None, [0, 2, 3]), (0, [0, 1, 2, 3])])
def test_a_cast_rewinds(max_step: float | None, slots: list[int]) -> None:
    index = AgentIndex(FIVE)
    index.keep_history(2, max_step)
    index.record(0)
    index.move_many([1, 2], [(14, 0), (0, 14)])
    index.mark_teleports(2)
    index.record(1)
    assert hit(index, Cast("circle", radius=5, rewind=0.5)) == slots
    assert index.find(2, 0.5) == (2, 0, 4, 0, 4, 0, 0)
    index.assign(Agents([0], [0]))
    assert hit(index, Cast("circle", radius=5, rewind=1, limit=9), tie_keys=[1]) == [0, 1, 2, 3]


def test_gaps_and_reasons() -> None:
    index, walls = AgentIndex(FIVE), hitgrid.Walls()
    door = walls.add_segments([(2, -1), (2, 1)])
    assert index.ruling(NOVA, 1, walls=walls) == (Reason.WALL, -1, door, 2, 0)
    assert index.ruling(NOVA, 4)[:3] == (Reason.OUTSIDE, 25, None)
    assert hitgrid.gap(NOVA, 7, 0, 0.5) == 1.5
    rulings = index.rulings(NOVA, range(5), walls=walls)
    assert rulings.reason.tolist() == [0, Reason.WALL, 0, 0, Reason.OUTSIDE]
    assert rulings.gap.tolist() == [-5, -1, -1, -1, 25] and rulings.wall[0] == hitgrid.NO_WALL
    casts = Casts("circle", [0, 30], radius=[4.5, 1])
    hits = index.query(casts, sorted=True)
    assert index.rulings(casts, hits.slots, hits.casts).gap.tolist() == [-4.5, -0.5, -0.5, -0.5, -1]
    assert len(index.rulings(NOVA, []).gap) == 0


def test_walls() -> None:
    index, walls = AgentIndex(FIVE), hitgrid.Walls()
    door, low = walls.add_many([(2, -1), (-1, 2)], [(2, 1), (1, 2)], max_z=1).tolist()
    assert hit(index, NOVA, walls=walls) == [0, 3] and walls.in_sight((0, 0), (4, 0), elevation=2)
    assert hit(index, Cast("circle", radius=5, sight="none"), walls=walls) == [0, 1, 2, 3]
    walls.set_open(door)
    assert walls.in_sight_many((0, 0), [(4, 0), (0, 4)]).tolist() == [True, False]
    walls.remove(low)
    grid = walls.add_tiles([[0, 0, 1], [0, 0, 0]], 10, 20, y=-1)
    pit = walls.add_solid([(-3, -1), (-2, -1), (-2, 1)], blocks="walking")
    assert walls.first((5, 15), (35, 15)) == (grid, 20, 15, 2, 0)
    walls.set_tile(grid, 2, 0, False)
    assert walls.first((5, 15), (35, 15)) is None
    assert walls.first_many((0, 0), [(35, 5), (-4, 0)], walking=True).wall.tolist() == [hitgrid.NO_WALL, pit]
    assert abs(walls.visible(0, 0, 9)).max() == pytest.approx(9)


def test_a_shot_flies_and_outlives_its_walls() -> None:
    with hitgrid.Walls() as walls:
        walls.add_segments([(10, -1), (10, 1)])
        shot = hitgrid.Shot(Cast("shot", length=40, speed=10, caster=0), walls)
    hitgrid.advance([shot], FIVE, AgentIndex(FIVE), 0.5)
    assert shot.state()[:3] == (False, 5, 0)
    assert np.round(shot.state().touches, 4).tolist() == [[1, 0.4, 4, 0]]
    hitgrid.advance([shot], FIVE, AgentIndex(FIVE), 5)
    assert shot.state().done and round(shot.state().x, 4) == 10 and shot.state().touches == []


def test_stencils_are_drawn_and_baked() -> None:
    method, drawn = hitgrid.Method(cell_width=4), hitgrid.Stencil({0: [(1, 0)]})
    assert drawn.cells(90).tolist() == [[0, 1]]
    assert hitgrid.Stencil.bake(Cast("circle", radius=20), method).cells().shape == (81, 2)
    index = AgentIndex(FIVE, method)
    assert lists(index.query(Casts("stencil", facing=[0, 90], stencil=drawn))) == [[1], [2]]
    assert math.isnan(index.ruling(Cast("stencil", stencil=drawn), 1).gap)
    assert hit(AgentIndex(FIVE, hitgrid.Method("snapped")), Cast("circle")) == [0, 1, 2]


def test_areas_and_their_tracker() -> None:
    town = Area(7, [(-9, -9), (9, -9), (9, 9), (-9, 9)])
    areas = hitgrid.Areas([town, Area(8, outline="ellipse", x=4, width=2, height=2, max_z=1)])
    assert areas.innermost([(4, 0), (4, 0), (30, 0)], [0, 2, 0]).tolist() == [8, 7, 0]
    assert areas.at(4, 0).tolist() == [8, 7] and areas.at(4, 0, 2).tolist() == [7]
    assert [part.tolist() for part in areas.at_many([(4, 0), (0, 0)])] == [[0, 2, 3], [8, 7, 7]]
    tracker = hitgrid.AreaTracker(areas, margin=1)
    areas.close()
    assert words(tracker.move(1, 4, 0)) == "1>7 1>8" and len(tracker.move(1, 5.5, 0)) == 0
    assert tracker.areas_of(1).tolist() == [8, 7]
    assert words(tracker.teleport(1, 5.5, 0)) == "1<8" and words(tracker.remove(1)) == "1<7"
    tracker.reload(hitgrid.Areas([town]))
    assert len(tracker.update(FIVE)) == 4 and sorted(tracker.agents_in(7)) == [0, 1, 2, 3]
    tracker.set_body(4, 25)
    assert words(tracker.move(4, 30, 0)) == "4>7" and tracker.memory_bytes() > 0


def test_answers_longer_than_the_first_room() -> None:
    areas = hitgrid.Areas(Area(size, outline="ellipse", width=size, height=size) for size in range(1, 101))
    assert areas.at(0, 0).tolist() == areas.at_many([(0, 0)]).ids.tolist() == list(range(1, 101))


def test_effects() -> None:
    index, effects = AgentIndex(FIVE), hitgrid.Effects()
    effects.set([2, 3], Casts("circle", [4, 30], radius=1))
    assert words(effects.update(index)) == "1>2 4>3" and effects.inside(2).tolist() == [1]
    effects.remove_agent(1)
    effects.remove(3)
    assert words(effects.update(index)) == "1<2 1>2 4<3"
    with pytest.raises(ZeroDivisionError):
        effects.update(index, accept=lambda effect, slot: 1 / 0)
    assert words(effects.update(index)) == "1<2 1>2", "no event is lost"


def test_interest_and_observers() -> None:
    circle, blocks, observers = hitgrid.Interest(4.5), hitgrid.Interest(block_width=100), hitgrid.Observers()
    for each in (circle, blocks):
        each.assign(FIVE)
    circle.remove(3)
    circle.set(4, 0, -3)
    assert len(circle.tick()) == 3 and sorted(circle.in_view(0)) == [1, 2, 4] and len(blocks.tick()) == 10
    observers.assign(FIVE)
    observers.set(5, 9, 0, 4, layers=2)
    observers.remove(1)
    observers.observe([0, 4], [5, 1], mask=2)
    assert words(observers.tick()) == "5>0"
    assert observers.in_view(0).tolist() == [5] and observers.observers_of(5).tolist() == [0]
    observers.move(5, 20, 0)
    observers.stop(0)
    assert words(observers.tick()) == "5<0" and min(circle.memory_bytes(), observers.memory_bytes()) > 0


def test_ids_of_all_64_bits_get_slots() -> None:
    ids = hitgrid.SlotMap(hold=1)
    assert ids.ids().tolist() == [] and ids.add([2**64 - 1, 5]).tolist() == [0, 1]
    assert ids.find([5, 6]).tolist() == [1, hitgrid.NO_SLOT]
    assert ids.remove(5).tolist() == [1] and ids.add(6).tolist() == [2]
    ids.set_time(2)
    assert ids.add(7).tolist() == [1] and ids.ids().tolist() == [2**64 - 1, 7, 6]


def test_formations() -> None:
    assert hitgrid.formation_slots("column", 2, 1, spacing=2).tolist() == [[1, 0], [-1, 0]]
    assert hitgrid.formation_slots("custom", 2, offsets=[(0, 0), (1, 2)])[1].tolist() == [-2, 1]
    takers = hitgrid.formation_assign([(0, 0), (5, 0), (-5, 0)], [(0, 1), (-5, 1), (5, 1)])
    assert takers.tolist() == [0, 2, 1]
