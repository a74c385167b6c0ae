from dataclasses import replace

import pytest

from solver_core.analysis.inspection import level_problems
from solver_core.analysis.problems import ProblemKind
from solver_core.counting.solver import LevelSolver
from solver_core.fitting import fitted_character
from solver_core.model import Character, Level, Physics, Rect
from solver_core.runtime.job import Job

# An easy gap of 2, and then one of 5.
GAPS = Level("gaps", ("...............G", "###..###.....###"), start=(0, 0))
WALL = Level("wall", ("......G", *["....###"] * 3, "#######"), start=(0, 3))


def hero(gap=5.5, height=2.5):
    """Its true jump is that wide and that high, in tiles."""
    physics = Physics(tile=1, run=8, jump_height=height, time_to_apex=(gap - 1) / 16)
    return fitted_character(Character("hero", name="Hero"), physics)


def marginal(level, character):
    return level_problems(LevelSolver(level, [character]), Job(), {ProblemKind.MARGINAL})


@pytest.mark.parametrize(("gap", "words"), [(5.1, "only just wins"), (4.9, "only just fails")])
def test_the_gap_that_decides_is_pointed_at(gap, words):
    [problem] = marginal(GAPS, hero(gap))
    assert words in problem.text
    assert "from column 7, row 0 to column 13, row 0" in problem.text
    assert (problem.place, problem.is_error) == (Rect(7, 0, 7, 1), False)


@pytest.mark.parametrize(("height", "words"), [(3.1, "only just wins"), (2.9, "only just fails")])
def test_a_wall_can_decide(height, words):
    [problem] = marginal(WALL, hero(height=height))
    assert words in problem.text
    assert (problem.place.y, problem.place.height) == (0, 4)


def test_a_jump_straight_into_the_goal_can_decide():
    [problem] = marginal(Level("leap", ("......G", "#......"), start=(0, 0)), hero(5.1))
    assert problem.place == Rect(0, 0, 7, 1)


@pytest.mark.parametrize("gap", [4.7, 5.3, 6.1])
def test_a_verdict_with_room_to_spare_is_not_marginal(gap):
    assert not marginal(GAPS, hero(gap))


def test_arcs_that_are_not_those_of_its_physics_have_no_margin():
    assert not marginal(GAPS, replace(hero(5.1), physics=None))
    assert not marginal(GAPS, replace(hero(5.1), rise=(1, 1), descent=(0, 1, 1)))
