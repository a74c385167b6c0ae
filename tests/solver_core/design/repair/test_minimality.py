"""Against brute force: a size that is claimed as a bound really is one, and it is met."""

import random
from dataclasses import replace

import pytest

from solver_core.design.repair import Outcome, make_beatable
from solver_core.design.repair.work_meter import RepairLimits
from solver_core.model import Pack
from tests.effort import seeds
from tests.solver_core.design.repair.worlds import (
    all_win,
    busy_world,
    kept_clear,
    random_character,
    random_level,
    versions,
)

QUICK = RepairLimits(to_guess=200_000, to_prove=300_000, to_find_any=300_000)


def plain_case(seed, width=6, height=4):
    chance = random.Random(seed)
    level = replace(random_level(chance, width, height), moves=chance.choice((None, None, 6, 8)))
    return level, (random_character(chance), random_character(chance, "other"))


def busy_case(seed, width=6, height=4):
    level, character = busy_world(random.Random(seed), width, height)
    return level, (character,)


def check_against_brute_force(level, characters, deepest=2):
    """Returns the repairs, after trying every smaller set of up to `deepest` changes."""
    must_win = ["hero", *(c.id for c in characters[1:] if all_win(level, characters, [c.id]))]
    pack = Pack(levels=(level,), characters=characters)
    found = make_beatable(pack, level.id, "hero", limits=QUICK)
    assert (found.outcome is Outcome.NOT_NEEDED) == all_win(level, characters, ["hero"])
    for proposal in found.proposals:
        assert proposal.difference.size == found.size
        assert all_win(proposal.level, characters, must_win)
        filled = {cell for cell, _, new in proposal.difference.tiles if new != "."}
        assert filled.isdisjoint(kept_clear(level, characters))
    if found.bound:
        assert found.bound.window.is_whole
        for size in range(1, int(min(max(found.bound.at_least, found.size) - 1, deepest)) + 1):
            smaller = versions(level, size, characters)
            assert not any(all_win(each, characters, must_win) for each in smaller), size
    return found


@pytest.mark.slow
def test_no_smaller_repair_exists_on_random_levels():
    quick = set(seeds(28)) - {5, 14, 19}  # Brute force takes a minute on these.
    results = [check_against_brute_force(*plain_case(seed)) for seed in sorted(quick)]
    proved = [found.size for found in results if found.proved_smallest]
    assert sum(size > 1 for size in proved) >= 5
    assert max(proved) >= 3


def test_no_smaller_repair_exists_among_lifts_portals_slopes_and_water():
    unbeatable = (3, 7, 8, 12, 13, 18, 20, 28)
    results = [check_against_brute_force(*busy_case(seed)) for seed in unbeatable]
    assert all(found.proved_smallest for found in results)
    assert sum(found.size > 1 for found in results) >= 4
