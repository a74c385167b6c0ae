"""Proposals that a designer would keep: needed, different, truly labelled and honest."""

import re
from dataclasses import replace
from itertools import combinations
from random import Random
from statistics import fmean

import pytest

from solver_core.analysis.pack_inspection import pack_problems
from solver_core.analysis.problems import MARK_KINDS
from solver_core.design.evaluator import LevelEvaluator
from solver_core.design.tune.candidates import easing_edits, hardening_edits
from solver_core.design.tune.edit import Edit, edited
from solver_core.design.tune.goals import Goal, TuningMode, evened, to_difficulty
from solver_core.design.tune.level_features import LevelFeatures, RiskPeak
from solver_core.design.tune.offers import tune_level
from solver_core.design.tune.pruning import pruned
from solver_core.design.tune.search import search
from solver_core.design.tune.trials import Trials
from solver_core.formats.importer import import_files
from solver_core.model import RUNNER, Level, Mark, MarkRule, Pack, Rect, Tile
from solver_core.runtime.job import Job
from tests.solver_core.design.generate.checks import difficulties
from tests.solver_core.design.tune.levels import DRAWN, HERO, KEEP, PACK, WORLD


def features_of(level, *characters):
    return LevelFeatures(LevelEvaluator(level, characters, Job()), 0.25, Job())


def apart(a, b):
    return max(abs(x - y) for x, y in zip(a, b, strict=True))


def tuned(level, request):
    return tune_level(Pack(levels=(level,), characters=(HERO,)), level.id, request)


@pytest.mark.parametrize(("target", "count", "longest"), [(0.33, 3, 1), (0.12, 1, 2)])
def test_flooded_keeps_options_differ_and_need_every_change(target, count, longest):
    trials = Trials(KEEP, WORLD.characters, 0.25, Job())
    goal = Goal(to_difficulty(WORLD, KEEP.id, target, 0.04))
    options = [each.tuning for each in search(trials, goal, 3, Job()).options]
    assert len(options) >= count
    assert max(len(each.edits) for each in options) >= longest
    for a, b in combinations(options, 2):
        assert apart(a.difficulties, b.difficulties) >= 0.01
        assert not any(x.is_same_idea(y) for x in a.edits for y in b.edits)
    for option in options:
        for edit in option.edits:
            rest = difficulties(edited(KEEP, set(option.edits) - {edit}), WORLD.characters)
            assert apart(rest, option.difficulties) >= 0.01
            assert not goal.is_met(rest)


def test_a_spike_on_the_roof_is_left_out():
    trials = Trials(KEEP, WORLD.characters, 0.25, Job())
    platform, spike = Edit.adding(Tile.PLATFORM, [(8, 11)]), Edit.adding(Tile.SPIKES, [(20, 2)])
    padded = trials.measure([platform, spike], Job())
    goal = Goal(to_difficulty(WORLD, KEEP.id, fmean(padded.difficulties)))
    assert pruned(padded, goal, lambda edits: trials.measure(edits, Job())).tuning.edits == (
        platform,
    )


def test_evening_out_offers_a_single_change_as_good_as_the_platform(monkeypatch):
    monkeypatch.setattr("solver_core.design.tune.search._PASSES", 1)
    platform = Edit.adding(Tile.PLATFORM, [(8, 11)])
    assert platform in easing_edits(features_of(KEEP, *WORLD.characters))
    pip, wren = difficulties(edited(KEEP, [platform]), WORLD.characters)
    assert round(100 * (pip - wren)) == 26
    offer, met = tune_level(WORLD, KEEP.id, TuningMode.EVEN)
    single = next(each for each in offer.proposals if len(each.changes) == 1)
    assert apart(*zip(single.after.difficulties(0.25))) <= pip - wren
    assert "the gap from 39 to" in single.note
    assert (met, offer.missed) == (False, True)
    assert offer.note.startswith("Missed: the aim is a gap of at most 5 points, at a difficulty")
    assert "so a better one may exist" in offer.limits


def test_easier_goes_for_the_peak_and_leaves_the_gap_behind_the_start():
    level = Level("pits", ("." * 24,) * 2 + ("." * 23 + "G", "##..##.######...########"))
    level = replace(level, start=(4, 2))
    offer, _ = tuned(level, TuningMode.EASIER)
    peak = int(re.search(r"Risk peaks at column (\d+)", offer.note)[1])
    assert 13 <= peak <= 15
    assert any(abs(x - peak) <= 2 for x, _ in offer.proposals[0].difference.cells)
    assert all(x > 3 for each in offer.proposals for x, _ in each.difference.cells)


def test_super_pirate_world_is_eased_at_its_peak_and_not_behind_its_start(
    shared_levels, monkeypatch
):
    monkeypatch.setattr("solver_core.design.tune.effort.ALLOWED", 300_000_000)
    path = shared_levels / "tiled/super-pirate-world/data/levels/0.tmx"
    [level] = import_files([path]).pack.levels
    offer, met = tune_level(Pack(levels=(level,), characters=(RUNNER,)), "0", TuningMode.EASIER)
    best = offer.proposals[0]
    assert "It works on the risk peak" in best.note
    old, new = (each.difficulty(0.25) for each in (best.before, best.after))
    assert met == (abs(old - 0.12 - new) <= 0.04) != offer.note.startswith("Missed")
    features = features_of(level, RUNNER)
    footing = [it for it in easing_edits(features) if it.subject == Tile.SOLID]
    behind = [it for it in footing if max(it.cells)[0] < level.start[0] - 5]
    assert behind
    assert all(map(features.is_astray, behind))


def test_a_heart_beside_the_peak_does_not_work_on_it():
    peak = RiskPeak(is_row=False, line=8)
    assert peak.is_near(Edit.adding(Tile.PLATFORM, [(10, 3)]))
    assert not peak.is_near(Edit.adding(Tile.HEART, [(10, 3)]))


def test_tuning_keeps_the_characters_within_the_packs_limit_or_says_that_it_did_not():
    def gaps_and_warnings(limit):
        offer, _ = tune_level(replace(WORLD, gap_limit=limit), "level-1", TuningMode.HARDER)
        pairs = ((each.after.difficulties(0.25), each.note) for each in offer.proposals)
        return [(abs(pip - wren), "widens the gap" in note) for (pip, wren), note in pairs]

    free, limited = gaps_and_warnings(1), gaps_and_warnings(0.15)
    assert limited[0][0] < free[0][0]
    assert all(is_warned == (gap > 0.16) for gap, is_warned in limited)
    assert not any(is_warned for _, is_warned in free)


def test_no_change_goes_against_the_direction_to_make_up_for_another():
    level = WORLD.level("level-3")  # Shortening an enemy's route there makes it harder.
    for each in tune_level(WORLD, level.id, TuningMode.EASIER).offer.proposals:
        for reason in each.reasons:
            assert int(re.search(r"\d+", reason)[0]) >= round(100 * each.after.difficulty(0.25))


def test_evening_out_does_not_take_away_all_the_risk_of_an_easy_level():
    assert not evened({"a": 0.06, "b": 0.002}, {}).is_met((0, 0))


@pytest.mark.parametrize("level", [DRAWN, *WORLD.levels], ids=lambda level: level.id)
def test_a_label_names_exactly_the_tiles_that_change(level):
    nouns = {"ground": "#", "platform": "=", "spikes": "^", "heart": Tile.HEART}
    label = r"(Add|Remove) (?:a |the )?(\w+) at columns? (\d+)–?(\d*), rows? (\d+)–?(\d*)"
    features = features_of(level, *WORLD.characters)
    edits = [*easing_edits(features), *hardening_edits(features, Random(0))]
    assert any(edit.tiles for edit in edits)
    for edit in (edit for edit in edits if edit.tiles):
        verb, noun, x, last_x, y, last_y = re.fullmatch(label, edit.text).groups()
        block = Rect.spanning((int(x), int(y)), (int(last_x or x), int(last_y or y)))
        old, new = (".", nouns[noun]) if verb == "Add" else (nouns[noun], ".")
        assert dict(edit.tiles) == dict.fromkeys(block.cells(), new)
        assert {level.tile(cell) for cell in block.cells()} == {old}


def test_a_missed_step_is_said_with_what_held_it_back():
    pack = PACK.with_level(replace(DRAWN, locks=(Rect(0, 0, 28, 9),)))
    offer, met = tune_level(pack, "drawn", TuningMode.EASIER)
    assert (met, offer.missed, offer.note[:7]) == (False, True, "Missed:")
    assert "misses the aim" in offer.proposals[0].note
    assert re.search(r"Tried \d+ single changes.* Locked regions ruled out \d+", offer.limits)


def test_a_level_that_nobody_loses_is_not_made_easier():
    offer, met = tuned(Level("flat", ("....G", "#####"), start=(3, 0), moves=40), TuningMode.EASIER)
    assert (offer.proposals, met) == ((), False)
    assert "no room" in offer.note


def test_it_says_why_there_are_fewer_than_three_options():
    offer, met = tune_level(WORLD, "level-1", TuningMode.EASIER)
    assert (met, len(offer.proposals)) == (True, 1)
    assert offer.limits == "No other idea that was tried reaches the aim."


def test_a_change_that_closes_the_gap_says_how_it_misses_the_aim():
    single = tune_level(WORLD, "level-1", TuningMode.EVEN).offer.proposals[1]
    assert "to 0 points, but that moves the difficulty too far." in single.note


def test_no_proposal_breaks_a_mark_that_held():
    rows = "." * 18, "." * 17 + "G", "##......###..#####"
    marked = Level("gap", rows, start=(8, 1), marks=(Mark(MarkRule.CLOSED, Rect(0, 0, 2, 2)),))
    bridge = Edit.adding(Tile.PLATFORM, [(x, 2) for x in range(2, 8)])

    def broken(level):
        problems = pack_problems(Pack(levels=(level,), characters=(HERO,)), 0.25, Job())
        return [each for each in problems if each.kind in MARK_KINDS]

    assert not broken(marked)
    assert broken(edited(marked, [bridge]))
    offer, _ = tuned(marked, to_difficulty(Pack(levels=(marked,), characters=(HERO,)), "gap", 0, 0))
    assert offer.proposals
    assert not any(broken(each.level) for each in offer.proposals)
    assert "would break a mark" in offer.limits


def test_a_marked_heart_is_not_taken_away():
    level = DRAWN.with_tiles({(12, 6): Tile.HEART, (20, 6): Tile.HEART})
    level = replace(level, marks=(Mark(MarkRule.SECRET, Rect(12, 6, 1, 1)),))
    edits = hardening_edits(features_of(level, RUNNER), Random(0))
    assert [edit.cells for edit in edits if edit.erased is Tile.HEART] == [[(20, 6)]]
