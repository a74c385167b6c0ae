import threading
from dataclasses import replace
from itertools import combinations
from statistics import fmean

import pytest

from solver_core.design.evaluator import LevelEvaluator
from solver_core.design.generate.aims import judge
from solver_core.design.generate.building import Segment
from solver_core.design.generate.candidates import Candidate
from solver_core.design.generate.layout import layouts_for
from solver_core.design.generate.population import Population
from solver_core.design.generate.search import generate_levels, reroll
from solver_core.design.generate.settings import GeneratorSettings, Ingredient
from solver_core.design.generate.surrogate import SurrogateModel
from solver_core.design.target import DifficultyTarget, difficulties_of
from solver_core.errors import InvalidValueError, LeapcountError
from solver_core.model import AGILE, RUNNER, STARTER_CHARACTERS, TANK, Character, Tile
from solver_core.runtime.job import Cancelled, Job
from tests.solver_core.design.generate.checks import assert_valid, difficulties, shared_cells

SMALL = GeneratorSettings(
    (0.1, 0.3), width=36, height=12, seed=1, characters=(TANK, RUNNER), evaluations=4
)


def test_levels_meet_every_aim_and_are_valid_and_distinct():
    settings = GeneratorSettings((0.05, 0.25, 0.45), width=48, seed=3, evaluations=36)
    made = generate_levels(settings)
    assert [each.is_met for each in judge(made)] == [True] * 4, list(map(str, judge(made)))
    assert made.new_mechanics == [("spikes",), ("enemies",), ("routed enemies",)]
    assert len({each.experience.main_risk for each in made.levels}) == 3
    for each, target in zip(made.levels, settings.targets, strict=True):
        measured = difficulties(each.level, STARTER_CHARACTERS)
        assert measured == pytest.approx(each.difficulties)
        assert fmean(measured) == pytest.approx(target, abs=0.03)
        assert max(measured) - min(measured) <= 0.2
        assert_valid(each.level, STARTER_CHARACTERS)
        coins = each.level.find(Tile.COIN)
        assert coins
        assert LevelEvaluator(each.level, STARTER_CHARACTERS, Job()).out_of_reach(coins) == []
    assert max(shared_cells(a.level, b.level) for a, b in combinations(made.levels, 2)) <= 0.7


@pytest.fixture(scope="module")
def small():
    return generate_levels(SMALL, workers=1)


def test_the_seed_alone_settles_the_levels(small):
    assert generate_levels(SMALL, workers=5) == small
    assert generate_levels(replace(SMALL, seed=2)).levels != small.levels


def test_a_reroll_changes_one_level_and_keeps_its_lesson(small):
    again = reroll(small, [1])
    assert again.levels[0].level == small.levels[0].level
    assert again.levels[1].level.rows != small.levels[1].level.rows
    assert again.levels[1].target == small.levels[1].target
    assert again.new_mechanics == small.new_mechanics == [("spikes",), ("enemies",)]


@pytest.mark.parametrize(
    "character",
    [
        Character("crawler", jump_height=0),
        Character("giant", height=2),
        Character("train", forward_only=True, climb=False),
        Character("ghost", drop_through=True, smash=True, hearts=2),
    ],
    ids=lambda character: character.id,
)
@pytest.mark.slow
def test_unusual_characters_get_levels_of_their_own(character):
    [made] = generate_levels(
        GeneratorSettings((0.15,), characters=(character,), width=44, evaluations=14)
    ).levels
    assert_valid(made.level, (character,))
    assert difficulties(made.level, (character,)) == [pytest.approx(0.15, abs=0.03)]


def test_a_level_can_be_hard_for_agile_and_easy_for_tank():
    offsets = {"agile": 0.15, "tank": -0.15}
    settings = GeneratorSettings(
        (0.2,),
        characters=(TANK, AGILE),
        offsets=offsets,
        tolerance=0.05,
        evaluations=30,
        teaches=False,
    )
    [made] = generate_levels(settings).levels
    assert difficulties(made.level, settings.characters) == pytest.approx([0.05, 0.35], abs=0.05)


def test_the_ceiling_holds_even_if_the_target_is_then_missed():
    pits_only = {"ingredients": frozenset({Ingredient.GAPS}), "species": frozenset()}
    settings = GeneratorSettings((0.8,), characters=(TANK, AGILE), evaluations=8, **pits_only)
    [made] = generate_levels(settings).levels
    assert 0.8 < made.difficulties[0] <= 0.95
    assert made.missed == "too easy"


def test_the_ceiling_gives_way_when_asked():
    assert DifficultyTarget((0.9, 0.9)).over_ceiling((0.97, 0.83)) == pytest.approx(0.02)
    assert DifficultyTarget((0.97, 0.97)).over_ceiling((0.99, 0.95)) == 0


def test_no_gap_outweighs_the_target():
    population = Population(SMALL, 1, layouts_for(SMALL)[1], SurrogateModel((), 2))
    genome = population.operators.fresh(0.5)

    def rank(*figures):
        return population.rank(Candidate(genome, None, figures))

    assert rank(0.31, 0.31) < rank(0.6, 0.0) < rank(0.335, 0.335)


@pytest.mark.parametrize(
    ("weight", "score"),
    [
        ("strength_weight", lambda evaluator: evaluator.strength(0.25)),
        ("choke_weight", LevelEvaluator.choke),
    ],
    ids=["strength", "choke"],
)
@pytest.mark.slow
def test_a_weight_moves_its_score(weight, score):
    settings = replace(SMALL, targets=(0.3, 0.4), characters=(RUNNER,))
    settings = replace(settings, teaches=False, tolerance=1, evaluations=18)

    def total(value):
        made = generate_levels(replace(settings, **{weight: value}))
        return sum(score(LevelEvaluator(each.level, (RUNNER,), Job())) for each in made.levels)

    assert total(1) > total(-1)


def test_stopping_leaves_valid_levels_and_no_threads():
    rounds, threads = [], threading.active_count()

    def stop(best):
        rounds.append(best)
        job.cancel()

    job = Job(on_partial=stop)
    with pytest.raises(Cancelled):
        generate_levels(SMALL, job)
    assert threading.active_count() == threads
    assert [len(each.levels) for each in rounds] == [2]
    for each in rounds[0].levels:
        assert_valid(each.level, SMALL.characters)


def test_levels_too_large_to_analyse_are_refused(monkeypatch):
    monkeypatch.setattr("solver_core.counting.explore.MAX_STATES", 10)
    with pytest.raises(LeapcountError, match="bare 36×12 level is too large to analyse"):
        generate_levels(SMALL)


def test_new_levels_keep_clear_of_existing_ones(small):
    old = tuple(each.level for each in small.levels)
    new = [each.level for each in generate_levels(replace(SMALL, unlike=old)).levels]
    assert len({level.id for level in (*old, *new)}) == 4
    assert max(shared_cells(a, b) for a in old for b in new) <= 0.7


def test_the_surrogate_shares_risk_out_among_genes():
    pit, bed, rest = (Segment(name, 2, 0, 0) for name in ("gaps", "spike beds", "meadow"))
    surrogate = SurrogateModel((), characters=2)
    for _ in range(20):
        surrogate.learn((pit, rest), (0.5, 0))
        surrogate.learn((bed, rest), (0, 0.2))
        surrogate.learn((rest, rest), (0, 0))
    both = difficulties_of(2 * surrogate.risks(pit) + surrogate.risks(bed))
    assert both == pytest.approx([0.75, 0.2], abs=0.02)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"targets": ()}, "number of levels"),
        ({"targets": (float("nan"),)}, "target"),
        ({"width": 3}, "the least is 4×3"),
        ({"width": 2000, "height": 2000}, "limit"),
        ({"characters": ()}, "number of characters"),
        ({"choke_weight": 2}, "choke"),
    ],
)
def test_senseless_settings_are_refused(changes, words):
    with pytest.raises(InvalidValueError, match=words):
        replace(SMALL, **changes)
