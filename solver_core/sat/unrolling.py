"""A move graph laid out tick by tick.

It reads only the graph's moves and where the enemies send them. It uses none of the distances
and sweeps that the engine counts with, because those are what a recount checks.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.counting.graph import MoveGraph
from solver_core.counting.grouping import Ids
from solver_core.counting.timeline import seek, timeline_of
from solver_core.errors import TooLargeError
from solver_core.movement.state import ENDINGS, WIN
from solver_core.runtime.job import Job

_MAX_REMEMBERED_BYTES = 64 << 20


class TickLayer(NamedTuple):
    """The moves that plays make on one tick, and the nodes that they lead to on that tick."""

    moves: NDArray[np.intp]
    targets: Ids


def all_plays(graph: MoveGraph, budget: int, job: Job) -> Iterator[TickLayer]:
    """A layer for each tick from the first, until the budget ends or every play has."""
    timeline = timeline_of(graph)
    present = np.zeros(len(graph.states), np.bool_)
    present[graph.start] = True
    for tick in range(1, budget + 1):
        job.check()
        moves = np.flatnonzero(present.take(graph.sources))
        if not len(moves):
            return
        seek(graph, timeline, tick)
        targets = timeline.targets.take(moves)
        present[:] = False
        present[targets] = True
        yield TickLayer(moves, targets)


def winning_plays(graph: MoveGraph, budget: int, job: Job) -> Iterator[TickLayer]:
    """The same, with only the moves of plays that win. Raises `TooLargeError`."""
    if budget * len(graph.states) // 8 > _MAX_REMEMBERED_BYTES:
        raise TooLargeError("the level has too many states and ticks to lay out in memory")
    timeline = timeline_of(graph)
    can_win = np.zeros(len(graph.states), np.bool_)
    can_win[WIN] = True
    can_win_after = []
    for tick in range(budget, 0, -1):
        job.check()
        can_win_after.append(np.packbits(can_win))
        seek(graph, timeline, tick)
        sources = graph.sources[can_win.take(timeline.targets)]
        can_win[ENDINGS:] = False
        can_win[sources] = True

    yield from plays_through(
        graph, budget, lambda tick: np.unpackbits(can_win_after[budget - tick]).view(np.bool_), job
    )


def plays_through(
    graph: MoveGraph, budget: int, allowed_after: Callable[[int], NDArray[np.bool_]], job: Job
) -> Iterator[TickLayer]:
    """Layers with only the moves that lead to a node which is allowed after their tick."""
    timeline = timeline_of(graph)
    nodes = np.array([graph.start], np.uint32)
    for tick in range(1, budget + 1):
        job.check()
        seek(graph, timeline, tick)
        moves = _moves_from(graph, nodes)
        moves = moves[allowed_after(tick)[timeline.targets[moves]]]
        if not len(moves):
            return
        yield (layer := TickLayer(moves, timeline.targets[moves]))
        nodes = np.unique(layer.targets)


def _moves_from(graph: MoveGraph, nodes: Ids) -> NDArray[np.intp]:
    first = graph.first_move[nodes].astype(np.intp)
    degrees = graph.first_move[nodes + 1] - first
    earlier = np.cumsum(degrees) - degrees
    moves: NDArray[np.intp] = np.repeat(first - earlier, degrees) + np.arange(degrees.sum())
    return moves


def estimate_plays(
    graph: MoveGraph, budget: int, wins_only: bool, enough: float, job: Job
) -> list[float]:
    """Roughly how many plays there are at each budget from 1, to tell what is worth asking Z3.

    It stops early when every play has ended, or when there are more than `enough`.
    """
    plays = np.zeros(len(graph.states))
    plays[graph.start] = 1
    found: list[float] = []
    ended = 0.0
    for moves, targets in all_plays(graph, budget, job):
        arrivals = np.bincount(targets, plays.take(graph.sources.take(moves)), len(plays))
        np.minimum(arrivals, 2 * enough, out=plays)
        ended += plays[WIN] if wins_only else plays[:ENDINGS].sum()
        found.append(float(ended if wins_only else ended + plays[ENDINGS:].sum()))
        if found[-1] > enough:
            break
    return found
