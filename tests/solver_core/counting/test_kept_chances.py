from dataclasses import replace
from random import Random

import pytest

from solver_core.counting import kept_chances
from solver_core.counting.chance import clear_chances
from solver_core.counting.graph import build_graph
from solver_core.counting.kept_chances import KeptChances
from solver_core.model import RUNNER, Enemy, Level, Lift, Portal, Tile
from solver_core.runtime.job import Job
from tests.effort import seeds

WIDTH, BUDGET, SLIP = 320, 500, 0.25
HOPPER = replace(RUNNER, jump_height=2, jump_distance=4, dash=3, hearts=2)
LEVEL = Level(
    "long",
    (
        "." * WIDTH,
        "." * WIDTH,
        "." * (WIDTH - 1) + "G",
        "#######..#######" * (WIDTH // 16),
    ),
    start=(0, 2),
    enemies=[Enemy((x, 2), (x + 4, 2)) for x in range(22, WIDTH - 8, 19)],
    lifts=[Lift((x, 3), (x + 1, 3)) for x in (39, 119, 199)],
)


@pytest.fixture
def edit(monkeypatch):
    """Rates a level, checks the figure, and gives the share of the nodes that each sweep took."""
    kept, shares = KeptChances(), []

    def spy(graph, budget, slips, job, *partly):
        shares.append(partly[1].mean() if partly else 1)
        return clear_chances(graph, budget, slips, job, *partly)

    def rate(level, character=HOPPER, budget=BUDGET, slip=SLIP):
        shares.clear()
        graph = build_graph(level, character, Job())
        chance = kept.clear_chance(level, character, graph, budget, slip, Job())
        assert [chance] == clear_chances(graph, budget, [slip], Job())
        return shares.copy()

    monkeypatch.setattr(kept_chances, "clear_chances", spy)
    assert rate(LEVEL) == [1]
    return rate


def test_an_edit_spares_what_lies_beyond_it(edit):
    level = LEVEL
    for column, eighths in ((10, 2), (100, 5), (30, 3), (140, 6)):
        level = level.with_tiles({(column, 2): Tile.SPIKES})
        assert edit(level) == [pytest.approx(eighths / 8, abs=0.06)]


def test_the_start_is_always_swept(edit):
    level = replace(LEVEL, start=(130, 2))
    edit(level)
    assert edit(level.with_tiles({(3, 2): Tile.SPIKES})) == [pytest.approx(4 / 8, abs=0.06)]


def test_a_changed_enemy_counts_as_far_as_its_route_goes(edit):
    level = replace(LEVEL, enemies=[*LEVEL.enemies, Enemy((5, 2), (130, 2), speed=5)])
    assert edit(level) == [pytest.approx(5 / 8, abs=0.06)]


@pytest.mark.parametrize(
    "change",
    [
        {"level": LEVEL.with_tiles({(300, 2): Tile.SPIKES})},
        {"level": LEVEL.with_tiles({(3, 2): Tile.HEART})},
        {"level": replace(LEVEL, start=(40, 2))},
        {"level": replace(LEVEL, lifts=LEVEL.lifts[:2])},
        {"level": replace(LEVEL, portals=[Portal((250, 2), (5, 2))])},
        {"level": LEVEL, "character": replace(HOPPER, speed=5)},
        {"level": LEVEL, "budget": BUDGET + 20},
        {"level": LEVEL, "slip": 0.1},
    ],
)
def test_what_reaches_the_end_sweeps_it_all(edit, change):
    assert edit(**change) == [1]


def test_a_border_that_differs_is_not_trusted(edit, monkeypatch):
    monkeypatch.setattr(kept_chances, "MARGIN", 3)
    partly, wholly = edit(LEVEL.with_tiles({(76, 2): Tile.SPIKES}))
    assert partly < wholly == 1


def test_a_shorter_way_uses_up_the_head_start(edit):
    def walled(*columns):
        return LEVEL.with_tiles({(x, y): Tile.SOLID for x in columns for y in (1, 2)})

    edit(walled(*range(2, 130, 4)), budget=700)
    shares = [edit(walled(*range(2, last, 4)), budget=700)[-1] for last in (118, 2)]
    assert shares[0] < shares[1] == 1


@pytest.mark.parametrize("seed", seeds(3))
def test_random_edits_give_the_figure_of_a_whole_sweep(edit, seed):
    random, shares = Random(seed), []
    start, goal = 16 * random.randrange(12), random.choice([1, 150, WIDTH - 1])
    level = replace(LEVEL, start=(start, 2)).with_tiles({(WIDTH - 1, 2): "."} | {(goal, 2): "G"})
    for _ in range(8):
        cell = random.randrange(2, 220), random.randrange(4)
        if cell != level.start:
            level = level.with_tiles({cell: random.choice(".#=^!HG")})
        shares += edit(level)
    assert min(shares) < 1
