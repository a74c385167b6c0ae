"""Where a character can get."""

import numpy as np

from solver_core.analysis.character_analysis import CharacterAnalysis, each_tick
from solver_core.analysis.findings import Mask, Reach
from solver_core.analysis.grids import along_tracks, covered, grounded, places_of
from solver_core.analysis.visits import Visits, visits_within
from solver_core.counting.budget import automatic_budget
from solver_core.counting.chance import Chances, ChanceTable
from solver_core.counting.graph import MoveGraph
from solver_core.counting.timeline import Timeline, seek, timeline_of
from solver_core.model import Status
from solver_core.movement.state import ENDINGS
from solver_core.runtime.compiled import kernel
from solver_core.runtime.job import Job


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
