from dataclasses import replace
from functools import partial

import pytest

from solver_core import sat
from solver_core.counting import analyze_level
from solver_core.counting.solver import LevelSolver
from solver_core.model import Cause, Level, Pack, Status
from solver_core.runtime.job import Cancelled, Job
from solver_core.sat import verification
from solver_core.sat.checks import Finding, VerifyLimits
from tests.solver_core.sat.cases import PACK, counts
from tests.solver_core.sat.test_encoding import CORRIDOR, TANK

SMALL = Pack(characters=(TANK,), levels=(CORRIDOR,))
LONG = Level("long", ("." * 12, "." * 11 + "G", "#" * 12), start=(0, 1))
AGREES, SMALLER, DISAGREES, UNCHECKED = Finding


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
    assert [(check.finding, check.z3) for check in found.checks] == [
        (AGREES, n) for n in (2, 10, 16)
    ]


def test_it_agrees_with_the_worked_cases():
    cases = counts("total", 1, 300)[::3] + counts("total", 10**12, 10**13)[::12]
    for level, character_id, total in cases:
        [found] = verify(PACK, [level.id], [character_id], limits=SHALLOW._replace(seconds=60))
        fewest, _, all_plays = found.checks
        assert not found.disagrees, found
        assert fewest.finding is AGREES
        assert all_plays.finding is (AGREES if total <= 300 else SMALLER)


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


def test_a_count_far_too_low_is_refuted_by_at_least():
    pack = replace(SMALL, levels=(LONG,))
    [found] = verify(pack, claimed=planted(pack, winning=7))
    assert (
        "at least 8 winning plays within 60 ticks, but the engine counts 7" in found.checks[1].text
    )


def test_a_larger_level_says_at_which_budget_it_was_checked():
    [found] = verify(replace(SMALL, levels=(LONG,)))
    fewest, winning, total = found.checks
    assert fewest.text == "Z3 finds a win in 11 ticks and none in fewer."
    assert (winning.finding, winning.budget, winning.z3) == (SMALLER, 13, 78)
    assert (total.finding, total.budget, total.z3) == (SMALLER, 7, 128)
    assert "Not checked at the level's budget of 60" in total.text


def test_a_faulty_engine_is_caught_at_the_smaller_budget(monkeypatch):
    count, verdict = verification.exact_count, LevelSolver.verdict
    monkeypatch.setattr(verification, "exact_count", lambda *a, **k: count(*a, **k) + 1)
    monkeypatch.setattr(LevelSolver, "verdict", lambda *a: replace(verdict(*a), fewest_moves=12))
    assert findings(replace(SMALL, levels=(LONG,))) == [DISAGREES] * 3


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
