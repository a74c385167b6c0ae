from dataclasses import replace

import numpy as np
import pytest

from solver_core.analysis.ghosts import sample_crowd
from solver_core.calibration.calibrate import calibrate
from solver_core.calibration.result import with_skill
from solver_core.calibration.slip_fit import ANALYSED_SLIPS, Outcomes, chance_curve
from solver_core.counting import analyze_level
from solver_core.counting.chance import ChanceTable
from solver_core.counting.solver import LevelSolver
from solver_core.errors import InvalidValueError
from solver_core.formats.attempts import Recording
from solver_core.model import TANK, Checkpoint, Level, Pack, Skill
from solver_core.model.attempts import RecordedAttempt
from solver_core.runtime.job import Job


def course(id_, ground, **fields):
    sky = "." * len(ground)
    return Level(id_, (sky, sky, sky[:-1] + "G", ground), start=(0, 2), **fields)


LEVELS = (
    course("easy", "###.###"),
    course("middling", "###...###..##"),
    course("hard", "##....#....#....##"),
)
LEGS = course(
    "legs", "##....###....###...##", checkpoints=(Checkpoint((7, 2)), Checkpoint((14, 2)))
)
PACK = Pack(characters=(TANK,), levels=(*LEVELS, LEGS, course("chasm", "#.........#")))


def result_of(level, slips):
    return analyze_level(level, [TANK], slips, counts=False).results["tank"]


def tally(level_id, wins, losses, leg=None):
    return [RecordedAttempt(level_id, "tank", won, leg) for won in [True] * wins + [False] * losses]


def fitted(attempts):
    return calibrate(PACK, Recording(attempts), Job())


def test_plays_made_tick_by_tick_give_back_their_slip():
    attempts = []
    for seed, level in enumerate(LEVELS):
        solver = LevelSolver(level, [TANK])
        table = ChanceTable(solver.graph("tank", Job()), solver.budget(Job()), 0.33, Job())
        plays = sample_crowd(table, 1000, seed, Job())
        attempts += [RecordedAttempt(level.id, "tank", play.won) for play in plays]
    found = fitted(attempts)
    assert found.fit.low < 0.33 < found.fit.high < found.fit.low + 0.06
    assert (found.hold_out.beats_constant, found.hold_out.closer) == (True, 3)
    for rate in found.rates:
        exact = result_of(rate.level, [found.fit.slip]).clear[found.fit.slip]
        assert rate.predicted == pytest.approx(exact, abs=0.005)


@pytest.mark.parametrize("slip", [0.07, 0.27, 0.55])
def test_the_interval_holds_the_true_slip_about_19_times_in_20(slip):
    curves = [chance_curve(result_of(level, ANALYSED_SLIPS).clear) for level in LEVELS]
    chances = [result_of(level, [slip]).clear[slip] for level in LEVELS]
    random = np.random.default_rng(0)
    fits = [Outcomes(curves, [60] * 3, random.binomial(60, chances)).fit() for _ in range(600)]
    assert 0.93 <= np.mean([fit.low <= slip <= fit.high for fit in fits]) <= 0.985
    assert np.median([fit.slip for fit in fits]) == pytest.approx(slip, abs=0.01)


def test_with_checkpoints_an_attempt_is_a_life_or_a_try_at_one_leg():
    chances = [leg.clear[0.3] for leg in result_of(LEGS, [0.3]).legs]
    losses = (np.random.default_rng(0).geometric(chances, (2000, 3)) - 1).sum(axis=0).tolist()
    lives = tally("legs", 2000, sum(losses))
    tries = [each for leg, lost in enumerate(losses) for each in tally("legs", 2000, lost, leg)]
    for attempts in (lives, tries):
        found = fitted(attempts)
        assert found.fit.slip == pytest.approx(0.3, abs=0.01)
        assert (len(found.rates), found.hold_out) == (1, None)


def test_a_win_on_an_unbeatable_level_is_reported_and_moves_nothing():
    usual = tally("middling", 30, 20)
    found = fitted(usual + tally("chasm", 2, 5))
    assert (found.fit, found.attempts) == (fitted(usual).fit, 50)
    assert found.warnings[0].startswith("Tank won “chasm” 2 times, yet it is counted as unbeatable")
    assert found.rates[-1].predicted is None
    with pytest.raises(InvalidValueError, match="Left out: 5 attempts by Tank at “chasm”"):
        fitted(tally("chasm", 0, 5))


def test_players_who_find_every_level_alike_are_better_told_by_a_constant():
    found = fitted([each for level in LEVELS for each in tally(level.id, 100, 100)])
    assert (found.hold_out.beats_constant, found.hold_out.constant_error) == (False, 0)
    assert "does not beat a constant" in found.findings[0]
    assert "No one slip explains" in found.findings[1]
    assert found.fit.high - found.fit.low > 0.2


def test_a_few_wins_give_an_open_interval():
    found = fitted(tally("easy", 2, 0))
    assert found.fit.low == 0
    assert "say little about the slip" in found.findings[1]


@pytest.mark.parametrize("count", [1, 2, 3])
def test_a_new_skill_leaves_the_regular_one_alone(count):
    pack = replace(PACK, skills=tuple(Skill(f"s{n}", n / 10) for n in range(count)))
    added = with_skill(with_skill(pack, "Ours", 0.5), "ours", 0.6)
    assert set(added.skills) == {*pack.skills, Skill("Ours", 0.6)}
    assert added.regular_skill == pack.regular_skill
