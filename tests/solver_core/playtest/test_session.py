import math
from dataclasses import replace
from functools import partial

import pytest

from solver_core.analysis.ghosts import find_teams, sample_crowd
from solver_core.counting.chance import ChanceTable, clear_chances
from solver_core.counting.solver import LevelSolver
from solver_core.errors import InvalidValueError
from solver_core.formats.importer import import_files
from solver_core.formats.pack import load_pack
from solver_core.model import RUNNER, TANK, Checkpoint, Enemy, Level
from solver_core.movement.state import PIT
from solver_core.movement.step import NO_ACTION
from solver_core.playtest import odds
from solver_core.playtest.game import Button, InputBuffer
from solver_core.playtest.movers import Moment
from solver_core.playtest.session import Session
from solver_core.runtime.folders import resource
from solver_core.runtime.job import Job
from tests.effort import seeds
from tests.solver_core.playtest.worlds import BUDGET, FLAT, BruteForce, buttons_for, world


def typed(route, level, character, budget):
    """A session in which someone has tapped the route's buttons, tick by tick."""
    session, buffer = Session(level, character, budget), InputBuffer()
    for given in route.inputs:
        for name in buttons_for(*given):
            buffer.press(Button[name])
            buffer.release(Button[name])
        session.step(*buffer.take(session))
    return session


def wins_typed(level, characters):
    solver, wins = LevelSolver(level, characters), 0
    for kind in ("shortest", "safest"):
        for team in find_teams(solver, solver.characters, kind, 0.25, 0, Job()):
            for route in team.routes:
                session = typed(route, level, team.character, solver.budget(Job()))
                assert session.won
                assert session.route.tracks == route.tracks
                wins += 1
    return wins


def test_every_route_of_the_sample_pack_wins_at_the_keyboard():
    pack = load_pack(resource("samples/tour.leap"))
    assert all(wins_typed(level, pack.characters) for level in pack.levels)


def test_every_route_of_mario_wins_at_the_keyboard(shared_levels):
    pack = import_files([shared_levels / "vglc/smb/mario-1-1.txt"]).pack
    assert wins_typed(pack.levels[0], pack.characters) == 4


@pytest.mark.parametrize("seed", seeds(12))
def test_a_crowd_clears_as_often_as_computed_and_its_plays_are_real(seed):
    level, character, graph = world(seed)
    slip, size = (0.4, 0.25, 0.7)[seed % 3], 4000
    crowd = sample_crowd(ChanceTable(graph, BUDGET, slip, Job()), size, seed, Job())
    expected = clear_chances(graph, BUDGET, [slip], Job())[0]
    spread = math.sqrt(expected * (1 - expected) / size)
    assert sum(route.won for route in crowd) / size == pytest.approx(expected, abs=4 * spread)
    for route in crowd[:25]:
        session = typed(route, level, character, BUDGET)
        assert session.over
        assert session.route.states.tolist() == route.states.tolist()


def test_moves_that_tie_for_best_share_the_crowd_equally():
    walker = replace(TANK, jump_height=0)
    graph = LevelSolver(replace(FLAT, start=(3, 3)), [walker]).graph(walker.id, Job())
    crowd = sample_crowd(ChanceTable(graph, 30, 0, Job()), 3000, 1, Job())
    firsts = [route.inputs[0][0] for route in crowd]
    assert [firsts.count(way) for way in (-1, 0, 1)] == pytest.approx([1000] * 3, abs=100)


def test_a_seed_settles_the_crowd():
    table = ChanceTable(world(1)[2], BUDGET, 0.4, Job())
    first, again, other = (
        [route.inputs for route in sample_crowd(table, 5, seed, Job())] for seed in (7, 7, 8)
    )
    assert first == again != other


@pytest.mark.parametrize("seed", [0, 1, 4, 5])
def test_the_live_chance_is_that_of_the_rules(seed, monkeypatch):
    level, character, graph = world(seed)
    slow = BruteForce(level, character, 0.4)
    session = Session(replace(level, start=None), character, BUDGET, level.start)
    solver = LevelSolver(session.level, [character])
    monkeypatch.setattr(odds, "ChanceTable", partial(ChanceTable, whole_bytes=0))
    live = odds.ChancePager(solver, session, 0.4, page_bytes=0)
    for route in sample_crowd(ChanceTable(graph, BUDGET, 0.4, Job()), 5, seed, Job()):
        state = slow.start
        for played, given in enumerate(route.inputs, start=1):
            _, state = slow.after(state, played, *given)
            shown = live.page(played, Job()).chance(route.states[played], played)
            assert shown == pytest.approx(slow.chance(state, played + 1))


def test_time_runs_out_with_the_budget():
    session = Session(FLAT, RUNNER, 7)
    for _ in range(20):
        session.step(1, NO_ACTION)
    assert (session.over, session.ending, session.route.ticks) == (True, None, 7)


@pytest.mark.parametrize("leg", [None, 1])
def test_with_no_time_limit_waiting_costs_nothing(leg):
    checkpoints = (Checkpoint((2, 1)),) if leg else ()
    level = Level("pit", ("." * 9, "........G", "#####..##"), start=(0, 1), checkpoints=checkpoints)
    session = Session(level, RUNNER, None, leg_index=leg)
    live = odds.ChancePager(LevelSolver(level, [RUNNER]), session, 0.25)
    at_first = live.page(0, Job()).chance(session.route.states[0], 0)
    for _ in range(300):
        session.step(0, NO_ACTION)
    assert not session.over
    assert live.page(300, Job()).chance(session.route.states[-1], 300) == pytest.approx(at_first)
    assert 0.5 < at_first < 1


@pytest.mark.parametrize(
    ("start", "message"), [(None, "no start"), ((2, 4), "does not fit"), ((-1, 0), "outside")]
)
def test_a_start_that_cannot_be_used_is_explained(start, message):
    with pytest.raises(InvalidValueError, match=message):
        Session(replace(FLAT, start=None), RUNNER, 10, start)


def test_a_pose_moves_smoothly_and_keeps_facing_the_same_way():
    session = Session(FLAT.with_tiles({(2, 3): "^"}), TANK, 20, (3, 3))
    for direction in (-1, -1, 0):
        session.step(direction, NO_ACTION)
    poses = [session.route.pose(time) for time in (0.25, 1, 2.5)]
    assert [(pose.x, pose.hearts, pose.hurt) for pose in poses] == [
        (2.75, 3, True),
        (2, 2, False),
        (1, 2, False),
    ]
    assert all(pose.left for pose in poses)


def test_a_fall_is_shown_to_its_end():
    session = Session(FLAT.with_tiles({(0, 4): "."}), RUNNER, 20)
    while not session.over:
        session.step(0, NO_ACTION)
    assert session.ending == PIT
    assert session.route.pose(99)[:2] == (0, FLAT.height)


def test_an_enemy_is_drawn_within_half_a_cell_of_where_it_harms():
    for speed in range(31):
        enemy = Enemy((0, 0), (5, 0), speed)
        for tick in range(40):
            drawn = Moment(tick / RUNNER.speed).steps(enemy)
            assert abs(drawn - tick * speed // RUNNER.speed) <= 0.5 + 1e-9


def test_a_live_chance_too_small_for_a_float_is_not_zero():
    level = Level("long", ("." * 1199 + "G", "#" * 1200), start=(0, 0))
    session = Session(level, RUNNER, 1199)
    page = odds.ChancePager(LevelSolver(level, [RUNNER]), session, 1).page(0, Job())
    start = session.route.states[0]
    assert (page.chance(start, 0), page.chance(start, 1)) == (1e-308, 0)
