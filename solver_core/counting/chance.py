"""The clear chance of a player who picks the best move but sometimes slips."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from solver_core.counting.borders import NO_BORDERS, Borders, exchange
from solver_core.counting.graph import MoveGraph
from solver_core.counting.lanes import (
    SKILL_LANES,
    add,
    largest_of,
    load,
    multiply,
    store,
    sum_of,
    zeroed_lanes,
)
from solver_core.counting.sweep import Span, Sweep, begin_sweep, claim_part, run_sweep, span_of
from solver_core.errors import TooLargeError
from solver_core.movement.state import WIN
from solver_core.movement.step import MAX_DEGREE
from solver_core.runtime.compiled import inlined, kernel
from solver_core.runtime.job import Job
from solver_core.runtime.team import BETWEEN_ROUNDS, NO_PART, Member, finish

Chances = NDArray[np.float64]

_MAX_TABLE_BYTES = 300 << 20


def clear_chances(
    graph: MoveGraph,
    budget: int,
    slips: Sequence[float],
    job: Job,
    borders: Borders = NO_BORDERS,
    needed: NDArray[np.bool_] | None = None,
) -> list[float]:
    """For one skill, or for up to `SKILL_LANES` in little more time.

    `borders` are for one skill only. They may stand in for the nodes that are not `needed`.
    """
    sweep = begin_sweep(graph, budget, wins_only=True, needed=needed)
    if len(slips) == 1:
        chances, weights = _final_chances(graph, buffers=2), _weights(np.float64(slips[0]))
        run_sweep(sweep, _sweep_back, chances, weights, borders, cost=1, job=job)
    else:
        chances = zeroed_lanes(np.float64, 2, len(graph.states), SKILL_LANES)
        chances[:, WIN] = 1
        weights = _weights(np.resize(slips, SKILL_LANES))
        run_sweep(sweep, _sweep_back, chances, weights, None, cost=1, job=job)
    at_start = chances[1, graph.main_start].ravel()[: len(slips)]
    return [min(chance, 1.0) for chance in at_start.tolist()]


class ChanceTable:
    """The clear chance of every node at every tick, for views and playtests.

    A long level saves only some ticks, and recomputes the ticks between two of them on demand, so
    reading the ticks in order costs one more sweep. Not for several threads at once.
    """

    def __init__(
        self, graph: MoveGraph, budget: int, slip: float, job: Job, whole_bytes: int = 48 << 20
    ) -> None:
        """A table that needs at most `whole_bytes` keeps every tick."""
        self.graph, self.budget, self.slip = graph, budget, float(slip)
        row_bytes = 8 * len(graph.states)
        self._stride = budget if budget * row_bytes <= whole_bytes else math.isqrt(budget)
        if (self._stride + budget // self._stride) * row_bytes > _MAX_TABLE_BYTES:
            raise TooLargeError(
                "This view needs more memory than analysis may take. Split the level, or lower "
                "its budget."
            )
        self._rows = _final_chances(graph, buffers=self._stride + 1)
        self._saved: dict[int, Chances] = {budget + 1: self._rows[0].copy()}
        self._first = 0
        """The first tick of the stretch in `_rows`, or 0 while there is none."""
        for first in range(1, budget + 1, self._stride)[::-1]:
            job.report(1 - first / budget)
            self._fill(first, job)
            self._saved[first] = self.at(first).copy()

    def at(self, tick: int, job: Job | None = None) -> Chances:
        """By node: the chance to clear from there, with tick number `tick` still to play.

        Only the entries of nodes that a play can be at by then have a meaning. The array is
        valid until the next call.
        """
        if tick > self.budget:
            return self._saved[self.budget + 1]
        if not 0 < self._first <= tick <= self._first + self._stride:
            self._fill(tick - (tick - 1) % self._stride, job or Job())
        chances: Chances = self._rows[tick % len(self._rows)]
        return chances.take(self.graph.main_node) if len(self.graph.switches.records) else chances

    def _fill(self, first: int, job: Job) -> None:
        """Compute the stretch of ticks from `first`, back from the saved tick after it."""
        end = min(first + self._stride, self.budget + 1)
        if not 0 < first < self._first:
            self._rows[:, WIN + 1 :] = 0  # Earlier ticks wrote to nodes that these will skip.
        self._first = 0
        self._rows[end % len(self._rows)] = self._saved[end]
        ticks, weights = range(first, end), _weights(np.float64(self.slip))
        sweep = begin_sweep(self.graph, self.budget, wins_only=True, ticks=ticks)
        run_sweep(sweep, _sweep_back, self._rows, weights, NO_BORDERS, cost=1, job=job.silent())
        self._first = first


def _final_chances(graph: MoveGraph, buffers: int) -> Chances:
    chances = np.zeros((buffers, len(graph.states)))
    chances[:, WIN] = 1
    return chances


def _weights(slips: np.float64 | Chances) -> Chances:
    """Entry 0 is the weight of the best move. Entry n is that of each move, where there are n."""
    return np.array([1 - slips, *(slips / degree for degree in range(1, MAX_DEGREE + 1))])


@kernel
def _sweep_back(
    sweep: Sweep, member: Member, chances: Chances, weights: Chances, borders: Borders | None
) -> None:
    """Write the chances of tick t into row t of the ring `chances`."""
    for _ in range(member.turns):
        part = claim_part(sweep, member)
        if part.number == NO_PART:
            return
        now, later = chances[part.tick % len(chances)], chances[(part.tick + 1) % len(chances)]
        if part.number == BETWEEN_ROUNDS:
            exchange(borders, sweep.graph.earliest, later, part.tick + 1)
        for index in range(part.spans):
            span = span_of(sweep, part, index)
            # A constant degree spares the commonest loops their tests of it.
            if span.degree == 3:
                _update_chances(span, now, later, weights, 3)
            elif span.degree == 5:
                _update_chances(span, now, later, weights, 5)
            elif span.degree == 6:
                _update_chances(span, now, later, weights, 6)
            elif span.degree == 8:
                _update_chances(span, now, later, weights, 8)
            else:
                _update_chances(span, now, later, weights, span.degree)
        finish(member)


@inlined
def _update_chances(
    span: Span, now: Chances, later: Chances, weights: Chances, degree: int
) -> None:
    targets, move = span.targets, span.first_move
    chosen, each = load(weights, 0), load(weights, degree)
    for node in range(span.low, span.high):
        best, total = largest_of(later, targets, move, degree), sum_of(later, targets, move, degree)
        store(now, node, add(multiply(chosen, best), multiply(each, total)))
        move += degree
