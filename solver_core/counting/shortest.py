"""The length of the shortest win, without the enemies and with them."""

import numpy as np
from numpy.typing import NDArray

from solver_core.counting.distances import NEVER, distances_from
from solver_core.counting.graph import MoveGraph
from solver_core.counting.grouping import Groups, Ids
from solver_core.counting.timeline import Timeline, seek, timeline_of
from solver_core.model.limits import MAX_MOVES
from solver_core.movement.state import WIN
from solver_core.runtime.compiled import SLICE, kernel
from solver_core.runtime.job import Job

_WON = -1
_MIN_PERIOD = 100


def shortest_win_without_enemies(graph: MoveGraph, job: Job) -> int | None:
    """On a level with lifts, a win that takes longer than the largest budget counts as none."""
    if len(graph.switches.records):
        return shortest_win(graph, MAX_MOVES, job, with_enemies=False)
    ticks = int(graph.to_win[graph.start])
    if ticks != NEVER and (graph.contacts["stomped"] != graph.contacts["plain"]).any():
        ticks = int(distances_from(graph.start, Groups(graph.first_move, graph.targets), job)[WIN])
    return None if ticks > (MAX_MOVES if graph.has_lifts else NEVER - 1) else ticks


def shortest_win(
    graph: MoveGraph, limit: int, job: Job, *, with_enemies: bool = True, likely: int = 0
) -> int | None:
    """The fewest ticks of any win, or None if that is over `limit`.

    Movers seldom cost much time, so it first looks only at plays that keep close to the
    graph's lower bound, or to a `likely` length, and allows more slack each time that fails.
    """
    least = int(graph.to_win[graph.start])
    if least > limit:
        return None
    if not graph.depends_on_tick:
        return least
    timeline, slack = timeline_of(graph, with_enemies=with_enemies), 1 + least // 200
    period = limit if len(timeline.entries) else graph.switches.period
    while True:
        deadline = min(max(least, likely) + slack, limit)
        ticks = _win_by(graph, timeline._replace(deadline=deadline), period, job)
        if ticks is not None or deadline == limit:
            return ticks
        slack *= 2 if slack < 32 else 4  # Work grows with the slack, and a little is often enough.


def _win_by(graph: MoveGraph, timeline: Timeline, period: int, job: Job) -> int | None:
    """Gives up once a whole `period` of the movers has brought plays nowhere new."""
    frontiers = np.empty((2, len(graph.states) + 1), np.uint32)
    seen_at = np.zeros(len(graph.states), np.int32)
    frontiers[0, 0], tick, size = graph.start, 0, 1
    period *= -(-_MIN_PERIOD // period)
    period_ago = np.zeros(len(graph.states), np.bool_)
    while size > 0:
        job.check()
        pause = tick - tick % period + period
        tick, size = _advance(graph, timeline, frontiers, seen_at, tick, size, pause)
        if tick == pause and size > 0:
            frontier = frontiers[tick & 1, :size]
            if period_ago[frontier].all():
                return None
            period_ago[:] = False
            period_ago[frontier] = True
    return tick if size == _WON else None


@kernel
def _advance(
    graph: MoveGraph,
    timeline: Timeline,
    frontiers: Ids,
    seen_at: NDArray[np.int32],
    tick: int,
    size: int,
    pause: int,
) -> tuple[int, int]:
    """Move on the set of nodes that plays are at after `tick`, of those that may yet win in time.

    The set is the first `size` entries of `frontiers[tick % 2]`. Returns the new tick and size.
    """
    work, deadline = 0, timeline.deadline
    while size > 0 and work < SLICE and tick < pause:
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
