"""What all backward sweeps share. A sweep turns each state's value at tick t + 1 into that at t.

Values live in two buffers, by the parity of the tick. A sweep skips the states that no play has
reached by then, and one that only measures wins also skips those too far from a win. Each tick is
one round for a team of threads.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.counting.graph import MoveGraph
from solver_core.counting.grouping import Ids
from solver_core.counting.timeline import Timeline, seek, timeline_of
from solver_core.runtime.compiled import inlined
from solver_core.runtime.job import Job
from solver_core.runtime.team import BETWEEN_ROUNDS, Member, claim, work_in_rounds


class Sweep(NamedTuple):
    graph: MoveGraph
    timeline: Timeline
    budget: int
    latest: int
    """The tick that it begins with."""
    stop: int
    """The tick before the one that it ends with."""
    low: NDArray[np.int64]
    """By degree: the first node that matters on the current tick."""
    high: NDArray[np.int64]
    """By degree: the node after the last that does."""


class Span(NamedTuple):
    """The nodes of one degree in one part of the current tick."""

    low: int
    high: int
    first_move: int
    targets: Ids


def begin_sweep(
    graph: MoveGraph,
    budget: int,
    *,
    wins_only: bool,
    with_lifts: bool = True,
    ticks: range | None = None,
    needed: NDArray[np.bool_] | None = None,
) -> Sweep:
    """Nodes that are not `needed` may be skipped."""
    ticks = ticks or range(1, budget + 1)
    starts, ends = graph.first_of_degree[:-1], graph.first_of_degree[1:]
    if needed is not None:
        after_needed = np.flatnonzero(np.append(True, needed))
        ends = np.maximum(after_needed[np.searchsorted(after_needed, ends, "right") - 1], starts)
    low = ends if wins_only else starts
    timeline = timeline_of(graph, with_lifts=with_lifts, deadline=budget if wins_only else 0)
    return Sweep(graph, timeline, budget, ticks[-1], ticks.start - 1, low.copy(), ends.copy())


def run_sweep(sweep: Sweep, kernel: Callable[..., None], *arrays: Any, cost: int, job: Job) -> None:
    """Call `kernel(sweep, member, *arrays)` until every tick is done. `cost` is one move's."""
    work = cost * (len(sweep.graph.targets) + 20 * len(sweep.graph.enemies.records))
    rounds = sweep.latest - sweep.stop
    work_in_rounds(lambda member: kernel(sweep, member, *arrays), rounds, work, job)


@inlined
def claim_part(sweep: Sweep, member: Member) -> tuple[int, int]:
    """A tick and a part of it. With `BETWEEN_ROUNDS`, the tick after it has just been done."""
    round_, part = claim(member)
    tick = sweep.latest - round_
    if part == BETWEEN_ROUNDS and tick > sweep.stop:
        _enter_tick(sweep, tick)
    return tick, part


@inlined
def span_of(sweep: Sweep, member: Member, part: int, degree: int) -> Span:
    """It is empty between rounds."""
    first, count = sweep.low[degree], sweep.high[degree] - sweep.low[degree]
    if count <= 0 or part == BETWEEN_ROUNDS:
        return Span(0, 0, 0, sweep.timeline.targets)
    low, high = first + count * part // member.parts, first + count * (part + 1) // member.parts
    return Span(low, high, int(np.int64(sweep.graph.first_move[low])), sweep.timeline.targets)


@inlined
def _enter_tick(sweep: Sweep, tick: int) -> None:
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
