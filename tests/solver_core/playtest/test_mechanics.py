"""Playing and drawing lifts, portals, slopes and checkpoints."""

import random
from dataclasses import replace

import numpy as np
import pytest

from solver_core.analysis.ghosts import sample_crowd
from solver_core.counting.chance import ChanceTable
from solver_core.counting.solver import LevelSolver
from solver_core.model import RUNNER, TANK, Checkpoint, Level, Lift, Portal
from solver_core.movement.step import NO_ACTION
from solver_core.playtest.footing import Footing
from solver_core.playtest.game import Button, Game, GameStage
from solver_core.playtest.movers import Moment
from solver_core.playtest.odds import ChancePager
from solver_core.playtest.session import Session
from solver_core.runtime.job import Job
from tests.solver_core.playtest.worlds import BUDGET, FLAT, BruteForce

SKY = Level("sky", ("." * 9,) * 8, start=(1, 4))


def played(level, character, directions):
    session = Session(level, character, 100)
    for direction in directions:
        session.step(direction, NO_ACTION)
    return session.route


@pytest.mark.parametrize("speed", [0.7, 3, 30])
@pytest.mark.parametrize("to", [(6, 5), (1, 2), (5, 7)])
@pytest.mark.parametrize("smooth", [True, False])
def test_a_rider_is_drawn_on_its_lift_at_every_moment(to, speed, smooth):
    lift, rider = Lift((1, 5), to, speed, wait=1), replace(RUNNER, width=2, height=3)
    level = replace(SKY, lifts=(lift,))
    route, footing = played(level, rider, [0] * 60), Footing(level, rider)
    for seconds in np.linspace(0, 5, 97):
        moment = Moment(seconds, smooth)
        x, y = lift.position(moment.steps(lift))
        assert footing.pose(route, moment)[:2] == pytest.approx((x, y - 1))


def test_a_blinking_lift_is_drawn_exactly_while_it_is_there():
    lift = Lift((1, 5), (1, 5), 1, repeat="restart", wait=1, gone=2)
    there = [lift.position(Moment(time).steps(lift)) is not None for time in (1.9, 2.1, 3.9, 4.1)]
    assert there == [True, False, False, True]


def test_feet_follow_a_ramp():
    level = Level("hill", ("....", "....", "./##", "####"), start=(0, 2))
    route, footing = played(level, TANK, [1, 1, -1, -1]), Footing(level, TANK)
    rows = [footing.pose(route, Moment(half / 2 / TANK.speed)).y for half in range(9)]
    assert rows == pytest.approx([2, 1.75, 1.5, 1.25, 1, 1.25, 1.5, 1.75, 2])


def test_nobody_slides_from_a_portal_to_its_exit():
    route = played(replace(FLAT, portals=(Portal((1, 3), (6, 3), touch=True),)), RUNNER, [1, 1])
    assert [route.pose(time).x for time in (0.25, 0.5, 0.75, 1.5)] == [0.5, 6, 6, 6.5]
    assert route.strokes() == [[(0, 3), (1, 3)], [(6, 3), (6, 3), (7, 3)]]


def test_holding_up_goes_through_a_pair_of_doorways_once():
    level = replace(FLAT, portals=(Portal((0, 3), (6, 3)), Portal((6, 3), (0, 3))))
    game = Game(Session(level, RUNNER, 100))
    game.press(Button.UP)
    game.elapse(0.5)
    assert set(game.session.route.places[1:]) == {(6, 3)}


def test_a_leg_begins_with_its_own_keys_hearts_clock_and_budget():
    rows = ("." * 9, "a^b...^^^", "#" * 9)
    level = Level("legs", rows, start=(0, 1), checkpoints=(Checkpoint((4, 1), "b"),))
    game = Game(Session(level, TANK, 30, leg_index=0))
    game.press(Button.RIGHT)
    game.elapse(5)
    assert (game.stage, game.session.won, game.won_legs[0].route.ticks) == (
        GameStage.OVER,
        False,
        4,
    )
    game.retry()
    assert (game.pose, game.ticks, game.session.budget) == ((4, 1, False, 2, 3, False), 0, 30)
    game.start_over()
    assert (game.pose.x, game.pose.keys, game.session.budget) == (0, 0, 30)


def test_the_live_chance_follows_the_lifts():
    lift = Lift((1, 3), (4, 3), 5)
    level = Level("ferry", (*["." * 7] * 2, "......G", "#.....#"), start=(0, 2), lifts=(lift,))
    solver, slow = LevelSolver(level, [TANK]), BruteForce(level, TANK, 0.4)
    page = ChancePager(solver, Session(level, TANK, BUDGET), 0.4).page(0, Job())
    graph = solver.graph(TANK.id, Job())
    assert 0 < page.chance(graph.states[graph.start], 0) < 1
    for route in sample_crowd(ChanceTable(graph, BUDGET, 0.4, Job()), 30, 0, Job()):
        state = slow.start
        for ticks, given in enumerate(route.inputs, start=1):
            _, state = slow.after(state, ticks, *given)
            shown = page.chance(route.states[ticks], ticks)
            assert shown == pytest.approx(slow.chance(state, ticks + 1))


def test_the_live_chance_of_a_leg_is_right_even_far_from_its_end():
    rows = ("." * 30, "." * 29 + "G", "#" * 18 + "." + "#" * 11)
    level = Level(
        "legs", rows, start=(0, 1), moves=12, checkpoints=(Checkpoint((15, 1)), Checkpoint((22, 1)))
    )
    solver, session = LevelSolver(level, [RUNNER]), Session(level, RUNNER, 12, leg_index=1)
    page = ChancePager(solver, session, 0.4).page(0, Job())
    solver.legs[1].graph_of_wins = solver.legs[1].graph
    expected, rng = ChancePager(solver, session, 0.4).page(0, Job()), random.Random(0)
    for _ in range(20):
        session.restart()
        while not session.over:
            session.step(rng.choice([-1, -1, 1, 1, 1]), rng.randrange(2))
            now = session.route.states[-1], session.route.ticks
            assert page.chance(*now) == pytest.approx(expected.chance(*now))
