"""The length of the shortest win, without the enemies and with them."""

import numpy as np
from numpy.typing import NDArray

from solver_core.counting.distances import NEVER, distances_from
from solver_core.counting.graph import MoveGraph
from solver_core.counting.grouping import Groups, Ids
from solver_core.counting.timeline import Timeline, seek, timeline_of
from solver_core.movement.state import WIN
from solver_core.runtime.compiled import SLICE, kernel
from solver_core.runtime.job import Job

_WON = -1


def shortest_win_without_enemies(graph: MoveGraph, job: Job) -> int | None:
    ticks = int(graph.to_win[graph.start])
    if ticks != NEVER and (graph.contacts["stomped"] != graph.contacts["plain"]).any():
        ticks = int(distances_from(graph.start, Groups(graph.first_move, graph.targets), job)[WIN])
    return None if ticks == NEVER else ticks


def shortest_win(graph: MoveGraph, limit: int, job: Job) -> int | None:
    """The fewest ticks of any win, or None if that is over `limit`.

    Enemies seldom cost much time, so it first looks only at plays that keep close to the
    graph's lower bound, and allows more slack each time that fails.
    """
    least = int(graph.to_win[graph.start])
    if least > limit:
        return None
    if not len(graph.contacts):
        return least
    timeline, slack = timeline_of(graph), 1
    while True:
        deadline = min(least + slack, limit)
        ticks = _win_by(graph, timeline, deadline, job)
        if ticks is not None or deadline == limit:
            return ticks
        slack *= 4


def _win_by(graph: MoveGraph, timeline: Timeline, deadline: int, job: Job) -> int | None:
    frontiers = np.empty((2, len(graph.states) + 1), np.uint32)
    seen_at = np.zeros(len(graph.states), np.int32)
    frontiers[0, 0], tick, size = graph.start, 0, 1
    while size > 0:
        job.check()
        tick, size = _advance(graph, timeline, frontiers, seen_at, tick, size, deadline)
    return tick if size == _WON else None


@kernel
def _advance(
    graph: MoveGraph,
    timeline: Timeline,
    frontiers: Ids,
    seen_at: NDArray[np.int32],
    tick: int,
    size: int,
    deadline: int,
) -> tuple[int, int]:
    """Move on the set of nodes that plays are at after `tick`, of those that may yet win in time.

    The set is the first `size` entries of `frontiers[tick % 2]`. Returns the new tick and size.
    """
    work = 0
    while size > 0 and work < SLICE:
        work += 20 * (size + len(graph.enemies.records))
        before, after = frontiers[tick & 1], frontiers[~tick & 1]
        tick += 1
        seek(graph, timeline, tick)
        count = 0
        for index in range(size):
            node = before[index]
            for move in range(graph.first_move[node], graph.first_move[node + 1]):
                target = timeline.targets[move]
                after[np.uint64(count)] = target
                count += (seen_at[target] != tick) & (graph.to_win[target] <= deadline - tick)
                seen_at[target] = tick
        size = _WON if seen_at[WIN] == tick else count
    return tick, size
