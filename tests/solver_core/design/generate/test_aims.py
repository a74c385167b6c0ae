"""What the aims measure, on drawn levels."""

from dataclasses import replace

import pytest

from solver_core.design.evaluator import LevelEvaluator
from solver_core.design.generate.aims import Aim, judge
from solver_core.design.generate.layout import layouts_for
from solver_core.design.generate.mechanics import Hazard, Mechanic
from solver_core.design.generate.outcome import Experience, Generated, Generation, Introduction
from solver_core.design.generate.playthrough import experience_of
from solver_core.design.generate.settings import GeneratorSettings
from solver_core.design.target import DifficultyTarget
from solver_core.model import AGILE, RUNNER, TANK, Enemy, Level, Lift
from solver_core.runtime.job import Job
from tests.solver_core.design.generate.checks import difficulties

FLOOR = "#" * 14


def drawn(*rows, **entities):
    sky = ["." * 14] * 8
    return Level("drawn", (*sky, *rows), start=(0, 8), **entities)


def experience(level, lesson=None, character=TANK):
    return experience_of(LevelEvaluator(level, [character], Job()), 0.25, lesson, Job())


PATROL = Enemy((4, 8), (9, 8), 4, spiky=True)
FERRY = drawn(".............G", "###........###", lifts=[Lift((3, 9), (9, 9), 5, width=2)])


@pytest.mark.parametrize(
    ("level", "hazard"),
    [
        (drawn(".............G", "#####...######"), Hazard.PITS),
        (drawn(".....^^......G", FLOOR), Hazard.SPIKES),
        (drawn(".....~~......G", FLOOR), Hazard.WATER),
        (drawn(".............G", FLOOR, enemies=[PATROL]), Hazard.ENEMIES),
        (
            drawn(".............G", FLOOR, enemies=[replace(PATROL, repeat="restart")]),
            Hazard.ROUTED_ENEMIES,
        ),
        (FERRY, Hazard.LIFTS),
        (drawn(".............G", FLOOR), None),
    ],
)
def test_the_main_risk_is_where_players_die(level, hazard):
    frail = replace(TANK, hearts=1, swim=False)
    found = experience(level, character=frail)
    assert found.main_risk is hazard
    assert [sum(found.losses.values())] == pytest.approx(difficulties(level, [frail]), abs=1e-6)


def test_a_mechanic_is_met_only_on_the_way():
    level = drawn(".............G", FLOOR)
    assert not experience(level.with_tiles({(6, 0): "^"}), Mechanic.SPIKES).introduction.is_met
    assert experience(level.with_tiles({(6, 5): "^"}), Mechanic.SPIKES).introduction.is_met


def test_a_lift_is_met_only_if_someone_rides_it():
    assert experience(FERRY, Mechanic.LIFTS).introduction.is_met
    overhead = drawn(".............G", FLOOR, lifts=[Lift((3, 6), (9, 6), 5, width=2)])
    assert not experience(overhead, Mechanic.LIFTS).introduction.is_met


def test_only_the_first_example_must_be_safe():
    level = drawn("..........^^.G", FLOOR)
    assert experience(level, Mechanic.SPIKES, replace(TANK, hearts=1)).introduction.shortfall
    shown = experience(level.with_tiles({(2, 4): "^"}), Mechanic.SPIKES, replace(TANK, hearts=1))
    assert not shown.introduction.shortfall


def pack_of(*levels, **settings):
    return Generation(GeneratorSettings((0.3,), **settings), frozenset(), levels, 0)


def made(risk, *mechanics, shown=None, figures=(0.3, 0.3)):
    seen = Experience(frozenset(mechanics), {risk: 0.3}, shown)
    return Generated(FERRY, DifficultyTarget((0.3, 0.3)), figures, 0, seen)


def faults(generation):
    return {each.aim: each.faults for each in judge(generation) if each.faults}


def test_each_missed_aim_names_its_levels():
    spikes, lifts = Mechanic.SPIKES, Mechanic.LIFTS
    first = made(Hazard.SPIKES, spikes, shown=Introduction(spikes, True, 0.01))
    second = made(Hazard.PITS, spikes, lifts, shown=Introduction(lifts, True, 0))
    good = pack_of(first, second, made(Hazard.LIFTS, lifts, figures=(0.21, 0.39)))
    assert faults(good) == {}
    assert faults(good.only([1, 2])) == {Aim.TEACHING: {0: "brings in spikes and lifts at once"}}
    rash = made(Hazard.SPIKES, spikes, shown=Introduction(spikes, True, 0.2), figures=(0.1, 0.5))
    unseen = made(Hazard.SPIKES, lifts, shown=Introduction(lifts, False, 0), figures=(0.5, 0.5))
    assert faults(pack_of(rash, unseen, made(Hazard.PITS))) == {
        Aim.TARGET: {1: "too hard"},
        Aim.BALANCE: {0: "characters 40 points apart"},
        Aim.TEACHING: {0: "kills 20% at the first spikes", 1: "lets players miss its lifts"},
        Aim.VARIETY: dict.fromkeys((0, 1), "one of 2 that lean on spikes"),
    }


def lessons(count, **settings):
    return [each.lesson for each in layouts_for(GeneratorSettings((0.3,) * count, **settings))]


@pytest.mark.parametrize("seed", range(3))
def test_ten_levels_teach_all_that_is_new_in_version_2(seed):
    order = lessons(10, seed=seed)
    new = {"lifts", "slopes", "water", "portals", "checkpoints", "routed enemies"}
    assert len(set(order)) == 10
    assert set(order) >= new
    assert lessons(10, seed=seed, roll=1) == order


def test_the_order_fits_the_pack_and_its_characters():
    assert lessons(15)[-2:] == [Mechanic.CHECKPOINTS, None]
    assert lessons(1, earlier=(drawn(".....^^......G", FLOOR),)) == [Mechanic.ENEMIES]
    assert lessons(2, teaches=False) == [None, None]
    assert lessons(1, width=30, height=40) == [Mechanic.LADDERS]
    assert lessons(1, width=30, height=40, characters=(AGILE,)) == [Mechanic.LADDERS]
    assert Mechanic.LIFTS in lessons(14, characters=(RUNNER,))
    assert Mechanic.LIFTS not in lessons(14, characters=(AGILE,))
