from dataclasses import replace

import pytest

from solver_core.counting.jump_reach import jump_reach
from solver_core.model import AGILE, RUNNER, TANK
from tests.solver_core.analysis.brute_force import HERO, analysis_of, level_of

CHARACTERS = [TANK, RUNNER, replace(AGILE, wall_jump=False), replace(HERO, jump_height=0)]


@pytest.mark.parametrize("character", CHARACTERS)
def test_the_widest_gap_is_cleared_and_no_wider_one(character):
    def clears(width):
        rows = ["S" + "." * (width + 1) + "G", *["#" + "." * width + "##"] * 8]
        return analysis_of(level_of(*rows), character).can_win

    assert clears(jump_reach(character).widest_gap)
    assert not clears(jump_reach(character).widest_gap + 1)


@pytest.mark.parametrize("character", CHARACTERS[:3])
def test_the_highest_wall_is_cleared_and_no_higher_one(character):
    def clears(height):
        rows = ["....G", *["...##"] * (height - 1), "S..##", "#####"]
        return analysis_of(level_of(*rows), character).can_win

    assert clears(jump_reach(character).highest_wall)
    assert not clears(jump_reach(character).highest_wall + 1)
