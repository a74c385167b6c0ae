"""Long levels, memory budgets and cancellation."""

import math
import random
from dataclasses import replace

import numpy as np
import pytest

from solver_core.counting import analyze_level, exact, explore, touches
from solver_core.counting.chance import ChanceTable, clear_chances
from solver_core.counting.exact import exact_count
from solver_core.counting.graph import build_graph
from solver_core.counting.magnitude import log_count
from solver_core.errors import InvalidValueError
from solver_core.model import AGILE, RUNNER, STARTER_CHARACTERS, TANK, Character, Level, Status
from solver_core.model.results import digits
from solver_core.movement.state import unpack
from solver_core.runtime.job import Cancelled, Job
from solver_core.runtime.parallel import limited_threads
from tests.benchmarks.bench_world import world
from tests.benchmarks.levels import SCREEN, stretched

WALKER = Character("walker", jump_height=0, forward_only=True)


def corridor(length, moves):
    return Level("corridor", ("." * length + "G", "#" * (length + 1)), start=(0, 0), moves=moves)


def test_a_count_of_thousands_of_digits_is_exact():
    result = analyze_level(corridor(100, 20_000), [WALKER], ()).results["walker"]
    assert result.winning == math.comb(20_000, 100)
    shut_in = Level("cell", ("..#G", "####"), start=(0, 0), moves=20_000)
    crawler = Character("crawler", jump_height=0)
    assert analyze_level(shut_in, [crawler], ()).results["crawler"].total == 2**20_000
    assert digits(10**5000) == "1" + "0" * 5000


def test_one_path_in_a_huge_total_is_not_rounded_away():
    moves = build_graph(corridor(2000, 2000), WALKER, Job())
    assert log_count(moves, 2000, Job(), wins_only=True) == 0
    assert log_count(moves, 2000, Job(), wins_only=False) == pytest.approx(2000 * math.log10(2))
    result = analyze_level(corridor(2000, 2000), [WALKER], [1]).results["walker"]
    assert (result.status, result.winning) == (Status.OK, 1)


@pytest.mark.parametrize("wins_only", [True, False])
def test_the_magnitude_is_that_of_the_exact_count(wins_only):
    moves = build_graph(stretched(SCREEN, 90), RUNNER, Job())
    count = exact_count(moves, 700, Job(), wins_only=wins_only)
    assert log_count(moves, 700, Job(), wins_only=wins_only) == pytest.approx(math.log10(count))


def test_a_count_that_only_just_fits_in_memory_is_still_exact(monkeypatch):
    moves = build_graph(SCREEN, RUNNER, Job())
    expected = exact_count(moves, 1000, Job(), wins_only=False)
    monkeypatch.setattr(
        exact, "MAX_BYTES", 64 * len(moves.states) * (expected.bit_length() // 240 + 1)
    )
    assert exact_count(moves, 1000, Job(), wins_only=False) == expected


@pytest.mark.parametrize("ticks", [1, 7, 150])
@pytest.mark.parametrize("wins_only", [True, False])
def test_a_count_is_the_same_however_few_ticks_of_carries_fit(monkeypatch, ticks, wins_only):
    moves = build_graph(SCREEN, RUNNER, Job())
    expected, fractions = exact_count(moves, 400, Job(), wins_only=wins_only), []
    assert expected.bit_length() > 3 * exact.PLANE_BITS
    monkeypatch.setattr(exact, "_CARRY_BYTES", ticks * len(moves.states))
    job = Job(lambda fraction, _: fractions.append(round(fraction, 9)))
    assert exact_count(moves, 400, job, wins_only=wins_only) == expected
    assert fractions == sorted(fractions)
    assert fractions[-1] <= 1


def test_growing_the_arrays_changes_nothing():
    """Unreachable ground below makes the first arrays large enough. Without it they must grow."""
    flyer = replace(AGILE, jump_height=12, jump_distance=24)
    low = corridor(60, 30)
    deep = replace(low, rows=(*low.rows, *[low.rows[-1]] * 400))
    assert len(build_graph(low, flyer, Job()).states) > 20_000
    assert analyze_level(low, [flyer]) == analyze_level(deep, [flyer])


@pytest.mark.slow
def test_a_world_of_400_rooms_is_not_too_large_for_a_double_jump_and_a_dash():
    assert analyze_level(world(), [AGILE], (), counts=False).results["agile"].status is Status.OK


def test_a_field_of_the_states_is_the_same_when_unpacked_in_parts(monkeypatch):
    monkeypatch.setattr("solver_core.counting.graph._UNPACKED_AT_ONCE", 100)
    moves = build_graph(SCREEN, AGILE, Job())
    for name, whole in unpack(moves.states)._asdict().items():
        np.testing.assert_array_equal(moves.field(name), whole)


def test_a_table_that_saves_few_ticks_gives_the_same_chances_in_any_order():
    moves = build_graph(SCREEN, RUNNER, Job())
    whole = ChanceTable(moves, 100, 0.3, Job())
    sparse = ChanceTable(moves, 100, 0.3, Job(), whole_bytes=0)
    assert whole.at(1)[moves.start] == clear_chances(moves, 100, [0.3], Job())[0]
    for tick in [*range(1, 102), *random.Random(1).sample(range(1, 102), 101)]:
        reached = moves.earliest < tick
        np.testing.assert_array_equal(sparse.at(tick)[reached], whole.at(tick)[reached])


@pytest.mark.parametrize(
    ("module", "limit", "value"), [(explore, "MAX_STATES", 3000), (touches, "MAX_TOUCHES", 300)]
)
def test_a_character_past_the_memory_budget_is_too_large_alone(monkeypatch, module, limit, value):
    monkeypatch.setattr(module, limit, value)
    results = analyze_level(SCREEN, [RUNNER, AGILE]).results
    assert results["runner"].status is Status.OK
    assert results["agile"].status is Status.TOO_LARGE
    assert "Split the level" in results["agile"].detail
    assert results["agile"].difficulty(0.25) is None


def test_counts_past_the_memory_budget_leave_the_quick_figures(monkeypatch):
    monkeypatch.setattr(exact, "MAX_BYTES", 1000)
    result = analyze_level(SCREEN, [TANK]).results["tank"]
    assert (result.status, result.winning, result.total) == (Status.TOO_LARGE, None, None)
    assert analyze_level(SCREEN, [TANK], counts=False).results["tank"].clear == result.clear


def test_the_worst_legal_character_on_a_large_level_is_too_large():
    worst = Character(
        "worst", jump_height=12, jump_distance=24, air_jumps=3, dash=8, wall_jump=True, hearts=5
    )
    rows = ["." * 2000] * 148 + [".abc^^^^^+" + "." * 1989 + "G", "#" * 2000]
    analysis = analyze_level(Level("vast", rows, start=(0, 148)), [worst])
    assert analysis.results["worst"].status is Status.TOO_LARGE
    assert analysis.moves == 4340


def test_progress_rises_and_cancelling_stops_the_work():
    seen = []

    def listen(fraction, _):
        seen.append(fraction)
        if fraction > 0.5:
            job.cancel()

    job = Job(listen)
    with pytest.raises(Cancelled), limited_threads(1):  # Threads report by the clock.
        analyze_level(stretched(SCREEN, 120), STARTER_CHARACTERS, job=job)
    assert seen == sorted(seen)
    assert seen[-2] <= 0.5 < seen[-1]


@pytest.mark.parametrize(
    ("level", "detail"),
    [
        (replace(SCREEN, start=None), "no start"),
        (SCREEN.with_tiles({(39, 11): "."}), "no goal"),
        (replace(SCREEN, start=(0, 13)), "column 0, row 13"),
    ],
)
def test_an_incomplete_level_says_what_is_missing(level, detail):
    result = analyze_level(level, [TANK], [0.25]).results["tank"]
    assert (result.status, result.total, result.clear) == (Status.INCOMPLETE, 0, {0.25: 0})
    assert detail in result.detail


def test_bad_arguments_are_named():
    with pytest.raises(InvalidValueError, match=r"slip is 1\.5"):
        analyze_level(SCREEN, [TANK], [1.5])
    with pytest.raises(InvalidValueError, match="no character 'ghost'"):
        analyze_level(SCREEN, [TANK], only=["ghost"])
