"""What all backward sweeps share. A sweep turns each state's value at tick t + 1 into that at t.

Values live in two buffers, by the parity of the tick. A sweep skips the states that no play has
reached by then, and one that only measures wins also skips those too far from a win. Each tick is
one round for a team of threads.

Only main nodes have values. Near a lift, each takes the moves of the node that holds on the tick.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.counting.distances import NEVER
from solver_core.counting.graph import MoveGraph
from solver_core.counting.grouping import Ids
from solver_core.counting.lift_zones import arrangement_on
from solver_core.counting.timeline import Timeline, matters, seek, timeline_of
from solver_core.movement.step import MAX_DEGREE
from solver_core.runtime.compiled import inlined
from solver_core.runtime.job import Job
from solver_core.runtime.team import BETWEEN_ROUNDS, Member, claim, work_in_rounds

_SKIPPED = -1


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
    arrangements: NDArray[np.int32]
    """By zone: that of the current tick, or `_SKIPPED`."""


class Part(NamedTuple):
    """One thread's share of a tick."""

    tick: int
    number: int
    """It may be `NO_PART`, or `BETWEEN_ROUNDS` when the tick after this has just been done."""
    of: int
    first_switch: int
    spans: int


class Span(NamedTuple):
    """Nodes of one degree, whose moves follow one another in `targets`."""

    low: int
    high: int
    degree: int
    first_move: int
    targets: Ids


def begin_sweep(
    graph: MoveGraph,
    budget: int,
    *,
    wins_only: bool,
    ticks: range | None = None,
    needed: NDArray[np.bool_] | None = None,
) -> Sweep:
    """Nodes that are not `needed` may be skipped."""
    ticks = ticks or range(1, budget + 1)
    starts, ends = graph.first_of_degree[:-1], graph.first_of_degree[1:]
    if needed is not None:
        graph = _without_movers_past(graph, graph.earliest.max(initial=0, where=needed))
        after_needed = np.flatnonzero(np.append(True, needed))
        ends = np.maximum(after_needed[np.searchsorted(after_needed, ends, "right") - 1], starts)
    low = ends if wins_only else starts
    timeline = timeline_of(graph, with_lifts=False, deadline=budget if wins_only else 0)
    arrangements = np.empty(len(graph.switches.nearest), np.int32)
    latest, stop = ticks[-1], ticks.start - 1
    return Sweep(graph, timeline, budget, latest, stop, low.copy(), ends.copy(), arrangements)


def _without_movers_past(graph: MoveGraph, ticks: int) -> MoveGraph:
    """The graph as if no play met the enemies and lifts that take longer than this to reach."""
    enemies, lifts = (
        np.where(nearest[:, :1] > ticks, np.int32(NEVER), nearest)
        for nearest in (graph.nearest_to_enemy, graph.switches.nearest)
    )
    return graph._replace(nearest_to_enemy=enemies, switches=graph.switches._replace(nearest=lifts))


def run_sweep(sweep: Sweep, kernel: Callable[..., None], *arrays: Any, cost: int, job: Job) -> None:
    """Call `kernel(sweep, member, *arrays)` until every tick is done. `cost` is one move's."""
    graph, rounds = sweep.graph, sweep.latest - sweep.stop
    skipped = graph.first_move[graph.first_of_degree[1:]] - graph.first_move[sweep.high]
    work = cost * (graph.tick_cost - int(skipped.sum()))
    work_in_rounds(lambda member: kernel(sweep, member, *arrays), rounds, work, job)


@inlined
def claim_part(sweep: Sweep, member: Member) -> Part:
    round_, number = claim(member)
    tick, switches = sweep.latest - round_, len(sweep.graph.switches.records)
    if number == BETWEEN_ROUNDS and tick > sweep.stop:
        _enter_tick(sweep, tick)
    first, stop = _share(0, switches, number, member.parts)
    return Part(tick, number, member.parts, first, (MAX_DEGREE + stop - first) * (number >= 0))


@inlined
def span_of(sweep: Sweep, part: Part, index: int) -> Span:
    """A part has a span for each degree, and then one for each of its states near a lift."""
    graph, low, high, degree, move = sweep.graph, 0, 0, 0, 0
    if index < MAX_DEGREE:
        degree = index + 1
        if sweep.low[degree] < sweep.high[degree]:
            low, high = _share(sweep.low[degree], sweep.high[degree], part.number, part.of)
            move = int(np.int64(graph.first_move[low]))
    else:
        switch = graph.switches.records[np.uint64(part.first_switch + index - MAX_DEGREE)]
        arrangement = sweep.arrangements[switch["zone"]]
        if arrangement != _SKIPPED:
            holding = graph.switches.choices[np.uint64(switch["first_choice"] + arrangement)]
            move, low = int(np.int64(graph.first_move[holding])), int(np.int64(switch["node"]))
            degree = graph.first_move[holding + np.uint64(1)] - move
            high = low + (degree > 0)
    return Span(low, high, degree, move, sweep.timeline.targets)


@inlined
def _share(low: int, high: int, number: int, of: int) -> tuple[int, int]:
    return low + (high - low) * number // of, low + (high - low) * (number + 1) // of


@inlined
def _enter_tick(sweep: Sweep, tick: int) -> None:
    """Place the movers, and move `low` and `high` on. Ticks must not increase."""
    graph = sweep.graph
    seek(graph, sweep.timeline, tick)
    for zone in range(len(sweep.arrangements)):
        is_swept = matters(graph.switches.nearest, zone, sweep.timeline.deadline, tick)
        arrangement = arrangement_on(graph.switches.zones, zone, tick)
        sweep.arrangements[zone] = arrangement if is_swept else _SKIPPED
    ticks_left = sweep.budget - tick + 1
    for degree in range(1, len(sweep.low)):
        first, low, high = graph.first_of_degree[degree], sweep.low[degree], sweep.high[degree]
        while low > first and graph.nearest_win[low - 1] <= ticks_left:
            low -= 1
        while high > first and graph.earliest[high - 1] >= tick:
            high -= 1
        sweep.low[degree], sweep.high[degree] = low, high
