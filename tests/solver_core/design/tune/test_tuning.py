from dataclasses import replace
from random import Random
from statistics import fmean

import pytest
from hypothesis import given, settings

from solver_core.design.evaluator import LevelEvaluator
from solver_core.design.tune.candidates import easing_edits, hardening_edits
from solver_core.design.tune.edit import edited
from solver_core.design.tune.goals import TuningMode, to_difficulty, to_the_curve
from solver_core.design.tune.level_features import LevelFeatures
from solver_core.design.tune.offers import tune_level
from solver_core.errors import InvalidValueError
from solver_core.formats.importer import import_files
from solver_core.model import RUNNER, Level, Pack, Rect, TargetCurve, Tile
from solver_core.runtime.job import Job
from tests.solver_core.design.generate.checks import assert_valid, difficulties
from tests.solver_core.design.tune.levels import DRAWN, PACK
from tests.strategies import levels


def measured(level):
    return difficulties(level, PACK.characters)


@pytest.fixture
def now():
    return fmean(measured(DRAWN))


@pytest.mark.parametrize(
    ("mode", "change"), [(TuningMode.EASIER, -0.12), (TuningMode.HARDER, 0.12)]
)
def test_a_step_offers_different_small_changes_with_true_figures(mode, change, now):
    offer, met = tune_level(PACK, "drawn", mode)
    assert met
    assert len({each.level for each in offer.proposals}) > 1
    for each in offer.proposals:
        assert fmean(measured(each.level)) == pytest.approx(now + change, abs=0.05)
        assert each.after.difficulties(0.25) == measured(each.level)
        assert each.before.difficulties(0.25) == measured(DRAWN)
        assert 1 <= len(each.changes) <= 3
        assert (each.level.start, each.level.find(Tile.GOAL)) == (DRAWN.start, [(38, 6)])
        assert_valid(each.level, PACK.characters)


@pytest.mark.parametrize("target", [0.02, 0.45, 0.8])
def test_it_reaches_a_difficulty(target):
    offer, met = tune_level(PACK, "drawn", to_difficulty(PACK, "drawn", target))
    assert met
    assert fmean(measured(offer.proposals[0].level)) == pytest.approx(target, abs=0.03)


def test_evening_out_narrows_the_gap_and_keeps_the_mean():
    before = measured(DRAWN)
    after = measured(tune_level(PACK, "drawn", TuningMode.EVEN).offer.proposals[0].level)
    assert abs(before[0] - before[1]) > 0.2
    assert abs(after[0] - after[1]) < 0.05
    assert fmean(after) == pytest.approx(fmean(before), abs=0.05)


@pytest.mark.slow
def test_the_curve_gives_each_character_its_target():
    curve = TargetCurve(((0, 0.9), (1, 0.25)), 0.05, {"tank": -0.15})
    pack = replace(PACK, levels=(replace(DRAWN, id="first"), DRAWN), target=curve)
    offer, met = tune_level(pack, "drawn", to_the_curve(pack, "drawn"))
    tank, runner = measured(offer.proposals[0].level)
    assert met
    assert (tank, (tank + runner) / 2) == pytest.approx((0.1, 0.175), abs=0.05)


@pytest.mark.parametrize("mode", [TuningMode.EASIER, TuningMode.HARDER])
def test_locks_are_respected(mode):
    lock = Rect(0, 0, 22, 9)
    offer, _ = tune_level(PACK.with_level(replace(DRAWN, locks=(lock,))), "drawn", mode)
    assert offer.proposals
    assert not any(lock.covers(cell) for each in offer.proposals for cell in each.difference.cells)


def test_a_level_that_is_all_locked_is_an_honest_miss():
    pack = PACK.with_level(replace(DRAWN, locks=(Rect(0, 0, 40, 9),)))
    offer, met = tune_level(pack, "drawn", to_difficulty(pack, "drawn", 0.1))
    assert (offer.proposals, met) == ((), False)
    assert offer.note.startswith("Missed: the target is 10% ± 3")


def test_a_level_on_target_is_left_alone(now):
    offer, met = tune_level(PACK, "drawn", to_difficulty(PACK, "drawn", now))
    assert (offer.proposals, met) == ((), True)


def test_the_seed_alone_settles_the_changes():
    one, many = (tune_level(PACK, "drawn", TuningMode.HARDER, workers=count) for count in (1, 4))
    assert one == many


def test_only_those_that_it_is_meant_for_count():
    pack = PACK.with_level(replace(DRAWN, characters=("runner",)))
    offer, _ = tune_level(pack, "drawn", to_difficulty(pack, "drawn", 0.5))
    assert offer.proposals[0].after.results["runner"].difficulty(0.25) == pytest.approx(
        0.5, abs=0.03
    )


def test_a_blocked_character_is_named_when_the_target_is_out_of_reach():
    walled = DRAWN.with_tiles(dict.fromkeys(Rect(20, 3, 1, 4).cells(), Tile.SOLID))
    pack = PACK.with_level(walled)
    offer, met = tune_level(pack, "drawn", to_difficulty(pack, "drawn", 0.2))
    assert not met
    assert "Tank cannot win" in offer.note


def test_a_character_that_the_changes_let_through_is_not_called_blocked():
    wide = Level("wide", ("." * 20,) * 3 + ("." * 18 + "G.", "#####......#########"), start=(0, 3))
    pack = replace(PACK, levels=(wide,))
    offer, met = tune_level(pack, "wide", to_difficulty(pack, "wide", 0.3), slip=1)
    assert not met
    assert offer.proposals[0].after.results["tank"].fewest_moves
    assert "cannot win" not in offer.note


def test_a_draft_is_refused():
    with pytest.raises(InvalidValueError, match=r"Drawn cannot be tuned for tank. .* no start"):
        tune_level(PACK.with_level(replace(DRAWN, start=None)), "drawn", TuningMode.EASIER)


@settings(max_examples=25)
@given(levels())
def test_every_edit_of_any_level_changes_it_and_spares_what_must_stay(level):
    evaluator = LevelEvaluator(level, (RUNNER,), Job())
    if not evaluator.ids or not evaluator.can_win("runner"):
        return
    features = LevelFeatures(evaluator, 0.25, Job())
    for edit in filter(
        features.allows, (*easing_edits(features), *hardening_edits(features, Random(0)))
    ):
        changed = edited(level, [edit])
        assert changed != level
        assert features.relevance(edit) >= 0
        for tile in "GabcABCH!o":
            assert changed.find(Tile(tile)) == level.find(Tile(tile))


@pytest.mark.slow
def test_an_imported_level(shared_levels):
    mario = import_files([shared_levels / "vglc/smb/mario-1-1.txt"]).pack.levels[0]
    pack = Pack(characters=(RUNNER,), levels=(mario,))
    offer, met = tune_level(pack, mario.id, to_difficulty(pack, mario.id, 0.3))
    assert met
    assert difficulties(offer.proposals[0].level, (RUNNER,)) == [pytest.approx(0.3, abs=0.03)]
