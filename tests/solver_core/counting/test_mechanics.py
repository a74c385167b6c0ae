"""Combinations that the worked cases lack, with answers small enough to work out on paper."""

from dataclasses import replace

import pytest

from solver_core import Character, Checkpoint, Level, Lift, Portal, Status, analyze_level
from solver_core.movement.simulator import Simulator
from solver_core.movement.state import GROUNDED, unpack
from solver_core.movement.step import NO_ACTION

WALKER = Character("walker", jump_height=0, forward_only=True)
CORRIDOR = Level("corridor", ("......G", "#######"), start=(0, 0))


def result_of(level, character=WALKER):
    return analyze_level(level, [character], [1]).results[character.id]


def test_two_checkpoints_make_three_legs_that_are_each_retried():
    checkpoints = [Checkpoint((1, 0)), Checkpoint((3, 0))]
    result = result_of(replace(CORRIDOR, checkpoints=checkpoints, moves=6))
    # A player who always slips steps on half of the six ticks.
    chances = [63 / 64, 57 / 64, 42 / 64]
    assert [(leg.fewest_moves, leg.clear[1]) for leg in result.legs] == [*enumerate(chances, 1)]
    assert result.attempts(1) == pytest.approx(1 + 1 / 63 + 7 / 57 + 22 / 42)
    assert (result.fewest_moves, result.winning) == (6, 1)


def test_checkpoints_in_an_impossible_order_are_ignored():
    level = replace(CORRIDOR, checkpoints=[Checkpoint((3, 0)), Checkpoint((1, 0))], moves=6)
    result = result_of(level)
    assert (result.status, result.legs, result.failed_leg) == (Status.OK, (), 1)
    assert result.clear[1] == 1 / 64


def test_a_legs_budget_comes_from_the_characters_that_the_level_is_meant_for():
    rows = ("." * 30 + "G", "#" * 31)
    level = Level("two", rows, start=(0, 0), starts={"near": (19, 0)})
    level, cast = (
        replace(level, checkpoints=[Checkpoint((20, 0))]),
        [WALKER, replace(WALKER, id="near")],
    )

    def budgets(meant_for):
        results = analyze_level(
            replace(level, characters=meant_for), cast, [], counts=False
        ).results
        return [leg.moves for leg in results["walker"].legs]

    assert budgets(None) == [80, 60]
    assert budgets(("near",)) == [40, 60]


def test_a_ride_ends_at_a_touch_portal_and_lands_on_a_distant_lift():
    lifts = [Lift((0, 1), (6, 1), speed=24), Lift((27, 3), (29, 3), speed=8)]
    rows = ("." * 30, "." * 30, "." * 29 + "G", "." * 30)
    level = Level("ride", rows, start=(0, 0), lifts=lifts, portals=[Portal((2, 0), (28, 2), True)])
    simulator = Simulator(level, WALKER)
    played = simulator.play_tick(simulator.begin(level.start), 1, 0, NO_ACTION)
    assert played.places == ((1, 0), (2, 0), (28, 2))
    assert unpack(played.result).phase == GROUNDED
    assert result_of(level).fewest_moves == 2


def test_routes_too_long_for_memory_are_refused_before_they_are_built():
    corners = [(2047 * (index % 2), 1) for index in range(64)]
    lifts = [Lift((0, 1), (0, 1), via=corners, offset=index) for index in range(200)]
    level = Level("long", ("." * 2047 + "G", "." * 2048), start=(0, 0), lifts=lifts)
    result = result_of(level)
    assert result.status is Status.TOO_LARGE
    assert "routes" in result.detail
