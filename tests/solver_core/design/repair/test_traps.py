import random
from dataclasses import replace

import pytest

from solver_core.analysis.character_analysis import CharacterAnalysis
from solver_core.analysis.traps import find_traps
from solver_core.counting.solver import LevelSolver
from solver_core.design.repair import Outcome, remove_trap
from solver_core.model import RUNNER, TANK, Character, Pack, Rect
from solver_core.runtime.job import Job
from tests.effort import seeds
from tests.solver_core.analysis.brute_force import level_of
from tests.solver_core.design.repair.worlds import all_win, random_level, versions

WELLS = level_of(
    "................",
    "S..............G",
    "###...######.###",
    "###...######.###",
    "###...######.###",
    "################",
)


def trap_cells(level, characters):
    analysis = CharacterAnalysis(LevelSolver(level, characters), characters[0].id, Job())
    return [set(trap.cells) for trap in find_traps(analysis, Job())]


def untrap(level, near=None, characters=(TANK, RUNNER)):
    pack = Pack(levels=(level,), characters=characters)
    return remove_trap(pack, level.id, characters[0].id, near)


def test_the_trap_nearest_the_cell_goes_and_the_other_stays():
    wide, narrow = sorted(trap_cells(WELLS, [TANK]), key=len, reverse=True)
    for near, left in (((4, 0), narrow), ((13, 4), wide)):
        found = untrap(WELLS, near)
        assert (found.size, found.proved_smallest, len(found.proposals)) == (1, True, 3)
        for proposal in found.proposals:
            assert trap_cells(proposal.level, [TANK]) == [left]
            assert all_win(proposal.level, [TANK, RUNNER], ["tank", "runner"])


def test_a_deep_shaft_gets_a_lid_rather_than_a_stair():
    level = level_of("S....G", *["##.###"] * 8, "######")
    found = untrap(level)
    assert (found.size, found.proved_smallest) == (1, True)
    assert found.proposals[0].difference.cells[0][1] < 4


@pytest.mark.slow
def test_a_wide_deep_pit_gets_a_stair_with_a_proof_about_ways_out_only():
    level = level_of("S.......G", *["###....##"] * 8, "#########", locks=(Rect(0, 9, 9, 1),))
    found = untrap(level, characters=(TANK,))
    assert (found.size, found.proved_smallest) == (3, False)
    assert found.note.startswith("Proved the smallest way out within the whole level. Keeping")


def test_a_character_with_no_trap_needs_nothing():
    assert untrap(WELLS, characters=(RUNNER,)).outcome is Outcome.NOT_NEEDED


def test_a_character_that_cannot_win_is_told_so():
    found = untrap(WELLS, characters=(Character("walker", jump_height=0),))
    assert found.outcome is Outcome.NONE_FOUND
    assert "must be able to win" in found.note


def test_a_locked_trap_stays():
    found = untrap(replace(WELLS, locks=(Rect(0, 0, 16, 6),)))
    assert found.outcome is Outcome.NONE_FOUND


def check_against_brute_force(seed):
    """The size of the proved repair of a random level's first trap, or 0."""
    level = random_level(random.Random(seed), 6, 7)
    hero = (Character("hero", jump_height=1, jump_distance=3, hearts=2),)
    if not (all_win(level, hero, ["hero"]) and (traps := trap_cells(level, hero))):
        return 0
    others = set().union(*traps[1:])

    def is_mended(version):
        return all_win(version, hero, ["hero"]) and all(
            t <= others for t in trap_cells(version, hero)
        )

    found = untrap(level, characters=hero)
    assert all(is_mended(proposal.level) for proposal in found.proposals)
    if found.bound.at_least > 1:
        assert not any(map(is_mended, versions(level, 1)))
    return found.size * found.proved_smallest


def test_no_smaller_repair_exists_on_random_levels():
    sizes = [check_against_brute_force(seed) for seed in seeds(150)]
    assert {1, 2} <= set(sizes)
