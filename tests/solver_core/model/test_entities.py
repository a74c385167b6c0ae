import tracemalloc
from dataclasses import fields, replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver_core.model import ENTITY_KINDS, Checkpoint, Enemy, Level, Lift, Rect, Source
from tests.strategies import entities

LEVEL = Level("a", ("....", "####"), start=(0, 0), enemies=(Enemy((1, 0), (3, 0)),))


@pytest.mark.parametrize("kind", ENTITY_KINDS)
def test_every_field_of_an_entity_is_declared(kind):
    assert {field.key for field in kind.FIELDS} == {each.name for each in fields(kind)} - {"extra"}


A, B, C, D = (0, 0), (1, 0), (2, 0), (2, 1)


@pytest.mark.parametrize(
    ("mover", "cycle"),
    [
        (Enemy(C, A), (C, B, A, B)),
        (Enemy(A, A), (A,)),
        (Enemy(A, B, wait=1), (A, A, B, B)),
        (Enemy(A, A, wait=2), (A,) * 5),
        (Lift(A, D, via=[C], wait=1), (A, A, B, C, D, D, C, B)),
        (Lift(A, D, via=[C], repeat="loop", wait=1), (A, A, B, C, D, (1, 1))),
        (Lift(A, A, repeat="loop"), (A,)),
        (Lift(D, A), (D, (1, 1), A, (1, 1))),
        (Enemy(A, B, repeat="restart", wait=1, gone=2), (A, A, B, None, None)),
    ],
)
def test_the_cycle_follows_the_rules(mover, cycle):
    assert mover.cycle == cycle


@given(entities(Enemy, st.tuples(st.integers(0, 6), st.integers(0, 6))))
def test_positions_and_bounds_agree_with_the_cycle(mover):
    cycle = mover.cycle
    assert mover.period == len(cycle)
    for steps in range(len(cycle) + 1):
        assert mover.position(steps) == cycle[(mover.offset + steps) % len(cycle)]
    xs, ys = zip(*(c for at in cycle if at for c in mover.block_at(at).cells()), strict=True)
    assert mover.bounds == Rect.spanning((min(xs), min(ys)), (max(xs), max(ys)))


def test_a_shot_glides_between_cells_and_then_vanishes():
    shot = Enemy(A, B, repeat="restart")
    assert [shot.position(steps) for steps in (0.5, 1.5, 2.5, 3)] == [(0.5, 0), B, None, A]


def test_checking_and_drawing_the_longest_route_takes_little_memory():
    tracemalloc.start()
    enemy = Enemy(A, (2047, 0), via=[(2047, 0), A] * 32, wait=10_000)
    level = Level("a", ("." * 2048,), enemies=[enemy])
    seen = enemy.position(10_005), enemy.bounds.width, enemy.period, bool(level.content_key)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert seen == ((5, 0), 2048, 2 * (65 * 2047 + 10_000), True)
    assert peak < 200_000


def test_a_speed_is_held_in_tenths():
    assert [repr(Lift(A, B, speed).speed) for speed in (2.0, 0.1 + 0.2)] == ["2", "0.3"]
    assert Lift(A, B, 1.1).speed_tenths == 11


@pytest.mark.parametrize(
    "change",
    [
        {"rows": ("...G", "####")},
        {"start": None},
        {"starts": {"tank": (1, 0)}},
        {"enemies": (Enemy((1, 0), (3, 0), spiky=True),)},
        {"lifts": (Lift(A, B),)},
        {"checkpoints": (Checkpoint(A),)},
        {"ceiling": True},
        {"moves": 9},
        {"characters": ()},
    ],
    ids=lambda change: next(iter(change)),
)
def test_the_content_key_changes_with_whatever_changes_figures(change):
    assert replace(LEVEL, **change).content_key != LEVEL.content_key


def test_the_content_key_ignores_cosmetic_changes():
    cosmetic = replace(
        LEVEL,
        id="b",
        name="B",
        locks=(Rect(0, 0, 1, 1),),
        source=Source("b.txt"),
        extra={"music": "b.ogg"},
        enemies=(replace(LEVEL.enemies[0], extra={"drops": 1}),),
    )
    assert {cosmetic.content_key} == {LEVEL.content_key}
    assert repr(cosmetic.content_key) == repr(LEVEL.content_key)
