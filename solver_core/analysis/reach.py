"""Where a character can get.

The graph includes every move that some timing of the movers would allow, so this simulates all
plays tick by tick to find what their actual timing allows.
"""

from typing import NamedTuple

import numpy as np

from solver_core.analysis.character_analysis import CharacterAnalysis, each_tick
from solver_core.analysis.findings import Mask, Reach
from solver_core.analysis.grids import along_tracks, covered, grounded, places_of
from solver_core.counting.budget import automatic_budget
from solver_core.counting.chance import Chances, ChanceTable
from solver_core.counting.graph import MoveGraph
from solver_core.counting.timeline import Timeline, seek, timeline_of
from solver_core.model import Status
from solver_core.movement.state import CAUGHT, ENDINGS, SPIKED
from solver_core.runtime.compiled import SLICE, kernel
from solver_core.runtime.job import Job


class Visits(NamedTuple):
    nodes: Mask
    """By node: some play is there within the budget."""
    moves: Mask
    """By move: some play makes it, and is not killed in it by spikes or an enemy."""


def find_reach(analysis: CharacterAnalysis, job: Job) -> Reach:
    graph, visited = analysis.graph, explored(analysis, job)
    places, body = along_tracks(graph, visited.moves, job) > 0, graph.body
    standing = places_of(graph, visited.nodes & grounded(graph))
    return Reach(covered(places, body.width, body.height), covered(standing, body.width))


def explored(analysis: CharacterAnalysis, job: Job) -> Visits:
    """The automatic budget fits one run to the goal, so a world or a draft gets a longer one."""
    level, graph, ticks = analysis.level, analysis.graph, analysis.budget
    if level.moves is None and (level.rooms or analysis.result.status is Status.INCOMPLETE):
        ticks = max(ticks, automatic_budget(level, [int(graph.earliest[ENDINGS:].max())]))
    return visits_within(graph, ticks, job)


def visits(analysis: CharacterAnalysis, job: Job) -> Visits:
    return visits_within(analysis.graph, analysis.budget, job)


def visits_within(graph: MoveGraph, budget: int, job: Job, *, with_enemies: bool = True) -> Visits:
    if graph.depends_on_tick:
        found = Visits(np.zeros(len(graph.states), np.bool_), np.zeros(len(graph.moves), np.bool_))
        present = np.zeros((2, len(graph.states)), np.bool_)
        present[1, graph.start] = True
        timeline = timeline_of(graph, with_enemies=with_enemies)
        settled = np.zeros(len(graph.states), np.bool_)
        ticks = max(1, SLICE // (2 * len(graph.moves) + 20 * len(graph.enemies.records)))
        for first in range(1, budget + 1, ticks):
            job.report(first / budget)
            _spread(graph, timeline, present, settled, found, first, min(first + ticks, budget + 1))
        return Visits(found.nodes | present.any(axis=0), found.moves)
    made = (graph.earliest < budget)[graph.sources]
    nodes = np.zeros(len(graph.states), np.bool_)
    nodes[graph.targets[made]] = nodes[graph.start] = True
    return Visits(nodes, made & (graph.targets != SPIKED))


def moves_of_wins(analysis: CharacterAnalysis, job: Job) -> Mask:
    """By move: some winning play makes it."""
    graph = analysis.graph
    used, present = np.zeros(len(graph.moves), np.bool_), np.zeros((2, len(graph.states)), np.bool_)
    present[1, graph.start] = True
    # With no slips, the chance is 1 where a win is still possible and 0 elsewhere.
    table, timeline = ChanceTable(graph, analysis.budget, 0, job.part(0, 0.4)), timeline_of(graph)
    for tick in each_tick(analysis.budget, job.part(0.4, 1)):
        _follow_wins(graph, timeline, present, used, table.at(tick + 1, job), tick)
    return used


@kernel
def _follow_wins(
    graph: MoveGraph, timeline: Timeline, present: Mask, used: Mask, later: Chances, tick: int
) -> None:
    seek(graph, timeline, tick)
    before, after = present[tick & 1], present[~tick & 1]
    for node in range(ENDINGS, len(before)):
        if before[node]:
            before[node] = False
            for move in range(graph.first_move[node], graph.first_move[node + 1]):
                if later[timeline.targets[move]] > 0:
                    used[move] = after[timeline.targets[move]] = True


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
