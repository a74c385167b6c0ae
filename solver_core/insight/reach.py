"""Where a character can get.

The graph holds whatever some timing of the enemies would allow, so this follows the plays tick by
tick to see what their real timing does.
"""

from typing import NamedTuple

import numpy as np

from solver_core.compiled import SLICE, kernel
from solver_core.counting.graph import MoveGraph
from solver_core.counting.timeline import Timeline, seek, timeline_of
from solver_core.insight.findings import Mask, Reach
from solver_core.insight.grids import SKY, along_tracks, grounded, places_of
from solver_core.insight.study import Study
from solver_core.job import Job
from solver_core.movement.state import CAUGHT, ENDINGS, SPIKED


class Visits(NamedTuple):
    nodes: Mask
    """By node: some play is there within the budget."""
    moves: Mask
    """By move: some play makes it, and is not killed in it by spikes or an enemy."""


def find_reach(study: Study, job: Job) -> Reach:
    graph, visited = study.graph, visits(study, job)
    feet = along_tracks(graph, visited.moves, job)[SKY:] > 0
    cells = feet.copy()
    if study.character.height == 2:
        cells[:-1] |= feet[1:]
    return Reach(cells, places_of(graph, visited.nodes & grounded(graph)))


def visits(study: Study, job: Job) -> Visits:
    graph, budget = study.graph, study.budget
    if len(graph.contacts):
        found = Visits(np.zeros(len(graph.states), np.bool_), np.zeros(len(graph.moves), np.bool_))
        present = np.zeros((2, len(graph.states)), np.bool_)
        present[1, graph.start] = found.nodes[graph.start] = True
        timeline = timeline_of(graph)
        ticks = max(1, SLICE // (2 * len(graph.moves) + 20 * len(graph.patrols)))
        for first in range(1, budget + 1, ticks):
            job.report(first / budget)
            _spread(graph, timeline, present, found, first, min(first + ticks, budget + 1))
        return found
    made = (graph.earliest < budget)[graph.sources]
    nodes = np.zeros(len(graph.states), np.bool_)
    nodes[graph.targets[made]] = nodes[graph.start] = True
    return Visits(nodes, made & (graph.targets != SPIKED))


@kernel
def _spread(
    graph: MoveGraph, timeline: Timeline, present: Mask, found: Visits, first: int, stop: int
) -> None:
    """Play a range of ticks. `present[tick % 2]` marks the nodes that plays are at before one."""
    for tick in range(first, stop):
        seek(graph, timeline, tick)
        before, after = present[tick & 1], present[~tick & 1]
        for node in range(ENDINGS, len(before)):
            if before[node]:
                before[node] = False
                for move in range(graph.first_move[node], graph.first_move[node + 1]):
                    target = timeline.targets[move]
                    after[target] = found.nodes[target] = True
                    found.moves[move] |= (target != SPIKED) & (target != CAUGHT)
