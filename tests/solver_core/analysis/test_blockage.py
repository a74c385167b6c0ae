from dataclasses import replace

import pytest

from solver_core.analysis.blockage import find_blockage
from solver_core.model import Enemy, Rect
from solver_core.runtime.job import Job
from tests.solver_core.analysis.brute_force import HERO, analysis_of, level_of

SKY = "." * 12


def blockage(level, character=HERO):
    return find_blockage(analysis_of(level, character), Job())


@pytest.mark.parametrize(
    ("rows", "traits", "place", "why"),
    [
        (["S..........G", "###......###"], {}, (2, 0), "gap of 6; Hero clears 4"),
        (["G..........S", "###......###"], {}, (9, 0), "gap of 6; Hero clears 4"),
        (
            ["############", "S..........G", "###....#####"],
            {},
            (2, 1),
            "gap of 4 under a low roof",
        ),
        (
            ["...........G", ".......#####", "S......#####", "###....#####"],
            {},
            (2, 2),
            "gap of 4 to a ledge 2 higher; Hero jumps 2",
        ),
        (["...#..", "...#..", "S..#.G", "######"], {}, (2, 2), "wall of 3; Hero jumps 2"),
        (["S..#.G", "######"], {"jump_height": 0}, (2, 0), "wall of 1; Hero can't jump"),
        ([SKY, "S.^^^^^^^..G", "#" * 12], {}, (1, 1), "7 spikes in a row"),
        (["...###", "S..#G#", "######"], {}, (2, 1), "a wall closes the way"),
        (
            ["######", "#S.%G#", "######"],
            {},
            (2, 1),
            "bricks close the way; Hero doesn't smash",
        ),
        (
            ["######", "#S.AG#", "######"],
            {},
            (2, 1),
            "door A is locked; the level has no key for it",
        ),
        (
            ["#######", "#S.BGb#", "#######"],
            {},
            (2, 1),
            "door B is locked; its key is out of reach",
        ),
        (
            ["#######", "#.S.AG#", "#.#####", "#.#####", "#a#####", "#######"],
            {},
            (3, 1),
            "door A is locked; its key can't be brought here",
        ),
        (
            ["G.S...", "######"],
            {"forward_only": True},
            (2, 0),
            "the way leads left; Hero only goes forward",
        ),
        (
            ["#G####", "#H####", "#H####", "#H####", "#H..S#", "######"],
            {"climb": False},
            (1, 4),
            "a ladder; Hero doesn't climb",
        ),
        (
            ["S.....", "======", "...G..", "######"],
            {},
            (3, 0),
            "a platform; Hero can't drop through",
        ),
        (
            ["######", "#..###", "#S..G#", "######"],
            {"height": 2},
            (2, 2),
            "a passage 1 high; Hero is 2 tall",
        ),
        (
            ["...G..", "......", "......", "......", "S.....", "######"],
            {},
            (3, 4),
            "the way on is 4 rows up; Hero jumps 2",
        ),
    ],
)
def test_terrain_is_named(rows, traits, place, why):
    found = blockage(level_of(*rows), replace(HERO, **traits))
    assert (found.place, found.why) == (place, why)


def test_the_nearest_place_is_measured_round_walls():
    level = level_of(
        "############",
        "#G.........#",
        "#####......#",
        "#########..#",
        "#########..#",
        "#.S........#",
        "############",
    )
    assert blockage(level).place == (9, 5)


def test_a_tall_level_names_the_row():
    assert blockage(level_of("G.", *[".."] * 4, "S.", "##")).where == "can't get past row 5"


def test_the_enemy_in_the_way_is_blamed_and_not_one_that_can_be_passed():
    enemies = [Enemy((2, 0), (2, 0)), Enemy((7, 2), (7, 2), spiky=True)]
    level = level_of("....######", "....######", "S........G", "##########", enemies=enemies)
    found = blockage(level)
    assert (found.place, found.area) == ((6, 2), Rect(7, 2, 1, 1))
    assert found.text == "can't get past column 6: a spiky enemy is in the way"


def test_a_tight_budget_is_lifted_to_the_automatic_one():
    found = blockage(level_of("S..........G", "#" * 12, moves=4))
    assert found.text == "runs out of time at column 4: needs 11 ticks; the budget is 4"
    assert found.enough_moves is None


def test_waiting_for_a_slow_enemy_needs_more_than_the_automatic_budget():
    rows = ("#####", "S...G", "#.###", "#.###", "#####")
    slow = level_of(*rows, enemies=[Enemy((2, 1), (2, 3), 1), Enemy((2, 2), (2, 0), 1)])
    hero = replace(HERO, speed=30)
    found = blockage(slow, hero)
    assert found.obstacle == "budget"
    assert analysis_of(replace(slow, moves=found.enough_moves), hero).can_win
