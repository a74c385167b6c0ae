import math

import pytest

from solver_core.analysis.best_routes import RouteMemory, safest_route, shortest_route
from solver_core.counting.chance import ChanceTable
from solver_core.counting.graph import build_graph
from solver_core.errors import TooLargeError
from solver_core.model import RUNNER, TANK
from solver_core.movement.step import NO_ACTION
from solver_core.runtime.job import Cancelled, Job
from tests.effort import seeds
from tests.solver_core.playtest.worlds import BUDGET, FLAT, BruteForce, world


@pytest.mark.parametrize("seed", seeds(10))
def test_routes_are_the_ones_that_brute_force_finds(seed):
    level, character, graph = world(seed)
    slip = (0.1, 0.4, 0.25, 0.0, 1.0)[seed % 5]
    slow = BruteForce(level, character, slip)
    shortest = shortest_route(graph, BUDGET, Job())
    safest = safest_route(ChanceTable(graph, BUDGET, slip, Job()), Job())
    for route, only_best in ((shortest, False), (safest, True)):
        assert (route.ticks if route else math.inf) == slow.fewest(slow.start, 1, only_best)
        if route:
            state = slow.start
            for tick, given in enumerate(route.inputs, start=1):
                allowed = slow.best(state, tick) if only_best else slow.outcomes(state, tick)
                track, state = slow.after(state, tick, *given)
                assert state in allowed
                assert tuple(place for place, _ in track) == route.track(tick)
            assert state == "win"


def test_the_worlds_include_detours_and_dead_ends():
    lengths = []
    for _, _, graph in map(world, range(23)):
        safest = safest_route(ChanceTable(graph, BUDGET, 0.25, Job()), Job())
        lengths.append(safest and safest.ticks - shortest_route(graph, BUDGET, Job()).ticks)
    assert None in lengths
    assert any(lengths)


def test_a_route_does_not_jump_for_nothing():
    route = shortest_route(build_graph(FLAT, RUNNER, Job()), 20, Job())
    assert route.inputs == [(1, NO_ACTION)] * 8
    assert route.places == [(x, 3) for x in range(9)]


def test_a_route_loses_no_heart_for_nothing():
    level = FLAT.with_tiles({(4, 3): "^"})
    route = shortest_route(build_graph(level, TANK, Job()), 20, Job())
    assert route.ticks == 8
    assert all((4, 3) not in track for track in route.tracks)


@pytest.mark.parametrize("seed", seeds(8))
def test_checkpoints_give_the_same_route_as_a_whole_history(seed):
    _, _, graph = world(seed)

    def inputs(memory, **table):
        route = safest_route(ChanceTable(graph, 40, 0.25, Job(), **table), Job(), memory)
        return route and route.inputs

    assert inputs(RouteMemory(history=60), whole_bytes=0) == inputs(RouteMemory())


def test_a_search_past_its_memory_is_refused():
    with pytest.raises(TooLargeError, match="more memory"):
        shortest_route(build_graph(FLAT, RUNNER, Job()), 20, Job(), RouteMemory(0, 40))


def test_a_search_can_be_cancelled():
    table, job = ChanceTable(build_graph(FLAT, RUNNER, Job()), 20, 0.25, Job()), Job()
    job.cancel()
    with pytest.raises(Cancelled):
        safest_route(table, job)
