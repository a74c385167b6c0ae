import random
from dataclasses import replace
from functools import cache
from statistics import fmean

import pytest

from solver_core.analysis.ghosts import sample_crowd
from solver_core.counting import analyze_level
from solver_core.counting.chance import ChanceTable
from solver_core.counting.solver import LevelSolver
from solver_core.design.tune.variants import make_variants, with_variants
from solver_core.model import RUNNER, Level, Pack
from solver_core.playtest.adapt import PROBE_SLIPS, Attempt, estimate_slip, pick_variant
from solver_core.runtime.job import Job


def pits(level_id, count, width, **more):
    floor = "####" + ("." * width + "####") * count
    sky = "." * len(floor)
    return Level(level_id, (*[sky] * 5, sky[1:] + "G", floor), start=(0, 5), **more)


PACK = Pack(
    characters=(RUNNER,),
    levels=(pits("pits", 2, 5),),
    variants=(
        pits("easier", 2, 3, variant_of="pits", variant_slip=0.4),
        pits("harder", 4, 6, variant_of="pits", variant_slip=0.1),
        pits("unmarked", 1, 1, variant_of="pits"),
    ),
)
PLAIN = replace(PACK, variants=())


@cache
def clear_of(level):
    return analyze_level(level, [RUNNER], PROBE_SLIPS, counts=False).results[RUNNER.id].clear


@cache
def outcomes_of(level, slip):
    """Whether each of many simulated plays wins."""
    solver, job = LevelSolver(level, [RUNNER]), Job()
    table = ChanceTable(solver.graph(RUNNER.id, job), solver.budget(job), slip, job)
    return [route.won for route in sample_crowd(table, 3000, 0, job)]


def play(pack, slip, count, seed):
    rng, attempts = random.Random(seed), []
    for _ in range(count):
        level = pack.levels[0]
        if pack.variants:
            level = pick_variant(pack, level.id, estimate_slip(attempts).slip)
        attempts.append(Attempt(clear_of(level), rng.choice(outcomes_of(level, slip))))
    return attempts


@pytest.mark.parametrize("slip", [0.1, 0.22, 0.4, 0.55])
def test_the_estimate_converges_and_its_range_is_honest(slip):
    players = [play(PLAIN, slip, 200, seed) for seed in range(20)]
    early, late = ([estimate_slip(each[:count]) for each in players] for count in (5, 200))
    errors = [fmean(abs(each.slip - slip) for each in found) for found in (early, late)]
    assert errors[1] < min(0.025, errors[0])
    assert fmean(each.high - each.low for each in late) < 0.09
    assert fmean(each.low <= slip <= each.high for each in late) >= 0.6


def test_picking_variants_evens_out_the_clear_rates():
    def spread(pack):
        rates = [
            fmean(attempt.won for seed in range(12) for attempt in play(pack, slip, 40, seed))
            for slip in (0.1, 0.25, 0.4)
        ]
        return max(rates) - min(rates)

    made = make_variants(PLAIN, "pits", workers=1).proposals
    adaptive = with_variants(PLAIN, (each.level for each in made))
    assert spread(adaptive) < 0.2 < 0.5 < spread(PLAIN)


def test_with_nothing_to_go_on_the_player_is_taken_for_regular():
    unbeatable, too_large = Attempt({0.1: 0.0, 0.4: 0.0}, False), Attempt({}, True)
    estimate = estimate_slip([unbeatable, too_large])
    assert estimate == estimate_slip([])
    assert estimate.attempts == 0
    assert estimate.low < 0.1 < 0.4 < estimate.high
    assert pick_variant(PACK, "pits", estimate.slip).id == "pits"


@pytest.mark.parametrize(
    ("slip", "picked"), [(0, "harder"), (0.17, "harder"), (0.3, "pits"), (0.9, "easier")]
)
def test_the_variant_for_the_nearest_slip_is_picked(slip, picked):
    assert pick_variant(PACK, "pits", slip).id == picked
    assert pick_variant(PLAIN, "pits", slip).id == "pits"
