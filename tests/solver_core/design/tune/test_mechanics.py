from dataclasses import replace
from random import Random

import pytest

from solver_core.analysis.character_analysis import NoPlaysError
from solver_core.analysis.difference import Difference
from solver_core.design.clearance import reserved_cells
from solver_core.design.evaluator import LevelEvaluator
from solver_core.design.tune.candidates import easing_edits, hardening_edits
from solver_core.design.tune.checkpoints import new_checkpoints
from solver_core.design.tune.edit import edited
from solver_core.design.tune.goals import TuningMode
from solver_core.design.tune.level_features import LevelFeatures
from solver_core.design.tune.lifts import lift_edits
from solver_core.design.tune.offers import tune_level
from solver_core.model import Checkpoint, Level, Lift, Pack, Rect, Tile
from solver_core.runtime.job import Job
from tests.solver_core.design.generate.checks import difficulties
from tests.solver_core.design.tune.levels import FERRY, HERO
from tests.strategies import busy_level

PITS = Level(
    "pits",
    ("." * 50, "." * 14 + "a" + "." * 31 + "A..G", "####.." * 7 + "#" * 8),
    start=(0, 1),
    ceiling=True,
).with_tiles({(46, 0): Tile.DOOR_A, (14, 0): Tile.KEY_A})


def features_of(level, character=HERO):
    return LevelFeatures(LevelEvaluator(level, [character], Job()), 0.25, Job())


def tuned(level, mode):
    offer, _ = tune_level(Pack(levels=(level,), characters=(HERO,)), level.id, mode)
    return offer.proposals


def test_difficulty_is_measured_by_legs():
    level = replace(PITS, checkpoints=[Checkpoint((25, 1), "a")])
    [chance] = LevelEvaluator(level, [HERO], Job()).chances(0.25)
    assert (1 - chance,) == pytest.approx(difficulties(level, [HERO]))
    assert chance > LevelEvaluator(PITS, [HERO], Job()).chances(0.25)[0] + 0.02


@pytest.mark.parametrize(("mode", "sign"), [(TuningMode.EASIER, -1), (TuningMode.HARDER, 1)])
def test_a_lift_is_changed_where_the_rest_is_locked(mode, sign):
    level = replace(FERRY, locks=(Rect(0, 0, 16, 2), Rect(0, 2, 3, 1), Rect(13, 2, 3, 1)))
    best = tuned(level, mode)[0]
    assert [type(change.new) for change in best.difference.entities] == [Lift]
    assert sign * (best.after.difficulty(0.25) - best.before.difficulty(0.25)) > 0.02


@pytest.mark.parametrize("lift", [FERRY.lifts[0], Lift((11, 2), (3, 2), width=2)])
@pytest.mark.parametrize("harder", [False, True])
def test_a_resized_lift_still_reaches_both_banks(lift, harder):
    edits = list(lift_edits(features_of(replace(FERRY, lifts=[lift])), harder=harder))
    assert {edit.added.bounds for edit in edits} == {lift.bounds}
    assert {edit.added.width for edit in edits} == ({1, 2} if harder else {2, 3, 4})
    assert {edit.added.speed for edit in edits} == {1.3, 2, 3}


def test_new_checkpoints_hold_the_keys_found_and_stay_in_order_of_play():
    level = replace(PITS, checkpoints=[Checkpoint((25, 1), "a")])
    edits = list(new_checkpoints(features_of(level)))
    result = edited(level, reversed(edits))
    columns = [each.at[0] for each in result.checkpoints]
    assert columns == sorted(columns)
    assert columns[0] < 14 < 25 < columns[-1]
    assert [each.keys for each in result.checkpoints] == ["a" * (x >= 14) for x in columns]
    legs = LevelEvaluator(result, [HERO], Job()).analysis("hero").result.legs
    assert len(legs) == len(columns) + 1


def test_waiting_for_a_lift_puts_no_checkpoint_beside_the_start():
    level = replace(FERRY, lifts=[Lift((11, 2), (3, 2), 1, width=2)])
    assert all(edit.added.at[0] > 2 for edit in new_checkpoints(features_of(level)))


def test_a_lifts_speed_is_changed_where_nothing_else_may_change():
    level = replace(FERRY, lifts=[Lift((3, 2), (12, 2), 2)])
    level = replace(level, locks=(Rect(0, 0, 16, 2), Rect(0, 2, 3, 1), Rect(13, 2, 3, 1)))
    [change] = tuned(level, TuningMode.HARDER)[0].difference.entities
    assert change.new == replace(change.old, speed=change.new.speed) != change.old


def test_tuning_adds_a_checkpoint_where_nothing_else_may_change():
    hearts_are_no_use = replace(PITS, locks=(Rect(0, 0, 50, 1), Rect(0, 2, 50, 1)))
    best = tuned(hearts_are_no_use, TuningMode.EASIER)[0]
    assert best.level.checkpoints
    assert best.after.difficulty(0.25) < best.before.difficulty(0.25) - 0.02


def test_edits_are_legal_and_bury_nothing_on_busy_levels():
    checked = 0
    for seed in range(20):
        level, character = busy_level(Random(seed), 14, 6)
        try:
            features = features_of(level, character)
        except NoPlaysError:
            continue
        offered = (*easing_edits(features), *hardening_edits(features, Random(seed)))
        for edit in filter(features.allows, offered):
            difference = Difference.between(level, edited(level, [edit]))
            filled = {cell for cell, _, new in difference.tiles if new is not Tile.EMPTY}
            assert difference.size
            assert filled.isdisjoint(reserved_cells(level, [character]))
            checked += 1
    assert checked > 100
