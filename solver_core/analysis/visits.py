"""The nodes and moves that some play gets to, with the movers' real timing.

Plays are followed tick by tick. A node where a play can wait in safety is *lasting*: some play is
there on every later tick, and so also wherever its moves lead regardless of the movers. Such moves
are made only once. Plays near movers are followed until nothing new is left within their reach.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.analysis.findings import Mask
from solver_core.counting.distances import NEVER
from solver_core.counting.graph import MoveGraph
from solver_core.counting.grouping import Ids
from solver_core.counting.timeline import Timeline, seek, timeline_of
from solver_core.movement.state import CAUGHT, ENDINGS, SPIKED
from solver_core.runtime.compiled import SLICE, inlined, kernel
from solver_core.runtime.job import Job

_TICKS_BETWEEN_PRUNINGS = 32
_UNTIMED, _BY_LIFTS = -1, -2


class Visits(NamedTuple):
    nodes: Mask
    """By node: some play is there within the budget."""
    moves: Mask
    """By move: some play makes it, and is not killed in it by spikes or an enemy."""


class _Plays(NamedTuple):
    frontiers: Ids
    """By parity of the tick: the nodes to follow on it."""
    listed_for: NDArray[np.int32]
    """By node: the last tick in whose frontier it is. `NEVER` once it has nothing more to give."""
    lasting_from: NDArray[np.int32]
    """By node: a tick."""
    contact_of: NDArray[np.int32]
    """By move: its contact's number, or else whether the lifts decide where it leads."""


def visits_within(graph: MoveGraph, budget: int, job: Job, *, with_enemies: bool = True) -> Visits:
    nodes = np.zeros(len(graph.states), np.bool_)
    nodes[graph.start] = True
    if not graph.depends_on_tick:
        made = (graph.earliest < budget)[graph.sources]
        nodes[graph.targets[made]] = True
        return Visits(nodes, made & (graph.targets != SPIKED))
    found = Visits(nodes, np.zeros(len(graph.moves), np.bool_))
    timeline, plays = timeline_of(graph, with_enemies=with_enemies), _plays_at_start(graph)
    tick, size = 1, 1
    while tick <= budget and size:
        job.report(tick / budget)
        last = min(tick + _TICKS_BETWEEN_PRUNINGS, budget)
        tick, size = _follow(graph, timeline, plays, found, tick, size, last)
        followed = np.flatnonzero(found.nodes & (plays.listed_for != NEVER))
        _prune(graph, plays, found, followed, tick)
    return found


def _plays_at_start(graph: MoveGraph) -> _Plays:
    count, contact_of = len(graph.states), np.full(len(graph.moves), _UNTIMED, np.int32)
    contact_of[graph.contacts["move"]] = np.arange(len(graph.contacts))
    contact_of[graph.switches.arrivals.values] = _BY_LIFTS
    frontiers, listed_for = np.empty((2, count + 1), np.uint32), np.zeros(count, np.int32)
    frontiers[1, 0], listed_for[:ENDINGS] = graph.start, NEVER
    lasting_from = np.full(count, NEVER, np.int32)
    lasting_from[graph.sources[(graph.sources == graph.targets) & (contact_of == _UNTIMED)]] = 0
    return _Plays(frontiers, listed_for, lasting_from, contact_of)


@kernel
def _follow(
    graph: MoveGraph,
    timeline: Timeline,
    plays: _Plays,
    found: Visits,
    tick: int,
    size: int,
    last: int,
) -> tuple[int, int]:
    """Play some ticks, from one whose frontier has this size. Returns the next, and its size."""
    frontiers, listed_for, lasting_from, contact_of = plays
    work = 0
    while tick <= last and size and work < SLICE:
        work += 20 * (size + len(graph.enemies.records))
        seek(graph, timeline, tick)
        after, count = frontiers[~tick & 1], 0
        for node in frontiers[tick & 1, :size]:
            is_lasting, has_timed = lasting_from[node] <= tick, False
            for move in range(
                np.uint64(graph.first_move[node]), np.uint64(graph.first_move[node + 1])
            ):
                target = timeline.targets[move]
                found.nodes[target] = True
                found.moves[move] |= (target != SPIKED) & (target != CAUGHT)
                is_timed = contact_of[move] != _UNTIMED
                has_timed |= is_timed
                if is_lasting and not is_timed:
                    lasting_from[target] = min(lasting_from[target], tick + 1)
                after[np.uint64(count)] = target
                count += listed_for[target] <= tick
                listed_for[target] = max(listed_for[target], tick + 1)
            if is_lasting and not has_timed:
                listed_for[node] = NEVER
            elif is_lasting and listed_for[node] <= tick:
                after[count], listed_for[node] = node, tick + 1
                count += 1
        tick, size = tick + 1, count
    return tick, size


@kernel
def _prune(
    graph: MoveGraph, plays: _Plays, found: Visits, followed: NDArray[np.intp], tick: int
) -> None:
    """Stop following the nodes from which nothing new can come."""
    for node in followed:
        plays.listed_for[node] += NEVER  # Dropped, until it proves to be of use.
    changed = True
    while changed:
        changed = False
        for node in followed[::-1]:
            if plays.listed_for[node] >= NEVER and _may_find_more(graph, plays, found, node, tick):
                plays.listed_for[node] -= NEVER
                changed = True
    for node in followed:
        plays.listed_for[node] = min(plays.listed_for[node], NEVER)


@inlined
def _may_find_more(graph: MoveGraph, plays: _Plays, found: Visits, node: int, tick: int) -> bool:
    for move in range(graph.first_move[node], graph.first_move[node + 1]):
        target, number = graph.targets[move], plays.contact_of[move]
        if number == _BY_LIFTS or not (found.moves[move] or target == SPIKED):
            return True
        harmed = stomped = target
        if number != _UNTIMED:
            harmed, stomped = graph.contacts[number]["harmed"], graph.contacts[number]["stomped"]
        for each in (target, harmed, stomped):
            needs_arrivals = plays.listed_for[each] < NEVER and plays.lasting_from[each] > tick
            if needs_arrivals or not found.nodes[each]:
                return True
    return False
