from dataclasses import replace

from hypothesis import example, given

from solver_core.counting import analyze_level
from solver_core.counting.jump_reach import jump_reach
from solver_core.model import AGILE, RUNNER, TANK, Character, Level, Status
from tests.effort import examples
from tests.strategies import characters

HOPPER = Character("hopper", rise=(0,), descent=(2, 0, 1), air_rise=(3,), air_jumps=1)
LATE = Character("late", width=3, late_jump=True, rise=(4, 2), descent=(1, 3), dash=2)


def wins(character, rows, start):
    level = Level("test", tuple(rows), start=start, moves=400)
    result = analyze_level(level, [replace(character, wall_jump=False)], (), counts=False)
    return result.results[character.id].status is Status.OK


@examples(25)
@given(characters())
@example(TANK)
@example(AGILE)
@example(HOPPER)
@example(LATE)
@example(replace(RUNNER, jump_height=0, width=2, dash=3, air_jumps=1))
def test_the_widest_gap_and_the_highest_wall_are_cleared_and_nothing_more(character):
    gap, wall = jump_reach(character)

    def crosses(width):
        pit = ["#" * 4 + "." * width + "#" * 6] * min(wall + 6, 60)
        return wins(character, ["." * (width + 9) + "G", *pit], (0, 0))

    def climbs(height):
        rows = ["." * 10 + "G", *["." * 5 + "#" * 6] * height, "#" * 11]
        return wins(character, rows, (0, height))

    assert (crosses(gap), crosses(gap + 1)) == (True, False)
    assert (climbs(wall), climbs(wall + 1)) == (True, False)


def test_the_longest_arcs_reach_further_than_any_level_is_wide():
    glider = Character("glider", rise=(16,) * 64, descent=(0,) * 63 + (1,), air_jumps=3)
    assert jump_reach(glider) == (4 * (64 + 63) + 4 * 1024, 4 * 1024)
