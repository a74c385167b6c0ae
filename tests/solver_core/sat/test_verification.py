from dataclasses import replace
from functools import partial
from itertools import islice

import pytest

from solver_core import sat
from solver_core.counting import analyze_level, solver
from solver_core.counting.solver import LevelSolver
from solver_core.model import Cause, Level, Pack, Status
from solver_core.movement.movers import movers_of
from solver_core.runtime.job import Cancelled, Job
from solver_core.sat import verification
from solver_core.sat.checks import Finding, RecountMethod, VerifyLimits, tally
from solver_core.sat.resource_limit import OutOfTime
from solver_core.sat.slices import count_in_slices
from tests.benchmarks.levels import SCREEN
from tests.solver_core.sat.cases import PACK, counts
from tests.solver_core.sat.test_encoding import CORRIDOR, TANK

SMALL = Pack(characters=(TANK,), levels=(CORRIDOR,))
LONG = Level("long", ("." * 12, "." * 11 + "G", "#" * 12), start=(0, 1))
LONGER = replace(SMALL, levels=(replace(LONG, moves=100),))
LATE_ENEMIES = tuple(replace(enemy, offset=1) for enemy in SCREEN.enemies)
AGREES, IN_REMAINDER, SMALLER, DISAGREES, UNCHECKED = Finding
Z3, SLICES = RecountMethod


def findings(pack, **options):
    [found] = verify(pack, **options)
    return [check.finding for check in found.checks]


def planted(pack, **wrong):
    [level] = pack.levels
    analysis = analyze_level(level, pack.characters)
    return {
        level.id: replace(analysis, results={"tank": replace(analysis.results["tank"], **wrong)})
    }


SHALLOW = VerifyLimits(plays=200)
verify = partial(sat.verify, limits=SHALLOW)


def test_a_small_level_is_recounted_in_full():
    [found] = verify(SMALL)
    assert [(check.finding, check.method, check.recount) for check in found.checks] == [
        (AGREES, Z3, n) for n in (2, 10, 16)
    ]


def test_it_agrees_with_the_worked_cases():
    cases = counts("total", 1, 300)[::5] + counts("total", 10**12, 10**13)[::12]
    for level, character_id, total in cases:
        [found] = verify(PACK, [level.id], [character_id], limits=SHALLOW._replace(seconds=60))
        assert {check.finding for check in found.checks} == {AGREES}, found
        assert found.checks[2].method is (Z3 if total <= SHALLOW.plays else SLICES)


@pytest.mark.parametrize(
    ("wrong", "expected"),
    [
        ({"winning": 9}, [AGREES, DISAGREES, AGREES]),
        ({"winning": 11}, [AGREES, DISAGREES, AGREES]),
        ({"winning": 10**5000}, [AGREES, DISAGREES, AGREES]),
        ({"total": 0}, [AGREES, AGREES, DISAGREES]),
        ({"total": 17}, [AGREES, AGREES, DISAGREES]),
        ({"fewest_moves": 1}, [DISAGREES, AGREES, AGREES]),
        ({"fewest_moves": 3}, [DISAGREES, AGREES, AGREES]),
        (
            {"status": Status.UNBEATABLE, "cause": Cause.MOVES, "fewest_moves": None, "winning": 0},
            [DISAGREES, DISAGREES, AGREES],
        ),
    ],
    ids=lambda value: ",".join(value) if isinstance(value, dict) else "",
)
def test_a_planted_wrong_figure_is_caught(wrong, expected):
    assert findings(SMALL, claimed=planted(SMALL, **wrong)) == expected


def test_a_planted_win_on_an_unbeatable_level_is_caught():
    pack = SMALL.with_level(replace(CORRIDOR, moves=1))
    claimed = planted(pack, status=Status.OK, cause=None, fewest_moves=1, winning=1)
    assert findings(pack, claimed=claimed) == [DISAGREES, DISAGREES, AGREES]


def with_passes(monkeypatch, count):
    """Time runs out after this many passes of the recount in slices."""

    def cut_short(*arguments):
        yield from islice(count_in_slices(*arguments), count)
        raise OutOfTime

    monkeypatch.setattr(verification, "count_in_slices", cut_short)


def test_a_full_size_level_is_recounted_in_slices_and_says_so():
    [found] = verify(Pack(levels=(SCREEN,)), None, ["runner"])
    result = analyze_level(SCREEN, Pack().characters).results["runner"]
    assert [(check.finding, check.method, check.recount) for check in found.checks] == [
        (AGREES, Z3, 38),
        (AGREES, SLICES, result.winning),
        (AGREES, SLICES, result.total),
    ]
    assert found.checks[1].summary == "agrees in slices: 7.8×10⁷²"
    assert tally([found]) == "Of 3 figures: 3 confirmed in full (2 in slices, not by Z3)."


def test_a_count_that_is_wrong_in_its_last_digit_is_caught():
    claimed = planted(LONGER, total=2**100 + 1)
    [found] = verify(LONGER, claimed=claimed)
    assert [check.finding for check in found.checks] == [AGREES, AGREES, DISAGREES]
    assert "but the engine" in found.checks[2].text


@pytest.mark.parametrize(("error", "finding"), [(0, IN_REMAINDER), (1 << 60, DISAGREES)])
def test_with_time_for_one_pass_the_remainders_are_compared(monkeypatch, error, finding):
    with_passes(monkeypatch, 1)
    winning = analyze_level(LONGER.levels[0], [TANK]).results["tank"].winning
    [found] = verify(LONGER, claimed=planted(LONGER, winning=winning + error))
    check = found.checks[1]
    assert (check.finding, check.recount) == (finding, winning % check.modulus)


def test_with_no_time_for_slices_it_says_at_which_budget_it_was_checked(monkeypatch):
    with_passes(monkeypatch, 0)
    [found] = verify(replace(SMALL, levels=(LONG,)))
    fewest, winning, total = found.checks
    assert fewest.text == "Z3 finds a win in 11 ticks and none in fewer."
    assert (winning.finding, winning.budget, winning.recount) == (SMALLER, 13, 78)
    assert (total.finding, total.budget, total.recount) == (SMALLER, 6, 64)
    assert "Not checked at the level's budget of 60" in total.text


@pytest.mark.parametrize("passes", [0, None])
def test_a_faulty_engine_is_caught_by_either_method(monkeypatch, passes):
    with_passes(monkeypatch, passes)
    count, verdict = verification.exact_count, LevelSolver.verdict
    monkeypatch.setattr(verification, "exact_count", lambda *a, **k: count(*a, **k) + 1)
    monkeypatch.setattr(LevelSolver, "verdict", lambda *a: replace(verdict(*a), fewest_moves=12))
    assert findings(replace(SMALL, levels=(LONG,))) == [DISAGREES] * 3


@pytest.mark.parametrize(
    "fault",
    [
        lambda graph: graph._replace(enemies=movers_of(LATE_ENEMIES)),
        lambda graph: graph._replace(
            touches=graph.touches._replace(values=graph.touches[1] & 65534)
        ),
        lambda graph: graph._replace(to_win=graph.to_win + 2, nearest_win=graph.nearest_win + 2),
    ],
    ids=["enemies a step late", "stomps missed", "too much pruned"],
)
def test_slices_catch_a_fault_in_what_the_sweeps_read(monkeypatch, fault):
    build = solver.build_graph
    monkeypatch.setattr(solver, "build_graph", lambda *a, **k: fault(build(*a, **k)))
    [found] = verify(Pack(levels=(replace(SCREEN, moves=60),)), None, ["runner"])
    assert (found.checks[1].finding, found.checks[1].method) == (DISAGREES, SLICES)


def test_with_no_time_nothing_is_claimed():
    [found] = verify(SMALL, limits=VerifyLimits(seconds=0))
    assert {check.text for check in found.checks} == {"Not checked: it might not fit in 0 s."}


def test_with_no_memory_nothing_is_claimed_not_even_a_budget():
    [found] = verify(replace(SMALL, levels=(LONG,)), limits=VerifyLimits(graph_bytes=100))
    assert found.moves is None
    assert {check.text for check in found.checks} == {"Not checked: it might not fit in 500 MB."}


def test_a_draft_is_not_checked_and_says_why():
    [found] = verify(SMALL.with_level(replace(CORRIDOR, start=None)))
    assert {(c.finding, c.text) for c in found.checks} == {
        (UNCHECKED, "Not checked. The level has no start.")
    }


def test_cancel_is_not_taken_for_a_time_out():
    job = Job(on_partial=lambda _: job.cancel())
    with pytest.raises(Cancelled):
        verify(PACK, job=job, limits=VerifyLimits(seconds=0.2))
