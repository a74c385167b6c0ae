"""What is said about lifts, water, portals, wide bodies and checkpoints."""

from dataclasses import replace

import pytest

from solver_core.analysis.blockage import find_blockage
from solver_core.analysis.inspection import level_problems
from solver_core.analysis.route_tree import build_route_tree
from solver_core.counting.solver import LevelSolver
from solver_core.model import Checkpoint, Lift, Portal
from solver_core.runtime.job import Job
from tests.solver_core.analysis.brute_force import HERO, analysis_of, level_of

WALKER = replace(HERO, jump_height=0)
CHASM = ("S" + "." * 22 + "G", "###" + "." * 18 + "###")


def texts(level, character=HERO):
    return [each.text for each in level_problems(LevelSolver(level, [character]), Job())]


@pytest.mark.parametrize(
    ("level", "traits", "why"),
    [
        (level_of(*CHASM, lifts=[Lift((9, 1), (20, 1))]), {}, "misses the lift by 2 tiles"),
        (
            level_of("S..........G", "##~~~~~~~~##", "#" * 12),
            {"swim": False},
            "water 8 wide; Hero doesn't swim",
        ),
        (
            level_of("S.....", "###.##", "G.....", "######", ceiling=True),
            {"width": 2},
            "a passage 1 wide; Hero is 2 wide",
        ),
        (
            level_of("..####", "S.#..G", "######", ceiling=True, portals=[Portal((1, 1), (3, 1))]),
            {"height": 2},
            "Hero doesn't fit at the portal's exit",
        ),
    ],
)
def test_obstacles(level, traits, why):
    assert find_blockage(analysis_of(level, replace(HERO, **traits)), Job()).why == why


def test_a_lift_that_only_goes_down_strands_its_rider():
    rows = ("S.....G", *["##...##"] * 5, "#######")
    down = Lift((2, 1), (2, 5), width=3, repeat="restart", wait=3)
    assert texts(level_of(*rows, lifts=[replace(down, repeat="bounce")])) == []
    [text] = texts(level_of(*rows, lifts=[down]), WALKER)
    assert text.startswith("Hero can get stuck at columns 2–4")


@pytest.mark.parametrize(
    ("rows", "checkpoints", "expected"),
    [
        (["S.a.A.G", "#######"], [Checkpoint((3, 0), "a")], []),
        (
            ["S.a.A.G", "#######"],
            [Checkpoint((5, 0))],
            ["Checkpoint 1 (column 5, row 0) leaves out key A, which Hero must hold there."],
        ),
        (
            ["." * 10 + "S.G", "#" * 13],
            [Checkpoint((0, 0))],
            [
                "Checkpoint 1 (column 0, row 0) is off the route of Hero, and the detour counts "
                "in the difficulty."
            ],
        ),
        (
            ["S.G.", "####", "###.", "####"],
            [Checkpoint((3, 2))],
            ["Hero can't reach checkpoint 1 (column 3, row 2) from the start."],
        ),
    ],
)
def test_checkpoints(rows, checkpoints, expected):
    found = texts(level_of(*rows, checkpoints=checkpoints, ceiling=True), WALKER)
    assert len(found) == len(expected)
    assert all(map(str.startswith, found, expected))


def test_a_checkpoint_that_drops_a_key_for_good_strands_the_player():
    level = level_of("S.a.A.G", "#######", checkpoints=[Checkpoint((3, 0))])
    assert texts(level, replace(WALKER, forward_only=True))[0] == (
        "Checkpoint 1 (column 3, row 0) strands Hero: no play from it reaches the goal. "
        "The difficulty ignores the checkpoints."
    )


def floors(level):
    tree = build_route_tree(analysis_of(level), Job())
    return [[(it.area.x, it.keys) for it in branch.nodes] for branch in tree.branches]


def test_the_route_tree_leaves_out_the_ground_behind_the_goal():
    assert floors(level_of("S..G...", "#######")) == [[(0, "")], [(3, "")]]


def test_the_route_tree_does_not_walk_back_with_a_key():
    level = level_of("......A.", "......A.", "S...a.AG", "#.#.####", ceiling=True)
    assert {x for branch in floors(level) for x, keys in branch if keys} == {4}


def test_the_route_tree_takes_each_floor_on_the_way_forward():
    rows = ["." * 26] * 2 + ["." * 12 + "S" + "." * 12 + "G", "##....#######.#.##########"]
    assert floors(level_of(*rows)) == [[(6, "")], [(14, ""), (16, ""), (25, "")], [(0, "")]]
    assert 0 in {
        it.area.x for it in build_route_tree(analysis_of(level_of(*rows)), Job()).dead_ends
    }
