"""Against brute force: a size that is claimed as a bound really is one, and it is met."""

import random
from dataclasses import replace

from solver_core.design.repair import Outcome, make_beatable
from solver_core.model import Pack
from tests.solver_core.design.repair.worlds import all_win, random_character, random_level, versions


def check_against_brute_force(seed, width=6, height=4, deepest=2):
    """Returns the repairs, after trying every smaller set of up to `deepest` changes."""
    chance = random.Random(seed)
    level = replace(random_level(chance, width, height), moves=chance.choice((None, None, 6, 8)))
    characters = random_character(chance), random_character(chance, "other")
    must_win = ["hero", "other"] if all_win(level, characters, ["other"]) else ["hero"]
    found = make_beatable(Pack(levels=(level,), characters=characters), level.id, "hero")
    assert (found.outcome is Outcome.NOT_NEEDED) == all_win(level, characters, ["hero"])
    for proposal in found.proposals:
        assert proposal.difference.size == found.size
        assert all_win(proposal.level, characters, must_win)
    if found.bound:
        assert found.bound.window.is_whole
        for size in range(1, int(min(max(found.bound.at_least, found.size) - 1, deepest)) + 1):
            repairs = (
                each for each in versions(level, size) if all_win(each, characters, must_win)
            )
            assert next(repairs, None) is None, (seed, size)
    return found


def test_no_smaller_repair_exists_on_random_levels():
    results = [check_against_brute_force(seed) for seed in range(28)]
    proved = [found.size for found in results if found.proved_smallest]
    assert sum(size > 1 for size in proved) >= 5
    assert max(proved) >= 3
