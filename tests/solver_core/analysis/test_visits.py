"""The shortcuts of `visits_within`, against following every play on every tick."""

import random
from dataclasses import replace

import numpy as np
import pytest

from solver_core.analysis.visits import visits_within
from solver_core.counting.graph import build_graph
from solver_core.counting.timeline import seek, timeline_of
from solver_core.model import Enemy
from solver_core.movement.state import CAUGHT, SPIKED
from solver_core.runtime.job import Job
from tests.effort import seeds
from tests.strategies import busy_level


@pytest.mark.parametrize("seed", seeds(40))
def test_dropping_plays_loses_no_node_or_move(seed):
    chance, budget = random.Random(seed), 150
    level, character = busy_level(chance, width=16)
    if seed % 2:
        ends = [(chance.randrange(16), chance.randrange(1, 6)) for _ in range(12)]
        enemies = [Enemy(*ends[n : n + 2], speed=chance.choice((0.2, 2))) for n in range(0, 12, 2)]
        level = replace(level, lifts=(), enemies=enemies)
    graph = build_graph(level, character, Job())
    timeline, present = timeline_of(graph), np.arange(len(graph.states)) == graph.start
    nodes, moves = present.copy(), np.zeros(len(graph.moves), np.bool_)
    for tick in range(1, budget + 1):
        seek(graph, timeline, tick)
        made = present[graph.sources]
        moves |= made & ~np.isin(timeline.targets, (SPIKED, CAUGHT))
        present = np.bincount(timeline.targets[made], minlength=len(nodes)) > 0
        nodes |= present

    found = visits_within(graph, budget, Job())
    np.testing.assert_array_equal(found.nodes, nodes)
    np.testing.assert_array_equal(found.moves, moves)
