from dataclasses import replace

import pytest

from solver_core.analysis.cache import AnalysisCache
from solver_core.analysis.inspection import level_problems
from solver_core.analysis.problems import ProblemKind
from solver_core.counting.solver import LevelSolver
from solver_core.model import Character, Level, Lift, Portal, Rect, Room
from solver_core.runtime.job import Job

HERO = Character("hero", name="Hero", jump_height=2)


def world(rows, start, **areas):
    rooms = tuple(Room(name, name, Rect(*area)) for name, area in areas.items())
    return Level("world", rows, start=start, rooms=rooms, ceiling=True)


def faults(level, *characters):
    solver = LevelSolver(level, characters or [HERO])
    return [it.text for it in level_problems(solver, Job(), {ProblemKind.ROOM})]


ROW = world(
    ("...........", "......#....", "......#....", "......#....", "###########"),
    (0, 3),
    A=(0, 0, 3, 5),
    B=(3, 0, 4, 5),
    C=(7, 0, 2, 5),
    D=(9, 0, 2, 5),
)
WELL = world(
    ("....", "##.#", "##.#", "##.#", "##.#", "#..#", "####"),
    (0, 0),
    Top=(0, 0, 4, 2),
    Shaft=(0, 2, 4, 3),
    Bottom=(0, 5, 4, 2),
)


def test_rooms_past_a_wall_are_named_for_those_that_it_stops():
    leaper = replace(HERO, id="leaper", name="Leaper", jump_height=3)
    assert faults(ROW, HERO, leaper) == ["Hero cannot enter C.", "Hero cannot get as far as D."]


def test_a_portal_leads_into_a_room():
    assert faults(replace(ROW, portals=(Portal((1, 3), (10, 3)),))) == []


def test_a_shaft_is_entered_by_falling_through_but_not_by_poking_into_it():
    assert faults(WELL) == ["Hero cannot leave Bottom."]
    assert faults(replace(WELL, start=(1, 5))) == [
        "Hero cannot enter Shaft.",
        "Hero cannot get as far as Top.",
        "Hero cannot leave Bottom.",
    ]


@pytest.mark.parametrize(
    "mended",
    [
        WELL.with_tiles({(1, 5): "G"}),
        WELL.with_tiles({(2, 4): "=", (2, 2): "="}).with_entities([Portal((0, 0), (1, 5))]),
        replace(WELL, lifts=(Lift((2, 6), (2, 1), 5),), portals=(Portal((0, 0), (1, 5)),)),
    ],
    ids=["goal", "platforms", "lift"],
)
def test_any_way_out_counts(mended):
    assert faults(mended) == []


def test_a_pocket_of_a_room_is_named_with_its_place():
    level = replace(
        WELL, rooms=(Room("a", "A", Rect(0, 0, 1, 7)), Room("b", "B", Rect(1, 0, 3, 7)))
    )
    assert faults(level) == ["Hero can get stuck in B, at columns 1–2, row 5."]


def test_reach_needs_no_goal_however_far_the_way_winds():
    hall, right, left = "." * 30, "#" * 29 + ".", "." + "#" * 29
    rows = (*(hall, right, hall, left) * 4, hall, "#" * 30)
    cache = AnalysisCache(LevelSolver(Level("winding", rows, start=(0, 0)), [HERO]))
    assert cache.reach("hero", Job()).standing[-2].all()


def test_a_shaft_two_cells_wide():
    shaft = world(("..", "..", "..", "..", "##"), (0, 3), Top=(0, 0, 2, 2), Bottom=(0, 2, 2, 3))
    assert faults(shaft) == ["Hero cannot enter Top.", "Hero cannot leave Bottom."]
