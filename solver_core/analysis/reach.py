"""Where a character can get.

The graph includes every move that some timing of the enemies would allow, so this simulates all
plays tick by tick to find what their actual timing allows.
"""

from typing import NamedTuple

import numpy as np

from solver_core.analysis.character_analysis import CharacterAnalysis
from solver_core.analysis.findings import Mask, Reach
from solver_core.analysis.grids import SKY, along_tracks, grounded, places_of
from solver_core.counting.graph import MoveGraph
from solver_core.counting.timeline import Timeline, seek, timeline_of
from solver_core.movement.state import CAUGHT, ENDINGS, SPIKED
from solver_core.runtime.compiled import SLICE, kernel
from solver_core.runtime.job import Job


class Visits(NamedTuple):
    nodes: Mask
    """By node: some play is there within the budget."""
    moves: Mask
    """By move: some play makes it, and is not killed in it by spikes or an enemy."""


def find_reach(analysis: CharacterAnalysis, job: Job) -> Reach:
    graph, visited = analysis.graph, visits(analysis, job)
    feet = along_tracks(graph, visited.moves, job)[SKY:] > 0
    cells = feet.copy()
    if analysis.character.height == 2:
        cells[:-1] |= feet[1:]
    return Reach(cells, places_of(graph, visited.nodes & grounded(graph)))


def visits(analysis: CharacterAnalysis, job: Job) -> Visits:
    graph, budget = analysis.graph, analysis.budget
    if graph.depends_on_tick:
        found = Visits(np.zeros(len(graph.states), np.bool_), np.zeros(len(graph.moves), np.bool_))
        present = np.zeros((2, len(graph.states)), np.bool_)
        present[1, graph.start] = True
        timeline, settled = timeline_of(graph), np.zeros(len(graph.states), np.bool_)
        ticks = max(1, SLICE // (2 * len(graph.moves) + 20 * len(graph.enemies.records)))
        for first in range(1, budget + 1, ticks):
            job.report(first / budget)
            _spread(graph, timeline, present, settled, found, first, min(first + ticks, budget + 1))
        return Visits(found.nodes | present.any(axis=0), found.moves)
    made = (graph.earliest < budget)[graph.sources]
    nodes = np.zeros(len(graph.states), np.bool_)
    nodes[graph.targets[made]] = nodes[graph.start] = True
    return Visits(nodes, made & (graph.targets != SPIKED))


@kernel
def _spread(
    graph: MoveGraph,
    timeline: Timeline,
    present: Mask,
    settled: Mask,
    found: Visits,
    first: int,
    stop: int,
) -> None:
    """Play a range of ticks. `present[tick % 2]` marks the nodes that plays are at before one.

    A node is `settled` once all its survivable moves have been recorded in `found`.
    """
    first_move, targets = graph.first_move, timeline.targets
    for tick in range(first, stop):
        seek(graph, timeline, tick)
        before, after = present[tick & 1], present[~tick & 1]
        for node in range(np.uint64(ENDINGS), np.uint64(len(before))):
            if not before[node]:
                continue
            before[node] = False
            moves = range(np.uint64(first_move[node]), np.uint64(first_move[node + np.uint64(1)]))
            for move in moves:
                after[targets[move]] = True
            if not settled[node]:
                found.nodes[node] = settled[node] = True
                for move in moves:
                    found.moves[move] |= targets[move] != SPIKED and targets[move] != CAUGHT
                    settled[node] &= found.moves[move] or graph.targets[move] == SPIKED
