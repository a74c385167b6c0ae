"""A quick guess at the path through the relaxed graph that needs the fewest changes.

This is Dijkstra's search, but a change is paid for once however many moves need it. A move's cost
then depends on the path before it, so the answer is usually the cheapest, but not always.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.counting.distances import NEVER
from solver_core.design.repair.relaxed_graph import RelaxedGraph
from solver_core.movement.state import WIN
from solver_core.runtime.compiled import SLICE, inlined, kernel
from solver_core.runtime.job import Job

FREE, PRICED, BANNED = range(3)

_MOST_COST = 4096
_LOOK_BACK = 6
"""How many paid moves back to look for a change that is paid for already."""
_NONE, _UNFINISHED = -1, -2
_ARRIVAL = np.dtype([(name, np.int32) for name in ("node", "ticks", "move", "paid", "next")])
"""One way of getting to a node: by which move, the last arrival before it that cost something,
and the next in its queue."""
_COST, _ARRIVALS = range(2)


class _PathSearch(NamedTuple):
    prices: NDArray[np.uint8]
    latest: NDArray[np.int32]
    ticks_per_move: int
    arrivals: NDArray[np.void]
    queues: NDArray[np.int32]
    """By cost: its first and last arrival."""
    soonest: NDArray[np.int32]
    """By node: the ticks of the arrival last taken from a queue."""
    queued: NDArray[np.int32]
    """By node: the cost and ticks of the arrival last put in one."""
    counts: NDArray[np.int64]


def cheapest_path(
    graph: RelaxedGraph,
    start: int,
    prices: NDArray[np.uint8],
    latest: NDArray[np.int32],
    timed: bool,
    job: Job,
) -> frozenset[int] | None:
    """The priced changes along a way to win, or None if it finds none.

    `prices` is by change. `latest` is by node: the most ticks after which it can still win.
    """
    nodes = len(graph.states)
    search = _PathSearch(
        prices=prices,
        latest=latest,
        ticks_per_move=int(timed),
        arrivals=np.empty((24 if timed else 8) * nodes, _ARRIVAL),
        queues=np.full((_MOST_COST, 2), _NONE, np.int32),
        soonest=np.full(nodes, NEVER, np.int32),
        queued=np.full((nodes, 2), NEVER, np.int32),
        counts=np.array([0, 1], np.int64),
    )
    search.arrivals[0], search.queues[0] = (start, 0, _NONE, _NONE, _NONE), 0
    while (last := _advance(graph, search)) == _UNFINISHED:
        job.check()
    if last == _NONE:
        return None
    needs: set[int] = set()
    while last > 0:
        _, _, move, last, _ = search.arrivals[last].item()
        needs.update(graph.needs[slice(*graph.first_need[move : move + 2])].tolist())
    return frozenset(change for change in needs if prices[change] == PRICED)


@kernel
def _advance(graph: RelaxedGraph, search: _PathSearch) -> int:
    """Take arrivals, the cheapest first. Returns one at `WIN`, `_NONE` or `_UNFINISHED`."""
    arrivals, queues, counts = search.arrivals, search.queues, search.counts
    for _ in range(SLICE // 200):
        cost = counts[_COST]
        if cost == _MOST_COST:
            return _NONE
        index = queues[cost, 0]
        if index == _NONE:
            counts[_COST] += 1
            continue
        node, ticks = arrivals[index]["node"], arrivals[index]["ticks"]
        queues[cost, 0] = arrivals[index]["next"]
        if node == WIN:
            return int(index)
        if ticks >= search.soonest[node]:
            continue
        search.soonest[node] = ticks
        paid, by = arrivals[index]["paid"], arrivals[index]["move"]
        if by != _NONE and _price(graph, search, by, paid):
            paid = index
        for move in range(graph.first_move[node], graph.first_move[node + 1]):
            target, then = graph.targets[move], ticks + search.ticks_per_move
            if then < search.soonest[target] and then <= search.latest[target]:
                total = cost + _price(graph, search, move, paid)
                _enqueue(search, total, target, then, move, paid)
    return _UNFINISHED


@inlined
def _price(graph: RelaxedGraph, search: _PathSearch, move: int, paid: int) -> int:
    price = 0
    for need in range(graph.first_need[move], graph.first_need[move + 1]):
        change = graph.needs[need]
        if search.prices[change] == BANNED:
            return _MOST_COST
        price += search.prices[change] == PRICED and not _is_paid_for(graph, search, change, paid)
    return price


@inlined
def _is_paid_for(graph: RelaxedGraph, search: _PathSearch, change: int, paid: int) -> bool:
    for _ in range(_LOOK_BACK):
        if paid == _NONE:
            break
        move = search.arrivals[paid]["move"]
        for need in range(graph.first_need[move], graph.first_need[move + 1]):
            if graph.needs[need] == change:
                return True
        paid = search.arrivals[paid]["paid"]
    return False


@inlined
def _enqueue(search: _PathSearch, cost: int, node: int, ticks: int, move: int, paid: int) -> None:
    index = search.counts[_ARRIVALS]
    no_better = cost >= search.queued[node, 0] and ticks >= search.queued[node, 1]
    if no_better or cost >= _MOST_COST or index == len(search.arrivals):
        return
    search.counts[_ARRIVALS] += 1
    search.queued[node, 0], search.queued[node, 1] = cost, ticks
    arrival = search.arrivals[index]
    arrival["node"], arrival["ticks"], arrival["move"] = node, ticks, move
    arrival["paid"], arrival["next"] = paid, _NONE
    if search.queues[cost, 0] == _NONE:
        search.queues[cost, 0] = index
    else:
        search.arrivals[search.queues[cost, 1]]["next"] = index
    search.queues[cost, 1] = index
