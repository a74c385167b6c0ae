"""What all backward sweeps share. A sweep turns each state's value at tick t + 1 into that at t.

Values live in two buffers, by the parity of the tick. A sweep skips the states that no play has
reached by then, and one that only measures wins also skips those too far from a win.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.counting.graph import MoveGraph
from solver_core.counting.grouping import Ids
from solver_core.counting.timeline import Timeline, seek, timeline_of
from solver_core.runtime.compiled import SLICE, inlined
from solver_core.runtime.job import Job


class Sweep(NamedTuple):
    graph: MoveGraph
    timeline: Timeline
    budget: int
    low: NDArray[np.int64]
    """By degree: the first node that matters on the current tick."""
    high: NDArray[np.int64]
    """By degree: the node after the last that does."""


class Span(NamedTuple):
    """The nodes of one degree that matter on the current tick."""

    low: int
    high: int
    first_move: int
    targets: Ids


def begin_sweep(
    graph: MoveGraph, budget: int, *, wins_only: bool, with_lifts: bool = True
) -> Sweep:
    starts, ends = graph.first_of_degree[:-1], graph.first_of_degree[1:]
    low = ends if wins_only else starts
    timeline = timeline_of(graph, with_lifts=with_lifts, deadline=budget if wins_only else 0)
    return Sweep(graph, timeline, budget, low.copy(), ends.copy())


def tick_slices(
    sweep: Sweep, cost: int, job: Job, ticks: range | None = None
) -> Iterator[tuple[int, int]]:
    """Ranges `(latest, stop)` that count down through the ticks, `cost` being one move's."""
    ticks = ticks or range(1, sweep.budget + 1)
    size = max(
        1, SLICE // (cost * (len(sweep.graph.targets) + 20 * len(sweep.graph.enemies.records)))
    )
    for latest in ticks[::-size]:
        job.report(1 - (latest - ticks.start + 1) / len(ticks))
        yield latest, max(latest - size, ticks.start - 1)


@inlined
def enter_tick(sweep: Sweep, tick: int) -> None:
    """Place the enemies, and move `low` and `high` on. Ticks must not increase."""
    graph = sweep.graph
    seek(graph, sweep.timeline, tick)
    ticks_left = sweep.budget - tick + 1
    for degree in range(1, len(sweep.low)):
        first, low, high = graph.first_of_degree[degree], sweep.low[degree], sweep.high[degree]
        while low > first and graph.nearest_win[low - 1] <= ticks_left:
            low -= 1
        while high > first and graph.earliest[high - 1] >= tick:
            high -= 1
        sweep.low[degree], sweep.high[degree] = low, high


@inlined
def span_of(sweep: Sweep, degree: int) -> Span:
    low, high = sweep.low[degree], sweep.high[degree]
    return Span(low, high, int(np.int64(sweep.graph.first_move[low])), sweep.timeline.targets)
